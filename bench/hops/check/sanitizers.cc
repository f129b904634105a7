#include "hops/check/sanitizers.h"

#include <re2/re2.h>

#include <algorithm>
#include <stdexcept>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "hops/datasets/text/message.h"

namespace hops::check {
namespace {

// The sanitizers take memory of their own, and hold back what is freed.
constexpr uint64_t kExtraBytes = uint64_t{512} << 20;
// A hang is met long before the solution's own limit.
constexpr double kHangSeconds = 2;

// The error that a sanitizer or the standard library reports, or nothing for a plain abort.
std::string ErrorIn(const std::string& errors) {
  for (const char* pattern :
       {"runtime error: (.*)", "(Assertion .* failed)", "terminate called (after throwing .*)",
        "SUMMARY: AddressSanitizer: ([^ \n]+)"}) {
    std::string error;
    if (RE2::PartialMatch(errors, RE2(pattern, RE2::Latin1), &error) && error != "ABRT") {
      return text::Printable(error);
    }
  }
  return "";
}

// Of the innermost frame in the user's file.
std::optional<size_t> LineIn(const std::string& errors, const Source& source) {
  const std::string name = RE2::QuoteMeta("/" + source.file.filename().string());
  size_t line = 0;
  if (!RE2::PartialMatch(errors, RE2(name + R"(:(\d+))", RE2::Latin1), &line)) return std::nullopt;
  return line;
}

void Explain(const std::string& errors, const Source& source, Failure& failure) {
  const std::string error = ErrorIn(errors);
  failure.line = LineIn(errors, source);
  if (error.empty() && !failure.line) return;
  std::string found = "Under the sanitizers it stopped";
  if (failure.line) found += " at line " + std::to_string(*failure.line);
  failure.fault.Explain(found + (error.empty() ? ":" : ": " + error));
  const std::vector<std::string> lines = absl::StrSplit(source.text, '\n');
  if (failure.line && *failure.line - 1 < lines.size()) {
    const std::string code(absl::StripAsciiWhitespace(lines[*failure.line - 1]));
    failure.fault.Explain(Excerpt(code, false));
  }
}

}  // namespace

void RerunUnderSanitizers(const Solution& solution, const std::vector<std::string>& inputs,
                          Failure& failure) {
  const Source& source = solution.source();
  if (source.language != Source::kCpp || failure.fault.kind == Fault::kWrong) return;
  SolutionLimits limits = solution.limits();
  limits.memory += std::min(kExtraBytes, UINT64_MAX - limits.memory);
  if (failure.fault.kind == Fault::kTimedOut) {
    limits.seconds = std::min(limits.seconds, kHangSeconds);
  }
  try {
    Solution sanitized(source, limits, Flavour::kSanitized);
    const auto faults = [&](const auto& input) { return sanitized.Ask(input).fault.has_value(); };
    if (std::ranges::any_of(inputs, faults)) Explain(sanitized.Errors(), source, failure);
  } catch (const std::invalid_argument& error) {
    failure.fault.Explain(std::string("It could not be rerun under the sanitizers. ") +
                          error.what());
  }
}

}  // namespace hops::check
