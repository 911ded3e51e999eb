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
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "dejaboard/options.hpp"
#include "platform/files.hpp"
#include "visitors/account_store.hpp"

namespace dejaboard::engine {

/// The cache cannot hold more of an account. The message is for its visitor.
class NoRoom : public std::runtime_error {
 public:
  NoRoom(const std::string& message, bool too_large) : std::runtime_error(message), is_too_large(too_large) {}

  /// It would not fit even if it were the only account.
  bool is_too_large;
};

/// Keeps visitors' accounts within limits on disk space and on mapped files. No call takes longer with more
/// accounts; they are all measured once, in the background. Safe to share between threads.
class AccountCache {
 public:
  static constexpr std::size_t most_open_segments = 4096;

  /// Uses the first numbered folder of `root` that no other server has locked.
  AccountCache(const std::filesystem::path& root, std::uint64_t most_bytes,
               std::chrono::seconds kept_for_search, Log log);
  ~AccountCache();

  std::filesystem::path directory_of(const Account& account) const {
    return directory_ / account.collection();
  }

  /// An account is not evicted while a pin on it exists.
  using Pin = std::shared_ptr<const void>;
  /// Adds the account, without games, if it is not cached.
  Pin pin_for_download(const Account& account);
  /// Returns null if the account is not cached. The snapshot pins the account. Throws `DamagedLibrary`.
  std::shared_ptr<const Snapshot> open(const Account& account);
  /// Reads all of the account's games, and throws `DamagedLibrary` if any byte is wrong.
  void verify(const Account& account);

  /// Evicts other accounts until the account's files fit, with `extra` bytes more. If they cannot fit, it
  /// evicts nothing and throws `NoRoom`.
  void make_room(const Account& account, std::uint64_t extra);
  /// Call this after each change to the account's files.
  void note_change(const Account& account);
  /// Keeps the account from being evicted until its next search, for a limited time.
  void keep_for_search(const Account& account);
  /// Lets the account be evicted from now on.
  void note_search(const Account& account);
  /// Deletes the account's files, but keeps its folder and its pins.
  void clear(const Account& account);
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
    Pin pin = std::make_shared<char>();
    std::uint64_t bytes = 0;
    /// Differs after each change, so that a snapshot that was read during one is not cached.
    std::uint64_t version = 0;
    std::shared_ptr<const Snapshot> snapshot{};
    /// Valid while there is a snapshot.
    std::list<Entry*>::iterator place_in_open{};
    std::chrono::steady_clock::time_point next_touch{};
    /// Until then it is not evicted, because its visitor has yet to search what was downloaded.
    std::chrono::steady_clock::time_point kept_until{};

    bool can_be_evicted() const {
      return pin.use_count() == 1 && std::chrono::steady_clock::now() >= kept_until;
    }
  };
  using Entries = std::list<Entry>;

  // The caller of these holds the mutex. Snapshots move to `closed`, to be unmapped after the mutex is
  // released.
  Entry* find(const std::string& name);
  Entry& use(const std::string& name);
  void close(Entry& entry, Snapshots& closed);
  void keep_open(Entry& entry, std::shared_ptr<const Snapshot> snapshot, Snapshots& closed);
  void forget(Entry& entry, Snapshots& closed);
  void note_size(Entry& entry, std::uint64_t bytes);
  /// These two return the folder to delete after the mutex is released.
  std::filesystem::path move_to_trash(const std::string& name);
  std::filesystem::path evict(Entry& entry, Snapshots& closed);

  void run_eviction();
  void measure_all();
  bool evict_one();

  std::filesystem::path directory_;
  File claim_;
  std::uint64_t most_bytes_;
  std::chrono::seconds kept_for_search_;
  Log log_;

  mutable std::mutex mutex_;
  std::condition_variable wake_;
  /// Both lists have the least recently used account first.
  Entries entries_;
  std::list<Entry*> open_;
  std::unordered_map<std::string_view, Entries::iterator> by_name_;
  Counts counts_;
  std::uint64_t changes_ = 0;
  std::atomic<bool> stopping_ = false;
  std::thread evictor_;
};

}  // namespace dejaboard::engine
