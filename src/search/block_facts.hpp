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

  Trace positions_;
  Trace white_to_move_;
  Trace within_moves_;
  std::vector<MaterialTrace> materials_;
};

}  // namespace dejaboard
