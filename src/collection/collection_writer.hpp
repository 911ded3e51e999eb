#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "collection/duplicates/rule.hpp"
#include "collection/game_batch.hpp"
#include "collection/record_store.hpp"
#include "collection/replacing.hpp"
#include "collection/stored_records.hpp"
#include "dejaboard/reports.hpp"

namespace dejaboard::engine {

/// A new state of some of a collection's games, such as the chapters of a study. Records go by their digests.
struct Revision {
  /// All the records that there are now, changed or not.
  std::vector<GameBatch> batches;
  /// Those of them that take the place of an outdated record. Each comes with that record's id.
  std::set<std::uint64_t> successors;
  /// The stored records to take out.
  std::set<std::uint64_t> outdated;
  /// How many games are left without a record.
  std::size_t removed_games = 0;
};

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
  /// Adds the revision's records as if the outdated ones were gone, so even a shorter record replaces its old
  /// one. The commit takes those out. Call it before adding anything else.
  void revise(Revision revision);

  const StoredRecords& stored() const { return stored_; }
  const std::vector<Replacement>& replacements() const { return replacements_; }
  const std::set<std::uint64_t>& withdrawn() const { return withdrawn_; }
  AddedCounts counts() const;

 private:
  bool has_known_ids(const GameBatch& batch);
  void add_one(GameBatch& batch, std::size_t number);
  /// Makes what has been added since `before` count as updated.
  void count_as_updated(const AddedCounts& before);

  RecordStore& records_;
  const StoredRecords& stored_;
  DuplicateRule<RecordStore> rule_;
  std::vector<Replacement> replacements_;
  std::set<std::uint64_t> withdrawn_;
  std::size_t removed_games_ = 0;
  /// How many replacing records the rule took for new games, and how many for lesser copies.
  std::size_t replacing_as_new_ = 0;
  std::size_t replacing_as_copies_ = 0;
};

}  // namespace dejaboard::engine
