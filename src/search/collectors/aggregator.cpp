#include "search/collectors/aggregator.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace dejaboard::engine {
namespace {

/// Months from 1850 to 2049 are counted in an array. Others are rare, and go straight into the map.
constexpr std::uint32_t first_usual_month = 1850 * Tallies::months_a_year;
constexpr std::uint32_t usual_months = 200 * Tallies::months_a_year;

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

Aggregator::Aggregator(const Segment& segment, SummaryDepth depth, const GameFilter& owners, Tallies& tallies)
    : segment_(segment),
      tallies_(tallies),
      subjects_(segment.names(format::whites)),
      counts_only_outcomes_(depth == SummaryDepth::outcomes) {
  if (!owners.empty()) owners_.emplace(owners, segment);
  if (counts_only_outcomes_) return;
  games_by_traits_.resize(1U << trait_count);
  games_by_month_.resize(usual_months);
  if (depth == SummaryDepth::questions) return;
  next_moves_.emplace(depth == SummaryDepth::explorer);
  players_.emplace(segment.names(format::whites));
  openings_.emplace(segment.openings());
}

void Aggregator::note(Block& block, const Alternative& alternative, LaneMask lanes, const Trace& trace) {
  const SegmentFilter& subject = owners_ ? *owners_ : block.filter();
  seats_.white |= subject.seated(block.number(), lanes & ~noted_, Color::white);
  seats_.black |= subject.seated(block.number(), lanes & ~noted_, Color::black);
  if (next_moves_) next_moves_->count(block, alternative, lanes, trace, seats_);

  Trace& own = by_turn_[(alternative.asked.swap_colors ? 1 : 0) + (alternative.asked.reverse_files ? 2 : 0)];
  own.resize(std::max(own.size(), trace.size()));
  for (std::size_t moment = 0; moment < trace.size(); ++moment) own[moment] |= trace[moment] & lanes;
  LaneMask unseen = lanes;
  for (std::size_t moment = 0; moment < trace.size() && unseen != 0; unseen &= ~trace[moment++]) {
    for_each_lane(trace[moment] & unseen, [&](std::size_t lane) {
      if ((noted_ & lane_bit(lane)) == 0 || moment < hits_[lane].moment) hits_[lane] = {moment, &alternative};
    });
  }
  noted_ |= lanes;
  while (!own.empty() && own.back() == 0) own.pop_back();
}

void Aggregator::add_traits(Block& block, std::size_t turn, LaneTraits& traits) const {
  const Trace& trace = by_turn_[turn];
  LaneBytes low;
  LaneBytes high;
  const LaneMask odd = block.kernel().note_traits(block.first_rows(trace.size() - 1), trace, low, high) |
                       ~lanes_of_variants(segment_, block.number(), {Variant::standard});
  for_each_lane(noted_, [&](std::size_t lane) {
    const unsigned found = (odd & lane_bit(lane)) != 0 ? replayed_traits(block, lane, trace)
                                                       : low[lane] | static_cast<unsigned>(high[lane]) << 8U;
    traits[lane] |= static_cast<std::uint16_t>(turn == 0 ? found : turned(found, turn % 2 == 1, turn >= 2));
  });
}

std::optional<Color> Aggregator::count_outcome(Block& block, std::size_t lane, Result result) {
  const auto [moment, alternative] = hits_[lane];
  const Color doer = alternative->doer                                                 ? *alternative->doer
                     : (lanes_at(block.white_to_move(), moment) & lane_bit(lane)) != 0 ? Color::black
                                                                                       : Color::white;
  const std::optional<Color> subject = seats_.subject_of(*alternative, lane);
  tallies_.outcomes.count(Outcome::of(result, *alternative, doer, subject));
  if (doer == Color::black) ++tallies_.black_doers;
  if (((seats_.white ^ seats_.black) & lane_bit(lane)) == 0) ++tallies_.without_one_subject;
  return subject;
}

void Aggregator::count_noted(Block& block) {
  if (noted_ == 0) return;
  LaneTraits traits{};
  for (std::size_t turn = 0; turn < turns; ++turn) {
    if (!by_turn_[turn].empty() && !counts_only_outcomes_) add_traits(block, turn, traits);
    by_turn_[turn].clear();
  }
  const auto column = [&](auto section) { return segment_.in_block(section, block.number()); };
  const auto speeds = column(format::speeds);
  const auto plies = column(format::plies);
  const auto times = column(format::times);
  const auto endings = column(format::endings);
  const auto results = column(format::results);
  const std::array names{column(format::whites), column(format::blacks)};
  // A damaged segment may hold any number.
  const auto count = [](auto& counts, auto value) {
    ++counts[std::min(static_cast<std::size_t>(value), counts.size() - 1)];
  };
  for_each_lane(std::exchange(noted_, 0), [&](std::size_t lane) {
    const Slot slot = block.slot(lane);
    if (const std::optional<Color> subject = count_outcome(block, lane, results[lane]))
      subjects_.count(names[index(*subject)][lane]);
    if (counts_only_outcomes_) return;
    count(tallies_.speeds, speeds[lane]);
    const std::int64_t length = (std::int64_t{plies[lane]} + 1) / 2;
    count(tallies_.lengths, length <= last_opening_move ? 0 : length <= last_middlegame_move ? 1 : 2);
    count(games_by_traits_, traits[lane]);
    const PlayTime time(times[lane]);
    const std::uint32_t month = time.year() * Tallies::months_a_year + time.month();
    month - first_usual_month < usual_months ? ++games_by_month_[month - first_usual_month]
                                             : ++tallies_.months[month];
    if (!players_ || !openings_) return;
    count(tallies_.endings, endings[lane]);
    openings_->count(openings_->number_at(slot));
    players_->count(names[0][lane]);
    if (names[1][lane] != names[0][lane]) players_->count(names[1][lane]);
  });
  seats_ = {};
}

void Aggregator::finish() {
  for (std::size_t traits = 0; traits < games_by_traits_.size(); ++traits) {
    if (games_by_traits_[traits] != 0)
      for_each_lane(traits, [&](std::size_t trait) { tallies_.traits[trait] += games_by_traits_[traits]; });
  }
  for (std::uint32_t month = 0; month < games_by_month_.size(); ++month) {
    if (games_by_month_[month] != 0) tallies_.months[first_usual_month + month] += games_by_month_[month];
  }
  subjects_.add_to(tallies_.subjects);
  if (next_moves_) next_moves_->add_to(tallies_);
  if (players_) players_->add_to(tallies_.players);
  if (openings_) openings_->add_to(tallies_.openings);
}

}  // namespace dejaboard::engine
