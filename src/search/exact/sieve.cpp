#include "search/exact/sieve.hpp"

namespace dejaboard::engine {

void Sieve::sift(Block& block) {
  block.count_pass();
  std::array<Probe, Kernel::most_probes> probes;
  LaneMask lanes = 0;
  for (std::size_t number = 0; number < size_; ++number) {
    const Probe& own = entries_[number].matcher->telling_squares()->probe;
    if (number % 2 == 0) {
      probes[number / 2] = own;
    } else {
      probes[number / 2].add_upper_half(own);
    }
    lanes |= entries_[number].lanes;
  }
  std::array<LaneBytes, Kernel::most_probes> seeds;
  block.seed(probes, lanes, seeds);
  std::array<LaneMask, capacity> ever{};
  block.kernel().sift(block.rows(), probes.data(), seeds.data(), ever.data());
  for (std::size_t number = 0; number < size_; ++number) entries_[number].lanes &= ever[number];
}

}  // namespace dejaboard::engine
