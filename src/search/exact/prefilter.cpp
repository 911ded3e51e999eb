#include "search/exact/prefilter.hpp"

namespace dejaboard::engine {

void Prefilter::run(Block& block) {
  block.count_pass();

  // Pack the entries in pairs: entry 0 takes bits 0-3 of the first probe's state, entry 1 its bits 4-7, entry
  // 2 bits 0-3 of the second probe's, and so on. An unused half has no squares.
  std::array<Probe, Kernel::most_probes> probes;
  LaneMask all_candidates = 0;
  for (std::size_t i = 0; i < size_; ++i) {
    const Probe& squares = entries_[i].squares->probe;
    if (i % 2 == 0) {
      probes[i / 2] = squares;
    } else {
      probes[i / 2].add_upper_half(squares);
    }
    all_candidates |= entries_[i].candidates;
  }

  std::array<LaneBytes, Kernel::most_probes> start_states;
  block.seed(probes, all_candidates, start_states);

  // The kernel writes one mask for each half of a probe, which is one for each entry.
  std::array<LaneMask, capacity> survivors{};
  block.kernel().prefilter(block.rows(), probes.data(), start_states.data(), survivors.data());
  for (std::size_t i = 0; i < size_; ++i) entries_[i].candidates &= survivors[i];
}

}  // namespace dejaboard::engine
