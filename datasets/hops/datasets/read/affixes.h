// Internal. The rules of a Hunspell .aff file, as far as they make new words of a stem. All text is
// in the dictionary's own encoding.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace hops::read {

class Affixes {
 public:
  using Visit = std::function<void(const std::string&)>;

  // Throws InputError if the file is malformed, or has rules that are not understood.
  Affixes(const std::string& name, std::string_view bytes);

  // Visits every word that Hunspell derives from the stem with up to one prefix and two suffixes.
  // Some that it rejects are visited too, such as forbidden words and parts of compounds.
  void ForEachForm(std::string stem, std::string_view flags, const Visit& visit) const;

  // As Hunspell prints it: the Dutch dictionary stores "ij" as one letter.
  std::string Spelt(const std::string& form) const;

  bool has_compounds() const { return has_compounds_; }

 private:
  using Flags = std::vector<std::string>;
  // One letter of a rule's condition: any of `letters`, or any other.
  struct Test {
    std::string letters;
    bool negated;
  };
  struct Rule {
    std::string strip;
    std::string add;
    Flags next;  // What may be added to the result.
    std::vector<Test> condition;
  };
  using Classes = std::map<std::string, std::vector<Rule>, std::less<>>;

  std::vector<std::string_view> Letters(std::string_view text) const;
  Flags SplitFlags(std::string_view text) const;
  Flags FlagsOf(std::string_view text) const;
  std::string WithoutIgnored(std::string_view text) const;
  Rule RuleOf(const std::vector<std::string_view>& fields) const;
  bool Applies(const Rule& rule, std::string_view word, bool prefix) const;
  // Calls visit(rule, form) for each rule of those flags that applies to `word`.
  void Apply(bool prefix, const Flags& flags, const std::string& word, const auto& visit) const;

  bool utf8_ = false;
  bool has_compounds_ = false;
  std::string flag_form_;       // Empty for one byte a flag; or "long", "num" or "UTF-8".
  std::vector<Flags> aliases_;  // If there are any, an entry has one's number in place of flags.
  std::string ignored_;
  std::vector<std::pair<std::string, std::string>> conversions_;
  Classes prefixes_;
  Classes suffixes_;
};

// What the file's SET line says, in ICU's spelling.
std::string EncodingOfAffixes(std::string_view bytes);

}  // namespace hops::read
