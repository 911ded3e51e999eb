#pragma once

#include <string>
#include <vector>

#include "collection/duplicates/keys.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

/// Records on their way into a collection, with all that can be computed beforehand on any thread. The first
/// three members have one element for each record.
struct GameBatch {
  std::vector<Copy> copies;
  std::vector<Traits> traits;
  RecordBlock records;
  /// `records.compress()`, if `compress_if_large` has done that.
  std::string compressed;

  /// `read` is what was read from `record`, and must have a game.
  void add(ReadGame&& read, Record record);
  /// The same, keeping only the tags and the main line.
  void add_lean(Game&& game, Record record);
  /// Parses a stored record again. If this version finds no game in it, the stored game is kept.
  void add_stored(const Segment& segment, Slot slot, RecordReader& reader);
  /// Fills `compressed` if the batch is large enough to be stored as a block of its own.
  void compress_if_large();

 private:
  void add_stored_lean(Game stored, Record record);
};

/// Receives an import's games, in order.
class GameSink {
 public:
  virtual ~GameSink() = default;
  virtual void add(GameBatch batch) = 0;
};

}  // namespace dejaboard::engine
