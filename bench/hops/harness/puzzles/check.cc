#include "hops/harness/puzzles/check.h"

#include <algorithm>
#include <exception>
#include <iostream>
#include <map>
#include <optional>
#include <tuple>

#include "hops/check/report.h"
#include "hops/datasets/text/message.h"
#include "hops/harness/puzzles/all.h"
#include "hops/harness/suite.h"

namespace hops::harness {
namespace {

// hops cannot make inputs for a user's own puzzle, so its datasets stand in for them.
Checked CheckOnDatasets(const std::vector<const Group*>& groups, size_t strategy,
                        const std::string& name) {
  size_t finished = 0;
  for (const Group* group : groups) {
    const Limits limits = {.max_work = group->dataset.budget};
    const std::unique_ptr<Fixture> fixture = group->dataset.load(group->lineup, limits.max_work, 1);
    try {
      std::optional<Job> job;
      Meter meter(limits);
      const auto stopped = Attempt([&] {
        job = fixture->Queries(fixture->Prepare(strategy, limits, nullptr));
        job->run(meter);
      });
      if (job) job->check();
      finished += stopped ? 0 : 1;
    } catch (const std::exception& error) {
      std::cout << text::Printable(name + " is wrong on " + group->key() + ": " + error.what())
                << '\n';
      return Checked::kWrong;
    }
  }
  if (finished == 0) {
    std::cout << text::Printable(name) << " finished no dataset within the budget, so it is not "
              << "known whether it is right.\n";
    return Checked::kUnknown;
  }
  std::cout << text::Printable(name) << " gave no wrong answer, and finished " << finished << " of "
            << text::Counted(groups.size(), "dataset") << " within the budget.\n";
  return Checked::kRight;
}

Checked CheckOne(const Kits& kits, const std::vector<const Group*>& groups, size_t strategy,
                 uint64_t seed) {
  const std::string name = groups[0]->puzzle + "/" + groups[0]->entrants[strategy].name;
  std::optional<check::Report> report;
  ForEachKit([&]<class P>(const Kit<P>& standard) {
    const KitFor<P>* const kit = Find<P>(kits);
    if (kit == nullptr || groups[0]->puzzle != P::kName || !standard.problem) return;
    const EntrantFor<P>& entrant = kit->Of(groups[0]->lineup)[strategy];
    const Preparer<P> prepare = entrant.prepare_with_routes.value_or(entrant.prepare);
    report = standard.problem->check_strategy({name, "", "", prepare}, seed);
  });
  if (!report) return CheckOnDatasets(groups, strategy, name);
  std::cout << report->Describe(name) << std::flush;
  return report->failure ? Checked::kWrong : Checked::kRight;
}

}  // namespace

Checked CheckStrategies(const Kits& kits, const Plan& plan, uint64_t seed) {
  // The groups that run each entrant. The puzzles stay in the order of the kits.
  std::map<std::tuple<ptrdiff_t, Lineup, size_t>, std::vector<const Group*>> running;
  for (const Group& group : plan.groups) {
    const auto place = std::ranges::find(kits, group.puzzle, &AnyKit::puzzle) - kits.begin();
    for (const Row& row : group.rows) {
      if (row.kind == Row::Kind::kExtra) continue;
      std::vector<const Group*>& groups = running[{place, group.lineup, row.number}];
      if (groups.empty() || groups.back() != &group) groups.push_back(&group);
    }
  }
  Checked worst = Checked::kRight;
  for (const auto& [entrant, groups] : running) {
    const Checked found = CheckOne(kits, groups, std::get<2>(entrant), seed);
    if (found != Checked::kRight && worst != Checked::kWrong) worst = found;
  }
  return worst;
}

}  // namespace hops::harness
