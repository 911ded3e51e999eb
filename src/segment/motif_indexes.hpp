#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "segment/format.hpp"

namespace dejaboard::engine {

/// Which games of a segment have one form of a motif. Searches fill it in as they test games, so a search
/// with a narrow filter does not have to test them all. Safe to share between threads.
class MotifIndex {
 public:
  struct Lanes {
    LaneMask tested = 0;
    /// Those of `tested` that have the motif.
    LaneMask found = 0;
  };

  explicit MotifIndex(std::size_t blocks) : masks_(2 * blocks) {}

  Lanes in_block(std::size_t block) const {
    const LaneMask tested = masks_[block].load(std::memory_order_acquire);
    return {tested, tested & masks_[blocks() + block].load(std::memory_order_relaxed)};
  }
  void record(std::size_t block, Lanes lanes);

  /// Returns whether anything has been recorded since the last call.
  bool take_changes() { return has_changed_.exchange(false); }
  /// `stamp` says what the index is valid for.
  std::string to_bytes(std::uint64_t stamp) const;
  /// Ignores bytes that are damaged or have another stamp. The games are then tested again.
  void load(std::string_view bytes, std::uint64_t stamp);

 private:
  std::size_t blocks() const { return masks_.size() / 2; }

  /// The tested lanes of each block, and then the found ones.
  std::vector<std::atomic<LaneMask>> masks_;
  std::atomic<bool> has_changed_ = false;
};

/// Names one form of a motif.
struct MotifKey {
  /// A hash of its condition.
  std::uint64_t condition = 0;
  /// A hash of the code that tests it, since another build may understand it differently.
  std::uint64_t build = 0;
};

/// The motif indexes of one segment, which are kept beside its bytes if the host can do that. Safe to share
/// between threads.
class MotifIndexes {
 public:
  /// A smaller segment is tested so quickly that its indexes are not worth files.
  static constexpr std::size_t fewest_games_to_store = 8192;

  /// `bytes` must outlive this. `identity` tells the segment from any other.
  MotifIndexes(const Bytes& bytes, std::size_t games, std::uint64_t identity)
      : bytes_(bytes), games_(games), identity_(identity) {}

  bool are_worth_storing() const { return games_ >= fewest_games_to_store; }
  std::shared_ptr<MotifIndex> of(MotifKey key);
  /// Stores the indexes that have grown, if it can, and limits how many stay in memory.
  void save();

 private:
  struct Entry {
    std::shared_ptr<MotifIndex> index;
    std::uint64_t stamp = 0;
    std::uint64_t last_use = 0;
    bool is_stored = false;
  };

  const Bytes& bytes_;
  std::size_t games_;
  std::uint64_t identity_;
  std::mutex mutex_;
  std::map<std::uint64_t, Entry> entries_;
  std::uint64_t uses_ = 0;
};

}  // namespace dejaboard::engine
