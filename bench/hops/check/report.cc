#include "hops/check/report.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "hops/datasets/text/message.h"

namespace hops::check {
namespace {

constexpr size_t kShownBytes = 600;
constexpr size_t kShownWarnings = 10;

std::string Shortened(const std::string& whole) {
  if (whole.size() <= kShownBytes) return whole;
  return whole.substr(0, kShownBytes) + "... (" + text::Counted(whole.size(), "byte") + " in all)";
}

std::string Indented(const std::string& lines) {
  return "    " + absl::StrReplaceAll(absl::StripSuffix(lines, "\n"), {{"\n", "\n    "}}) + "\n";
}

}  // namespace

const char* Report::verdict() const {
  constexpr const char* kNames[] = {"wrong", "crashed", "timed_out"};
  return failure ? kNames[failure->fault.kind] : "correct";
}

std::string Report::Describe(const std::string& name) const {
  if (!failure) {
    return text::Printable(name) + " is correct on " + text::Counted(cases, "input") + ".\n";
  }
  constexpr const char* kVerbs[] = {" is wrong", " crashed", " timed out"};
  const Fault& fault = failure->fault;
  std::string lines = text::Printable(name) + kVerbs[fault.kind] + " on this input:\n" +
                      Indented(Shortened(failure->input));
  lines += "expected: " + failure->expected + "\n";
  if (fault.kind == Fault::kWrong) {
    lines += "got:      " + (fault.got.empty() ? "nothing" : text::Printable(fault.got)) + "\n";
  }
  if (!failure->route.empty()) {
    lines += "a right route: " + Shortened(absl::StrJoin(failure->route, " -> ")) + "\n";
  }
  if (!failure->extreme.empty()) lines += "It first failed on " + failure->extreme + ".\n";
  if (!fault.cause.empty()) lines += fault.cause + "\n";
  if (failure->earlier.size() == 1) {
    lines += "The earlier call had this input:\n" + Indented(Shortened(failure->earlier[0]));
  }
  if (!warnings.empty()) lines += "The compiler warned:\n";
  for (size_t i = 0; i < std::min(warnings.size(), kShownWarnings); ++i) {
    lines += Indented(warnings[i]);
  }
  return lines + "With the input saved as FILE, this solves it: hops " + failure->command + "\n";
}

}  // namespace hops::check
