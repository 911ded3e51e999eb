// The one rule by which a library and a data set decide what is the same game.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "dejaboard/reports.hpp"
#include "library/overlaps.hpp"
#include "library/twins/keys.hpp"
#include "library/twins/same_game.hpp"
#include "library/twins/twin_index.hpp"
#include "notation/pgn/statements.hpp"
#include "notation/pgn/writer.hpp"
#include "segment/copy.hpp"

namespace dejaboard::engine {

// These bound the work for one record. Past them it is kept or shown apart when it need not be, and never
// lost.
inline constexpr std::size_t most_places_per_key = 8;
inline constexpr std::size_t most_own_compared = 16;
inline constexpr std::size_t most_copies_of_a_game = 1000;

/// Decides for each record whether it is a copy of a known game, whether the collection keeps it, and which
/// copy is shown from then on. `Store` answers about the known records as `Holdings` does.
template <typename Store>
class TwinRule {
 public:
  /// `holdings` must outlive it.
  explicit TwinRule(Store& holdings) : holdings_(holdings) {}

  /// Gives whether the record is kept, and if so enters it with its id and edition. `record()` gives its
  /// text.
  template <typename GetRecord>
  bool admit(Copy& copy, const Traits& traits, const GetRecord& record) {
    const Kin kin = find_kin(copy, traits);
    if ((kin.identical && holdings_.is_own(*kin.identical)) || is_said_already(kin, copy.game, record)) {
      ++counts_.duplicates;
      return false;
    }
    copy.game.id = kin.id;
    copy.edition = next_edition(kin);
    rank(holdings_.enter(copy, traits), copy, kin);
    return true;
  }

  /// Whether any collection has a record with the very same text.
  bool is_held(const Copy& copy, const Traits& traits) {
    return find_kin(copy, traits).identical.has_value();
  }

  const AddedCounts& counts() const { return counts_; }

 private:
  /// The known copies of one game, as far as they matter to a new record.
  struct Kin {
    GameId id;
    /// The best of the library and of the collection.
    std::optional<CopyPlace> shown{};
    std::optional<CopyPlace> own_shown{};
    /// One with the new record's very text, in the collection if it has any.
    std::optional<CopyPlace> identical{};
    /// The collection's latest, and a few of other collections.
    std::vector<CopyPlace> own{};
    std::vector<CopyPlace> others{};
    std::size_t own_count = 0;
  };

  /// Whether `game` has moves, a result, a header or a kind of notes that `kept` lacks. It saves reading the
  /// texts.
  static bool plainly_adds(const Game& game, const Game& kept) {
    const GameHeader& a = game.header;
    const GameHeader& b = kept.header;
    const auto adds = [](const auto& value, const auto& known) {
      return value != known && value != std::decay_t<decltype(value)>();
    };
    return game.plies > kept.plies || game.notes > kept.notes || adds(a.result, b.result) ||
           adds(a.white, b.white) || adds(a.black, b.black) || adds(a.event, b.event) ||
           adds(a.round, b.round) || adds(a.white_elo, b.white_elo) || adds(a.black_elo, b.black_elo) ||
           adds(a.speed, b.speed);
  }

  Kin kin_with(GameId id, const Copy& copy) {
    Kin kin{id};
    holdings_.index().find(id_key(id), [&](CopyPlace place) {
      const bool is_own = holdings_.is_own(place);
      const bool is_replaced = holdings_.overlaps(place).replaced.contains(place.slot);
      const bool is_shown = !is_replaced && !holdings_.overlaps(place).hidden.contains(place.slot);
      // A game may be in a thousand collections, and their files stay closed.
      if (!holdings_.has(place) || !(is_own || is_shown || kin.others.size() < most_places_per_key))
        return true;
      const bool is_identical = holdings_.digest(place) == copy.digest;
      if (is_identical && is_own) {
        kin.identical = place;
        return false;
      }
      if (holdings_.id(place) != id) return true;
      if (is_identical) kin.identical = place;
      if (is_shown) kin.shown = place;
      if (is_own && !is_replaced) kin.own_shown = place;
      kin.own_count += static_cast<std::size_t>(is_own);
      if (!is_own || !is_replaced || kin.own.size() < most_own_compared)
        (is_own ? kin.own : kin.others).push_back(place);
      return true;
    });
    return kin;
  }

  /// Being one game is not transitive: a game without a result fits a win and a loss.
  bool fits(const Kin& kin, const Game& game) {
    const auto is_twin = [&](CopyPlace place) {
      return holdings_.may_share_moves(place, game) && are_one_game(holdings_.game(place), game);
    };
    return kin.shown && kin.own_count < most_copies_of_a_game &&
           std::all_of(kin.own.begin(), kin.own.end(), is_twin) &&
           std::all_of(kin.others.begin(), kin.others.end(), is_twin);
  }

  std::vector<GameId> likely_games(const Copy& copy, const Traits& traits) {
    std::vector<GameId> ids;
    const auto look_under = [&](TwinKey key) {
      std::size_t seen = 0;
      holdings_.index().find(key, [&](CopyPlace place) {
        if (holdings_.has(place) && holdings_.may_share_moves(place, copy.game)) {
          const GameId id = holdings_.id(place);
          if (id != copy.own_id && std::find(ids.begin(), ids.end(), id) == ids.end()) ids.push_back(id);
        }
        return ++seen < most_places_per_key;
      });
    };
    look_under(alias_key(copy.own_id));
    for (const WideKey trait : traits) {
      const TwinKey key = trait_key(trait);
      if (trait == 0 || !holdings_.index().may_have(key)) continue;
      look_under(key & ~1U);
      if ((key & 1U) == 0) look_under(key | 1U);
    }
    return ids;
  }

  /// For a new game, gives a free id and no copies.
  Kin find_kin(const Copy& copy, const Traits& traits) {
    Kin natural = kin_with(copy.own_id, copy);
    if (natural.identical) return natural;
    const GameId free_id = natural.shown ? spare_id(copy.own_id, copy.digest) : copy.own_id;
    std::vector<GameId> ids = likely_games(copy, traits);
    std::vector<Kin> candidates;
    if (natural.shown) {
      candidates.push_back(std::move(natural));
      ids.push_back(free_id);
    }
    for (const GameId id : ids) {
      if (candidates.emplace_back(kin_with(id, copy)).identical) return std::move(candidates.back());
    }
    for (Kin& kin : candidates) {
      if (fits(kin, copy.game) || (kin.id == free_id && kin.shown)) return std::move(kin);
    }
    return {free_id};
  }

  template <typename GetRecord>
  bool is_said_already(const Kin& kin, const Game& game, const GetRecord& record) {
    std::string offered;
    return std::any_of(kin.own.begin(), kin.own.end(), [&](CopyPlace place) {
      const Game kept = holdings_.game(place);
      if (plainly_adds(game, kept)) return false;
      if (offered.empty()) offered = tidy_pgn(pgn_of(record(), game), game);
      return says_all_of(tidy_pgn(pgn_of(holdings_.record(place), kept), kept), offered);
    });
  }

  std::uint16_t next_edition(const Kin& kin) {
    if (kin.identical) return holdings_.edition(*kin.identical);
    unsigned next = 0;
    for (const std::vector<CopyPlace>* places : {&kin.own, &kin.others}) {
      for (const CopyPlace place : *places) next = std::max(next, holdings_.edition(place) + 1U);
    }
    return static_cast<std::uint16_t>(std::min(next, 0xffffU));
  }

  void rank(CopyPlace place, const Copy& copy, const Kin& kin) {
    const Standing standing(copy.worth(), holdings_.own_collection(), copy.digest);
    if (kin.own_shown && standing < holdings_.standing(*kin.own_shown)) {
      holdings_.change_overlaps(place).replaced.insert(place.slot);
      ++counts_.duplicates;
      ++counts_.copies;
      return;
    }
    ++counts_.added;
    counts_.truncated += static_cast<std::size_t>(copy.game.truncated);
    if (kin.own_shown) {
      ++counts_.updated;
      if (holdings_.overlaps(*kin.own_shown).shared.contains(kin.own_shown->slot))
        holdings_.change_overlaps(place).shared.insert(place.slot);
      Overlaps& former = holdings_.change_overlaps(*kin.own_shown);
      former.replaced.insert(kin.own_shown->slot);
      former.shared.erase(kin.own_shown->slot);
      former.hidden.erase(kin.own_shown->slot);
    }
    if (!kin.shown || holdings_.is_own(*kin.shown)) return;
    for (const CopyPlace holder : {place, *kin.shown})
      holdings_.change_overlaps(holder).shared.insert(holder.slot);
    const CopyPlace worse = standing < holdings_.standing(*kin.shown) ? place : *kin.shown;
    holdings_.change_overlaps(worse).hidden.insert(worse.slot);
  }

  Store& holdings_;
  AddedCounts counts_;
};

}  // namespace dejaboard::engine
