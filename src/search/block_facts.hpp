#pragma once

#include <vector>

#include "search/block_view.hpp"
#include "search/query.hpp"

namespace dejaboard {

/// The traces that several targets may want of one block, each worked out once. For one thread.
class BlockFacts {
 public:
  /// Forgets the last block.
  void reset();

  /// The moments at which a ply is complete.
  const Trace& positions(const BlockView& view);
  /// Those of them at which White is to move.
  const Trace& white_to_move(const BlockView& view);
  const Trace& within_moves(const BlockView& view, Range<int> moves);
  /// Meaningful for `lanes`.
  const Trace& with_material(const BlockView& view, const Material& material, LaneMask lanes);

 private:
  struct MaterialTrace {
    Material material;
    LaneMask known = 0;
    Trace trace;
  };

  /// For each game, how many men and pawns each side has at its end.
  struct Remains {
    std::array<std::uint8_t, 2> men;
    std::array<std::uint8_t, 2> pawns;
  };
  /// Leaves out the games that never come down to so little.
  LaneMask may_come_down_to(const BlockView& view, const Material& material, LaneMask lanes);
  void count_remains(const BlockView& view);

  std::vector<Remains> remains_;
  Trace positions_;
  Trace white_to_move_;
  Trace within_moves_;
  std::vector<MaterialTrace> materials_;
};

}  // namespace dejaboard
