#include "hops/harness/plan/plan.h"

#include <regex.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>
#include <stdexcept>

#include "hops/datasets/support/digest.h"
#include "hops/datasets/text/arguments.h"
#include "hops/datasets/text/message.h"

namespace hops::harness {
namespace {

// The default run is the one that everybody waits for, so its races are shorter.
constexpr double kHeadlineShare = 0.62;

// As Google Benchmark reads a filter: a POSIX extended expression, which a leading - negates.
std::function<bool(const std::string&)> Matcher(std::string filter) {
  if (filter.empty() || filter == "all") filter = ".";
  const bool wanted = filter[0] != '-';
  auto compiled = std::make_unique<regex_t>();
  if (const int error =
          regcomp(compiled.get(), &filter[wanted ? 0 : 1], REG_EXTENDED | REG_NOSUB)) {
    char cause[128];
    regerror(error, compiled.get(), cause, sizeof cause);
    throw std::invalid_argument("--benchmark_filter " + text::Quote(filter) + ": " + cause);
  }
  const std::shared_ptr<regex_t> regex(compiled.release(), [](regex_t* done) {
    regfree(done);
    delete done;
  });
  return [wanted, regex](const std::string& name) {
    return (regexec(regex.get(), name.c_str(), 0, nullptr, 0) == 0) == wanted;
  };
}

void RefuseBadNames(const std::string& kinds, const auto& named) {
  std::set<std::string> seen;
  for (const auto& item : named) {
    if (item.name.empty() || item.name.find('/') != std::string::npos) {
      throw std::invalid_argument("names of " + kinds +
                                  " are not empty and hold no '/': " + text::Quote(item.name));
    }
    if (!seen.insert(item.name).second) {
      throw std::invalid_argument("two " + kinds + " are named " + text::Quote(item.name));
    }
  }
}

std::vector<Row> RowsOf(const Group& group, const std::vector<ExtraName>& extras,
                        unsigned threads) {
  std::vector<Row> rows;
  const bool has_solution = std::ranges::any_of(group.entrants, &Entrant::is_solution);
  const auto add = [&](const std::string& phase, const std::string& last, Row::Kind kind,
                       size_t number, unsigned row_threads = 0) {
    // A solution can only be raced, so beside one nothing else is run.
    if (has_solution ? phase == "race" : std::ranges::count(group.dataset.phases, phase) > 0) {
      rows.push_back({group.NameOf(phase, last), kind, number, row_threads});
    }
  };
  for (const Entrant& entrant : group.entrants) {
    if (entrant.race_only || group.of_containers()) continue;
    add("prepare", entrant.name, Row::Kind::kPrepare, entrant.number);
    add("query", entrant.name, Row::Kind::kQuery, entrant.number);
  }
  for (const Entrant& entrant : group.entrants) {
    add(group.race_phase(), entrant.name, Row::Kind::kRace, entrant.number);
  }
  for (size_t i = 0; i < extras.size() && !group.of_containers(); ++i) {
    const auto& [phase, name, scales] = extras[i];
    add(phase, name, Row::Kind::kExtra, i, scales ? 1 : 0);
    if (scales && threads > 1) add(phase, name, Row::Kind::kExtra, i, threads);
  }
  return rows;
}

// Unless one is asked for, it is the standard library's way, or else the first.
size_t BaselineOf(const Group& group, const std::optional<std::string>& asked) {
  const std::string usual =
      group.of_containers() ? Container{Container::kStandard}.RowName() : "plain";
  std::vector<std::string> names;
  for (const Entrant& entrant : group.entrants) {
    if (entrant.name == asked.value_or(usual)) return names.size();
    names.push_back(entrant.name);
  }
  if (!asked || names.empty()) return 0;
  throw std::invalid_argument(
      "--baseline: " +
      text::UnknownName(group.puzzle + (group.of_containers() ? " container" : " strategy"), *asked,
                        names));
}

// Deals the groups out, dearest first, each to the shard that has least so far.
std::vector<Group> ShareOf(std::vector<Group> groups, Shard shard) {
  if (shard.count > groups.size()) {
    throw std::invalid_argument("--shard: a dataset is never split, so " +
                                text::Counted(groups.size(), "dataset") + " cannot fill " +
                                text::Counted(shard.count, "shard"));
  }
  std::vector<size_t> order(groups.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](size_t a, size_t b) {
    return groups[a].dataset.cost > groups[b].dataset.cost;
  });
  std::vector<std::pair<double, size_t>> loads(shard.count);  // Cost, then datasets.
  for (const size_t i : order) {
    const auto lightest = std::min_element(loads.begin(), loads.end());
    *lightest = {lightest->first + groups[i].dataset.cost, lightest->second + 1};
    if (lightest != loads.begin() + (shard.index - 1)) groups[i].rows.clear();
  }
  std::erase_if(groups, [](const Group& group) { return group.rows.empty(); });
  return groups;
}

// Every row that the kit has for these options, before the filter.
std::vector<Group> GroupsOf(const AnyKit& kit, const Options& options) {
  const std::vector<AnyDataset> selected = kit.Datasets(options.selection);
  RefuseBadNames(kit.puzzle() + " datasets", selected);
  std::vector<Lineup> lineups = {Lineup::kStrategies};
  if (!options.filter.starts_with('-') && options.filter.find("sets") != std::string::npos)
    lineups.push_back(Lineup::kContainers);
  const bool hasty = options.selection.tier == Tier::kHeadline && !options.selection.names_inputs();
  std::vector<Group> groups;
  for (const Lineup lineup : lineups) {
    const std::vector<Entrant> entrants = kit.Entrants(lineup);
    RefuseBadNames(kit.puzzle() + " strategies", entrants);
    for (const AnyDataset& dataset : selected) {
      Group& group = groups.emplace_back(Group{kit.puzzle(), lineup, dataset, entrants, {}});
      group.dataset.budget = options.budget.value_or(dataset.budget);
      group.dataset.pass_budget = options.budget.value_or(dataset.pass_budget);
      if (hasty) group.race_share = kHeadlineShare;
      if (group.of_containers())
        group.dataset.cost = 10 + static_cast<double>(dataset.size) / 25'000;
      group.rows = RowsOf(group, kit.Extras(), options.threads);
    }
  }
  return groups;
}

Plan PlanOfTier(const Kits& kits, const Options& options) {
  const std::string& filter = options.filter;
  const auto matches = Matcher(filter);
  Plan plan = {{}, options.selection.tier};
  datasets::Digest digest;
  std::set<std::string> parts;  // Of the rows' names, to suggest in place of a mistyped filter.
  for (const auto& kit : kits) {
    for (Group& group : GroupsOf(*kit, options)) {
      parts.insert({group.puzzle, group.dataset.name, "prepare", "query", "race", "sets"});
      for (const Entrant& entrant : group.entrants) parts.insert(entrant.name);
      const auto all_rows = static_cast<double>(group.rows.size());
      std::erase_if(group.rows, [&](const Row& row) { return !matches(row.FullName()); });
      for (const Row& row : group.rows)
        digest.Add(row.FullName()).Add(std::to_string(group.dataset.budget));
      if (group.rows.empty()) continue;
      group.baseline = BaselineOf(group, options.baseline);
      // Loading the dataset and running the baseline take a part of the time, however few the rows.
      group.seconds =
          group.dataset.cost * (0.3 + 0.7 * static_cast<double>(group.rows.size()) / all_rows);
      plan.explored[group.puzzle] = kit->Explored();
      plan.groups.push_back(std::move(group));
    }
  }
  if (parts.empty())
    throw NothingMatches("there is no dataset; name one with --dataset=PUZZLE:FILE");
  if (plan.groups.empty()) {
    const std::string last = filter.substr(filter.rfind('/') + 1);
    const std::string hint =
        parts.contains(last)
            ? "--benchmark_list_tests names them"
            : "did you mean '" + text::NearestName(last, {parts.begin(), parts.end()}) + "'?";
    throw NothingMatches("no benchmark matches " + text::Quote(filter) + "; " + hint);
  }
  plan.digest = digest.Hex();
  if (options.shard) plan.groups = ShareOf(std::move(plan.groups), *options.shard);
  return plan;
}

}  // namespace

std::string Row::FullName() const {
  return threads == 0 ? name : name + "/threads:" + std::to_string(threads) + "/real_time";
}

bool Plan::only_races() const {
  return std::ranges::all_of(groups, [](const Group& group) {
    return std::ranges::all_of(group.rows,
                               [](const Row& row) { return row.kind == Row::Kind::kRace; });
  });
}

Plan MakePlan(const Kits& kits, const Options& options) {
  try {
    return PlanOfTier(kits, options);
  } catch (const NothingMatches&) {
    if (options.tier_given || options.selection.names_inputs()) throw;
    Options wider = options;
    wider.selection.tier = Tier::kStandard;
    return PlanOfTier(kits, wider);
  }
}

}  // namespace hops::harness
