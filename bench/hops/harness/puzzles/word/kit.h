// Internal. Word ladders.
#pragma once

#include "hops/harness/kit.h"

namespace hops::harness {

Kit<Word> WordKit();

}  // namespace hops::harness
