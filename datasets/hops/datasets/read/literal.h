// Internal. Streams JSON, or a literal of JavaScript or Python, so that a huge board needs no tree
// and errors have lines.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "hops/datasets/read.h"

namespace hops::read {

struct Literal {
  std::string name;  // Of the variable that it is assigned to, if any.
  std::string text;  // Without comments.
  size_t line;
};

struct Event {
  enum Kind { kArray, kObject, kEnd, kString, kOther };

  bool opens() const { return kind == kArray || kind == kObject; }

  Kind kind;
  size_t depth;           // The containers around it; an end has the depth of its opening.
  std::string_view key;   // Empty outside an object, and for an end.
  std::string_view text;  // A string's value, or how a number or the like is spelt.
  size_t line;
};

// What the file holds, bare or assigned to names, as in a judge's example. None if it is text.
std::vector<Literal> FindLiterals(TextFile& file);

void ParseLiteral(const TextFile& file, const Literal& literal,
                  const std::function<void(const Event&)>& visit);

}  // namespace hops::read
