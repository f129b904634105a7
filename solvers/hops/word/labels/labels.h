// `labels`: pruned landmark labelling (Akiba, Iwata and Yoshida, SIGMOD 2013). It answers from two
// hub labels, with no search.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "hops/word/labels/label_index.h"
#include "hops/word/tuned/by_ids.h"

namespace hops::word {

class LabelRouter {
 public:
  using Prepared = LabelIndex;

  explicit LabelRouter(const LabelIndex& index) : index_(index), steps_(index.nodes()) {}

  Verdict Route(const Ends& ends, Meter& meter, std::vector<uint32_t>& route);

 private:
  using Label = LabelIndex::Label;

  // The steps of the route through a shared hub, and the two entries for that hub.
  struct Via {
    uint32_t steps = UINT32_MAX;
    size_t from = 0;
    size_t to = 0;
  };

  Via Intersect(Label a, Label b, Meter& meter);

  const LabelIndex& index_;
  // By hub: base_ plus its distance in the first label. The base falls with each query, so that
  // what earlier ones left behind looks too far.
  std::vector<uint32_t> steps_;
  uint32_t base_ = 0;
  std::array<Array<uint32_t>, 4> unpacked_;
};

struct LabelSearch : ByIds<LabelRouter> {
  static constexpr char kCounts[] = "label entries";
  using ByIds::ByIds;
};

inline Strategy<Word> Labels() {
  return MakeStrategy<Word, LabelSearch>("labels", "tuned",
                                         "pruned landmark labels in place of a search");
}

}  // namespace hops::word
