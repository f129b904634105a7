// Internal. What the harness sees of a Kit, with the puzzle's types hidden.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "hops/harness/kit.h"
#include "hops/harness/plan/entrant.h"

namespace hops::harness {

class Fixture;

// A dataset that is not loaded yet. dataset.h explains its members.
struct AnyDataset {
  std::string name;
  uint64_t budget;
  uint64_t pass_budget;
  double cost;
  std::string shared_input;
  uint64_t size;
  std::vector<std::string> phases;
  std::string about;
  std::string sweep;
  std::string varied;
  std::function<std::string()> digest;
  bool scales;
  // The budget is the naive oracle's. `factor` is 1 unless the dataset scales.
  std::function<std::unique_ptr<Fixture>(Lineup, uint64_t budget, double factor)> load;
};

// The value of --dataset, --generate or --solution.
struct Source {
  std::string puzzle;
  std::string text;  // A path, or a generator's settings.
};

// Which datasets to run.
struct Selection {
  bool names_inputs() const { return !files.empty() || !generated.empty(); }

  Tier tier = Tier::kHeadline;
  bool judges_datasets = false;  // In place of the catalogue.
  std::vector<Source> files;
  std::vector<Source> generated;
  InputOptions input;
  uint64_t seed = 1;
};

class AnyKit {
 public:
  virtual ~AnyKit() = default;
  virtual std::string puzzle() const = 0;
  virtual std::vector<Entrant> Entrants(Lineup lineup) const = 0;
  virtual std::vector<ExtraName> Extras() const = 0;
  // As Kit::explored.
  virtual std::function<std::string()> Explored() const = 0;
  virtual std::vector<AnyDataset> Datasets(const Selection& selection) const = 0;
};

using Kits = std::vector<std::unique_ptr<AnyKit>>;

}  // namespace hops::harness
