#include "hops/datasets/sweep.h"

#include <cmath>
#include <stdexcept>
#include <string>
#include <utility>

#include "hops/datasets/board/workload.h"
#include "hops/datasets/read/limits.h"
#include "hops/datasets/rewrite/generate.h"
#include "hops/datasets/settings/inputs.h"
#include "hops/datasets/settings/steps.h"
#include "hops/datasets/support/decimal.h"
#include "hops/datasets/support/digest.h"
#include "hops/datasets/text/message.h"
#include "hops/datasets/word/workload.h"

namespace hops::datasets {
namespace {

constexpr size_t kWordQueries = 32;

Dataset<Word> WordDataset(const Settings& settings) {
  CheckWords(settings);
  const uint64_t words = settings.size.value();
  if (words < 2 || words * settings.length.value_or(1) > read::kMaxFileBytes) {
    throw std::invalid_argument("a dictionary to time needs at least two words, and at most " +
                                text::Grouped(read::kMaxFileBytes) + " letters in all");
  }
  const auto load = [settings] {
    GeneratedWords generated = WordsFor(settings);
    if (!generated.caveat.empty()) throw std::invalid_argument(generated.caveat);
    const size_t length = generated.words[0].size();
    return WordWorkload({std::move(generated.words), length}, Pairs::kFar, kWordQueries);
  };
  return {
      .name = {},
      .load = load,
      .size = words,
      .budget = WordBudget(words),
      .cost = 5 + static_cast<double>(words) / 100'000,
      .about = "Random connected pairs among " + text::Grouped(words) + " generated " +
               (settings.degree ? "" : settings.family + " ") + "words" +
               (settings.length ? " of " + text::Counted(*settings.length, "letter") : "") +
               (settings.degree ? ", with a mean degree of " + DecimalText(*settings.degree) : "") +
               ".",
      .pass_budget = kDefaultBudget,
      .scaled = [settings, words](double factor) {
        Settings larger = settings;
        larger.size = std::llround(static_cast<double>(words) * factor);
        return WordDataset(larger);
      }};
}

Dataset<Rewrite> RewriteDataset(const Settings& settings) {
  const auto size = static_cast<uint32_t>(settings.size.value());
  CheckRewrite(settings.family, size);
  if (!HasKnownAnswer(settings.family, size)) {
    throw std::invalid_argument("the answer to a '" + settings.family +
                                "' puzzle is known only up to depth " +
                                std::to_string(kMaxExactRewriteDepth) +
                                "; 'swaps', 'grammar', 'pegs' and others go deeper");
  }
  return {.name = {},
          .load = [settings,
                   size] { return GenerateRewrite(settings.family, size, settings.seed.value()); },
          .size = size,
          .instance = [family = settings.family,
                       size](uint64_t seed) { return RewriteInstance(family, size, seed); },
          .about = AboutRewrite(settings.family, size)};
}

template <Puzzle P>
std::vector<Dataset<P>> Sweep(const std::vector<SweepStep>& steps, auto make) {
  std::vector<Dataset<P>> datasets;
  for (const SweepStep& step : steps) {
    Dataset<P>& dataset = datasets.emplace_back(make(step.settings));
    dataset.name = step.name;
    dataset.sweep = step.sweep;
    dataset.varied = step.varied;
    dataset.digest = [load = dataset.load] { return DigestOf(load()); };
    dataset.phases = {"prepare", "query", "race"};
  }
  return datasets;
}

}  // namespace

std::vector<Dataset<Word>> WordSweep(std::string_view settings, uint64_t seed) {
  return Sweep<Word>(ParseSweep(WordGenerator(), settings, seed), WordDataset);
}

std::vector<Dataset<Board>> BoardSweep(std::string_view settings, uint64_t seed) {
  return Sweep<Board>(ParseSweep(BoardGenerator(), settings, seed), [](const Settings& step) {
    return BoardDataset({}, BoardFor(step), step.queries.value_or(0));
  });
}

std::vector<Dataset<Rewrite>> RewriteSweep(std::string_view settings, uint64_t seed) {
  return Sweep<Rewrite>(ParseSweep(RewriteGenerator(), settings, seed), RewriteDataset);
}

}  // namespace hops::datasets
