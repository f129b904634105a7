// `labels`: pruned landmark labelling (Akiba, Iwata and Yoshida, SIGMOD 2013). It answers from the
// hub labels of the two ends or, for an end in the fringe, of its portals. Only two ends behind the
// same portal need a search, which is short.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "hops/word/labels/label_index.h"
#include "hops/word/tuned/tuned.h"

namespace hops::word {

class LabelRouter {
 public:
  using Prepared = LabelIndex;
  static constexpr bool kDirectFirst = true;

  explicit LabelRouter(const LabelIndex& index)
      : index_(index), search_(index.graph()), steps_(index.hub_count()) {}

  Verdict Route(const Ends& ends, Meter& meter, std::vector<uint32_t>& route);

 private:
  // A way from one end to a hub: through which exit of which word, and the portal's entry.
  struct Way {
    LabelIndex::Label label;
    uint32_t word;
    bool second;
    size_t entry;
  };

  void ListWays(const std::vector<uint32_t>& words, std::vector<Way>& ways) const;
  bool SharePortal(const Ends& ends, Meter& meter) const;
  // The ways of a shortest route, which exists.
  std::array<Way, 2> Intersect(Meter& meter);
  void Follow(const std::array<Way, 2>& ways, std::vector<uint32_t>& route) const;

  const LabelIndex& index_;
  TunedRouter search_;
  std::vector<Way> from_;
  std::vector<Way> to_;
  // By hub: base_ plus its distance from the sources. The base falls with each query, so that
  // what earlier ones left behind looks too far.
  std::vector<uint32_t> steps_;
  uint32_t base_ = 0;
  std::array<Array<uint32_t>, 2> unpacked_;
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
