// `bench` with one unoptimised part, which $UNOPTIMISED chooses: "strategy", or else its main().
#include <cstdlib>
#include <string_view>

#include "hops/harness/suite.h"

hops::Strategy<hops::Board> UnoptimisedTwin();
int RunUnoptimised(const hops::Suite& suite, int argc, char** argv);

int main(int argc, char** argv) {
  hops::Suite suite = hops::Suite::Standard();
  const char* const part = std::getenv("UNOPTIMISED");
  if (part == nullptr || std::string_view(part) != "strategy")
    return RunUnoptimised(suite, argc, argv);
  suite.AddStrategy(UnoptimisedTwin());
  return suite.Run(argc, argv);
}
