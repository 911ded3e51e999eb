// The pass that tells what a trace's moments have in common.
#if defined(DEJABOARD_SUMMARY_PASSES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DEJABOARD_SUMMARY_PASSES_INL
#undef DEJABOARD_SUMMARY_PASSES_INL
#else
#define DEJABOARD_SUMMARY_PASSES_INL
#endif

#include "search/kernels/step_lanes_inl.hpp"
#include "search/kernels/traits.hpp"

HWY_BEFORE_NAMESPACE();
namespace dejaboard::engine::HWY_NAMESPACE {

LaneMask note_traits(std::span<const StepRow> rows, std::span<const LaneMask> trace, LaneBytes& low_traits,
                     LaneBytes& high_traits) {
  // By a square's low bits, the trait of White's king. Black's are three bits up.
  alignas(16) static constexpr Probe::Table wings{4, 4, 4, 8, 8, 16, 16, 16, 4, 4, 4, 8, 8, 16, 16, 16};
  const auto all = [](auto value) { return hn::Set(Bytes(), static_cast<std::uint8_t>(value)); };
  const Vector gone = all(64);
  LaneMask sure = 0;
  for (std::size_t lane = 0; lane < block_lanes; lane += width) {
    Vector white_king = all(bit_of(Trait::white_king_centre));
    Vector black_king = white_king;
    Vector white_queen = all(3);
    Vector black_queen = all(59);
    Vector plies = all(0);
    Vector low = plies;
    Vector high = plies;
    Vector doubts = plies;
    std::size_t end = trace.size();
    while (end > 1 && !has_any(trace[end - 1], lane)) --end;
    for (std::size_t moment = 0;; ++moment) {
      if (has_any(trace[moment], lane)) {
        const auto here = load_lanes(trace[moment], lane);
        const auto is_within = [&](int move) {
          return hn::Eq(hn::SaturatedSub(plies, all(2 * move)), all(0));
        };
        const Vector queens = hn::IfThenElse(hn::Eq(hn::And(white_queen, black_queen), gone),
                                             all(bit_of(Trait::queens_off)), all(bit_of(Trait::queens_on)));
        low = hn::Or(
            low, hn::IfThenElseZero(here, hn::Or(hn::Or(queens, white_king), hn::ShiftLeft<3>(black_king))));
        high = hn::Or(
            high, hn::IfThenElseZero(
                      here, hn::IfThenElse(is_within(last_opening_move), all(1),
                                           hn::IfThenElse(is_within(last_middlegame_move), all(2), all(4)))));
      }
      if (moment + 1 == end) break;

      const Nibbles step = load_nibbles(rows[moment], lane);
      const Vector to = destination_of(step);
      const Vector wing = look_up(load_table(wings), step.destination_low);
      const auto follow = [&](Vector queen, Piece piece) {
        const auto arrives = hn::Eq(step.code, all(piece));
        doubts = hn::Or(doubts, hn::IfThenElseZero(arrives, hn::Xor(queen, origin_of(step))));
        // Padding empties a1, but only after the game's last moment.
        return hn::IfThenElse(arrives, to, hn::IfThenElse(hn::Eq(to, queen), gone, queen));
      };
      white_queen = follow(white_queen, Piece::white_queen);
      black_queen = follow(black_queen, Piece::black_queen);
      white_king = hn::IfThenElse(hn::Eq(step.code, all(Piece::white_king)), wing, white_king);
      black_king = hn::IfThenElse(hn::Eq(step.code, all(Piece::black_king)), wing, black_king);
      plies = hn::SaturatedAdd(plies, hn::AndNot(half_built(step), all(1)));
    }
    hn::Store(low, Bytes(), low_traits.data() + lane);
    hn::Store(high, Bytes(), high_traits.data() + lane);
    store_zero_lanes(doubts, &sure, lane);
  }
  return ~sure;
}

}  // namespace dejaboard::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
