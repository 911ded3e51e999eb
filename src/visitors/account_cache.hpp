#pragma once

#include <atomic>
#include <condition_variable>
#include <list>
#include <thread>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "dejaboard/options.hpp"
#include "platform/files.hpp"
#include "visitors/account_store.hpp"

namespace dejaboard::engine {

/// Keeps visitors' accounts within a budget of disk and of mappings. No work here grows with their number,
/// apart from one measuring of them all in the background. Safe to share between threads.
class AccountCache {
 public:
  static constexpr std::size_t most_open_segments = 4096;

  /// Takes the first numbered folder of `root` that no other server has.
  AccountCache(const std::filesystem::path& root, std::uint64_t most_bytes, Log log);
  ~AccountCache();

  std::filesystem::path directory_of(const Account& account) const {
    return directory_ / account.collection();
  }

  /// An account is not evicted while a hold on it exists.
  using Hold = std::shared_ptr<const void>;
  /// Makes the account, without games, if it is not kept.
  Hold hold_for_download(const Account& account);
  /// Null if the account is not kept, or was damaged and so is not any more. The snapshot is a hold.
  std::shared_ptr<const Snapshot> open(const Account& account);

  /// To be called after each change to the account's files.
  void note_change(const Account& account);
  void discard(const Account& account);

  struct Counts {
    std::size_t accounts = 0;
    std::uint64_t bytes = 0;
    std::size_t open_segments = 0;
    std::uint64_t evictions = 0;
  };
  Counts counts() const;

 private:
  using Snapshots = std::vector<std::shared_ptr<const Snapshot>>;

  struct Entry {
    std::string name;
    Hold hold = std::make_shared<char>();
    std::uint64_t bytes = 0;
    /// Differs after each change, so that a snapshot read across one is not kept.
    std::uint64_t version = 0;
    std::shared_ptr<const Snapshot> snapshot{};
    /// Valid while there is a snapshot.
    std::list<Entry*>::iterator among_open{};
    std::chrono::steady_clock::time_point next_stamp{};
  };
  using Entries = std::list<Entry>;

  // These need the mutex. What they close goes to `closed`, to be unmapped after it is released.
  Entry* find(const std::string& name);
  Entry& use(const std::string& name);
  void close(Entry& entry, Snapshots& closed);
  void keep_open(Entry& entry, std::shared_ptr<const Snapshot> snapshot, Snapshots& closed);
  void forget(Entry& entry, Snapshots& closed);
  std::filesystem::path move_to_trash(const std::string& name);

  void keep_house();
  void measure_all();
  bool evict_one();

  std::filesystem::path directory_;
  File claim_;
  std::uint64_t most_bytes_;
  Log log_;

  mutable std::mutex mutex_;
  std::condition_variable wake_;
  /// Both have the one used longest ago first.
  Entries entries_;
  std::list<Entry*> open_;
  std::unordered_map<std::string_view, Entries::iterator> by_name_;
  Counts counts_;
  std::uint64_t changes_ = 0;
  std::atomic<bool> stopping_ = false;
  std::thread keeper_;
};

}  // namespace dejaboard::engine
