// `hops list`: every puzzle's strategies.
#include "cli/commands.h"
#include "cli/json.h"
#include "hops/harness/puzzles/all.h"

namespace hops::cli {

void PrintStrategies(Session& session) {
  Output& out = session.out();
  if (session.options().json) {
    Json::Line(out, [](Json& json) {
      harness::ForEachKit([&]<class P>(const Kit<P>& kit) {
        json.Key(P::kName).Array([&] {
          for (const Strategy<P>& strategy : kit.strategies) json.Value(strategy.name);
        });
      });
    });
  } else {
    harness::ForEachKit([&]<class P>(const Kit<P>& kit) {
      out << P::kName << "\n";
      for (const Strategy<P>& strategy : kit.strategies) {
        out << "  " << Padded(strategy.name, 23);
        if (!strategy.parent.empty()) out << strategy.parent << " + ";
        out << strategy.change << "\n";
      }
    });
  }
  session.Finish(kSuccess);
}

}  // namespace hops::cli
