// A search scans the variations first, and the other copies' main lines if it reads notes. It reduces those
// to games, by their ids, and hands them to the scan of the games that are shown. So a game counts once,
// wherever its copies lie.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "search/cost.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

/// How a line matches first, for a summary.
struct LineMatch {
  bool is_variation = false;
  /// A number among the plan's.
  std::uint32_t alternative = 0;
  Color doer = Color::white;

  auto operator<=>(const LineMatch&) const = default;
  void serialize(auto& archive) { archive(is_variation, alternative, doer); }
};

/// One line of one copy of a game.
struct FoundLine {
  /// 0 in an exact search. It is `ruled_out` for a line that a search for near misses ranks, but far down.
  Cost cost = ruled_out;
  LineNumber number = 0;
  /// These five are the copy's.
  bool is_shown = false;
  std::uint64_t preference = 0;
  std::uint64_t digest = 0;
  std::uint32_t part = 0;
  Slot slot = 0;
  LineMatch match{};

  /// The closest comes first, then a played one, then that of the best copy, then the first in its text.
  bool is_better_than(const FoundLine& other) const {
    const auto rank = [](const FoundLine& line) {
      return std::tuple(line.cost, line.number != 0, !line.is_shown, ~line.preference, line.digest,
                        line.number);
    };
    return rank(*this) < rank(other);
  }
  void serialize(auto& archive) { archive(cost, number, is_shown, preference, digest, part, slot, match); }
};

/// A game that matches in some line.
struct LineHit {
  GameId id;
  FoundLine best;
  /// For a summary, over all its lines: the bits of the traits, and the next moves by `key_of` or else the
  /// plan's boards by their numbers.
  std::uint16_t traits = 0;
  std::map<std::uint32_t, LineMatch> sightings{};

  void sight(std::uint32_t key, LineMatch match);
  void serialize(auto& archive) { archive(id, best, traits, sightings); }
};

/// The part whose variations or hidden copies are being scanned.
struct LineSource {
  const Part& part;
  std::uint32_t number;
};

class LineHits {
 public:
  /// Adds the line in a slot of the source's segment, or of one of its segments of lines. Returns its game.
  LineHit& offer(LineSource source, const Segment& segment, Slot slot, Cost cost = 0, LineMatch match = {});
  /// The lowest cost so far of that line's game, or `ruled_out`.
  Cost cost_of_game(const Segment& segment, Slot slot) const;
  void merge(const LineHits& other);
  /// Returns them by id.
  std::vector<LineHit> take() &&;

  void serialize(auto& archive) { archive(by_id_); }

 private:
  std::unordered_map<std::uint64_t, LineHit> by_id_;
};

/// Null if that game is not among hits that are sorted by id.
const LineHit* line_hit_of(std::span<const LineHit> hits, GameId id);

/// The games that a part shows, among those that match in some line. The hits must outlive it.
struct PlacedLineHits {
  /// With `variations`, the games that match only there are hits too.
  PlacedLineHits(std::span<const LineHit> hits, const Part& part, std::uint32_t part_number, bool variations);

  SlotSet all;
  /// Those of `all` that are hits.
  SlotSet wanted;
  std::unordered_map<Slot, const LineHit*> by_slot;
};

}  // namespace dejaboard::engine
