// A race's statistics, on made-up records whose truth is known.
#include "hops/harness/standings/standings.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <random>

namespace hops::harness {
namespace {

using RaceCounters = std::map<std::string, double>;

constexpr size_t kBlocks = 12;

// Queries whose sizes are exponential with a mean of 1,000, on a machine whose speed drifts.
class Simulation {
 public:
  explicit Simulation(uint64_t seed, size_t trials = 1200) : random_(seed), sizes_(trials) {
    record_.blocks = kBlocks;
    for (double& size : sizes_) size = Size();
    for (double& drift : drifts_) drift = std::exp(std::normal_distribution(0.0, 0.1)(random_));
  }

  // A strategy that takes `ns` for each expansion, and is stopped after `most` of them.
  EntrantRecord& Add(const std::string& name, const std::string& parent, double ns, size_t trials,
                     double most = HUGE_VAL, double noise = 0.05) {
    entrants_.push_back({.name = name, .parent = parent, .number = entrants_.size()});
    EntrantRecord& entrant = record_.entrants.emplace_back(EntrantRecord{&entrants_.back()});
    entrant.dealt = trials;
    entrant.preparations = {1e-6};
    for (size_t i = 0; i < trials; ++i) {
      Sample& sample = entrant.samples.emplace_back(Counted(i, std::min(sizes_[i], most)));
      sample.seconds = sample.latency = sample.states() * ns * 1e-9 * drifts_[sample.block] *
                                        std::exp(std::normal_distribution(0.0, noise)(random_));
      sample.allocations = 3 * sample.outcome.counters.expanded;
      sample.outcome.finished = sizes_[i] < most;
      entrant.picked |= !sample.outcome.finished;
    }
    return entrant;
  }

  void AddContainer(const Container& container, double ns, int64_t peak_bytes) {
    lineup_ = Lineup::kContainers;
    Add(container.RowName(), "", ns, sizes_.size()).peak_bytes = peak_bytes;
    entrants_.back().container = container;
  }

  void Sweep() {
    for (size_t i = 0; i < 3000; ++i) record_.sweeps.push_back(Counted(i, Size()));
  }

  std::vector<double> Excess(double margin) const { return ExcessWidths(group(), record_, margin); }

  Record& record() { return record_; }

  // By entrant, in each of these repetitions.
  std::vector<std::vector<RaceCounters>> Repeated(const std::vector<Record>& records) const {
    std::vector<std::vector<RaceCounters>> all;
    for (const auto& standings : DecideStandings(group(), records)) {
      std::vector<RaceCounters>& rows = all.emplace_back();
      for (const auto& [number, standing] : standings) rows.push_back(standing.counters);
    }
    return all;
  }

  std::vector<RaceCounters> Standings() const { return Repeated({record_})[0]; }

 private:
  Group group() const { return {"puzzle", lineup_, {}, {entrants_.begin(), entrants_.end()}, {}}; }

  static Sample Counted(size_t trial, double size) {
    const auto states = static_cast<uint64_t>(size);
    return {.block = trial % kBlocks,
            .outcome = {.queries = 1, .counters = {states, 5 * states, states}}};
  }

  double Size() { return std::ceil(std::exponential_distribution(1e-3)(random_)); }

  std::mt19937_64 random_;
  std::vector<double> sizes_;
  std::array<double, kBlocks> drifts_ = {};
  std::deque<Entrant> entrants_;
  Record record_;
  Lineup lineup_ = Lineup::kStrategies;
};

bool Holds(const RaceCounters& row, const std::string& counter, double truth) {
  return row.at(counter + "_low") <= truth && truth <= row.at(counter + "_high");
}

using Values = std::vector<double>;

Values Column(const std::vector<RaceCounters>& rows, const std::string& counter) {
  Values values(rows.size());
  for (size_t i = 0; i < rows.size(); ++i) values[i] = rows[i].at(counter);
  return values;
}

TEST(Standings, PairingRemovesTheLuckOfQueriesAndOfTheMoment) {
  int tied = 0;
  int apart = 0;
  int covered = 0;
  for (uint64_t seed = 0; seed < 200; ++seed) {
    Simulation race(seed);
    race.Add("a", "", 10, 1200);
    race.Add("twin", "a", 10, 1200);
    race.Add("slower", "a", 11, 1200);
    const auto rows = race.Standings();
    tied += Column(rows, "winner") == Values{1, 1, 0} && Column(rows, "tied") == Values{1, 1, 0};
    apart += rows[2].at("rank") == 3 && Holds(rows[2], "speedup", 1 / 1.1);
    covered += Holds(rows[0], "query_ns", 10'000);
    EXPECT_LT(rows[1].at("speedup_high") / rows[1].at("speedup"), 1.05);
    EXPECT_EQ(rows[0].at("estimated"), 0);
  }
  EXPECT_GE(tied, 190);
  EXPECT_GE(apart, 190);
  EXPECT_GE(covered, 180);
}

TEST(Standings, FewOrStoppedTrialsAreScaledToTheWholeRace) {
  std::array<int, 4> covered = {};
  for (uint64_t seed = 0; seed < 200; ++seed) {
    Simulation race(seed);
    race.Add("quick", "", 10, 1200);
    race.Add("few", "", 1000, 6).model = 0;
    race.Add("stopped", "", 5000, 12, 500).swept = true;
    race.Add("modelled", "", 5000, 4, 20).model = 0;
    race.Sweep();
    const auto rows = race.Standings();
    covered[1] += Holds(rows[1], "speedup", 0.01) && rows[1].at("estimated") == 1;
    covered[2] += Holds(rows[2], "speedup", 0.002) && rows[2].at("estimated") == 1;
    covered[3] += Holds(rows[3], "speedup", 0.002) && rows[3].at("estimated") == 1;
    EXPECT_NEAR(rows[2].at("p50_ns") / rows[2].at("query_ns"), std::log(2), 0.1);
    for (const RaceCounters& row : rows) {
      EXPECT_NEAR(row.at("expanded_per_query"), 1000, 130);
      EXPECT_NEAR(row.at("generated_per_query") / row.at("expanded_per_query"), 5, 1e-6);
      EXPECT_NEAR(row.at("allocations_per_query") / row.at("expanded_per_query"), 3, 1e-6);
      EXPECT_NEAR(row.at("ns_per_state") * row.at("expanded_per_query") / row.at("query_ns"), 1,
                  1e-6);
    }
  }
  EXPECT_GE(covered[1], 170);
  EXPECT_GE(covered[2], 180);
  EXPECT_GE(covered[3], 180);
}

TEST(Standings, ALowerBoundHasNoRankAndGivesNoSpeedUp) {
  Simulation race(1);
  race.Add("hopeless", "", 1, 4, 10).over_budget = true;
  race.Add("slow", "hopeless", 100, 1200);
  race.Add("wrong", "slow", 1, 1200).failure = "wrong answer";
  const auto rows = race.Standings();
  EXPECT_EQ(rows[0].at("rank"), 0);
  EXPECT_EQ(rows[0].at("over_budget"), 1);
  EXPECT_EQ(rows[1].at("rank"), 1);
  EXPECT_EQ(rows[1].at("speedup"), 0);
  EXPECT_EQ(rows[1].at("rival_speedup"), 0);
  EXPECT_EQ(rows[1].at("winner"), 0);
  EXPECT_EQ(rows[1].at("advised_from"), 0);
  EXPECT_EQ(rows[1].at("showcase"), 0);
  EXPECT_EQ(rows[0].at("behind"), 0);  // All that are ranked descend from it.
  EXPECT_EQ(rows[2].at("rank"), 0);
  EXPECT_EQ(rows[2].at("query_ns"), 0);
}

TEST(Standings, TheRivalIsTheQuickestThatDoesNotDescendFromIt) {
  Simulation race(1);
  race.Add("plain", "", 1000, 1200);
  race.Add("peer", "plain", 40, 1200);
  race.Add("tuned", "plain", 10, 1200);
  race.Add("labels", "tuned", 1, 1200);
  const auto rows = race.Standings();
  EXPECT_NEAR(rows[2].at("rival_speedup"), 4, 0.1);
  EXPECT_NEAR(rows[2].at("parent_speedup"), 100, 2);
  EXPECT_NEAR(rows[3].at("rival_speedup"), 10, 0.2);
  EXPECT_EQ(Column(rows, "number"), (Values{1, 2, 3, 4}));
  EXPECT_EQ(Column(rows, "rival"), (Values{0, 4, 2, 3}));
  EXPECT_EQ(Column(rows, "behind"), (Values{0, 1, 0, 0}));
  EXPECT_EQ(Column(rows, "winner"), (Values{0, 0, 0, 1}));
}

TEST(Standings, ATieDoesNotChainThroughItsNeighbours) {
  Simulation race(1);
  race.Add("quick", "", 100, 1200);
  race.Add("unsure", "", 60, 1200, HUGE_VAL, 1.1);
  race.Add("slow", "", 112, 1200);
  const auto rows = race.Standings();
  ASSERT_TRUE(Holds(rows[1], "speedup", 1) && Holds(rows[1], "speedup", 1 / 1.12));
  EXPECT_EQ(Column(rows, "rank"), (Values{1, 1, 2}));
}

TEST(Standings, NobodyWinsOverAnEntrantThatWasNotMeasured) {
  Simulation race(1);
  race.Add("plain", "", 100, 1200);
  race.Add("tuned", "plain", 10, 1200);
  race.Add("hopeless", "plain", 1000, 4).over_budget = true;
  EXPECT_EQ(Column(race.Standings(), "winner"), (Values{0, 1, 0}));
  EntrantRecord& unprepared = race.Add("labels", "tuned", 1, 0);
  unprepared.over_budget = true;
  unprepared.preparations = {1};
  const auto rows = race.Standings();
  EXPECT_EQ(Column(rows, "rank"), (Values{2, 1, 0, 0}));
  EXPECT_EQ(Column(rows, "winner"), (Values{0, 0, 0, 0}));
  EXPECT_EQ(Column(rows, "might_win"), (Values{0, 0, 0, 1}));
  EXPECT_EQ(rows[2].at("might_win_from"), 0);
  EXPECT_NEAR(rows[3].at("might_win_from") * rows[1].at("query_ns"), 1e9, 1e7);
}

TEST(Standings, TimeIsWantedOnlyWhereAnIntervalIsTooWide) {
  Simulation race(1);
  race.Add("plain", "", 1000, 1200);
  race.Add("few", "plain", 5000, 8);
  race.Add("tuned", "plain", 10, 1200);
  const Values excess = race.Excess(0.2);
  EXPECT_LT(excess[0], 1);
  EXPECT_GT(excess[1], 1);
  EXPECT_LT(excess[2], 1);
  EXPECT_GT(std::ranges::min(race.Excess(0.01)), 1);
}

TEST(Standings, TheAdviceChangesAtTheBreakEvenPoints) {
  Simulation race(1);
  race.Add("plain", "", 100, 1200);
  race.Add("wasteful", "plain", 200, 1200).preparations = {1e-3};
  race.Add("indexed", "plain", 10, 1200).preparations = {0.9e-2, 1.1e-2};
  const auto rows = race.Standings();
  const double point = rows[2].at("advised_from");
  EXPECT_TRUE(Holds(rows[2], "advised_from", 1e-2 / 90e-6));
  EXPECT_TRUE(Holds(rows[2], "prepare_ns", 1e7));
  EXPECT_NEAR(point, 1e-2 / 90e-6, 15);
  EXPECT_EQ(Column(rows, "advised_from"), (Values{1, 0, point}));
  EXPECT_EQ(Column(rows, "advised_until"), (Values{point - 1, 0, 0}));
}

TEST(Standings, AnInstancesPreparationIsToldFromItsSearch) {
  Simulation race(1);
  race.record().prepare_included = true;
  race.Add("plain", "", 100, 1200);
  for (Sample& sample : race.Add("indexed", "plain", 10, 1200).samples)
    sample.seconds += sample.outcome.prepare_seconds = 1e-3;
  const auto rows = race.Standings();
  EXPECT_EQ(Column(rows, "winner"), (Values{1, 0}));
  EXPECT_NEAR(rows[1].at("prepare_ns"), 1e6, 1);
  EXPECT_NEAR(rows[1].at("query_ns") - rows[1].at("search_ns"), 1e6, 1);
  EXPECT_TRUE(Holds(rows[1], "advised_from", 1e-3 / 90e-6));
}

TEST(Standings, RepetitionsThatDisagreeShareOneDecision) {
  std::deque<Simulation> races;
  std::vector<Record> records;
  for (const double ns : {5.0, 20.0, 20.0}) {
    Simulation& race = races.emplace_back(records.size());
    race.Add("plain", "", 100, 1200);
    race.Add("steady", "plain", 10, 1200);
    race.Add("erratic", "plain", ns, 1200);
    records.push_back(race.record());
  }
  const auto repetitions = races[0].Repeated(records);
  EXPECT_LT(repetitions[0][2].at("query_ns"), repetitions[0][1].at("query_ns"));
  for (const auto& rows : repetitions) {
    EXPECT_EQ(Column(rows, "winner"), (Values{0, 1, 0}));
    EXPECT_EQ(Column(rows, "rank"), (Values{3, 1, 2}));
    EXPECT_EQ(Column(rows, "showcase"), Column(repetitions[0], "showcase"));
  }
}

TEST(Standings, TheShowcaseIsTheHardestRaceWithAFullField) {
  const auto showcase = [](double ns, bool baseline_stopped) {
    Simulation race(1);
    race.Add("plain", "", 100 * ns, 1200).over_budget = baseline_stopped;
    for (const char* name : {"a", "b", "c"}) race.Add(name, "plain", ns, 1200);
    return race.Standings()[0].at("showcase");
  };
  EXPECT_GT(showcase(10, false), showcase(1, false));
  EXPECT_GT(showcase(1, false), showcase(1000, true));
  EXPECT_GT(showcase(1000, true), 0);
}

TEST(Standings, AFamilyIsANameWithoutItsSizeOrASweep) {
  const auto family = [](const std::string& name, const std::string& sweep = "") {
    AnyDataset dataset = {};
    dataset.name = name;
    dataset.sweep = sweep;
    return FamilyOf(dataset);
  };
  EXPECT_EQ(family("dense-far-10k"), "dense-far");
  EXPECT_EQ(family("american-english"), "american-english");
  EXPECT_EQ(family("easy"), "easy");
  EXPECT_EQ(family("dense-6", "by-degree"), "by-degree");
}

TEST(Containers, TheTableTheHashAndEachUseAreToldApart) {
  Simulation race(1);
  race.AddContainer({"std_unordered"}, 120, 100);
  race.AddContainer({"std_unordered", "common"}, 80, 100);
  race.AddContainer({"flat"}, 40, 100);
  race.AddContainer({"flat", "common"}, 20, 100);
  race.AddContainer({"flat", "default", true}, 100, 100);
  const auto rows = race.Standings();
  EXPECT_NEAR(rows[3].at("table_speedup"), 4, 0.1);
  EXPECT_NEAR(rows[3].at("hash_speedup"), 2, 0.05);
  EXPECT_NEAR(rows[2].at("visited_speedup"), 1.2, 0.03);
  EXPECT_NEAR(rows[2].at("dictionary_speedup"), 2.5, 0.06);
  EXPECT_EQ(rows[3].at("rival"), 2);  // Not its own table with another hash.
  EXPECT_EQ(rows[4].at("partial"), 1);
  EXPECT_EQ(rows[0].at("rank"), 4);
}

// Each size has its own true ratio, as tables have their own luck with the load factor.
TEST(Containers, AnIntervalOverSizesCoversTheNoiseAndNotTheSizes) {
  constexpr int kRaces = 200;
  constexpr std::array kLuck = {0.8, 1.2, 0.9, 1.1};
  int held = 0;
  for (uint64_t seed = 0; seed < kRaces; ++seed) {
    Simulation race(seed);
    race.AddContainer({"std_unordered"}, 100, 1);
    race.AddContainer({"lucky"}, 100, 1);
    race.record().sizes = kLuck.size();
    std::mt19937_64 random(seed);
    std::array<double, kBlocks> noise = {};
    for (double& each : noise) each = std::normal_distribution(1.0, 0.03)(random);
    double before = 0;
    double after = 0;
    for (Sample& sample : race.record().entrants[1].samples) {
      const double luck = kLuck[sample.block / (kBlocks / kLuck.size())];
      before += sample.seconds;
      after += sample.seconds * luck;
      sample.seconds *= luck * noise[sample.block];
    }
    const RaceCounters row = race.Standings()[1];
    held += row.at("speedup_low") <= before / after && before / after <= row.at("speedup_high");
    EXPECT_LT(row.at("speedup_high") / row.at("speedup"), 1.06);
  }
  EXPECT_GE(held, kRaces * 9 / 10);
}

TEST(Containers, ARowIsUnbeatenUnlessAnotherIsFasterInNoMoreMemory) {
  Simulation race(1);
  race.AddContainer({"slow_and_large"}, 90, 600);
  race.AddContainer({"quick"}, 30, 1000);
  race.AddContainer({"small"}, 60, 500);
  race.AddContainer({"quick", "poor"}, 50, 1000);
  const auto unbeaten = [&] {
    std::vector<double> marks;
    for (const RaceCounters& row : race.Standings()) marks.push_back(row.at("unbeaten"));
    return marks;
  };
  EXPECT_EQ(unbeaten(), (std::vector<double>{0, 1, 1, 0}));
  // One that was stopped early may be both faster and smaller than any.
  race.record().entrants[0].over_budget = true;
  race.record().entrants[0].samples.resize(1);
  EXPECT_EQ(unbeaten(), (std::vector<double>{0, 0, 0, 0}));
}

}  // namespace
}  // namespace hops::harness
