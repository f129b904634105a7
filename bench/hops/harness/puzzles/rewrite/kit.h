// Internal. String rewriting.
#pragma once

#include "hops/harness/kit.h"

namespace hops::harness {

Kit<Rewrite> RewriteKit();

}  // namespace hops::harness
