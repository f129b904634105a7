#include "hops/datasets/read/affixes.h"

#include "absl/strings/str_replace.h"
#include "hops/datasets/read/encoding.h"
#include "hops/datasets/read/lines.h"
#include "hops/datasets/text/message.h"
#include "hops/support/utf8.h"

namespace hops::read {
namespace {

using Parts = std::vector<std::string_view>;

// Calls visit(fields, line) for each line that has any.
void ForEachDirective(std::string_view bytes, auto visit) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  for (Lines lines(bytes); !lines.rest().empty();) {
    const Parts fields = Split(lines.NextRaw(), " \t\r", 5);
    if (!fields.empty()) visit(fields, lines.number());
  }
}

// The bytes of the first letter, even in damaged text.
size_t FirstWidth(std::string_view text, bool utf8) {
  size_t width = 1;
  while (utf8 && width < text.size() && utf8::IsContinuation(text[width])) ++width;
  return width;
}

size_t LastWidth(std::string_view text, bool utf8) {
  size_t width = 1;
  while (utf8 && width < text.size() && utf8::IsContinuation(text[text.size() - width])) ++width;
  return width;
}

}  // namespace

std::string EncodingOfAffixes(std::string_view bytes) {
  std::string_view name = "ISO8859-1";
  ForEachDirective(bytes, [&](const Parts& fields, size_t) {
    if (fields[0] == "SET" && fields.size() > 1) name = fields[1];
  });
  return name == "microsoft-cp1251" ? "CP1251"
         : name == "TIS620-2533"    ? "TIS-620"
                                    : std::string(name);
}

Affixes::Affixes(const std::string& name, std::string_view bytes)
    : utf8_(EncodingOfAffixes(bytes) == kUtf8) {
  // These hold for the whole file, wherever they stand.
  ForEachDirective(bytes, [&](const Parts& fields, size_t line) {
    if (fields[0] == "COMPLEXPREFIXES") {
      throw InputError(name, line,
                       "COMPLEXPREFIXES cannot be expanded; --format hunspell reads the stems");
    }
    has_compounds_ |= IsOneOf(fields[0], {"compoundflag", "compoundbegin", "compoundrule"});
    if (fields[0] == "FLAG" && fields.size() > 1) flag_form_ = fields[1];
    if (fields[0] == "IGNORE" && fields.size() > 1) ignored_ = fields[1];
  });
  bool counted = false;  // The first AF line counts the others.
  ForEachDirective(bytes, [&](const Parts& fields, size_t) {
    if (fields[0] == "AF" && fields.size() > 1 && std::exchange(counted, true))
      aliases_.push_back(SplitFlags(fields[1]));
    // ASCII is what people type, so an apostrophe is not made a curly one.
    if (fields[0] == "OCONV" && fields.size() > 2 && !utf8::IsAscii(fields[1]))
      conversions_.emplace_back(fields[1], fields[2]);
  });
  // A class is a line "SFX FLAG Y COUNT", and then that many rules.
  size_t left = 0;
  size_t last = 0;
  const auto fail = [&](const char* cause) {
    throw InputError(name, last, cause + std::string("; --format hunspell reads the stems alone"));
  };
  ForEachDirective(bytes, [&](const Parts& fields, size_t line) {
    if (fields[0] != "PFX" && fields[0] != "SFX") return;
    last = line;
    const Flags flag = fields.size() < 4 ? Flags() : SplitFlags(fields[1]);
    if (flag.empty()) return fail("an affix needs a flag and two more fields");
    if (left > 0) {
      (fields[0] == "PFX" ? prefixes_ : suffixes_)[flag[0]].push_back(RuleOf(fields));
      --left;
    } else if (const std::optional<uint64_t> count = WholeNumber(fields[3])) {
      left = *count;
    } else {
      fail("this rule is one more than its class counts");
    }
  });
  if (left > 0) fail("a class of affixes ends early: the file is truncated");
}

std::vector<std::string_view> Affixes::Letters(std::string_view text) const {
  Parts letters;
  for (; !text.empty(); text.remove_prefix(letters.back().size()))
    letters.push_back(text.substr(0, FirstWidth(text, utf8_)));
  return letters;
}

Affixes::Flags Affixes::SplitFlags(std::string_view text) const {
  Flags flags;
  if (flag_form_ == "num") {
    for (const std::string_view number : Split(text, ", ", text.size()))
      flags.push_back(std::to_string(WholeNumber(number).value_or(0)));
    return flags;
  }
  for (; !text.empty(); text.remove_prefix(flags.back().size()))
    flags.emplace_back(
        text.substr(0, flag_form_ == "long" ? 2 : FirstWidth(text, flag_form_ == kUtf8)));
  return flags;
}

Affixes::Flags Affixes::FlagsOf(std::string_view text) const {
  if (aliases_.empty()) return SplitFlags(text);
  const uint64_t alias = WholeNumber(Trim(text)).value_or(0);
  return alias == 0 || alias > aliases_.size() ? Flags() : aliases_[alias - 1];
}

std::string Affixes::WithoutIgnored(std::string_view text) const {
  if (ignored_.empty()) return std::string(text);
  std::string kept;
  for (const std::string_view letter : Letters(text)) {
    if (!Contains(ignored_, letter)) kept += letter;
  }
  return kept;
}

// "SFX FLAG STRIP ADD/FLAGS CONDITION", where 0 stands for nothing.
Affixes::Rule Affixes::RuleOf(const Parts& fields) const {
  const size_t slash = fields[3].find('/');
  const std::string_view add = fields[3].substr(0, slash);
  Rule rule = {fields[2] == "0" ? "" : std::string(fields[2]),
               add == "0" ? "" : WithoutIgnored(add),
               slash == kNowhere ? Flags() : FlagsOf(fields[3].substr(slash + 1)),
               {}};
  bool in_brackets = false;
  for (const std::string_view letter : Letters(fields.size() > 4 ? fields[4] : "")) {
    if (!in_brackets) {
      in_brackets = letter == "[";
      rule.condition.push_back(
          {in_brackets || letter == "." ? "" : std::string(letter), letter == "."});
    } else if (Test& test = rule.condition.back(); letter == "^" && test.letters.empty()) {
      test.negated = true;
    } else if (letter == "]") {
      in_brackets = false;
    } else {
      test.letters += letter;
    }
  }
  return rule;
}

bool Affixes::Applies(const Rule& rule, std::string_view word, bool prefix) const {
  if (!(prefix ? word.starts_with(rule.strip) : word.ends_with(rule.strip))) return false;
  // A word too short for the condition is left for Hunspell to judge.
  for (size_t i = 0; i < rule.condition.size() && !word.empty(); ++i) {
    const Test& test = rule.condition[prefix ? i : rule.condition.size() - 1 - i];
    const size_t width = prefix ? FirstWidth(word, utf8_) : LastWidth(word, utf8_);
    const std::string_view letter = word.substr(prefix ? 0 : word.size() - width, width);
    if (Contains(test.letters, letter) == test.negated) return false;
    word = word.substr(prefix ? width : 0, word.size() - width);
  }
  return true;
}

void Affixes::Apply(bool prefix, const Flags& flags, const std::string& word,
                    const auto& visit) const {
  const Classes& classes = prefix ? prefixes_ : suffixes_;
  for (const std::string& flag : flags) {
    const auto rules = classes.find(flag);
    if (rules == classes.end()) continue;
    for (const Rule& rule : rules->second) {
      if (!Applies(rule, word, prefix)) continue;
      visit(rule, prefix ? rule.add + word.substr(rule.strip.size())
                         : word.substr(0, word.size() - rule.strip.size()) + rule.add);
    }
  }
}

void Affixes::ForEachForm(std::string stem, std::string_view flags, const Visit& visit) const {
  stem = WithoutIgnored(stem);
  const Flags own = FlagsOf(flags);
  const auto take = [&](const Rule&, const std::string& form) { visit(form); };
  // A prefix is allowed by the stem, or by a suffix that the word has.
  const auto with_prefixes = [&](const std::string& word,
                                 std::initializer_list<const Flags*> allowed) {
    visit(word);
    for (const Flags* some : allowed) Apply(true, *some, word, take);
  };
  with_prefixes(stem, {&own});
  Apply(false, own, stem, [&](const Rule& first, const std::string& once) {
    with_prefixes(once, {&own, &first.next});
    Apply(false, first.next, once, [&](const Rule& second, const std::string& twice) {
      with_prefixes(twice, {&own, &first.next, &second.next});
    });
  });
  // A prefix may in turn allow suffixes that the stem alone does not take.
  for (const std::string& flag : own) {
    const auto rules = prefixes_.find(flag);
    if (rules == prefixes_.end()) continue;
    for (const Rule& prefix : rules->second) {
      const auto prefixed = [&](const Rule&, const std::string& word) {
        if (Applies(prefix, word, true)) visit(prefix.add + word.substr(prefix.strip.size()));
      };
      Apply(false, prefix.next, stem, [&](const Rule& first, const std::string& once) {
        prefixed(first, once);
        Apply(false, first.next, once, prefixed);
      });
    }
  }
}

std::string Affixes::Spelt(const std::string& form) const {
  return conversions_.empty() || utf8::IsAscii(form) ? form
                                                     : absl::StrReplaceAll(form, conversions_);
}

}  // namespace hops::read
