#include "search/collectors/next_moves.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>

#include "search/kernels/played_move.hpp"

namespace dejaboard::engine {
namespace {

/// Whether the step is a whole move that cannot be a promotion, a drop or a null move.
bool is_ordinary_step(Step step) {
  const bool may_promote = (step.from().rank() == 6 && step.to().rank() == 7) ||
                           (step.from().rank() == 1 && step.to().rank() == 0);
  return step.completes() && step.piece() != Piece::none && step.from() != step.to() && !may_promote;
}

/// The move whose steps begin at `row`. It has no mover if the game has ended.
PlayedMove move_from_row(const Block& block, std::size_t lane, std::size_t row) {
  const std::span<const StepRow> rows = block.rows();
  while (row < rows.size() && !rows[row][lane].completes()) ++row;
  return row == rows.size() ? PlayedMove() : move_before(block, lane, row + 1);
}

bool is_pawns_capture(const PlayedMove& move) { return move.taken && role_of(move.mover) == Role::pawn; }

/// Gives the same origin to all the moves that are written alike. Only a pawn's capture names its own.
void forget_origin(PlayedMove& move) {
  if (move.taken) move.taken = move.to;
  if (move.from != move.to && !is_pawns_capture(move)) move.from = Square(0, 7 - move.to.rank());
}

/// Puts a move on the board that the query draws. Returns false if a square that its text names is then off
/// the board.
bool undo_transform(PlayedMove& move, const Transform& transform) {
  if (transform.swap_colors) {
    move.mover = with_other_color(move.mover);
    move.promotion = with_other_color(move.promotion);
  }
  if (move.castles) {
    // A mirror turns castling into castling on the other wing, and a shift leaves it alone.
    const int rank = transform.reverse_ranks ? 7 - move.to.rank() : move.to.rank();
    move.from = Square(4, rank);
    move.to = Square(transform.reverse_files ? 8 - move.to.file() : move.to.file(), rank);
    return true;
  }
  if (transform.files == 0 && transform.ranks == 0) {
    const int reflection = (transform.reverse_ranks ? 56 : 0) | (transform.reverse_files ? 7 : 0);
    move.from = Square(move.from.number() ^ reflection);
    move.to = Square(move.to.number() ^ reflection);
    if (move.taken) move.taken = Square(move.taken->number() ^ reflection);
    return true;
  }
  const std::optional<Square> from = transform.undo(move.from);
  const std::optional<Square> to = transform.undo(move.to);
  if (!to || (!from && is_pawns_capture(move))) return false;
  move.to = *to;
  move.from = from.value_or(Square(0, 7 - to->rank()));
  return true;
}

/// Calls `visit(lane, move, doer)` with the move after each moment of a trace, on the board that the query
/// draws.
template <typename Visit>
void for_each_next_move(Block& block, const Alternative& alternative, LaneMask lanes, const Trace& trace,
                        bool keeps_origins, const Visit& visit) {
  const std::size_t moments =
      std::min({trace.size(), block.row_count(), alternative.is_at_start ? 1 : trace.size()});
  const std::span<const StepRow> rows = block.first_rows(moments);
  const std::span<const MomentMarks> marks = block.marks();
  for (std::size_t moment = 0; moment < moments; ++moment) {
    if (moment % 16 == 15 && (trace[moment] & lanes) != 0) block.count_pass();
    for_each_lane(trace[moment] & lanes, [&](std::size_t lane) {
      const Step step = rows[moment][lane];
      const bool captures = (marks[moment + 1].captures & lane_bit(lane)) != 0;
      PlayedMove move = is_ordinary_step(step)
                            ? PlayedMove{step.piece(), Piece::none, step.from(), step.to(),
                                         captures ? std::optional(step.to()) : std::nullopt}
                            : move_from_row(block, lane, moment);
      if (move.mover == Piece::none) return;
      const Color doer = alternative.doer.value_or(opposite(color_of(move.mover)));
      if (!undo_transform(move, alternative.asked)) return;
      if (!keeps_origins) forget_origin(move);
      visit(lane, move, doer);
    });
  }
}

}  // namespace

bool NextMoveCounter::Entry::count(std::uint32_t number, std::size_t lane, Outcome outcome,
                                   const RatingAndDate& game) {
  const LaneMask before = std::exchange(block, number) == number ? counted : 0;
  const auto is_new = static_cast<std::uint16_t>((before & lane_bit(lane)) == 0);
  counted = before | lane_bit(lane);
  drawn[static_cast<std::size_t>(outcome.drawn)] += is_new;
  doer[static_cast<std::size_t>(outcome.doer)] += is_new;
  subject[static_cast<std::size_t>(outcome.subject)] += is_new;
  played.add({game.rating_sum * is_new, game.ratings * is_new, game.last_day});
  return is_new != 0;
}

NextMoveCounter::Entry& NextMoveCounter::entry_of(const PlayedMove& move) {
  constexpr std::size_t kinds_of_capture = 3;
  if (keeps_origins_ || move.castles || move.promotion != Piece::none || move.from == move.to) {
    const std::uint32_t key = key_of(move);
    Entry*& recent = recent_[(key * 0x9e3779b1U) >> 24U];
    if (recent == nullptr || recent->key != key) recent = &others_[key];
    return *recent;
  }
  if (ordinary_.empty()) ordinary_.resize(content_count * 64 * kinds_of_capture);
  const std::size_t capture = !move.taken ? 0 : move.from.file() > move.to.file() ? 1 : 2;
  return ordinary_[(capture * content_count + index(move.mover)) * 64 + index(move.to)];
}

void NextMoveCounter::count(Block& block, const Alternative& alternative, LaneMask lanes, const Trace& trace,
                            const Seats& seats) {
  const std::span<const MomentMarks> marks = block.marks();
  const std::span<const Result> results = block.segment().in_block(format::results, block.number());
  // The marks are far from the rows, so the first that is needed is fetched while the outcomes are worked
  // out.
  const auto first =
      std::find_if(trace.begin(), trace.end(), [&](LaneMask each) { return (each & lanes) != 0; });
  __builtin_prefetch(&marks[std::min(static_cast<std::size_t>(first - trace.begin()) + 1, marks.size() - 1)]);
  std::array<Outcome, block_lanes> outcomes;
  for_each_lane(lanes, [&](std::size_t lane) {
    outcomes[lane] =
        Outcome::of(results[lane], alternative, Color::white, seats.subject_of(alternative, lane));
  });
  // After a whole board these come from the search for the next boards, which also finds transpositions.
  if (!keeps_origins_) {
    const RatingsAndDates columns(block.segment(), block.number());
    for_each_lane(lanes, [&](std::size_t lane) { games_[lane] = columns[lane]; });
  }
  const auto number = static_cast<std::uint32_t>(block.number());
  for_each_next_move(block, alternative, lanes, trace, keeps_origins_,
                     [&](std::size_t lane, const PlayedMove& move, Color doer) {
                       Entry& entry = entry_of(move);
                       if (entry.key == 0) entry.key = key_of(move);
                       const Outcome outcome = outcomes[lane];
                       entry.count(number, lane,
                                   {outcome.drawn, result_for(doer, outcome.doer), outcome.subject},
                                   games_[lane]);
                     });
}

void NextMoveCounter::list(Block& block, const Alternative& alternative, LaneMask lanes, const Trace& trace,
                           const std::function<void(std::size_t, std::uint32_t, Color)>& visit) const {
  for_each_next_move(
      block, alternative, lanes, trace, keeps_origins_,
      [&](std::size_t lane, const PlayedMove& move, Color doer) { visit(lane, key_of(move), doer); });
}

void NextMoveCounter::add(std::uint32_t key, Slot slot, bool is_in_variation, Outcome outcome,
                          const RatingAndDate& game) {
  Entry& entry = entry_of(move_of(key));
  if (entry.key == 0) entry.key = key;
  if (entry.count(slot / block_lanes, slot % block_lanes, outcome,
                  is_in_variation ? RatingAndDate() : game) &&
      is_in_variation)
    ++entry.in_variations;
}

void NextMoveCounter::add_to(Tallies& tallies) const {
  const auto add = [&](const Entry& entry) {
    if (entry.key == 0) return;
    Outcomes& sums = tallies.next_moves[entry.key];
    for (std::size_t result = 0; result < entry.drawn.size(); ++result) {
      sums.drawn[result] += entry.drawn[result];
      sums.doer[result] += entry.doer[result];
      sums.subject[result] += entry.subject[result];
    }
    sums.in_variations += entry.in_variations;
    sums.played.add(entry.played);
  };
  for (const Entry& entry : ordinary_) add(entry);
  for (const auto& [key, entry] : others_) add(entry);
}

}  // namespace dejaboard::engine
