#include "hops/word/labels/cover.h"

#include <algorithm>
#include <cstring>

namespace hops::word {
namespace {

constexpr uint32_t kMostSteps = 0xFFFF;
constexpr uint32_t kFar = 1 << 30;
constexpr size_t kLookAhead = 8;

}  // namespace

void Cover::Add(std::span<const HubTree> trees) {
  if (full_) return;
  const size_t nodes = firsts_.size() - 1;
  internal::Array<size_t> ends(nodes + 1, 0);
  internal::Array<uint32_t> depths(nodes);
  size_t count = 0;
  for (; count < trees.size(); ++count) {
    const HubTree& tree = trees[count];
    depths[tree[0].node] = UINT32_MAX;
    for (const Branch& branch : tree) depths[branch.node] = depths[branch.parent] + 1;
    full_ = hubs_ + count == kMostHubs || depths[tree.back().node] > kMostSteps;
    if (full_) break;
    for (const Branch& branch : tree) ++ends[branch.node + 1];
  }

  // Each label moves up by the room that those before it need, from the last down.
  for (size_t node = 0; node < nodes; ++node) ends[node + 1] += ends[node];
  entries_.resize(entries_.size() + ends[nodes]);
  for (size_t node = nodes; node-- > 0;) {
    const size_t size = firsts_[node + 1] - firsts_[node];
    uint32_t* const label = entries_.data() + firsts_[node];
    std::memmove(label + ends[node], label, size * sizeof *label);
    const size_t end = firsts_[node + 1];
    firsts_[node + 1] += ends[node + 1];
    ends[node + 1] = end + ends[node];
  }
  for (const HubTree& tree : trees.first(count)) {
    depths[tree[0].node] = UINT32_MAX;
    for (const Branch& branch : tree)
      entries_[ends[branch.node + 1]++] =
          (depths[branch.node] = depths[branch.parent] + 1) << 16 | hubs_;
    ++hubs_;
  }
}

void Cover::Probe::Aim(uint32_t root) {
  for (const uint16_t hub : aimed_) steps_[hub] = kFar;
  steps_.resize(cover_.hubs(), kFar);
  aimed_.clear();
  for (const uint32_t entry : cover_.label(root)) steps_[aimed_.emplace_back(entry)] = entry >> 16;
}

size_t Cover::Probe::Test(std::span<const uint32_t> nodes, uint32_t steps,
                          std::vector<uint8_t>& covered) const {
  covered.resize(nodes.size());
  const uint32_t* const from_root = steps_.data();
  for (const uint32_t node : nodes) __builtin_prefetch(&cover_.firsts_[node]);
  size_t read = 0;
  for (size_t i = 0; i < nodes.size() + kLookAhead; ++i) {
    if (i < nodes.size()) {
      const auto ahead = cover_.label(nodes[i]);
      for (size_t at = 0; at < ahead.size(); at += 16) __builtin_prefetch(&ahead[at]);
    }
    if (i < kLookAhead) continue;
    const auto label = cover_.label(nodes[i - kLookAhead]);
    const auto reaches = [&](uint32_t entry) {
      return from_root[entry & 0xFFFF] + (entry >> 16) <= steps;
    };
    covered[i - kLookAhead] = std::any_of(label.begin(), label.end(), reaches) ? 1 : 0;
    read += label.size();
  }
  return read;
}

}  // namespace hops::word
