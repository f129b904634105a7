// Internal. Hands Google Benchmark its flags, and notes those that the harness must know too.
#pragma once

#include <string>
#include <vector>

#include "hops/harness/plan/options.h"

namespace hops::harness {

// `arguments` begin with the program's name. Throws std::invalid_argument for one that is neither
// the library's nor among `own_flags`.
void InitializeLibrary(std::vector<std::string> arguments,
                       const std::vector<std::string>& own_flags, Options& options);

}  // namespace hops::harness
