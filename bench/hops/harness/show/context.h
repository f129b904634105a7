// Internal. What a result must say about its origin for its numbers to be compared.
#pragma once

#include "hops/harness/plan/build.h"
#include "hops/harness/plan/plan.h"

namespace hops::harness {

void AddContext(const Plan& plan, const Options& options, const FileBuild& caller);

}  // namespace hops::harness
