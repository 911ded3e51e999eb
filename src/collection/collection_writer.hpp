#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "collection/duplicates/rule.hpp"
#include "collection/game_batch.hpp"
#include "collection/record_store.hpp"
#include "collection/replacing.hpp"
#include "collection/stored_records.hpp"
#include "dejaboard/reports.hpp"

namespace dejaboard::engine {

/// Adds to one collection the records that `DuplicateRule` keeps.
class CollectionWriter : public GameSink {
 public:
  /// Both must outlive it.
  CollectionWriter(RecordStore& records, const StoredRecords& stored)
      : records_(records), stored_(stored), rule_(records) {}

  void add(GameBatch batch) override;
  /// Like `add`, but skips each record whose exact text is in any collection.
  void add_unless_stored_elsewhere(GameBatch batch);
  /// Like `add`, but the games count as updated, and the commit takes out the records that they replace.
  void replace(GameBatch batch, const std::vector<Replacement>& replacements);

  const StoredRecords& stored() const { return stored_; }
  const std::vector<Replacement>& replacements() const { return replacements_; }
  AddedCounts counts() const;

 private:
  bool has_known_ids(const GameBatch& batch);

  RecordStore& records_;
  const StoredRecords& stored_;
  DuplicateRule<RecordStore> rule_;
  std::vector<Replacement> replacements_;
  /// How many records from `replace` the rule took for new games, and how many for lesser copies.
  std::size_t replacing_as_new_ = 0;
  std::size_t replacing_as_copies_ = 0;
};

}  // namespace dejaboard::engine
