#pragma once

#include <chrono>
#include <mutex>
#include <stdexcept>

#include "library/catalogue.hpp"
#include "library/collection_writer.hpp"

namespace dejaboard {

/// A sync or an import that a server has been asked for.
struct Job {
  /// The numbers of both enums are stored.
  enum class Kind : std::uint8_t { import, chess_com, lichess };
  enum class State : std::uint8_t { queued, running, done, failed, cancelled };
  using Time = std::chrono::sys_seconds;
  static Time now() { return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()); }

  /// 64 hex digits.
  std::string id;
  Kind kind = Kind::import;
  std::string collection;
  /// What messages call an upload, and a hash of it with the options.
  std::string file_name;
  std::string fingerprint;
  bool strict = false;

  State state = State::queued;
  bool cancelling = false;
  /// How often it was started without coming to a clean stop.
  int attempts = 0;
  Time created{};
  Time updated{};

  /// In bytes or months. A total of zero is unknown.
  std::uint64_t done = 0;
  std::uint64_t failed = 0;
  std::uint64_t total = 0;
  std::size_t games = 0;
  std::string waiting_for;

  AddedCounts counts;
  std::size_t skipped = 0;
  bool unknown_account = false;
  /// Lines without control characters.
  std::vector<std::string> warnings;
  std::vector<std::string> errors;

  bool is_active() const { return state == State::queued || state == State::running; }
};

class QueueFull : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The catalogue's table of jobs. Safe to share between threads, and between processes. Only `submit`
/// creates a library.
class JobStore {
 public:
  static constexpr std::size_t most_active = 64;
  static constexpr std::size_t most_kept = 1000;

  explicit JobStore(std::filesystem::path library) : library_(std::move(library)) {}

  /// Gives the active job that asks for the same, or else queues `job`, which has its id.
  /// Throws `QueueFull`.
  Job submit(Job job);
  /// Lets `change` alter a job in one transaction, and gives the result.
  std::optional<Job> update(const std::string& id, const std::function<void(Job&)>& change);

  std::optional<Job> find(const std::string& id);
  /// Oldest first.
  std::vector<Job> active();
  /// Newest first.
  std::vector<Job> recent(std::size_t count);

 private:
  struct Connection {
    std::mutex mutex;
    std::unique_ptr<Catalogue> catalogue;
  };
  void transact(Catalogue::Access access, const std::function<void(SQLite::Database&)>& work);

  std::filesystem::path library_;
  /// Apart, so that reading never waits for a writer.
  Connection reader_;
  Connection writer_;
};

}  // namespace dejaboard
