// Internal. Finds the line at which a C++ solution crashes or hangs.
#pragma once

#include <string>
#include <vector>

#include "hops/check/report.h"
#include "hops/check/solution.h"

namespace hops::check {

// For a crash or a timeout in C++, gives `inputs` to a build under AddressSanitizer and
// UndefinedBehaviorSanitizer, and adds what they find to `failure`. The verdict stays as it is.
void RerunUnderSanitizers(const Solution& solution, const std::vector<std::string>& inputs,
                          Failure& failure);

}  // namespace hops::check
