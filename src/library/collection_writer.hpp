#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "dejaboard/reports.hpp"
#include "library/game_batch.hpp"
#include "library/holdings.hpp"
#include "library/twins/rule.hpp"

namespace dejaboard::engine {

/// Stores the records that the rule admits to one collection.
class CollectionWriter : public GameTaker {
 public:
  /// `holdings` must outlive it.
  explicit CollectionWriter(Holdings& holdings) : holdings_(holdings), rule_(holdings) {}

  void add(GameBatch batch) override;
  /// Passes over the records that another collection has too.
  void add_unless_held_elsewhere(GameBatch batch);
  const AddedCounts& counts() const { return rule_.counts(); }

 private:
  bool has_known_ids(const GameBatch& batch);

  Holdings& holdings_;
  TwinRule<Holdings> rule_;
};

}  // namespace dejaboard::engine
