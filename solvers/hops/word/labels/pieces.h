// Internal. Finds the pieces of a graph: small connected parts that meet the rest only in one or
// two nodes, their portals.
//
// It eliminates a node of least degree again and again, and joins its neighbours to each other, as
// in making a tree decomposition. The nodes that went into an eliminated node are connected, and
// its last neighbours are all that they touch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "hops/word/analysis/sweep.h"

namespace hops::word {

inline constexpr size_t kMostPortals = 2;
inline constexpr uint32_t kLargestPiece = 255;

struct Piece {
  std::vector<uint32_t> portals;  // They are in no piece.
  std::vector<uint32_t> nodes;
};

// No two of them share a node or an arc.
std::vector<Piece> FindPieces(const Graph& graph, const Components& components, Meter& meter);

}  // namespace hops::word
