// Internal. The formats of a dictionary. Each is a strict parser of every line below the title. It
// returns false if the file is mostly something else, and fails at a line that does not fit if the
// file is mostly in its format. A format that the user has named asks for less evidence.
#pragma once

#include <vector>

#include "hops/datasets/read/literal.h"
#include "hops/datasets/read/word_sink.h"

namespace hops::read {

struct Body {
  const TextFile& file;
  Lines lines;
  // Whether the first line may be a title. A parser then fails there rather than skip a phrase.
  bool titular;
};

// "cold".
bool ParseList(const Body& body, WordSink& sink);
// "hot dot dog".
bool ParseWrapped(const Body& body, WordSink& sink);
// "COLD of low temperature".
bool ParseDefinitions(const Body& body, WordSink& sink);
// "aback*2,2,3,,1".
bool ParseKnuth(const Body& body, WordSink& sink);
// "cold/PRTY", of which only the stem is read.
bool ParseStems(const Body& body, WordSink& sink);
// "12,cold,5310".
bool ParseTable(const Body& body, WordSink& sink);

// ["cold"], and the other shapes of JSON.
void ParseWordLiterals(TextFile& file, const std::vector<Literal>& literals, WordSink& sink);

}  // namespace hops::read
