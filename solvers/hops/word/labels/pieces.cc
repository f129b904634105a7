#include "hops/word/labels/pieces.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace hops::word {
namespace {

// Beyond this, eliminating a node adds many arcs and seldom leads to a piece.
constexpr size_t kMostDegree = 8;
// A node with more neighbours is never eliminated, so they need not be listed.
constexpr size_t kMostListed = 30;
// A second portal is a second label for a query to read, which only so many nodes make up for.
constexpr uint32_t kNodesAPortal = 16;

class Elimination {
 public:
  Elimination(const Graph& graph, Meter& meter) : rows_(graph.nodes()) {
    meter.Spend(graph.arcs());
    for (uint32_t node = 0; node < graph.nodes(); ++node) {
      const auto row = graph.Neighbours(node);
      rows_[node] = {.degree = static_cast<uint32_t>(row.size())};
      if (row.size() <= kMostListed) std::ranges::copy(row, rows_[node].nodes.begin());
      Offer(node);
    }
    while (least_ <= kMostDegree) {
      if (offered_[least_].empty()) {
        ++least_;
        continue;
      }
      const uint32_t node = offered_[least_].back();
      offered_[least_].pop_back();
      if (rows_[node].turn != kNoWord || rows_[node].degree != least_) continue;
      meter.Spend(least_ * least_);
      rows_[node].turn = static_cast<uint32_t>(order_.size());
      order_.push_back(node);
      for (const uint32_t next : Neighbours(node)) Bypass(node, next);
    }
  }

  const std::vector<uint32_t>& order() const { return order_; }
  // Of an eliminated node, when its turn came.
  std::span<const uint32_t> Neighbours(uint32_t node) const {
    return {rows_[node].nodes.data(), rows_[node].degree};
  }
  // The first of those to be eliminated, or kNoWord.
  uint32_t Parent(uint32_t node) const {
    uint32_t turn = kNoWord;
    for (const uint32_t next : Neighbours(node)) turn = std::min(turn, rows_[next].turn);
    return turn == kNoWord ? kNoWord : order_[turn];
  }

 private:
  struct Row {
    uint32_t turn = kNoWord;
    uint32_t degree = 0;
    std::array<uint32_t, kMostListed> nodes = {};
  };

  void Offer(uint32_t node) {
    const size_t degree = rows_[node].degree;
    if (degree > kMostDegree) return;
    offered_[degree].push_back(node);
    least_ = std::min(least_, degree);
  }

  // Gives `next` the neighbours of `node` in its place.
  void Bypass(uint32_t node, uint32_t next) {
    Row& row = rows_[next];
    if (row.degree > kMostListed) return;
    const auto kept = std::remove(row.nodes.begin(), row.nodes.begin() + row.degree--, node);
    for (const uint32_t other : Neighbours(node)) {
      if (other == next || std::find(row.nodes.begin(), kept, other) != kept) continue;
      if (row.degree++ == kMostListed) return;
      row.nodes[row.degree - 1] = other;
    }
    Offer(next);
  }

  Array<Row> rows_;
  std::array<std::vector<uint32_t>, kMostDegree + 1> offered_;  // By degree; some are out of date.
  size_t least_ = 0;
  std::vector<uint32_t> order_;
};

// By node. Within a piece a query has to search, which should cost no more than to read a label.
std::vector<uint8_t> LargestPieces(const Graph& graph, const Components& components) {
  std::vector<uint8_t> largest(graph.nodes());
  for (size_t i = 0; i < components.size(); ++i) {
    const double label = std::sqrt(components.nodes(i).size());
    for (const uint32_t node : components.nodes(i))
      largest[node] = static_cast<uint8_t>(std::min<double>(label, kLargestPiece));
  }
  return largest;
}

}  // namespace

std::vector<Piece> FindPieces(const Graph& graph, const Components& components, Meter& meter) {
  const Elimination elimination(graph, meter);
  const std::vector<uint32_t>& order = elimination.order();
  std::vector<uint32_t> parents(graph.nodes());
  std::vector<uint32_t> sizes(graph.nodes(), 1);
  for (const uint32_t node : order) {
    parents[node] = elimination.Parent(node);
    if (parents[node] != kNoWord) sizes[parents[node]] += sizes[node];
  }

  // From the top down, so that each piece is as large as it may be.
  const std::vector<uint8_t> largest = LargestPieces(graph, components);
  std::vector<Piece> pieces;
  std::vector<uint32_t> piece_of(graph.nodes(), kNoWord);
  for (size_t turn = order.size(); turn-- > 0;) {
    const uint32_t node = order[turn];
    const auto portals = elimination.Neighbours(node);
    if (parents[node] != kNoWord) piece_of[node] = piece_of[parents[node]];
    if (piece_of[node] == kNoWord) {
      if (portals.empty() || portals.size() > kMostPortals || sizes[node] > largest[node] ||
          sizes[node] < kNodesAPortal * (portals.size() - 1))
        continue;
      piece_of[node] = static_cast<uint32_t>(pieces.size());
      pieces.push_back({{portals.begin(), portals.end()}, {}});
      pieces.back().nodes.reserve(sizes[node]);
    }
    pieces[piece_of[node]].nodes.push_back(node);
  }
  return pieces;
}

}  // namespace hops::word
