// What the work on a library reports. These are plain values, which the engine fills in as they are.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "dejaboard/error.hpp"
#include "dejaboard/export.hpp"

namespace dejaboard {

struct Progress {
  /// In any unit. A total of zero is unknown.
  std::uint64_t done = 0;
  std::uint64_t total = 0;
  std::size_t games = 0;
  /// If the work is held up, the reason, as a sentence for the user.
  std::string waiting_for{};
  /// How many of `done` have failed.
  std::uint64_t failed = 0;
  /// The wait is for another try at a request that has failed.
  bool retrying = false;
  /// The place in the queue for a site, from 1. Zero while it is not waiting there.
  std::size_t place = 0;
};

/// Called often, from one thread at a time. It may throw to stop the work.
using ProgressListener = std::function<void(const Progress&)>;

/// Keeps the first few warnings of each kind and counts the rest.
class DEJABOARD_API Warnings {
 public:
  static constexpr std::size_t usual_limit = 10;

  Warnings() = default;
  explicit Warnings(std::size_t limit) : limit_(limit) {}

  /// `kind` completes "and 12 more ...".
  void add(const std::string& kind, Phrase message);
  void add(const std::string& kind, std::string message) { add(kind, Phrase{std::move(message)}); }
  bool empty() const { return counts_.empty(); }
  /// Returns how many of that kind were added, whether kept or not.
  std::size_t count(const std::string& kind) const { return counts_.contains(kind) ? counts_.at(kind) : 0; }
  /// Whether `lines` leaves any out.
  bool is_abridged() const;
  /// Returns the kept warnings, in order, then a line for each kind that had more.
  std::vector<std::string> lines(const FieldNamer& name_of = &Field::name) const;

 private:
  std::size_t limit_ = usual_limit;
  std::map<std::string, std::size_t> counts_;
  std::vector<Phrase> kept_;
};

struct AddedCounts {
  std::size_t added = 0;
  std::size_t duplicates = 0;
  /// Those added that were kept only up to an unreadable move.
  std::size_t truncated = 0;
  /// Those added that are shown in place of a copy that the collection had: longer, finished or annotated.
  std::size_t updated = 0;
  /// The duplicates that say something new, and are kept behind a better copy.
  std::size_t copies = 0;
  /// The games that a sync took out, because they are no longer in their study or broadcast.
  std::size_t removed = 0;

  void count(const AddedCounts& more) {
    added += more.added;
    duplicates += more.duplicates;
    truncated += more.truncated;
    updated += more.updated;
    copies += more.copies;
    removed += more.removed;
  }
};

/// How an import read the first text that was not Unicode. Both are empty if there was none.
struct Decoding {
  /// The encoding that was guessed or named, such as `windows-1251`.
  std::string encoding{};
  /// A name from that text, or else some words, by which to judge whether the encoding is right.
  std::string sample{};
};

/// What an import or a sync did.
struct ImportReport : AddedCounts {
  std::string collection{};
  std::size_t skipped = 0;
  /// Games that were truncated or skipped, new or not, and files that were cut off.
  std::size_t flaws = 0;
  Warnings warnings{};
  /// What makes the work a failure, though other games may have been added.
  std::vector<std::string> errors{};
  /// The site has no such account, or has closed it.
  bool unknown_account = false;
  Decoding decoding{};
};

struct CollectionSummary {
  std::string name;
  std::size_t games = 0;
  std::size_t bytes = 0;
  std::size_t segments = 0;
  /// A download has stored some games and not yet fetched all the others.
  bool is_partial = false;
  /// In a browser: it belongs to the static site, and not to its visitor.
  bool is_published = false;
  /// For a study or a broadcast: its name on Lichess, if that is known.
  std::string title{};
};

struct CheckReport {
  /// How many segments were found valid.
  std::size_t segments = 0;
  std::vector<std::string> faults;
  bool catalogue_is_damaged = false;
  std::set<std::string> damaged_collections;
  /// The faults are all in what `Library::repair` rebuilds.
  bool can_be_repaired = false;
  /// Games that the catalogue had lost track of, and that are now back in their collections.
  std::size_t recovered = 0;
};

/// How a repair changed the number of games. It loses no record.
struct RepairReport {
  /// The games that became copies of other games.
  std::size_t merged = 0;
  /// The games that had been taken for copies, and now stand alone.
  std::size_t split = 0;
};

struct Salvaged {
  std::size_t games = 0;
  /// What could not be read, by file.
  std::vector<std::string> losses;
  /// False if something other than damage, such as a lack of permission, kept a file from being read.
  bool tried_every_file = true;
};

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
  /// The wait is for another try at a failed request. Only the process that runs the job knows this.
  bool retrying = false;

  AddedCounts counts;
  std::size_t skipped = 0;
  bool unknown_account = false;
  /// Lines without control characters.
  std::vector<std::string> warnings;
  std::vector<std::string> errors;
  /// The encoding of an upload, as in `ImportOptions`.
  std::string encoding{};
  /// For a visitor's download: its place in the queue, as in `Progress`.
  std::size_t place = 0;
  Decoding decoding{};

  bool is_active() const { return state == State::queued || state == State::running; }
};

}  // namespace dejaboard
