// Internal. Normal forms, case and letter classes. All text must be valid UTF-8.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hops::read {

std::string Nfc(std::string_view text);
std::string Nfkc(std::string_view text);

// NFC and lower case, letter for letter.
std::string LowerNfc(std::string_view text);

bool IsMark(char32_t letter);

// Whether it holds nothing but the letters and marks of some script.
bool IsAlphabetic(std::string_view text);

bool HasCapital(std::string_view text);

// "gray" and "grey" of "gray/grey,12".
std::vector<std::string_view> RunsOfLetters(std::string_view text);

// Whether each letter of `word` is of a script that `alphabet` has. Latin beyond Windows-1252
// counts as a script of its own, since a wrong code page loses just those letters.
bool IsInScriptsOf(std::string_view word, std::u32string_view alphabet);

}  // namespace hops::read
