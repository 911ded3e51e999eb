#include "collection/regrouping.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "collection/duplicates/candidates.hpp"
#include "collection/duplicates/same_game.hpp"
#include "collection/merging.hpp"
#include "collection/stored_copies.hpp"
#include "notation/pgn/header.hpp"

namespace dejaboard::engine {
namespace {

/// The stored records with the changes so far. It has the methods that `CandidateFinder` needs.
class Regrouping {
 public:
  Regrouping(std::span<const NewSegment> segments, DuplicateIndex& index, const Stop& stop)
      : segments_(segments), index_(index), stop_(stop), changes_(segments.size()) {
    stored_.reserve(segments.size());
    for (const NewSegment& entry : segments) stored_.emplace_back(*entry.segment);
  }

  Regrouped run() && {
    std::vector<CandidateSegment> candidates;
    for (const NewSegment& entry : segments_) candidates.push_back({entry.segment, entry.row.collection.id});
    for_each_duplicate_group(candidates, [&](std::span<const RankedCopy> copies) { split(copies); });
    CandidateFinder finder(*this);
    for (std::uint32_t number = 0; number < segments_.size(); ++number) {
      for (const Slot slot : segments_[number].segment->slots_in_record_order({})) {
        if (slot % block_lanes == 0) stop_.check();
        if (const GameId game = id({number, slot}); !finished_.contains(game))
          absorb_duplicates(game, finder);
      }
      segments_[number].segment->release_pages();
    }
    return {std::move(changes_), report_};
  }

  DuplicateIndex& index() { return index_; }
  bool has(CopyPlace place) const { return place.slot < segment(place).games(); }
  GameId id(CopyPlace place) const { return state(place).id; }
  Game game(CopyPlace place) const { return segment(place).game(place.slot); }
  bool may_share_moves(CopyPlace place, const Game& other) const {
    return engine::may_share_moves(segment(place), place.slot, other);
  }

 private:
  const Segment& segment(CopyPlace place) const { return *segments_[place.segment].segment; }

  RegroupedCopy state(CopyPlace place) const {
    const auto changed = changes_[place.segment].find(place.slot);
    if (changed != changes_[place.segment].end()) return changed->second;
    return {segment(place).id(place.slot), segment(place).edition(place.slot)};
  }

  void move(CopyPlace place, GameId game, std::size_t edition) {
    changes_[place.segment][place.slot] = {
        game, static_cast<std::uint16_t>(std::min<std::size_t>(edition, 0xffff))};
    moved_to_[game].push_back(place);
  }

  std::vector<CopyPlace> copies_of(GameId game) {
    std::vector<CopyPlace> places;
    index_.find(id_key(game), [&](CopyPlace place) {
      if (has(place) && !changes_[place.segment].contains(place.slot)) places.push_back(place);
      return true;
    });
    if (const auto moved = moved_to_.find(game); moved != moved_to_.end())
      places.insert(places.end(), moved->second.begin(), moved->second.end());
    std::erase_if(places, [&](CopyPlace place) { return id(place) != game; });
    return places;
  }

  static void add_if_new(std::vector<Game>& games, Game game) {
    if (std::find(games.begin(), games.end(), game) == games.end()) games.push_back(std::move(game));
  }

  std::vector<Game> games_at(std::span<const CopyPlace> places) const {
    std::vector<Game> games;
    for (const CopyPlace place : places) add_if_new(games, game(place));
    return games;
  }

  void split(std::span<const RankedCopy> copies) {
    stop_.check();
    std::vector<CopyPlace> places;
    for (const RankedCopy& copy : copies)
      places.push_back({static_cast<std::uint32_t>(copy.candidate), copy.slot});
    std::stable_partition(places.begin(), places.end(), [&](CopyPlace place) {
      const Overlaps& overlaps = segments_[place.segment].row.overlaps;
      return !overlaps.replaced.contains(place.slot) && !overlaps.hidden.contains(place.slot);
    });
    std::vector<std::pair<GameId, std::vector<Game>>> parts{{id(places.front()), {}}};
    for (const CopyPlace place : places) {
      Copy copy = stored_[place.segment][place.slot];
      auto part = std::find_if(parts.begin(), parts.end(), [&](const auto& known) {
        return std::all_of(known.second.begin(), known.second.end(),
                           [&](const Game& other) { return are_compatible(copy.game, other); });
      });
      if (part == parts.end())
        part = parts.insert(part, {free_id(copy, [&](GameId game) { return !copies_of(game).empty(); }), {}});
      if (part != parts.begin()) move(place, part->first, copy.edition);
      add_if_new(part->second, std::move(copy.game));
    }
    report_.split += parts.size() - 1;
  }

  void absorb_duplicates(GameId keeper, CandidateFinder<Regrouping>& finder) {
    std::vector<CopyPlace> places = copies_of(keeper);
    std::vector<Game> games;
    std::set<GameId> tried{keeper};
    // The copies that it absorbs may be linked to yet other games.
    for (std::size_t next = 0; next < places.size(); ++next) {
      Copy copy{game(places[next]), {}};
      copy.own_id = copy.game.header.site == Site::none ? copy.game.id : identify(copy.game, "");
      std::vector<GameId> others = finder.games_like(copy, traits_of(copy.game));
      // The finder does not look under the stored id, which a split may have left with another game.
      others.push_back(copy.game.id);
      for (const GameId other : others) {
        if (!tried.insert(other).second) continue;
        const std::vector<CopyPlace> theirs = copies_of(other);
        if (games.empty()) games = games_at(places);
        if (!are_one_game(games, games_at(theirs))) continue;
        absorb(theirs, keeper, places);
        ++report_.merged;
        for (const CopyPlace place : theirs) add_if_new(games, game(place));
        tried = {keeper};
      }
    }
    if (places.size() > 1) finished_.insert(keeper);
  }

  /// Their copies count as later than the keeper's, which are at `places`.
  void absorb(std::span<const CopyPlace> theirs, GameId keeper, std::vector<CopyPlace>& places) {
    std::size_t editions = 0;
    for (const CopyPlace place : places)
      editions = std::max<std::size_t>(editions, state(place).edition + 1U);
    for (const CopyPlace place : theirs) move(place, keeper, editions + state(place).edition);
    places.insert(places.end(), theirs.begin(), theirs.end());
  }

  std::span<const NewSegment> segments_;
  DuplicateIndex& index_;
  const Stop& stop_;
  std::vector<StoredCopies> stored_;
  std::vector<RegroupedCopies> changes_;
  RepairReport report_;
  std::map<GameId, std::vector<CopyPlace>> moved_to_;
  /// The games with several copies that have had their turn.
  std::set<GameId> finished_;
};

}  // namespace

Regrouped regroup(std::span<const NewSegment> segments, DuplicateIndex& index, const Stop& stop) {
  index.add_missing_segments();
  return Regrouping(segments, index, stop).run();
}

std::vector<NewSegment> rewrite_regrouped(const NewSegment& old, const RegroupedCopies& changes,
                                          Transaction& transaction) {
  const Segment& segment = *old.segment;
  // Copying damaged games would give them fresh checksums.
  segment.verify();
  const StoredCopies copies(segment);
  SegmentRewriter rewriter(transaction, old.row.collection);
  RecordReader records;
  for (const Slot slot : segment.slots_in_record_order({})) {
    Copy copy = copies[slot];
    if (const auto change = changes.find(slot); change != changes.end()) {
      copy.move_to(change->second.id);
      copy.edition = change->second.edition;
    }
    rewriter.add(std::move(copy), records.read(segment, slot));
  }
  segment.release_pages();
  return std::move(rewriter).finish();
}

}  // namespace dejaboard::engine
