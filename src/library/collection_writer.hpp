#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "dejaboard/reports.hpp"
#include "library/game_batch.hpp"
#include "library/holdings.hpp"

namespace dejaboard::engine {

/// Decides for each record whether it is a copy of a known game, whether the collection keeps it, and which
/// copy is shown from then on.
class CollectionWriter : public GameTaker {
 public:
  /// `holdings` must outlive it.
  explicit CollectionWriter(Holdings& holdings) : holdings_(holdings) {}

  void add(GameBatch batch) override;
  /// Passes over the records that another collection has too.
  void add_unless_held_elsewhere(GameBatch batch);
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

  Kin kin_with(GameId id, const Copy& copy);
  bool fits(const Kin& kin, const Game& game);
  std::vector<GameId> likely_games(const Copy& copy, const Traits& traits);
  Kin find_kin(const Copy& copy, const Traits& traits);
  bool is_said_already(const Kin& kin, const Game& game, Record record);
  std::uint16_t next_edition(const Kin& kin);
  void rank(CopyPlace place, const Copy& copy, const Kin& kin);
  /// Gives whether the record is kept. Then the builder must be given it next.
  bool admit(Copy& copy, const Traits& traits, Record record);
  bool has_known_ids(const GameBatch& batch);

  Holdings& holdings_;
  AddedCounts counts_;
};

}  // namespace dejaboard::engine
