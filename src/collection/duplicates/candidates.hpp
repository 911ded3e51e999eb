#pragma once

#include <algorithm>
#include <cstddef>
#include <unordered_map>
#include <vector>

#include "collection/duplicates/crowd.hpp"
#include "collection/duplicates/duplicate_index.hpp"
#include "collection/duplicates/keys.hpp"

namespace dejaboard::engine {

/// Finds the games that a record may be a copy of. It never misses one that has a compatible and linked copy.
/// `Records` has the methods `index`, `has`, `id`, `game` and `may_share_moves` of `RecordStore`.
template <typename Records>
class CandidateFinder {
 public:
  /// `records` must outlive it.
  explicit CandidateFinder(Records& records) : records_(records) {}

  /// Returns their ids, sorted. It does not look under the copy's present id.
  std::vector<GameId> games_like(const Copy& copy, const Traits& traits) {
    std::vector<GameId> ids;
    if (copy.own_id != copy.game.id) ids.push_back(copy.own_id);
    if (copy.game.header.site != Site::none) look_under(alias_key(copy.own_id), copy.game, false, ids);
    for (std::size_t number = 0; number < traits.size(); ++number) {
      const DuplicateKey key = trait_key(traits[number]);
      if (traits[number] == 0 || !records_.index().may_have(key)) continue;
      look_under(key & ~1U, copy.game, number >= source_traits, ids);
      if ((key & 1U) == 0) look_under(key | 1U, copy.game, number >= source_traits, ids);
    }
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
  }

  /// Call this for each copy that is added to the records.
  void note(const Copy& copy, const Traits& traits) {
    if (crowds_.empty()) return;
    for_each_key(copy, traits, [&](DuplicateKey key) {
      if (const auto crowd = crowds_.find(key); crowd != crowds_.end())
        crowd->second.add(copy.game.id, copy.game);
    });
  }

 private:
  /// A key with more records than this is read into a `Crowd`.
  static constexpr std::size_t most_read_in_turn = 12;

  void look_under(DuplicateKey key, const Game& game, bool by_header, std::vector<GameId>& ids) {
    if (const auto crowd = crowds_.find(key); crowd != crowds_.end())
      return crowd->second.find(game, by_header, ids);
    places_.clear();
    records_.index().find(key, [&](CopyPlace place) {
      if (records_.has(place)) places_.push_back(place);
      return true;
    });
    if (places_.size() <= most_read_in_turn) {
      for (const CopyPlace place : places_) {
        if (records_.may_share_moves(place, game)) ids.push_back(records_.id(place));
      }
      return;
    }
    Crowd& crowd = crowds_[key];
    for (const CopyPlace place : places_) crowd.add(records_.id(place), records_.game(place));
    crowd.find(game, by_header, ids);
  }

  Records& records_;
  std::unordered_map<DuplicateKey, Crowd> crowds_;
  std::vector<CopyPlace> places_;
};

}  // namespace dejaboard::engine
