// A dictionary in JSON, or in a literal of a program.
#include "hops/datasets/read/guess.h"
#include "hops/datasets/read/word_formats.h"
#include "hops/datasets/text/message.h"

namespace hops::read {
namespace {

// One element of an array of words: "cold", ["cold", 12] or {"word": "cold", ...}.
class Element {
 public:
  Element(const TextFile& file, WordSink& sink) : file_(file), sink_(sink) {}

  // An event at the element's own depth.
  void Visit(const Event& event) {
    if (event.opens()) {
      named_.reset();
      strings_.clear();
      members_ = 0;
    } else if (event.kind == Event::kString) {
      sink_.Take(event.text, event.line);
    } else if (event.kind == Event::kOther) {
      if (Match<R"(\pL)">(event.text) && !IsOneOf(event.text, {"null", "none", "true", "false"}))
        file_.Fail(event.line, text::Quote(event.text) + " lacks the quotes that the others have");
      sink_.Skip("with a value that is no string", event.text, event.line);
    } else if (named_ || (strings_.size() == 1 && file_.options().column == 0)) {
      sink_.Take(named_ ? *named_ : strings_[0], event.line);
    } else {
      file_.Fail(event.line, std::string("an entry has ") +
                                 (strings_.size() > 1 ? "several strings" : "no such string") +
                                 ": give the word the key \"word\", or choose it with --column N");
    }
  }

  // An event one level inside it.
  void VisitMember(const Event& event) {
    if (event.kind != Event::kEnd) ++members_;
    if (event.kind != Event::kString) return;
    strings_.emplace_back(event.text);
    const size_t column = file_.options().column;
    if (!named_ && (column > 0 ? members_ == column : NamesWords(event.key))) named_ = event.text;
  }

 private:
  const TextFile& file_;
  WordSink& sink_;
  std::optional<std::string> named_;
  std::vector<std::string> strings_;
  size_t members_ = 0;
};

void ParseWordLiteral(TextFile& file, const Literal& literal, WordSink& sink) {
  const auto members =
      literal.text.starts_with('{') ? GuessWordMembers(file, literal) : std::set<std::string>();
  const size_t base = members.empty() ? 0 : 1;  // The depth of what holds the words.
  bool wanted = true;
  bool keyed = false;
  Element element(file, sink);
  ParseLiteral(file, literal, [&](const Event& event) {
    if (event.depth == base && event.kind != Event::kEnd) {
      keyed = event.kind == Event::kObject;
      wanted = members.empty() || members.contains(std::string(event.key));
      if (!wanted) file.Note(event.line, "skipped the member " + text::Quote(event.key));
      if (wanted && !event.opens()) element.Visit(event);
    }
    if (!wanted) return;
    if (keyed) {
      if (event.depth == base + 1 && event.kind != Event::kEnd) sink.Take(event.key, event.line);
    } else if (event.depth == base + 1) {
      element.Visit(event);
    } else if (event.depth == base + 2) {
      element.VisitMember(event);
    }
  });
}

}  // namespace

void ParseWordLiterals(TextFile& file, const std::vector<Literal>& literals, WordSink& sink) {
  std::set<std::string> names;
  for (const Literal& literal : literals) names.insert(literal.name);
  const std::set<std::string> wanted = GuessWordLists(file, literals.back().line, names);
  for (const Literal& literal : literals) {
    if (wanted.contains(literal.name)) {
      ParseWordLiteral(file, literal, sink);
    } else {
      file.Note(literal.line, "skipped " + text::Quote(literal.name));
    }
  }
}

}  // namespace hops::read
