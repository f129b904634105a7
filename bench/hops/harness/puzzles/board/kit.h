// Internal. Snakes and ladders.
#pragma once

#include "hops/harness/kit.h"

namespace hops::harness {

Kit<Board> BoardKit();

}  // namespace hops::harness
