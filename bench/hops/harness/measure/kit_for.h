// Internal. Implements AnyKit for the puzzle P: a Kit, and what a program has added to it.
#pragma once

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "hops/harness/measure/fixture_for.h"
#include "hops/harness/plan/any_kit.h"

namespace hops::harness {

template <Puzzle P>
class KitFor final : public AnyKit {
 public:
  void Fill(Kit<P> filled) {
    kit = std::move(filled);
    entrants.insert(entrants.begin(), kit.strategies.begin(), kit.strategies.end());
  }

  // If the kit has a strategy of that name, it goes, and its children pass to its parent.
  void Add(EntrantFor<P> entrant) {
    const auto named = [&](const auto& other) { return other.name == entrant.name; };
    if (std::erase_if(kit.strategies, named) > 0) {
      const auto replaced = std::ranges::find_if(entrants, named);
      for (size_t i = 0; i <= kit.strategies.size(); ++i) {
        if (entrants[i].parent == entrant.name) entrants[i].parent = replaced->parent;
      }
      entrants.erase(replaced);
    }
    entrants.push_back(std::move(entrant));
  }

  // One of the same name goes.
  void AddContainer(const Container& container, const Strategy<P>& search) {
    std::erase_if(containers, [&](const Entrant& other) { return other.name == search.name; });
    containers.emplace_back(search).container = container;
  }

  const std::vector<EntrantFor<P>>& Of(Lineup lineup) const {
    return lineup == Lineup::kContainers ? containers : entrants;
  }

  std::string puzzle() const override { return std::string(P::kName); }

  std::vector<Entrant> Entrants(Lineup lineup) const override {
    const std::vector<EntrantFor<P>>& own = Of(lineup);
    std::vector<Entrant> all(own.begin(), own.end());
    for (size_t i = 0; i < all.size(); ++i) {
      const auto build = own[i].prepare.parts().build;
      all[i].number = all[i].index_kind = i;
      for (size_t other = i; build != nullptr && other-- > 0;) {
        if (own[other].prepare.parts().build == build) all[i].index_kind = other;
      }
    }
    return all;
  }

  std::vector<ExtraName> Extras() const override {
    std::vector<ExtraName> names(kit.extras.size());
    std::ranges::transform(kit.extras, names.begin(), &Extra<P>::name);
    return names;
  }

  std::function<std::string()> Explored() const override { return kit.explored; }

  std::vector<AnyDataset> Datasets(const Selection& selection) const override {
    const bool asked = selection.names_inputs();
    std::vector<AnyDataset> all;
    for (const Dataset<P>& d : asked ? Asked(selection) : Listed(selection)) {
      const auto load = [this, d](Lineup lineup, uint64_t budget, double factor) {
        return std::make_unique<FixtureFor<P>>(factor == 1 ? d : d.scaled(factor), kit, Of(lineup),
                                               budget);
      };
      all.push_back({d.name, d.budget, d.pass_budget.value_or(d.budget), d.cost, d.shared_input,
                     d.size, d.phases, d.about, d.sweep, d.varied, d.digest, d.scaled != nullptr,
                     load});
      if (asked || std::ranges::count(added, d.name, &Dataset<P>::name) > 0)
        all.back().phases.emplace_back("sets");
    }
    return all;
  }

  Kit<P> kit;
  std::vector<EntrantFor<P>> entrants;  // The kit's strategies come first.
  std::vector<EntrantFor<P>> containers;
  std::vector<Dataset<P>> added;

 private:
  std::vector<Dataset<P>> Listed(const Selection& selection) const {
    std::vector<Dataset<P>> datasets;
    const auto overlay = [&](const std::vector<Dataset<P>>& more) {
      std::erase_if(datasets, [&](const Dataset<P>& earlier) {
        return std::ranges::count(more, earlier.name, &Dataset<P>::name) > 0;
      });
      datasets.insert(datasets.end(), more.begin(), more.end());
    };
    if (selection.judges_datasets) {
      overlay(kit.problem->datasets);
    } else if (kit.catalogue) {
      // The large tier includes the standard one, so that one run can compare sizes.
      if (selection.tier == Tier::kLarge) overlay(kit.catalogue(Tier::kStandard));
      overlay(kit.catalogue(selection.tier));
    }
    overlay(added);
    return datasets;
  }

  std::vector<Dataset<P>> Asked(const Selection& selection) const {
    std::vector<Dataset<P>> datasets;
    for (const auto& [name, path] : selection.files) {
      if (name != P::kName) continue;
      if (!kit.read) throw std::invalid_argument("--dataset: " + name + " has no file format");
      datasets.push_back(kit.read(path, selection.input));
    }
    for (const auto& [name, settings] : selection.generated) {
      if (name != P::kName) continue;
      if (!kit.generate) throw std::invalid_argument("--generate: " + name + " has no generator");
      std::ranges::move(kit.generate(settings, selection.seed), std::back_inserter(datasets));
    }
    return datasets;
  }
};

// Null if there is no kit for P.
template <Puzzle P>
KitFor<P>* Find(const Kits& kits) {
  for (const auto& kit : kits) {
    if (auto* const found = dynamic_cast<KitFor<P>*>(kit.get())) return found;
  }
  return nullptr;
}

template <Puzzle P>
KitFor<P>& FindOrAdd(Kits& kits) {
  if (Find<P>(kits) == nullptr) kits.push_back(std::make_unique<KitFor<P>>());
  return *Find<P>(kits);
}

}  // namespace hops::harness
