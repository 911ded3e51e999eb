// The one rule by which a library and a data set decide what is the same game.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "collection/duplicates/duplicate_index.hpp"
#include "collection/duplicates/keys.hpp"
#include "collection/duplicates/same_game.hpp"
#include "collection/overlaps.hpp"
#include "dejaboard/reports.hpp"
#include "notation/pgn/statements.hpp"
#include "notation/pgn/writer.hpp"
#include "segment/copy.hpp"

namespace dejaboard::engine {

// These bound the work for one record. Beyond them a duplicate may be kept, or shown as a separate game, but
// no record is ever lost.
inline constexpr std::size_t most_places_per_key = 8;
inline constexpr std::size_t most_own_compared = 16;
inline constexpr std::size_t most_copies_of_a_game = 1000;

/// Decides for each record whether it is a copy of a known game, whether the collection keeps it, and which
/// copy is shown from then on. `Records` has the methods of `RecordStore`.
template <typename Records>
class DuplicateRule {
 public:
  /// `records` must outlive it.
  explicit DuplicateRule(Records& records) : records_(records) {}

  /// Returns whether the record is kept. If so, it sets the copy's id and edition, and enters it in the
  /// records. `record()` returns its text.
  template <typename GetRecord>
  bool admit(Copy& copy, const Traits& traits, const GetRecord& record) {
    const DuplicateGroup group = find_group(copy, traits);
    if ((group.identical && records_.is_own(*group.identical)) || adds_nothing(group, copy.game, record)) {
      ++counts_.duplicates;
      return false;
    }
    copy.game.id = group.id;
    copy.edition = next_edition(group);
    update_overlaps(records_.enter(copy, traits), copy, group);
    return true;
  }

  /// Whether any collection has a record with the very same text.
  bool has_identical(const Copy& copy, const Traits& traits) {
    return find_group(copy, traits).identical.has_value();
  }

  const AddedCounts& counts() const { return counts_; }

 private:
  /// The known copies of one game, as far as they matter to a new record.
  struct DuplicateGroup {
    GameId id;
    /// The best copy in the store, and the best in the collection that is being written.
    std::optional<CopyPlace> shown{};
    std::optional<CopyPlace> own_shown{};
    /// A copy with exactly the new record's text. One in the collection is preferred.
    std::optional<CopyPlace> identical{};
    /// The collection's latest copies, and a few from other collections.
    std::vector<CopyPlace> own{};
    std::vector<CopyPlace> others{};
    std::size_t own_count = 0;
  };

  /// Whether `game` has moves, a result, a header or a kind of notes that `kept` lacks. If so, the texts need
  /// not be compared.
  static bool plainly_adds(const Game& game, const Game& kept) {
    const GameHeader& a = game.header;
    const GameHeader& b = kept.header;
    const auto adds = [](const auto& value, const auto& known) {
      return value != known && value != std::decay_t<decltype(value)>();
    };
    return game.plies > kept.plies || game.notes > kept.notes || adds(a.result, b.result) ||
           adds(a.white, b.white) || adds(a.black, b.black) || adds(a.event, b.event) ||
           adds(a.round, b.round) || adds(a.white_elo, b.white_elo) || adds(a.black_elo, b.black_elo) ||
           adds(a.time_control, b.time_control);
  }

  DuplicateGroup group_with(GameId id, const Copy& copy) {
    DuplicateGroup group{id};
    records_.index().find(id_key(id), [&](CopyPlace place) {
      const bool is_own = records_.is_own(place);
      const bool is_replaced = records_.overlaps(place).replaced.contains(place.slot);
      const bool is_shown = !is_replaced && !records_.overlaps(place).hidden.contains(place.slot);
      // A game may be in a thousand collections. Skipping most of them saves opening their segments.
      if (!records_.has(place) || !(is_own || is_shown || group.others.size() < most_places_per_key))
        return true;
      const bool is_identical = records_.digest(place) == copy.digest;
      if (is_identical && is_own) {
        group.identical = place;
        return false;
      }
      if (records_.id(place) != id) return true;
      if (is_identical) group.identical = place;
      if (is_shown) group.shown = place;
      if (is_own && !is_replaced) group.own_shown = place;
      group.own_count += static_cast<std::size_t>(is_own);
      if (!is_own || !is_replaced || group.own.size() < most_own_compared)
        (is_own ? group.own : group.others).push_back(place);
      return true;
    });
    return group;
  }

  /// Whether `game` is a duplicate of every copy in the group. One would not be enough: a record without a
  /// result matches both a win and a loss, which are different games.
  bool fits(const DuplicateGroup& group, const Game& game) {
    const auto is_duplicate = [&](CopyPlace place) {
      return records_.may_share_moves(place, game) && are_one_game(records_.game(place), game);
    };
    return group.shown && group.own_count < most_copies_of_a_game &&
           std::all_of(group.own.begin(), group.own.end(), is_duplicate) &&
           std::all_of(group.others.begin(), group.others.end(), is_duplicate);
  }

  /// Returns the ids of the games that share an alias or a trait with the copy.
  std::vector<GameId> likely_games(const Copy& copy, const Traits& traits) {
    std::vector<GameId> ids;
    const auto look_under = [&](DuplicateKey key) {
      std::size_t seen = 0;
      records_.index().find(key, [&](CopyPlace place) {
        if (records_.has(place) && records_.may_share_moves(place, copy.game)) {
          const GameId id = records_.id(place);
          if (id != copy.own_id && std::find(ids.begin(), ids.end(), id) == ids.end()) ids.push_back(id);
        }
        return ++seen < most_places_per_key;
      });
    };
    look_under(alias_key(copy.own_id));
    for (const WideKey trait : traits) {
      const DuplicateKey key = trait_key(trait);
      if (trait == 0 || !records_.index().may_have(key)) continue;
      look_under(key & ~1U);
      if ((key & 1U) == 0) look_under(key | 1U);
    }
    return ids;
  }

  /// Returns the copies of the record's game. For a new game, that is an unused id and no copies.
  DuplicateGroup find_group(const Copy& copy, const Traits& traits) {
    DuplicateGroup own_group = group_with(copy.own_id, copy);
    if (own_group.identical) return own_group;
    const GameId free_id = own_group.shown ? spare_id(copy.own_id, copy.digest) : copy.own_id;
    std::vector<GameId> ids = likely_games(copy, traits);
    std::vector<DuplicateGroup> groups;
    if (own_group.shown) {
      groups.push_back(std::move(own_group));
      ids.push_back(free_id);
    }
    for (const GameId id : ids) {
      if (groups.emplace_back(group_with(id, copy)).identical) return std::move(groups.back());
    }
    for (DuplicateGroup& group : groups) {
      if (fits(group, copy.game) || (group.id == free_id && group.shown)) return std::move(group);
    }
    return {free_id};
  }

  /// Whether a copy in the collection already has every tag, move and comment of the new record.
  template <typename GetRecord>
  bool adds_nothing(const DuplicateGroup& group, const Game& game, const GetRecord& record) {
    std::string offered;
    return std::any_of(group.own.begin(), group.own.end(), [&](CopyPlace place) {
      const Game kept = records_.game(place);
      if (plainly_adds(game, kept)) return false;
      if (offered.empty()) offered = tidy_pgn(pgn_of(record(), game), game);
      return says_all_of(tidy_pgn(pgn_of(records_.record(place), kept), kept), offered);
    });
  }

  std::uint16_t next_edition(const DuplicateGroup& group) {
    if (group.identical) return records_.edition(*group.identical);
    unsigned next = 0;
    for (const std::vector<CopyPlace>* places : {&group.own, &group.others}) {
      for (const CopyPlace place : *places) next = std::max(next, records_.edition(place) + 1U);
    }
    return static_cast<std::uint16_t>(std::min(next, 0xffffU));
  }

  void update_overlaps(CopyPlace place, const Copy& copy, const DuplicateGroup& group) {
    const Rank rank(copy.preference(), records_.own_collection(), copy.digest);
    if (group.own_shown && rank < records_.rank(*group.own_shown)) {
      records_.change_overlaps(place).replaced.insert(place.slot);
      ++counts_.duplicates;
      ++counts_.copies;
      return;
    }
    ++counts_.added;
    counts_.truncated += static_cast<std::size_t>(copy.game.truncated);
    if (group.own_shown) {
      ++counts_.updated;
      if (records_.overlaps(*group.own_shown).shared.contains(group.own_shown->slot))
        records_.change_overlaps(place).shared.insert(place.slot);
      Overlaps& former = records_.change_overlaps(*group.own_shown);
      former.replaced.insert(group.own_shown->slot);
      former.shared.erase(group.own_shown->slot);
      former.hidden.erase(group.own_shown->slot);
    }
    if (!group.shown || records_.is_own(*group.shown)) return;
    for (const CopyPlace sharing : {place, *group.shown})
      records_.change_overlaps(sharing).shared.insert(sharing.slot);
    const CopyPlace worse = rank < records_.rank(*group.shown) ? place : *group.shown;
    records_.change_overlaps(worse).hidden.insert(worse.slot);
  }

  Records& records_;
  AddedCounts counts_;
};

}  // namespace dejaboard::engine
