#include "search/collectors/match_traits.hpp"

#include <algorithm>
#include <utility>

#include "search/kernels/traits.hpp"

namespace dejaboard::engine {
namespace {

unsigned traits_of(const Board& board, std::int64_t plies_since_move_one) {
  unsigned traits =
      bit_of(plies_since_move_one <= std::int64_t{2} * last_opening_move      ? Trait::opening
             : plies_since_move_one <= std::int64_t{2} * last_middlegame_move ? Trait::middlegame
                                                                              : Trait::late);
  for (const Square square : all_squares) {
    const unsigned wing = square.file() < 3 ? 0 : square.file() < 5 ? 1 : 2;
    if (board[square] == Piece::white_king) traits |= bit_of(Trait::white_king_left) << wing;
    if (board[square] == Piece::black_king) traits |= bit_of(Trait::black_king_left) << wing;
    if (PieceSet::of(Role::queen).contains(board[square])) traits |= bit_of(Trait::queens_on);
  }
  return (traits & bit_of(Trait::queens_on)) != 0 ? traits : traits | bit_of(Trait::queens_off);
}

/// Finds the traits by replaying a game. It is for variants and games with a promoted queen, which the kernel
/// cannot follow.
unsigned replayed_traits(Block& block, std::size_t lane, const Trace& trace) {
  block.count_pass();
  const StartPosition& start = block.segment().start(block.slot(lane));
  Board board = start.board;
  std::int64_t plies = 2 * (std::int64_t{start.move_number} - 1) + start.black_to_move;
  unsigned traits = 0;
  // The traits change only when a king or queen moves or is captured, or when a new phase begins.
  bool has_changed = true;
  for (std::size_t moment = 0;; ++moment) {
    if ((trace[moment] & lane_bit(lane)) != 0 && std::exchange(has_changed, false))
      traits |= traits_of(board, plies);
    if (moment + 1 == trace.size()) return traits;
    const Step step = block.rows()[moment][lane];
    constexpr PieceSet royals = PieceSet::of(Role::king) | PieceSet::of(Role::queen);
    has_changed |= royals.contains(board[step.from()]) || royals.contains(board[step.to()]) ||
                   royals.contains(step.piece()) || plies == std::int64_t{2} * last_opening_move ||
                   plies == std::int64_t{2} * last_middlegame_move;
    step.apply(board);
    plies += static_cast<std::int64_t>(step.completes());
  }
}

unsigned turned(unsigned traits, bool flipped, bool mirrored) {
  constexpr unsigned left = bit_of(Trait::white_king_left) | bit_of(Trait::black_king_left);
  constexpr unsigned white = 7 * bit_of(Trait::white_king_left);
  const auto swap = [&](unsigned lower, unsigned distance) {
    traits =
        (traits & ~(lower | lower << distance)) | (traits & lower) << distance | (traits >> distance & lower);
  };
  if (mirrored) swap(left, 2);
  if (flipped) swap(white, 3);
  return traits;
}

}  // namespace

void MatchTraits::note(const Transform& transform, LaneMask lanes, const Trace& trace) {
  std::size_t end = trace.size();
  while (end > 0 && (trace[end - 1] & lanes) == 0) --end;
  Trace& own = by_turn_[orientation_of(transform)];
  own.resize(std::max(own.size(), end));
  for (std::size_t moment = 0; moment < end; ++moment) own[moment] |= trace[moment] & lanes;
  noted_ |= lanes;
}

MatchTraits::Lanes MatchTraits::take(Block& block) {
  Lanes traits{};
  for (std::size_t turn = 0; turn < orientations; ++turn) {
    Trace& trace = by_turn_[turn];
    if (trace.empty()) continue;
    LaneBytes low;
    LaneBytes high;
    const LaneMask odd = block.kernel().note_traits(block.first_rows(trace.size() - 1), trace, low, high) |
                         ~lanes_of_variants(block.segment(), block.number(), {Variant::standard});
    for_each_lane(noted_, [&](std::size_t lane) {
      const unsigned found = (odd & lane_bit(lane)) != 0
                                 ? replayed_traits(block, lane, trace)
                                 : low[lane] | static_cast<unsigned>(high[lane]) << 8U;
      traits[lane] |= static_cast<std::uint16_t>(turn == 0 ? found : turned(found, turn % 2 == 1, turn >= 2));
    });
    trace.clear();
  }
  noted_ = 0;
  return traits;
}

}  // namespace dejaboard::engine
