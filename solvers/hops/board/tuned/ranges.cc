#include "hops/board/tuned/ranges.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace hops::board {

// Opening its lists makes a range this many times as dear as a node in the other direction.
constexpr size_t kWonCost = 2;
// The lists that are followed at once.
constexpr size_t kBatch = 64;

Ranges::Ranges(const JumpMap& map, const FeetIndex* feet)
    : map_(map),
      feet_(feet),
      squares_(map.layout().squares()),
      die_(std::min(map.layout().die(), squares_)) {}

Range Ranges::RollsFrom(uint32_t square) const {
  return {square, std::min(square + die_, squares_)};
}

Range Ranges::RollsTo(uint32_t landing) const {
  return {landing - 1 - std::min(landing - 1, die_), landing - 1};
}

Verdict Ranges::Search(const Query<Board>& query, Meter& meter, Path<Board>& path) {
  meter.ProveAtLeast(1);
  Reset(query, meter);
  const bool wide = die_ > kMaxMaskDie;
  for (uint32_t moves = 0;; ++moves) {
    if (moves == meter.limits().max_moves) return Verdict::kNoneWithinMoves;
    meter.ProveAtLeast(moves + 1);
    const size_t ahead = forward_.size - forward_.expanded;
    if (ahead == 0 || won_.empty()) return Verdict::kUnreachable;
    const size_t behind = kWonCost * won_.size() + won_squares_ * map_.jumps() / squares_;
    const bool forwards = feet_ == nullptr || moves == 0 || ahead <= behind;
    const uint32_t landing =
        forwards ? (wide ? GrowForwards<true>(meter) : GrowForwards<false>(meter))
                 : (wide ? GrowBackwards<true>(meter) : GrowBackwards<false>(meter));
    if (landing == 0) continue;
    Trace(landing, query.goal, path);
    return Verdict::kFound;
  }
}

void Ranges::Reset(const Query<Board>& query, Meter& meter) {
  // A short search is quicker to undo than a large board is to wipe.
  const uint64_t touched =
      uint64_t{forward_.expanded + backward_.expanded} * (die_ / 64 + 2) + forward_.size;
  if (goal_ == 0 || touched > map_.words() / 4) {
    landed_.Reset(map_.words());
    winning_.Reset(map_.words());
    if (feet_ != nullptr) jumped_to_.Reset(map_.words());
  } else {
    for (uint32_t node = 0; node < forward_.size; ++node) {
      const uint32_t square = forward_.nodes[node].square;
      const bool expanded = node < forward_.expanded;
      if (expanded) landed_.Wipe(RollsFrom(square));
      if (feet_ == nullptr) continue;
      jumped_to_.Wipe(expanded ? Range{RollsTo(square).first, RollsFrom(square).end}
                               : Range{square - 1, square});
    }
    for (uint32_t node = 0; node < backward_.expanded; ++node)
      winning_.Wipe(RollsTo(backward_.nodes[node].square));
    winning_.Wipe({goal_ - 1, goal_});
  }
  forward_.size = forward_.expanded = backward_.size = backward_.expanded = 0;
  goal_ = query.goal;
  winning_.Add(goal_);
  *forward_.nodes.Room(1) = {query.start, 0};
  forward_.size = 1;
  const uint32_t bit = goal_ - 1;
  won_ = {{uint64_t{1} << bit % 32, bit / 32 * 32, 0, map_.IsFree(goal_) ? goal_ : 0}};
  won_squares_ = 1;
  meter.Store();
}

template <bool kWide>
uint32_t Ranges::GrowForwards(Meter& meter) {
  const uint32_t* const targets = map_.layout().jumps().data();
  const uint32_t die = die_;
  const bool both_ends = feet_ != nullptr;
  const uint32_t first = forward_.expanded;
  const uint32_t end = forward_.size;
  uint32_t size = end;
  uint32_t met = 0;
  uint64_t jumps = 0;
  while (forward_.expanded < end && met == 0) {
    Node* const nodes = forward_.nodes.Room(size_t{size} + die + 2);
    const uint32_t parent = forward_.expanded++;
    const uint32_t square = nodes[parent].square;
    uint32_t lowest = square;
    uint32_t highest = square;
    landed_.Add<kWide>(RollsFrom(square), [&](uint32_t base, uint64_t fresh) {
      uint64_t feet = fresh & LoadBits(map_.bits(), base / 8);
      const uint64_t free = fresh ^ feet;
      if (const uint64_t won = free & winning_.From(base); won != 0) [[unlikely]] {
        met = base + std::countr_zero(won) + 1;
      }
      highest = std::max<uint32_t>(highest, free == 0 ? 0 : base + std::bit_width(free));
      for (; feet != 0; feet &= feet - 1, ++jumps) {
        const uint32_t bit = base + std::countr_zero(feet);
        const uint32_t target = targets[bit];
        if (both_ends) jumped_to_.Add(target);
        if (winning_.Holds(target)) [[unlikely]]
          met = bit + 1;
        if (target + die - square > 2 * die) {
          nodes[size++] = {target, parent};
          __builtin_prefetch(targets + target);
        } else {
          lowest = std::min(lowest, target);
          highest = std::max(highest, target);
        }
      }
    });
    nodes[size] = {highest, parent};
    size += highest > square;
    nodes[size] = {lowest, parent};
    forward_.size = size += lowest < square;
  }
  meter.Expand(forward_.expanded - first);
  meter.Store(size - end);
  meter.Generate(forward_.expanded - first + jumps);
  return met;
}

std::span<const Ranges::Won> Ranges::QueueLandings(std::span<const Won> won) {
  const uint32_t width = std::min(die_, 64U);
  FeetIndex::Cursor* const cursors = cursors_.Room(kBatch + 2 * 64);
  FeetIndex::Cursor* open = cursors;
  Node* out = backward_.nodes.Room(backward_.size + won.size()) + backward_.size;
  for (; !won.empty() && open < cursors + kBatch; won = won.subspan(1)) {
    *out = {won[0].lowest, won[0].parent};
    out += won[0].lowest != 0;
    open = feet_->Open(won[0].base, won[0].squares, width, won[0].parent, open);
  }
  for (size_t count = open - cursors;;) {
    backward_.size = static_cast<uint32_t>(out - backward_.nodes.data());
    if (count == 0) return won;
    out = backward_.nodes.Room(backward_.size + count) + backward_.size;
    count = feet_->Advance(cursors, count, [&out](uint32_t foot, uint32_t parent, uint32_t wanted) {
      *out = {foot, parent};
      out += wanted;
    });
  }
}

template <bool kWide>
uint32_t Ranges::GrowBackwards(Meter& meter) {
  const uint32_t first = backward_.expanded;
  won_.swap(won_before_);
  won_.clear();
  won_squares_ = 0;
  uint32_t met = 0;
  for (std::span<const Won> left = won_before_; !left.empty() && met == 0;) {
    left = QueueLandings(left);
    while (backward_.expanded < backward_.size && met == 0) {
      const uint32_t parent = backward_.expanded++;
      uint64_t had_free = 0;
      winning_.Add<kWide>(RollsTo(backward_.nodes[parent].square), [&](uint32_t base,
                                                                       uint64_t fresh) {
        const uint64_t free = fresh & ~LoadBits(map_.bits(), base / 8);
        const uint64_t both = (free & landed_.From(base)) | (fresh & jumped_to_.From(base));
        if (both != 0) [[unlikely]]
          met = LandingFor(base, both);
        const uint32_t lowest = base + std::countr_zero(free | uint64_t{1} << 63) + 1;
        won_.emplace_back() = {fresh, base, parent, lowest & -uint32_t{free != 0 && had_free == 0}};
        had_free |= free;
        won_squares_ += kWide ? std::popcount(fresh) : die_;  // Near enough, and cheaper.
      });
    }
  }
  meter.Expand(backward_.expanded - first);
  meter.Store(backward_.size - first);
  meter.Generate(won_before_.size() + backward_.size - first);
  return met;
}

uint32_t Ranges::LandingFor(uint32_t base, uint64_t squares) const {
  uint32_t landing = base + std::countr_zero(squares) + 1;
  FeetIndex::Cursor cursors[3];
  size_t count = feet_->Open(base, squares & -squares, 1, 0, cursors) - cursors;
  while (count > 0) {
    count = feet_->Advance(cursors, count, [&](uint32_t foot, uint32_t, uint32_t wanted) {
      if (wanted != 0 && landed_.Holds(foot)) landing = foot;
    });
  }
  return landing;
}

// Any expanded node whose range fits gives a route that is no longer than the one proved shortest.
void Ranges::Trace(uint32_t landing, uint32_t goal, Path<Board>& path) const {
  uint32_t node = forward_.expanded - 1;
  while (!RollsFrom(forward_.nodes[node].square).Holds(landing)) --node;
  for (; node != 0; node = forward_.nodes[node].parent) path.push_back(forward_.nodes[node].square);
  path.push_back(forward_.nodes[0].square);
  std::reverse(path.begin(), path.end());

  path.push_back(map_.layout().Follow(landing));
  if (path.back() == goal) return;
  node = backward_.expanded - 1;
  while (!RollsTo(backward_.nodes[node].square).Holds(path.back())) --node;
  for (; path.back() != goal; node = backward_.nodes[node].parent) {
    path.push_back(map_.layout().Follow(backward_.nodes[node].square));
  }
}

}  // namespace hops::board
