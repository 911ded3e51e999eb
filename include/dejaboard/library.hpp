#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dejaboard/games.hpp"
#include "dejaboard/reports.hpp"

namespace dejaboard {

namespace engine {
class LibraryReader;
}

/// A directory of games in named collections. Several processes may use one at once: reading does not wait,
/// and writers take turns. A directory that does not exist is an empty library, and is created when games are
/// added. The name of a collection that does not exist throws an error with the code `unknown_collection`.
///
/// A library of an earlier format is migrated when its games are first listed, read or added to. If it cannot
/// be written, it is converted into a temporary copy instead, which lasts as long as this object and its
/// games.
class DEJABOARD_API Library {
 public:
  /// Touches nothing on disk. `on_migration` is told the progress of a migration that reading starts: a
  /// sentence in `waiting_for`, and a number of games in `done` and `total`. An old library that cannot be
  /// written is converted into files in `scratch`, or into memory if that is empty.
  explicit Library(std::filesystem::path directory, ProgressListener on_migration = {},
                   std::filesystem::path scratch = {});

  const std::filesystem::path& directory() const;
  /// Throws `LibraryError` if the catalogue is damaged or from a newer version.
  void refuse_if_unreadable() const;

  /// `stop` ends a migration, or the wait for one. The library is then as it was.
  std::vector<CollectionSummary> collections(const Stop& stop = {}) const;
  /// Returns the games of the named collections, or of all. `stop` is as for `collections`.
  Games games(const std::vector<std::string>& collections = {}, const Stop& stop = {}) const;

  /// Returns every stored record, including those hidden behind a better copy of the game. Copies of one game
  /// have one id.
  Games all_copies(const std::vector<std::string>& collections = {}) const;

  Results find(std::string_view pattern, const std::vector<Option>& options = {},
               const std::vector<std::string>& collections = {}) const {
    return games(collections).find(Query(pattern, options));
  }

  /// The motifs that searches of this library can name: `known_motifs`, and those of the file motifs.txt in
  /// its directory. Their texts are valid while the library lives. Throws `InputError` for a fault in that
  /// file.
  std::vector<MotifInfo> motifs() const;
  /// Lets searches of other games, such as `Games::from_files` returns, name this library's motifs.
  Games with_motifs(Games games) const;

  /// Adds PGN or JSON files, packed or not, directories and `-`. Nothing is visible until all have been read.
  /// The collection is named after the first path unless one is given. Faulty games and files are in the
  /// report.
  ImportReport import_files(const std::vector<std::string>& paths,
                            const std::optional<std::string>& collection = std::nullopt,
                            const ImportOptions& options = {}) const;

  /// Downloads what is new for `chess.com/USER`, `lichess/USER` or a profile's address, and stores each month
  /// or batch as it arrives. What the site fails to send is in the report's errors, and is asked for again
  /// next time. Given the address of a Lichess study, a user's studies or a broadcast, it makes their
  /// collection agree with Lichess, and so also replaces and removes games.
  ImportReport sync(std::string_view account, const SiteSettings& sites = {},
                    const ImportOptions& options = {}) const;
  /// The collections that `sync` has made, including those of studies and broadcasts.
  std::vector<std::string> accounts() const;

  void remove(const std::string& collection, const ProgressListener& on_wait = {}) const;

  /// Copies the named collections, or all, into a new directory of static files, which the web app can search
  /// from a browser. It verifies what it copies, and returns the collections.
  std::vector<CollectionSummary> publish(const std::filesystem::path& directory,
                                         const std::vector<std::string>& collections = {}) const;

  /// Reads every byte. Its only change is to recover the games of valid files that the catalogue has lost.
  CheckReport check() const;
  /// Rebuilds all that follows from the stored games: which records are one game, which copies are shown, and
  /// the index of duplicates.
  RepairReport repair(const ProgressListener& on_wait = {}) const;
  /// Calls `sink` with the PGN of every game that can be shown to be undamaged, once for each collection that
  /// has it, and changes nothing. With no names it needs no catalogue.
  Salvaged salvage(const std::vector<std::string>& collections, const Sink& sink) const;

 private:
  friend class Jobs;
  friend class Visitors;

  std::shared_ptr<engine::LibraryReader> reader_;
  std::shared_ptr<const engine::LibraryMotifs> motifs_;
};

/// A file's name without the extensions of its format and compression. It does not look at the disk.
DEJABOARD_API std::string collection_name_for_file(const std::string& name);
/// The same for what may be a directory or `-`.
DEJABOARD_API std::string collection_name_for_path(const std::string& path);
/// The collection that `Library::sync` would fill, unless the library has that name for a study whose id
/// differs in case. Throws `InputError`.
DEJABOARD_API std::string collection_name_for_account(std::string_view account);
DEJABOARD_API bool is_account(std::string_view collection);
/// Whether the collection is named after an account, a study or a broadcast.
DEJABOARD_API bool can_be_synced(std::string_view collection);

DEJABOARD_API std::string json_of(const ImportReport& report);
DEJABOARD_API std::string json_of(const CollectionSummary& collection);
DEJABOARD_API std::string json_of(const std::vector<CollectionSummary>& collections);

}  // namespace dejaboard
