#include "hops/datasets/read/literal.h"

#include <rapidjson/reader.h>
#include <yaml.h>

#include <memory>

#include "hops/datasets/read/head.h"
#include "hops/datasets/read/limits.h"
#include "hops/datasets/text/message.h"

namespace hops::read {
namespace {

constexpr unsigned kJsonFlags =
    rapidjson::kParseTrailingCommasFlag | rapidjson::kParseNumbersAsStringsFlag;

// Makes events of either library's tokens. `emit` gets all but the line.
class Tokens : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Tokens> {
 public:
  explicit Tokens(std::function<void(Event)> emit) : emit_(std::move(emit)) {}

  bool Null() { return Add(Event::kOther, "null"); }
  bool Bool(bool value) { return Add(Event::kOther, value ? "true" : "false"); }
  bool RawNumber(const char* text, size_t size, bool) { return Add(Event::kOther, {text, size}); }
  bool String(const char* text, size_t size, bool) { return Add(Event::kString, {text, size}); }
  bool StartArray() { return Add(Event::kArray); }
  bool StartObject() { return Add(Event::kObject); }
  bool EndArray(size_t) { return Add(Event::kEnd); }
  bool EndObject(size_t) { return Add(Event::kEnd); }

  // Fails if a container stands where a key must.
  bool Add(Event::Kind kind, std::string_view text = {}) {
    if (kind == Event::kEnd) {
      open_.pop_back();
    } else if (!open_.empty() && open_.back() == Event::kObject && !key_) {
      key_ = text;
      return kind == Event::kString || kind == Event::kOther;
    }
    emit_({kind, open_.size(), key_.value_or(""), text, 0});
    key_.reset();
    if (kind == Event::kArray || kind == Event::kObject) open_.push_back(kind);
    return true;
  }

 private:
  std::function<void(Event)> emit_;
  std::vector<Event::Kind> open_;
  std::optional<std::string> key_;
};

// YAML's flow style has the single quotes and bare keys of JavaScript and Python.
void ParseYaml(const TextFile& file, const Literal& literal, Tokens& tokens, size_t& line) {
  yaml_parser_t parser;
  if (yaml_parser_initialize(&parser) == 0) throw std::bad_alloc();
  const std::unique_ptr<yaml_parser_t, void (*)(yaml_parser_t*)> cleanup(&parser,
                                                                         yaml_parser_delete);
  yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(literal.text.data()),
                               literal.text.size());
  const bool has_quotes = literal.text.find_first_of("\"'") != kNowhere;
  for (yaml_event_t event = {}; event.type != YAML_STREAM_END_EVENT;) {
    if (yaml_parser_parse(&parser, &event) == 0) {
      if (parser.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
      file.Fail(literal.line + parser.problem_mark.line,
                "invalid JSON: " + std::string(parser.problem));
    }
    yaml_event_t owned = event;
    const std::unique_ptr<yaml_event_t, void (*)(yaml_event_t*)> release(&owned, yaml_event_delete);
    line = literal.line + event.start_mark.line;
    bool valid = event.type != YAML_ALIAS_EVENT;
    if (event.type == YAML_SEQUENCE_START_EVENT) valid = tokens.StartArray();
    if (event.type == YAML_MAPPING_START_EVENT) valid = tokens.StartObject();
    if (event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT)
      tokens.Add(Event::kEnd);
    if (event.type == YAML_SCALAR_EVENT) {
      const std::string_view text(reinterpret_cast<char*>(event.data.scalar.value),
                                  event.data.scalar.length);
      const bool bare = event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
      // YAML would take an expression, or an escape between single quotes, for text.
      valid = bare ? bool(Match<R"([-+]?[\pL\pM\pN_$]*(\.\d+)?$)">(text))
                   : event.data.scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE ||
                         !Contains(text, "\\");
      if (valid) tokens.Add(bare && has_quotes ? Event::kOther : Event::kString, text);
    }
    if (!valid) file.Fail(line, "invalid JSON: only lists, objects, strings and numbers are read");
  }
}

// Takes the literal off `rest`, a part of the file that begins with its bracket.
Literal TakeLiteral(const TextFile& file, std::string_view name, std::string_view& rest) {
  const auto line = [&] { return LineAt(file.text(), rest.data() - file.text().data()); };
  Literal literal = {std::string(name), "", line()};
  for (size_t depth = 0, size = 1; depth > 0 || literal.text.empty(); rest.remove_prefix(size)) {
    if (rest.empty()) file.Fail(line(), "the JSON ends early: the file is truncated");
    const char c = rest[0];
    size = 1;
    if (c == '"' || c == '\'') {
      while (size < rest.size() && rest[size] != c) size += rest[size] == '\\' ? 2 : 1;
      size = std::min(size + 1, rest.size());
      literal.text += rest.substr(0, size);
    } else if (c == '#' || c == '/' || c == '`') {
      const std::string_view comment = Match<R"((#|//|```).*|/\*(?s:.*?)\*/)">(rest)[0];
      literal.text += comment.empty() ? std::string(1, c)
                                      : std::string(std::ranges::count(comment, '\n'), '\n');
      size = std::max(size, comment.size());
    } else {
      depth += int(c == '[' || c == '{' || c == '(') - int(c == ']' || c == '}' || c == ')');
      // Tuples are arrays, and YAML wants spaces: after a colon, and in place of tabs.
      literal.text += c == '(' ? '[' : c == ')' ? ']' : c == '\t' ? ' ' : c;
      if (c == ':') literal.text += ' ';
    }
    if (depth > kMaxJsonDepth) {
      file.Fail(line(), "the JSON nests deeper than the limit of " + text::Grouped(kMaxJsonDepth));
    }
  }
  return literal;
}

}  // namespace

std::vector<Literal> FindLiterals(TextFile& file) {
  const auto assignment = [](std::string_view text) {
    return Match<R"((?:(?:[^\[{\n]|\[\])*[^\w\[{\n])?(\w+)(?:\[\d*\])*\s*(?::[^=\n]*)?=\s*)">(
        text.substr(0, 500));
  };
  // Tells a literal from a title such as "[Word list]".
  const auto opens = [](std::string_view text) {
    return bool(Match<R"(\(\s*["']|[\[{] *\n|[\[{]\s*([-"'\[\]{}(#/\d]|\pL+\s*[:,]|$))">(text));
  };
  const Head head = HeadOf(file);
  const auto first = std::ranges::find_if(head, [&](const Line& line) {
    const std::string_view rest = From(file, line);
    // Below other lines, a stray bracket is more likely an entry, unless the file ends as JSON.
    const bool sure = &line == &head[0] ||
                      Match<R"([\]}])">(Trim(rest).substr(Trim(rest).size() - 1)) ||
                      rest.substr(0, 40).find_first_of("\",") != kNowhere;
    return (sure && opens(rest)) ||
           (assignment(rest) && opens(rest.substr(assignment(rest)[0].size())));
  });
  std::vector<Literal> literals;
  if (first == head.end()) return literals;
  std::for_each(head.begin(), first, [&file](const Line& title) { NoteTitle(file, title); });
  for (std::string_view rest = From(file, *first); !rest.empty();) {
    const Groups named = literals.empty() && opens(rest) ? Groups() : assignment(rest);
    if (const std::string_view value = rest.substr(named[0].size());
        (named || literals.empty()) && opens(value)) {
      literals.push_back(TakeLiteral(file, named[1], rest = value));
      if (std::ranges::count(literals, named[1], &Literal::name) == 1) continue;
      file.Fail(literals.back().line,
                text::Quote(named[1]) + " is given twice: keep one puzzle in a file");
    }
    // What stands around a judge's example or an export says nothing of the puzzle.
    const Groups aside = Match<
        R"([\s;,]+|as const|(#|//|```|Output\b|export default|module\.exports).*|Explanation\b[^=]*$|\w+\s*=\s*("[^"]*"|'[^']*'|\d+))">(
        rest);
    if (!aside) {
      file.Fail(LineAt(file.text(), rest.data() - file.text().data()),
                "invalid JSON: it is followed by " + text::Quote(rest.substr(0, rest.find('\n'))));
    }
    rest.remove_prefix(aside[0].size());
  }
  return literals;
}

void ParseLiteral(const TextFile& file, const Literal& literal,
                  const std::function<void(const Event&)>& visit) {
  rapidjson::StringStream stream(literal.text.c_str());
  rapidjson::BaseReaderHandler<> nothing;
  const bool is_json = !rapidjson::Reader().Parse<kJsonFlags>(stream, nothing).IsError();
  stream.src_ = stream.head_;
  size_t line = literal.line;
  Tokens tokens([&, counted = stream.head_](Event event) mutable {
    line += std::count(std::exchange(counted, stream.src_), stream.src_, '\n');
    event.line = line;
    visit(event);
  });
  if (!is_json) return ParseYaml(file, literal, tokens, line);
  rapidjson::Reader().Parse<kJsonFlags>(stream, tokens);
}

}  // namespace hops::read
