// Linked into a user's C++ program in front of its main(), to time it without its start.
#include <cstdio>
#include <cstdlib>

#include "hops/support/stopwatch.h"

extern "C" int __real_main(int argc, char** argv);

extern "C" int __wrap_main(int argc, char** argv) {
  static const hops::Stopwatch watch;
  std::atexit([] { dprintf(3, "%.9f\n", watch.Seconds()); });
  return __real_main(argc, argv);
}
