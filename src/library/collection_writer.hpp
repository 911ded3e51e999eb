#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "segment/builder.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

/// Finds a game id among the segments of one collection, in bounded memory.
class IdIndex {
 public:
  struct Place {
    std::size_t segment;
    Slot slot;
  };

  /// Segments are numbered in the order added, and a later one wins.
  void add(SegmentPtr segment);
  std::optional<Place> find(GameId id);

 private:
  void build_filter();
  void mark(const Segment& segment);

  std::vector<SegmentPtr> segments_;
  std::size_t games_ = 0;
  std::size_t searches_ = 0;
  /// A Bloom filter over all the segments. A small import never pays for building it.
  std::vector<std::uint64_t> filter_;
};

/// Games with their records, in the same order. Batches can be prepared on many threads.
struct GameBatch {
  std::vector<Game> games;
  RecordBlock records;
  /// `records.compress()`, if that was worth doing ahead.
  std::string compressed;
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
  /// Nameless files last only as long as their segments, and cannot be kept.
  enum class Files : std::uint8_t { named, nameless };

  CollectionWriter(std::filesystem::path directory, std::vector<CollectionSegment> existing,
                   Files files = Files::named);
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
  Files files_;
  std::vector<CollectionSegment> segments_;
  IdIndex index_;
  SegmentBuilder builder_;
  AddedCounts counts_;
  std::vector<std::filesystem::path> temporary_files_;
};

}  // namespace dejaboard::engine
