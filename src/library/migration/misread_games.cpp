#include "library/migration/misread_games.hpp"

#include <string_view>
#include <unordered_map>
#include <vector>

#include "collection/duplicates/same_game.hpp"
#include "collection/game_batch.hpp"

namespace dejaboard::engine {
namespace {

/// Whether the text may have a move such as the Dutch `Pf3`, the only kind that was misread without a
/// warning.
bool may_have_dutch_knight(std::string_view text) {
  for (std::size_t at = 0; (at = text.find('P', at)) != std::string_view::npos; ++at) {
    if (text.substr(at + 1, 5).find_first_of("12345678") != std::string_view::npos) return true;
  }
  return false;
}

class MisreadGames {
 public:
  MisreadGames(std::span<const OldSegment> segments, const Stop& stop) : segments_(segments), stop_(stop) {}

  std::map<OldPlace, GameId> regroup(std::span<const SlotSet> wrong_ids) && {
    for_each_place([&](OldPlace place) { note_if_misread(place); });
    if (ids_.empty()) return {};
    for_each_place([&](OldPlace place) {
      if (ids_.contains(place) || wrong_ids[place.first].contains(place.second)) return;
      const Game game = segment(place).game(place.second);
      settle(place, game.id, keys_of(game.id, game));
    });
    for (auto& [place, id] : ids_) {
      stop_.check();
      const Copy copy = read(place);
      id = id_for(copy, id);
      settle(place, id, keys_of(id, copy.game));
    }
    return std::move(ids_);
  }

 private:
  /// A copy whose id is final.
  struct Settled {
    OldPlace place;
    GameId id;
  };

  const Segment& segment(OldPlace place) const { return *segments_[place.first].segment; }

  template <typename Visit>
  void for_each_place(const Visit& visit) {
    for (std::size_t number = 0; number < segments_.size(); ++number) {
      for (const Slot slot : segments_[number].segment->slots_in_record_order({})) {
        if (slot % block_lanes == 0) stop_.check();
        visit(OldPlace(number, slot));
      }
      segments_[number].segment->release_pages();
    }
  }

  Copy read(OldPlace place) {
    GameBatch batch;
    batch.add_stored(segment(place), place.second, records_);
    return std::move(batch.copies.front());
  }

  static std::vector<WideKey> keys_of(GameId id, const Game& game) {
    std::vector<WideKey> keys{wide_key(id)};
    for (const WideKey trait : traits_of(game)) {
      if (trait != 0) keys.push_back(trait | 1U);
    }
    return keys;
  }

  void note_if_misread(OldPlace place) {
    const Segment& old = segment(place);
    const Slot slot = place.second;
    const bool is_truncated = (old[format::flags][slot] & format::truncated_flag) != 0;
    if (!is_truncated && !may_have_dutch_knight(records_.read(old, slot).text)) return;
    const Copy copy = read(place);
    if (copy.game.steps == old.steps(slot)) return;
    ids_[place] = old.id(slot);
    for (const GameId id : {old.id(slot), copy.own_id}) {
      for (const WideKey key : keys_of(id, copy.game)) settled_.try_emplace(key);
    }
  }

  void settle(OldPlace place, GameId id, const std::vector<WideKey>& keys) {
    // This bounds the work for a line that thousands of games share.
    constexpr std::size_t most_per_key = 16;
    for (const WideKey key : keys) {
      const auto found = settled_.find(key);
      if (found != settled_.end() && found->second.size() < most_per_key)
        found->second.push_back({place, id});
    }
  }

  GameId id_for(const Copy& copy, GameId old_id) {
    std::vector<WideKey> keys = keys_of(old_id, copy.game);
    keys.push_back(wide_key(copy.own_id));
    // For each id nearby, whether the copy is a duplicate of all that have it.
    std::map<GameId, bool> fits;
    for (const WideKey key : keys) {
      for (const Settled& other : settled_[key]) {
        bool& fits_all = fits.try_emplace(other.id, true).first->second;
        fits_all = fits_all && are_one_game(read(other.place).game, copy.game);
      }
    }
    if (const auto old = fits.find(old_id); old != fits.end() && old->second) return old_id;
    for (const auto& [id, is_duplicate] : fits) {
      if (is_duplicate) return id;
    }
    if (!fits.contains(old_id)) return old_id;
    return fits.contains(copy.own_id) ? spare_id(copy.own_id, copy.digest) : copy.own_id;
  }

  std::span<const OldSegment> segments_;
  const Stop& stop_;
  RecordReader records_;
  std::map<OldPlace, GameId> ids_;
  /// It has only the keys of misread games, so that a large library takes little memory.
  std::unordered_map<WideKey, std::vector<Settled>> settled_;
};

}  // namespace

std::map<OldPlace, GameId> ids_of_misread_games(std::span<const OldSegment> segments,
                                                std::span<const SlotSet> wrong_ids, const Stop& stop) {
  return MisreadGames(segments, stop).regroup(wrong_ids);
}

}  // namespace dejaboard::engine
