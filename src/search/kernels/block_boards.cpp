#include "search/kernels/block_boards.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace dejaboard::engine {
namespace {

using BoardPlanes = std::array<std::uint64_t, plane_count>;

constexpr BoardPlanes planes_of_board(const Board& board) {
  BoardPlanes planes{};
  for (const Square square : all_squares) {
    for (std::size_t plane = 0; plane < plane_count; ++plane)
      planes[plane] |= std::uint64_t{planes_of(board[square]) >> plane & 1U} << index(square);
  }
  return planes;
}

}  // namespace

void BlockBoards::move_to(std::size_t block) {
  block_ = block;
  row_count_ = segment_.row_count(block);
  unpacked_count_ = 0;
  built_ = {};
}

void BlockBoards::make_room() {
  if (capacity_ > row_count_) return;
  // Leave room to grow, since later blocks have longer games. An odd size keeps the planes in different cache
  // sets.
  capacity_ = (row_count_ + 32) | 1U;
  // NOLINTBEGIN(modernize-make-unique): it would clear the memory, and libc++ 14 has no form that does not
  unpacked_.reset(new UnpackedRow[capacity_]);
  words_.reset(new GroupWords[capacity_ * plane_count * groups]);
  // NOLINTEND(modernize-make-unique)
}

void BlockBoards::set_up(std::size_t number, const Planes& planes) const {
  static constexpr BoardPlanes usual = planes_of_board(standard_board);
  for (std::size_t lane = 0; lane < group_lanes; ++lane) {
    const Slot slot = slot_of(block_, number * group_lanes + lane);
    const bool is_usual = slot >= segment_.games() || segment_.at(format::starts, slot) == 0;
    const BoardPlanes start = is_usual ? usual : planes_of_board(segment_.start(slot).board);
    for (std::size_t plane = 0; plane < plane_count; ++plane) planes[plane][lane] = start[plane];
  }
}

Planes BlockBoards::group(std::size_t number, std::size_t moments) {
  assert(moments >= 1 && moments <= row_count_ + 1);
  make_room();
  Planes planes;
  for (std::size_t plane = 0; plane < plane_count; ++plane)
    planes[plane] = words_[(number * plane_count + plane) * capacity_].data();
  std::size_t& built = built_[number];
  if (built == 0) set_up(number, planes);
  if (built >= moments) return planes;
  const std::size_t rows = moments - 1;
  if (unpacked_count_ < rows)
    kernel_.unpack(segment_.first_rows(block_, rows), std::exchange(unpacked_count_, rows), unpacked_.get());
  kernel_.build({unpacked_.get(), rows}, std::max<std::size_t>(built, 1) - 1, number, planes);
  built = moments;
  return planes;
}

}  // namespace dejaboard::engine
