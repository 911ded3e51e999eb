#include "library/collection_writer.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "library/twins/same_game.hpp"
#include "notation/pgn/statements.hpp"
#include "notation/pgn/writer.hpp"

namespace dejaboard::engine {
namespace {

// These bound the work for one record. Past them it is kept or shown apart when it need not be, and never
// lost.
constexpr std::size_t most_places_per_key = 8;
constexpr std::size_t most_own_compared = 16;
constexpr std::size_t most_copies_of_a_game = 1000;

/// Whether `game` has moves, a result, a header or a kind of notes that `kept` lacks. It saves reading the
/// texts.
bool plainly_adds(const Game& game, const Game& kept) {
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

}  // namespace

CollectionWriter::Kin CollectionWriter::kin_with(GameId id, const Copy& copy) {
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
bool CollectionWriter::fits(const Kin& kin, const Game& game) {
  const auto is_twin = [&](CopyPlace place) {
    return holdings_.may_share_moves(place, game) && are_one_game(holdings_.game(place), game);
  };
  return kin.shown && kin.own_count < most_copies_of_a_game &&
         std::all_of(kin.own.begin(), kin.own.end(), is_twin) &&
         std::all_of(kin.others.begin(), kin.others.end(), is_twin);
}

std::vector<GameId> CollectionWriter::likely_games(const Copy& copy, const Traits& traits) {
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
  for (const TwinKey key : traits) {
    if (key == 0 || !holdings_.index().may_have(key)) continue;
    look_under(key & ~1U);
    if ((key & 1U) == 0) look_under(key | 1U);
  }
  return ids;
}

/// For a new game, gives a free id and no copies.
CollectionWriter::Kin CollectionWriter::find_kin(const Copy& copy, const Traits& traits) {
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

bool CollectionWriter::is_said_already(const Kin& kin, const Game& game, Record record) {
  std::string offered;
  return std::any_of(kin.own.begin(), kin.own.end(), [&](CopyPlace place) {
    const Game kept = holdings_.game(place);
    if (plainly_adds(game, kept)) return false;
    if (offered.empty()) offered = tidy_pgn(pgn_of(record, game), game);
    return says_all_of(tidy_pgn(pgn_of(holdings_.record(place), kept), kept), offered);
  });
}

std::uint16_t CollectionWriter::next_edition(const Kin& kin) {
  if (kin.identical) return holdings_.edition(*kin.identical);
  unsigned next = 0;
  for (const std::vector<CopyPlace>* places : {&kin.own, &kin.others}) {
    for (const CopyPlace place : *places) next = std::max(next, holdings_.edition(place) + 1U);
  }
  return static_cast<std::uint16_t>(std::min(next, 0xffffU));
}

void CollectionWriter::rank(CopyPlace place, const Copy& copy, const Kin& kin) {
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

bool CollectionWriter::admit(Copy& copy, const Traits& traits, Record record) {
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

/// Whether the collection may have some of the records, which a block that is stored whole would hold in
/// vain.
bool CollectionWriter::has_known_ids(const GameBatch& batch) {
  constexpr std::size_t games_per_tolerated = 32;
  std::size_t known = 0;
  return std::any_of(batch.copies.begin(), batch.copies.end(), [&](const Copy& copy) {
    for (const TwinKey key : {id_key(copy.own_id), alias_key(copy.own_id)}) {
      std::size_t seen = 0;
      holdings_.index().find(key, [&](CopyPlace place) {
        known += static_cast<std::size_t>(holdings_.is_own(place));
        return !holdings_.is_own(place) && ++seen < most_places_per_key;
      });
    }
    return known * games_per_tolerated > batch.copies.size();
  });
}

void CollectionWriter::add(GameBatch batch) {
  constexpr std::size_t look_ahead = 8;
  const TwinIndex& index = holdings_.index();
  const std::size_t count = batch.copies.size();
  holdings_.make_room(batch.compressed.empty() ? 1 : count);
  for (const Copy& copy : batch.copies) index.expect(id_key(copy.own_id));
  const bool as_one_block = !batch.compressed.empty() && !has_known_ids(batch);
  if (as_one_block) holdings_.builder().add_block(std::move(batch.compressed));
  for (std::size_t number = 0; number < count; ++number) {
    for (const TwinKey key : batch.traits[std::min(number + look_ahead, count - 1)]) index.expect(key);
    if (!as_one_block) holdings_.make_room(1);
    Copy& copy = batch.copies[number];
    if (!admit(copy, batch.traits[number], batch.records[number])) continue;
    if (as_one_block) {
      holdings_.builder().add_from_block(std::move(copy), number);
    } else {
      holdings_.builder().add(std::move(copy), batch.records[number]);
    }
  }
}

void CollectionWriter::add_unless_held_elsewhere(GameBatch batch) {
  for (std::size_t number = 0; number < batch.copies.size(); ++number) {
    holdings_.make_room(1);
    Copy& copy = batch.copies[number];
    if (!find_kin(copy, batch.traits[number]).identical &&
        admit(copy, batch.traits[number], batch.records[number]))
      holdings_.builder().add(std::move(copy), batch.records[number]);
  }
}

}  // namespace dejaboard::engine
