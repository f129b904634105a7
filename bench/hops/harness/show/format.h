// Internal. Figures and tables for people.
#pragma once

#include <cstddef>
#include <ostream>
#include <string>
#include <vector>

namespace hops::harness {

using Cells = std::vector<std::string>;

inline constexpr char kFailed[] = "FAILED: a wrong answer or an error has no time";

// Three significant digits, or a whole number with commas: "0.52", "12.3", "1,234".
std::string Figure(double value);
std::string Duration(double seconds);
std::string Bytes(double bytes);
// "±4%": the larger side of an interval, or ">999%". Empty if there is none.
std::string Margin(double value, double low, double high);
// In place of a time: the bound that is known, which is 0 if preparation ran out of budget.
std::string OverBudget(double seconds);

// Within 120 columns; the lines after the first are indented twice.
void PrintWrapped(const std::string& text, const std::string& indent, std::ostream& out);

// `alignment` has an l or an r for each column. A row with fewer cells runs on past its last.
// The gutter shrinks to one space if the table would pass 120 columns.
void PrintTable(const std::vector<Cells>& rows, const std::string& alignment, std::ostream& out,
                size_t gutter = 2);

}  // namespace hops::harness
