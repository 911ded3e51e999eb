#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "search/kernels/block.hpp"
#include "search/near/model.hpp"

namespace dejaboard::engine {

/// A lower bound of a game's cost under a reading, from the index of visits alone: a piece that never stands
/// on its square is a mistake at every ply. Immutable, so threads can share it.
class IndexBound {
 public:
  explicit IndexBound(const Reading& reading);

  struct Verdict {
    /// The lanes that may cost no more than the room, or match exactly.
    LaneMask viable = 0;
    LaneMask maybe_exact = 0;
    LaneMask without_anchor = 0;
    /// The lower bound for the clues and a missing anchor, in `unit`s.
    LaneBytes costs{};
  };
  static constexpr Cost unit = 16;

  /// For some blocks, the lanes that pay each charge, by charge and then by block. Looking them up together
  /// is several times quicker than block by block.
  struct Unvisited {
    std::size_t first_block = 0;
    std::size_t blocks = 0;
    std::vector<LaneMask> elsewhere{};
    std::vector<LaneMask> nowhere{};
  };
  Unvisited look_up(const Segment& segment, std::size_t first_block, std::size_t end_block) const;

  /// `room` is what the clues and the anchor may cost. With none, only exact matches will do.
  Verdict apply(const Block& block, const Unvisited& all, LaneMask lanes, std::optional<Cost> room) const;

 private:
  /// Lanes without any of a charge's placements pay its weight.
  struct Charges {
    std::vector<std::vector<std::uint16_t>> placements;
    std::vector<std::uint8_t> weights;

    void add(std::vector<std::uint16_t> keys, Cost cost);
  };

  /// The charges for a piece that is never on its square, and the extra ones if no nearby or similar piece
  /// could explain it either.
  Charges elsewhere_;
  Charges nowhere_;
  /// The anchor's charge is the last of `elsewhere_`.
  bool charges_anchor_ = false;
  bool can_be_exact_;
};

}  // namespace dejaboard::engine
