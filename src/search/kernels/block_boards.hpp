#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "search/kernels/board_kernel.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

/// The boards of a block's games. Each group of lanes is built only when it is asked for, and only up to the
/// moment needed.
class BlockBoards {
 public:
  BlockBoards(const BoardKernel& kernel, const Segment& segment) : kernel_(kernel), segment_(segment) {}

  void move_to(std::size_t block);

  /// Returns a group's planes with the first `moments` built. They are valid until the next `move_to`.
  Planes group(std::size_t number, std::size_t moments);

 private:
  static constexpr std::size_t groups = block_lanes / group_lanes;
  struct alignas(64) GroupWords : std::array<std::uint64_t, group_lanes> {};

  void make_room();
  void set_up(std::size_t number, const Planes& planes) const;

  const BoardKernel& kernel_;
  const Segment& segment_;
  std::size_t block_ = 0;
  std::size_t row_count_ = 0;
  std::size_t unpacked_count_ = 0;
  std::array<std::size_t, groups> built_{};

  /// In moments. The memory is not cleared, since most of it may never be used.
  std::size_t capacity_ = 0;
  std::unique_ptr<UnpackedRow[]> unpacked_;
  std::unique_ptr<GroupWords[]> words_;
};

}  // namespace dejaboard::engine
