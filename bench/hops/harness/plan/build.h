// Internal. How the library and the program that links it were compiled.
#pragma once

#include "hops/harness/plan/any_kit.h"

namespace hops::harness {

struct BuildInfo {
  const char* commit;
  const char* compiler;
  const char* flags;
  const char* type;
  const char* containers_left_out;  // Outside libraries that were not found.
};

// The library's, written by cmake/BuildInfo.cmake.
extern const BuildInfo kBuild;

// What the compiler itself says of one source file.
struct FileBuild {
  bool optimised;
  const char* description;
};

// Each file that includes this header has a copy of its own.
constexpr FileBuild kThisFile = {internal::kOptimised, "compiler " __VERSION__
#if defined(__OPTIMIZE_SIZE__)
                                                       "; optimised for size"
#elif defined(__OPTIMIZE__)
                                                       "; optimised"
#else
                                                       "; not optimised"
#endif
#ifdef NDEBUG
                                                       "; NDEBUG"
#endif
};

// Optimised code beats unoptimised code whatever their algorithms. So this throws
// std::invalid_argument unless the caller, every strategy and the library are all one or the other.
void RefuseUnlikeBuilds(const FileBuild& caller, const Kits& kits);

}  // namespace hops::harness
