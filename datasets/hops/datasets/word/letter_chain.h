// Internal. Letters that follow one another as a language's do.
//
// Uniformly random words have almost no neighbours. Here each letter has its own ranking of the
// letters that may follow it, and ranks are drawn from a geometric distribution. That gives what
// real lists have: a dense core, a long fringe and some isolated words.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "hops/datasets/support/random.h"

namespace hops::datasets {

class LetterChain {
 public:
  static constexpr size_t kLetters = 26;
  static constexpr uint32_t kUniform = 1000;

  // `spread` is how likely each rank is, in thousandths of the one before: 1 to kUniform.
  LetterChain(uint32_t spread, Random& random);

  // A letter to stand at `position`, given the one before it.
  char Letter(const std::string& word, size_t position, Random& random) const {
    return followers_[position == 0 ? kLetters : word[position - 1] - 'a']
                     [ranks_[random.Below(kTickets)]];
  }

  std::string Spell(size_t length, Random& random) const;
  // In the order drawn. Fewer than `count` if new words stop coming up.
  std::vector<std::string> DistinctWords(size_t count, size_t length, Random& random) const;

 private:
  static constexpr size_t kTickets = 1 << 16;

  // Draws every letter anew.
  void Respell(std::string& word, Random& random) const;

  std::vector<uint8_t> ranks_;  // A rank for each lottery ticket.
  // The likeliest followers of each letter, and last of the start of a word.
  std::vector<std::string> followers_;
};

}  // namespace hops::datasets
