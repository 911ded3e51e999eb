#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "library/id_index.hpp"
#include "library/segment_builder.hpp"

namespace dejaboard {

/// Games with their records, in the same order. Batches can be prepared on many threads.
struct GameBatch {
  std::vector<Game> games;
  RecordBlock records;
  /// `records.compress()`, if that was worth doing ahead.
  std::string compressed;
};

struct AddedCounts {
  std::size_t added = 0;
  std::size_t duplicates = 0;
  /// Of those added.
  std::size_t truncated = 0;
};

/// A segment of a collection, and those of its games that longer versions have replaced.
struct CollectionSegment {
  SegmentPtr segment;
  SlotSet superseded;
};

/// Turns games into new segment files of one collection, leaving out those that it has.
/// The files are temporary, and are deleted with the writer unless `keep_files` was called.
class CollectionWriter {
 public:
  /// With no directory the files are nameless and last only as long as their segments.
  CollectionWriter(std::filesystem::path directory, std::vector<CollectionSegment> existing);
  CollectionWriter(const CollectionWriter&) = delete;
  CollectionWriter& operator=(const CollectionWriter&) = delete;
  ~CollectionWriter();

  void add(GameBatch batch);
  void add(Game game, Record record);
  const AddedCounts& counts() const { return counts_; }

  /// Writes what is left. Gives the existing segments, then the new ones.
  const std::vector<CollectionSegment>& finish();
  /// Makes the new files durable under their final names.
  void keep_files();

 private:
  bool admit(const Game& game);
  bool has_only_new_games(const GameBatch& batch);
  void write_segment();

  std::filesystem::path directory_;
  std::vector<CollectionSegment> segments_;
  IdIndex index_;
  SegmentBuilder builder_;
  AddedCounts counts_;
  std::vector<std::filesystem::path> temporary_files_;
};

}  // namespace dejaboard
