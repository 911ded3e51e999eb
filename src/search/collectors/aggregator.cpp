#include "search/collectors/aggregator.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

namespace dejaboard::engine {
namespace {

/// Months from 1850 to 2049 are counted in an array. Others are rare, and go straight into the map.
constexpr std::uint32_t first_usual_month = 1850 * Tallies::months_a_year;
constexpr std::uint32_t usual_months = 200 * Tallies::months_a_year;

Color doer_at(Block& block, std::size_t lane, FirstMatch match) {
  if (match.doer_in_line) return *match.doer_in_line;
  if (match.alternative->doer) return *match.alternative->doer;
  return (block.white_to_move(match.moment + 1)[match.moment] & lane_bit(lane)) != 0 ? Color::black
                                                                                     : Color::white;
}

/// A damaged segment may hold any number.
template <typename Counts, typename Value>
void count_in(Counts& counts, Value value) {
  ++counts[std::min(static_cast<std::size_t>(value), counts.size() - 1)];
}

}  // namespace

Aggregator::Aggregator(const Plan& plan, const BlockRun& run, Partial& partial)
    : alternatives_(std::get<std::vector<Alternative>>(plan.sought)),
      run_(run),
      segment_(*run.part.segment),
      tallies_(partial.tallies),
      lines_(partial.lines) {
  if (!plan.owners.empty()) owners_.emplace(plan.owners, segment_);
  if (plan.summary == SummaryDepth::boards) {
    sightings_.emplace(plan.boards);
    by_board_.resize(plan.boards.size());
    return;
  }
  games_by_traits_.resize(1U << trait_count);
  games_by_month_.resize(usual_months);
  if (plan.summary == SummaryDepth::questions) return;
  next_moves_.emplace(plan.summary == SummaryDepth::explorer);
  players_.emplace(segment_.names(format::whites));
  openings_.emplace(segment_.openings());
}

LaneMask Aggregator::add_lanes(const Block& block, LaneMask lanes) {
  const SegmentFilter& subject = owners_ ? *owners_ : block.filter();
  const LaneMask new_lanes = lanes & ~std::exchange(noted_, noted_ | lanes);
  seats_.white |= subject.seated(block.number(), new_lanes, Color::white);
  seats_.black |= subject.seated(block.number(), new_lanes, Color::black);
  return new_lanes;
}

void Aggregator::note(Block& block, const Alternative& alternative, LaneMask lanes, const Trace& trace) {
  const LaneMask new_lanes = add_lanes(block, lanes);
  if (sightings_) return sightings_->note(block, alternative, lanes, trace);
  if (next_moves_ && run_.owner != nullptr) {
    next_moves_->list(block, alternative, lanes, trace, [&](std::size_t lane, std::uint32_t key, Color doer) {
      next_in_lines_.push_back({lane, key, line_match(alternative, doer)});
    });
  } else if (next_moves_) {
    next_moves_->count(block, alternative, lanes, trace, seats_);
  }

  traits_.note(alternative.asked, lanes, trace);
  LaneMask unseen = lanes;
  for (std::size_t moment = 0; moment < trace.size() && unseen != 0; unseen &= ~trace[moment++]) {
    for_each_lane(trace[moment] & unseen, [&](std::size_t lane) {
      if ((new_lanes & lane_bit(lane)) != 0 || moment < firsts_[lane].moment)
        firsts_[lane] = {moment, &alternative};
    });
  }
}

LineMatch Aggregator::line_match(const Alternative& alternative, Color doer) const {
  return {segment_.is_of_lines(), static_cast<std::uint32_t>(&alternative - alternatives_.data()), doer};
}

void Aggregator::keep_for_games(Block& block) {
  std::array<LineHit*, block_lanes> games{};
  const MatchTraits::Lanes traits = traits_.take(block);
  for_each_lane(noted_, [&](std::size_t lane) {
    const LineMatch first = sightings_
                                ? LineMatch()
                                : line_match(*firsts_[lane].alternative, doer_at(block, lane, firsts_[lane]));
    games[lane] = &lines_.offer({*run_.owner, run_.part_number}, segment_, block.slot(lane), 0, first);
    games[lane]->traits |= traits[lane];
  });
  for (const NextInLine& next : std::exchange(next_in_lines_, {}))
    games[next.lane]->sight(next.key, next.match);
  if (!sightings_) return;
  sightings_->take([&](std::size_t board, std::size_t lane, FirstMatch first) {
    games[lane]->sight(static_cast<std::uint32_t>(board),
                       line_match(*first.alternative, doer_at(block, lane, first)));
  });
}

void Aggregator::add_from_lines(const Block& block, MatchTraits::Lanes& traits) {
  const LaneMask lanes = run_.wanted_for_lines(block.number());
  if (lanes == 0) return;
  const LaneMask only_in_lines = add_lanes(block, lanes);
  const auto results = segment_.in_block(format::results, block.number());
  const RatingsAndDates games(segment_, block.number());
  const auto first_match = [&](LineMatch match) {
    return FirstMatch{0, &alternatives_.at(match.alternative), match.doer, match.is_variation};
  };
  for_each_lane(lanes, [&](std::size_t lane) {
    const LineHit& hit = *run_.line_hits->by_slot.at(block.slot(lane));
    if ((only_in_lines & lane_bit(lane)) != 0) firsts_[lane] = first_match(hit.best.match);
    traits[lane] |= hit.traits;
    for (const auto& [key, match] : hit.sightings) {
      const Alternative& alternative = alternatives_.at(match.alternative);
      if (sightings_) sightings_->add(key, lane, first_match(match));
      if (next_moves_)
        next_moves_->add(
            key, block.slot(lane), match.is_variation,
            Outcome::of(results[lane], alternative, match.doer, seats_.subject_of(alternative, lane)),
            games[lane]);
    }
  });
}

void Aggregator::count_boards(Block& block, BoardSightings& sightings) {
  const auto results = segment_.in_block(format::results, block.number());
  const RatingsAndDates games(segment_, block.number());
  sightings.take([&](std::size_t board, std::size_t lane, FirstMatch first) {
    by_board_[board].count(Outcome::of(results[lane], *first.alternative, doer_at(block, lane, first),
                                       seats_.subject_of(*first.alternative, lane)));
    by_board_[board].in_variations += static_cast<std::size_t>(first.is_in_variation);
    if (!first.is_in_variation) by_board_[board].played.add(games[lane]);
  });
}

void Aggregator::count_outcomes(Block& block) {
  const auto results = segment_.in_block(format::results, block.number());
  tallies_.without_one_subject +=
      static_cast<std::size_t>(std::popcount(noted_ & ~(seats_.white ^ seats_.black)));
  for_each_lane(noted_, [&](std::size_t lane) {
    const Alternative& alternative = *firsts_[lane].alternative;
    const Color doer = doer_at(block, lane, firsts_[lane]);
    const std::optional<Color> subject = seats_.subject_of(alternative, lane);
    tallies_.outcomes.count(Outcome::of(results[lane], alternative, doer, subject));
    tallies_.black_doers += static_cast<std::size_t>(doer == Color::black);
    if (!subject) return;
    if (!subjects_) subjects_.emplace(segment_.names(format::whites));
    subjects_->count(
        segment_.at(subject == Color::white ? format::whites : format::blacks, block.slot(lane)));
  });
}

void Aggregator::count_headers(std::size_t block) {
  const auto speeds = segment_.in_block(format::speeds, block);
  const auto plies = segment_.in_block(format::plies, block);
  const auto times = segment_.in_block(format::times, block);
  for_each_lane(noted_, [&](std::size_t lane) {
    count_in(tallies_.speeds, speeds[lane]);
    const std::int64_t length = (std::int64_t{plies[lane]} + 1) / 2;
    count_in(tallies_.lengths, length <= last_opening_move ? 0 : length <= last_middlegame_move ? 1 : 2);
    const PlayTime time(times[lane]);
    const std::uint32_t month = time.year() * Tallies::months_a_year + time.month();
    month - first_usual_month < usual_months ? ++games_by_month_[month - first_usual_month]
                                             : ++tallies_.months[month];
  });
}

void Aggregator::count_lists(std::size_t block, NumberedCounts& players, NumberedCounts& openings) {
  const auto endings = segment_.in_block(format::endings, block);
  const auto whites = segment_.in_block(format::whites, block);
  const auto blacks = segment_.in_block(format::blacks, block);
  for_each_lane(noted_, [&](std::size_t lane) {
    count_in(tallies_.endings, endings[lane]);
    openings.count(openings.number_at(slot_of(block, lane)));
    players.count(whites[lane]);
    if (blacks[lane] != whites[lane]) players.count(blacks[lane]);
  });
}

void Aggregator::count_games(Block& block) {
  MatchTraits::Lanes traits = traits_.take(block);
  add_from_lines(block, traits);
  if (sightings_) return count_boards(block, *sightings_);
  for_each_lane(noted_, [&](std::size_t lane) { count_in(games_by_traits_, traits[lane]); });
  count_outcomes(block);
  count_headers(block.number());
  if (players_ && openings_) count_lists(block.number(), *players_, *openings_);
}

void Aggregator::count_noted(Block& block) {
  if (noted_ == 0 && run_.line_hits == nullptr) return;
  run_.owner != nullptr ? keep_for_games(block) : count_games(block);
  noted_ = 0;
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
  for (std::uint32_t board = 0; board < by_board_.size(); ++board)
    tallies_.boards[board].add(by_board_[board]);
  if (subjects_) subjects_->add_to(tallies_.subjects);
  if (next_moves_) next_moves_->add_to(tallies_);
  if (players_) players_->add_to(tallies_.players);
  if (openings_) openings_->add_to(tallies_.openings);
}

}  // namespace dejaboard::engine
