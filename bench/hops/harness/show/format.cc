#include "hops/harness/show/format.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <initializer_list>
#include <numeric>
#include <sstream>

#include "hops/datasets/text/message.h"
#include "hops/support/utf8.h"

namespace hops::harness {
namespace {

constexpr size_t kColumns = 120;

std::string Scaled(double value, std::initializer_list<const char*> units) {
  const char* const* unit = units.begin();
  for (; value >= 999.5 && unit + 1 != units.end(); ++unit) value /= 1000;
  return Figure(value) + " " + *unit;
}

}  // namespace

std::string Figure(double value) {
  if (value >= 99.95) return text::Grouped(std::llround(std::min(value, 1e18)));
  char text[32];
  std::snprintf(text, sizeof text, value < 1 ? "%.2g" : "%.3g", value);
  return text;
}

std::string Duration(double seconds) { return Scaled(seconds * 1e9, {"ns", "us", "ms", "s"}); }

std::string Bytes(double bytes) { return Scaled(bytes, {"B", "kB", "MB", "GB"}); }

std::string Margin(double value, double low, double high) {
  if (low == high) return "";
  const double percent = std::ceil(100 * std::max(high - value, value - low) / value);
  return percent > 999 ? ">999%" : "±" + Figure(percent) + "%";
}

std::string OverBudget(double seconds) {
  return seconds == 0 ? "over budget in preparation"
                      : "over budget: more than " + Duration(seconds);
}

void PrintWrapped(const std::string& text, const std::string& indent, std::ostream& out) {
  std::istringstream words(text);
  std::string line;
  for (std::string word; words >> word;) {
    if (line.empty()) {
      line = indent + word;
    } else if (utf8::Length(line) + 1 + utf8::Length(word) <= kColumns) {
      line += " " + word;
    } else {
      out << line << '\n';
      line.assign(indent).append(indent).append(word);
    }
  }
  out << line << '\n';
}

void PrintTable(const std::vector<Cells>& rows, const std::string& alignment, std::ostream& out,
                size_t gutter) {
  const auto runs_on = [&](const auto& row, size_t column) {
    return row.size() < alignment.size() && column + 1 == row.size();
  };
  std::vector<size_t> widths(alignment.size());
  for (const auto& row : rows) {
    for (size_t column = 0; column < row.size() && !runs_on(row, column); ++column) {
      widths[column] = std::max(widths[column], utf8::Length(row[column]));
    }
  }
  if (std::reduce(widths.begin(), widths.end(), 2 + gutter * (widths.size() - 1)) > kColumns)
    gutter = 1;
  for (const auto& row : rows) {
    std::string line;
    for (size_t column = 0; column < row.size(); ++column) {
      const std::string gap(runs_on(row, column) ? 0 : widths[column] - utf8::Length(row[column]),
                            ' ');
      line += std::string(column == 0 ? 2 : gutter, ' ') +
              (alignment[column] == 'l' ? row[column] + gap : gap + row[column]);
    }
    line.resize(line.find_last_not_of(' ') + 1);
    // A sentence in the last column is cut at a space.
    const bool too_long = utf8::Length(line) > kColumns && alignment.back() == 'l';
    while (too_long && utf8::Length(line) + 3 > kColumns && line.find(' ') != std::string::npos)
      line.resize(line.rfind(' '));
    out << line << (too_long ? "..." : "") << '\n';
  }
}

}  // namespace hops::harness
