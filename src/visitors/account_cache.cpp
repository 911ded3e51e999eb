#include "visitors/account_cache.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "dejaboard/error.hpp"
#include "library/catalogue.hpp"

namespace dejaboard::engine {
namespace {

/// Locks the first free folder among `root/1`, `root/2` and so on, and sets `directory` to it.
File claim_folder(const std::filesystem::path& root, std::filesystem::path& directory) {
  for (int number = 1;; ++number) {
    directory = root / std::to_string(number);
    create_library_directory(directory / "trash");
    File claim(directory / "server.lock", File::Mode::lock);
    if (claim.try_lock()) return claim;
  }
}

/// Returns how many open segments a snapshot counts as. One without games still takes memory.
std::size_t weight_of(const Snapshot& snapshot) { return std::max<std::size_t>(snapshot.parts.size(), 1); }

std::shared_ptr<const Snapshot> with_pin(std::shared_ptr<const Snapshot> snapshot, AccountCache::Pin pin) {
  const auto both = std::make_shared<std::pair<std::shared_ptr<const Snapshot>, AccountCache::Pin>>(
      std::move(snapshot), std::move(pin));
  return {both, both->first.get()};
}

void delete_folder(const std::filesystem::path& path) {
  std::error_code left_for_the_next_start;
  std::filesystem::remove_all(path, left_for_the_next_start);
}

}  // namespace

AccountCache::AccountCache(const std::filesystem::path& root, std::uint64_t most_bytes,
                           std::chrono::seconds kept_for_search, Log log)
    : claim_(claim_folder(root, directory_)),
      most_bytes_(most_bytes),
      kept_for_search_(kept_for_search),
      log_(std::move(log)),
      evictor_([this] { run_eviction(); }) {}

AccountCache::~AccountCache() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_all();
  evictor_.join();
}

AccountCache::Entry* AccountCache::find(const std::string& name) {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : &*found->second;
}

AccountCache::Entry& AccountCache::use(const std::string& name) {
  if (const auto found = by_name_.find(name); found != by_name_.end()) {
    entries_.splice(entries_.end(), entries_, found->second);
  } else {
    entries_.push_back({.name = name, .version = ++changes_});
    by_name_.emplace(entries_.back().name, std::prev(entries_.end()));
  }
  Entry& entry = entries_.back();
  if (entry.snapshot) open_.splice(open_.end(), open_, entry.place_in_open);
  return entry;
}

void AccountCache::close(Entry& entry, Snapshots& closed) {
  if (!entry.snapshot) return;
  counts_.open_segments -= weight_of(*entry.snapshot);
  open_.erase(entry.place_in_open);
  closed.push_back(std::move(entry.snapshot));
}

void AccountCache::keep_open(Entry& entry, std::shared_ptr<const Snapshot> snapshot, Snapshots& closed) {
  close(entry, closed);
  counts_.open_segments += weight_of(*snapshot);
  entry.snapshot = std::move(snapshot);
  entry.place_in_open = open_.insert(open_.end(), &entry);
  while (counts_.open_segments > most_open_segments) close(*open_.front(), closed);
}

void AccountCache::forget(Entry& entry, Snapshots& closed) {
  close(entry, closed);
  counts_.bytes -= entry.bytes;
  entries_.erase(by_name_.extract(entry.name).mapped());
}

/// A rename is atomic, so a crash leaves the account either intact or gone.
std::filesystem::path AccountCache::move_to_trash(const std::string& name) {
  std::filesystem::path trash = directory_ / "trash" / random_name();
  std::error_code error;
  std::filesystem::rename(directory_ / name, trash, error);
  if (error && error != std::errc::no_such_file_or_directory) {
    // A full disk may have no room for the new name. Delete the catalogue first, so that
    // what a crash leaves counts as damaged.
    remove_if_possible(Catalogue::path_in(directory_ / name));
    delete_folder(directory_ / name);
  }
  return trash;
}

std::filesystem::path AccountCache::evict(Entry& entry, Snapshots& closed) {
  std::filesystem::path trash = move_to_trash(entry.name);
  forget(entry, closed);
  ++counts_.evictions;
  return trash;
}

void AccountCache::note_size(Entry& entry, std::uint64_t bytes) {
  counts_.bytes += bytes - std::exchange(entry.bytes, bytes);
}

AccountCache::Pin AccountCache::pin_for_download(const Account& account) {
  const std::scoped_lock lock(mutex_);
  create_library_directory(directory_of(account));
  return use(account.collection()).pin;
}

std::shared_ptr<const Snapshot> AccountCache::open(const Account& account) {
  const std::string name = account.collection();
  const std::filesystem::path directory = directory_ / name;
  Snapshots closed;
  std::unique_lock lock(mutex_);
  // An account that `measure_all` has not reached yet is on disk but has no entry.
  if (find(name) == nullptr && !std::filesystem::exists(directory)) return nullptr;
  Entry& entry = use(name);
  const Pin pin = entry.pin;
  const std::uint64_t version = entry.version;
  std::shared_ptr<const Snapshot> snapshot = entry.snapshot;
  const auto now = std::chrono::steady_clock::now();
  const bool needs_touch = now >= entry.next_touch;
  if (needs_touch) entry.next_touch = now + std::chrono::minutes(1);
  lock.unlock();

  std::error_code unimportant;
  // The folder's modification time keeps the order of use across a restart.
  if (needs_touch)
    std::filesystem::last_write_time(directory, std::filesystem::file_time_type::clock::now(), unimportant);
  if (snapshot && !snapshot->is_truncated()) return with_pin(std::move(snapshot), pin);
  snapshot = read_account(directory, account);
  if (!snapshot) return nullptr;
  lock.lock();
  if (Entry* still = find(name); still != nullptr && still->version == version)
    keep_open(*still, snapshot, closed);
  return with_pin(std::move(snapshot), pin);
}

void AccountCache::verify(const Account& account) {
  if (const std::shared_ptr<const Snapshot> snapshot = open(account)) {
    for (const Part& part : snapshot->parts) part.segment->verify();
  }
}

void AccountCache::make_room(const Account& account, std::uint64_t extra) {
  const std::uint64_t bytes = disk_use(directory_of(account)) + extra;
  if (bytes > most_bytes_)
    throw NoRoom(fmt::format("{} has more games than this site has room for", account.collection()), true);
  Snapshots closed;
  std::unique_lock lock(mutex_);
  Entry& own = use(account.collection());
  std::uint64_t total = counts_.bytes - own.bytes + bytes;
  std::vector<Entry*> victims;
  for (auto other = entries_.begin(); total > most_bytes_; ++other) {
    if (&*other == &own)
      throw NoRoom("this site has no room for more games just now; try again in a few minutes", false);
    if (!other->can_be_evicted()) continue;
    victims.push_back(&*other);
    total -= other->bytes;
  }
  std::vector<std::filesystem::path> trash;
  trash.reserve(victims.size());
  for (Entry* victim : victims) trash.push_back(evict(*victim, closed));
  note_size(own, bytes);
  lock.unlock();
  for (const std::filesystem::path& folder : trash) delete_folder(folder);
}

void AccountCache::note_change(const Account& account) {
  const std::uint64_t bytes = disk_use(directory_of(account));
  Snapshots closed;
  const std::scoped_lock lock(mutex_);
  Entry& entry = use(account.collection());
  close(entry, closed);
  entry.version = ++changes_;
  note_size(entry, bytes);
  if (counts_.bytes > most_bytes_) wake_.notify_one();
}

void AccountCache::keep_for_search(const Account& account) {
  const std::scoped_lock lock(mutex_);
  use(account.collection()).kept_until = std::chrono::steady_clock::now() + kept_for_search_;
}

void AccountCache::note_search(const Account& account) {
  const std::scoped_lock lock(mutex_);
  if (Entry* entry = find(account.collection())) entry->kept_until = {};
}

void AccountCache::clear(const Account& account) {
  Snapshots closed;
  std::unique_lock lock(mutex_);
  Entry& entry = use(account.collection());
  close(entry, closed);
  entry.version = ++changes_;
  note_size(entry, 0);
  const std::filesystem::path trash = move_to_trash(entry.name);
  std::error_code left_to_the_download;
  std::filesystem::create_directory(directory_of(account), left_to_the_download);
  lock.unlock();
  delete_folder(trash);
}

void AccountCache::discard(const Account& account) {
  Snapshots closed;
  std::unique_lock lock(mutex_);
  if (Entry* entry = find(account.collection())) forget(*entry, closed);
  const std::filesystem::path trash = move_to_trash(account.collection());
  lock.unlock();
  delete_folder(trash);
}

AccountCache::Counts AccountCache::counts() const {
  const std::scoped_lock lock(mutex_);
  Counts counts = counts_;
  counts.accounts = entries_.size();
  return counts;
}

void AccountCache::measure_all() {
  std::error_code absent;
  for (const auto& left : std::filesystem::directory_iterator(directory_ / "trash", absent))
    delete_folder(left.path());
  std::vector<std::pair<std::filesystem::file_time_type, std::string>> found;
  for (const std::string site : {"chess.com", "lichess"}) {
    for (const auto& folder : std::filesystem::directory_iterator(directory_ / site, absent)) {
      if (stopping_) return;
      found.emplace_back(folder.last_write_time(absent), site + "/" + folder.path().filename().string());
    }
  }
  std::sort(found.begin(), found.end(), std::greater<>());
  for (const auto& [used, name] : found) {
    if (stopping_) return;
    const std::uint64_t bytes = disk_use(directory_ / name);
    const std::scoped_lock lock(mutex_);
    if (find(name) == nullptr) {
      entries_.push_front({.name = name, .version = ++changes_});
      by_name_.emplace(entries_.front().name, entries_.begin());
    }
    if (Entry& entry = *find(name); entry.bytes == 0) counts_.bytes += entry.bytes = bytes;
  }
}

/// Downloads make their own room, so this is mostly for a cache that was filled under a larger limit.
bool AccountCache::evict_one() {
  Snapshots closed;
  std::unique_lock lock(mutex_);
  if (counts_.bytes <= most_bytes_) return false;
  const auto idle = std::find_if(entries_.begin(), entries_.end(), std::mem_fn(&Entry::can_be_evicted));
  if (idle == entries_.end()) return false;
  const std::filesystem::path trash = evict(*idle, closed);
  lock.unlock();
  delete_folder(trash);
  return true;
}

void AccountCache::run_eviction() {
  try {
    measure_all();
  } catch (const std::exception& error) {
    log_(fmt::format("cannot measure the visitors' accounts: {}", error.what()));
  }
  while (!stopping_) {
    if (evict_one()) continue;
    std::unique_lock lock(mutex_);
    // This polls, because nothing announces that a pin has been released.
    if (!stopping_) wake_.wait_for(lock, std::chrono::milliseconds(250));
  }
}

}  // namespace dejaboard::engine
