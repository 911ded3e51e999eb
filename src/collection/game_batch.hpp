#pragma once

#include <string>
#include <vector>

#include "collection/duplicates/keys.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

/// Records on their way into a library, with all that can be worked out ahead on any thread. The members are
/// in the same order.
struct GameBatch {
  std::vector<Copy> copies;
  std::vector<Traits> traits;
  RecordBlock records;
  /// `records.compress()`, if that was preference doing ahead.
  std::string compressed;

  /// `game` and `fold` are what was read from `record`.
  void add(Game game, const Fold& fold, Record record);
  /// The same, keeping only the tags and the main line.
  void add_lean(Game game, Record record);
  /// Reads a stored record anew. One that would no longer be taken for a game stays as it was read before.
  void add_stored(const Segment& segment, Slot slot, RecordReader& reader);
  void compress_if_large();
};

/// Where an import's games go, in their order.
class GameSink {
 public:
  virtual ~GameSink() = default;
  virtual void add(GameBatch batch) = 0;
};

}  // namespace dejaboard::engine
