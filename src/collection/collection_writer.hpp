#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "collection/duplicates/rule.hpp"
#include "collection/game_batch.hpp"
#include "collection/record_store.hpp"
#include "dejaboard/reports.hpp"

namespace dejaboard::engine {

/// Adds to one collection the records that `DuplicateRule` keeps.
class CollectionWriter : public GameSink {
 public:
  /// `records` must outlive it.
  explicit CollectionWriter(RecordStore& records) : records_(records), rule_(records) {}

  void add(GameBatch batch) override;
  /// Like `add`, but skips each record whose exact text is in any collection.
  void add_unless_stored_elsewhere(GameBatch batch);
  const AddedCounts& counts() const { return rule_.counts(); }

 private:
  bool has_known_ids(const GameBatch& batch);

  RecordStore& records_;
  DuplicateRule<RecordStore> rule_;
};

}  // namespace dejaboard::engine
