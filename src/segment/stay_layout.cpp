#include "segment/stay_layout.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "base/parallel.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::size_t stretch_games = format::stretch_blocks * block_lanes;

struct PlacedGap {
  std::uint16_t placement;
  StayGap gap;
};

/// Replays the games of one stretch, in order, and writes each arrival and departure in its final place.
class StayWriter {
 public:
  void set_room(std::size_t placement, std::uint8_t* departures, std::size_t distance_to_arrivals) {
    cursors_[placement] = {departures, static_cast<std::uint32_t>(distance_to_arrivals)};
  }

  /// A game that is too long for the index still takes its places, since it has its visits.
  void add(const Game& game, std::uint32_t number) {
    const std::span<const Step> steps = game.steps;
    // `arrive` always writes a gap, though it keeps only some.
    if (gaps_.size() <= gap_count_ + steps.size()) gaps_.resize(2 * (gap_count_ + steps.size() + 1));
    // These are local because the compiler must assume that writing a byte changes any member.
    PlacedGap* gap = &gaps_[gap_count_];
    std::uint8_t nobody = 0;
    std::array<std::uint8_t*, 64> departure_on;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    departure_on.fill(&nobody);

    const Board start = game.origin.is_usual() ? standard_board : game.origin.setup().board;
    for (const Square square : all_squares) {
      if (start[square] != Piece::none)
        departure_on[index(square)] = start_on(placement(start[square], square), number);
    }
    for (std::size_t row = 0; row < steps.size(); ++row) {
      // All the steps of a move count at its last, so that no stay begins or ends at a half-built position.
      std::size_t last_row = row;
      while (!steps[last_row].completes() && last_row + 1 < steps.size()) ++last_row;
      const auto moment = static_cast<std::uint8_t>(last_row + 1);
      const Step step = steps[row];
      *std::exchange(departure_on[index(step.from())], &nobody) = moment;
      std::uint8_t*& departure = departure_on[index(step.to())];
      *departure = moment;
      departure = step.piece() == Piece::none
                      ? &nobody
                      : arrive(placement(step.piece(), step.to()), number, moment, gap);
    }
    if (steps.size() <= format::most_rows_with_stays)
      gap_count_ = static_cast<std::size_t>(gap - gaps_.data());
  }

  std::vector<PlacedGap> take_gaps() && {
    gaps_.resize(gap_count_);
    return std::move(gaps_);
  }

 private:
  struct Cursor {
    std::uint8_t* next_departure = nullptr;
    /// Zero if arrivals are not stored. The departure then overwrites the arrival.
    std::uint32_t distance_to_arrivals = 0;
    std::uint32_t last_game = stretch_games;
  };

  /// Like `arrive`, for a piece of the start position.
  std::uint8_t* start_on(std::size_t key, std::uint32_t game) {
    cursors_[key].last_game = game;
    std::uint8_t* const departure = cursors_[key].next_departure++;
    *departure = format::never_leaves;
    return departure;
  }

  /// Begins a stay, and returns where to write its departure. It has no branches, since whether a piece has
  /// been on the square before cannot be predicted.
  std::uint8_t* arrive(std::size_t key, std::uint32_t game, std::uint8_t moment, PlacedGap*& gap) {
    const Cursor cursor = cursors_[key];
    const auto is_first = static_cast<std::size_t>(cursor.last_game != game);
    cursors_[key] = {cursor.next_departure + is_first, cursor.distance_to_arrivals, game};
    std::uint8_t* const departure = cursor.next_departure + is_first - 1;
    const std::uint8_t left = *departure;
    *gap = {static_cast<std::uint16_t>(key),
            {static_cast<std::uint8_t>(game / block_lanes), static_cast<std::uint8_t>(game % block_lanes),
             left, moment}};
    gap += (1 - is_first) & static_cast<std::size_t>(left != moment);
    // The room starts as zeros.
    departure[cursor.distance_to_arrivals] |= static_cast<std::uint8_t>(moment * is_first);
    *departure = format::never_leaves;
    return departure;
  }

  std::array<Cursor, placement_count> cursors_{};
  std::vector<PlacedGap> gaps_;
  std::size_t gap_count_ = 0;
};

template <typename Element>
std::span<Element> part_of(std::span<Element> all, std::size_t number, std::size_t size) {
  return all.subspan(number * size, std::min(size, all.size() - number * size));
}

bool is_at_home(std::size_t key) {
  return index(standard_board[Square(static_cast<int>(key % 64))]) == key / 64 + 1;
}

/// Gives each entry its number of games and its place among the times.
void plan_times(std::span<StayEntry> entries, std::span<const SegmentEntry* const> games,
                std::span<const LaneMask> visits) {
  const std::size_t blocks = visits.size() / placement_count;
  const std::size_t stretches = format::stretches_in(blocks);
  std::vector<bool> have_usual_starts;
  for (std::size_t stretch = 0; stretch < stretches; ++stretch) {
    const auto own = part_of(games, stretch, stretch_games);
    have_usual_starts.push_back(std::all_of(
        own.begin(), own.end(), [](const SegmentEntry* entry) { return entry->game.origin.is_usual(); }));
  }
  for (std::size_t number = 0; number + 1 < entries.size(); ++number) {
    const std::size_t key = number / stretches, stretch = number % stretches;
    StayEntry& entry = entries[number];
    for (const LaneMask lanes : part_of(part_of(visits, key, blocks), stretch, format::stretch_blocks))
      entry.games += static_cast<std::uint32_t>(std::popcount(lanes));
    const bool needs_arrivals = !is_at_home(key) || !have_usual_starts[stretch];
    entries[number + 1].first_time = entry.first_time + entry.games * (needs_arrivals ? 2 : 1);
  }
}

/// `gaps` are by stretch. This sorts them by placement, and keeps their order otherwise.
void lay_out_gaps(Sections& out, std::span<StayEntry> entries,
                  const std::vector<std::vector<PlacedGap>>& gaps) {
  const std::size_t stretches = gaps.size();
  for (std::size_t stretch = 0; stretch < stretches; ++stretch) {
    for (const PlacedGap& placed : gaps[stretch])
      ++entries[placed.placement * stretches + stretch + 1].first_gap;
  }
  for (std::size_t number = 1; number < entries.size(); ++number)
    entries[number].first_gap += entries[number - 1].first_gap;
  const std::span<StayGap> sorted = out.allocate(format::stay_gaps, entries.back().first_gap);
  parallel_for(stretches, [&](std::size_t stretch) {
    std::array<std::uint32_t, placement_count> next{};
    for (std::size_t key = 0; key < placement_count; ++key)
      next[key] = entries[key * stretches + stretch].first_gap;
    for (const PlacedGap& placed : gaps[stretch]) sorted[next[placed.placement]++] = placed.gap;
  });
}

}  // namespace

void lay_out_stays(Sections& out, std::span<const SegmentEntry* const> games,
                   std::span<const LaneMask> visits) {
  const std::size_t stretches = format::stretches_in(visits.size() / placement_count);
  const std::span<StayEntry> entries = out.allocate(format::stay_entries, placement_count * stretches + 1);
  plan_times(entries, games, visits);
  const auto times = out.allocate(format::stay_times, entries.back().first_time + format::stay_padding);
  std::vector<std::vector<PlacedGap>> gaps(stretches);
  parallel_for(stretches, [&](std::size_t stretch) {
    StayWriter writer;
    for (std::size_t key = 0; key < placement_count; ++key) {
      const std::size_t number = key * stretches + stretch;
      const StayEntry& entry = entries[number];
      writer.set_room(key, &times[entry.first_time],
                      entries[number + 1].first_time - entry.first_time - entry.games);
    }
    const auto own = part_of(games, stretch, stretch_games);
    for (std::size_t number = 0; number < own.size(); ++number) {
      // Sorting has scattered the games over memory.
      if (number + 4 < own.size()) __builtin_prefetch(&own[number + 4]->game.steps);
      if (number + 2 < own.size()) own[number + 2]->prefetch_steps();
      writer.add(own[number]->game, static_cast<std::uint32_t>(number));
    }
    gaps[stretch] = std::move(writer).take_gaps();
  });
  lay_out_gaps(out, entries, gaps);
}

}  // namespace dejaboard::engine
