#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "collection/snapshot.hpp"
#include "search/names.hpp"
#include "search/search.hpp"

namespace dejaboard::engine {

/// Some games whose bytes are in this process, with the snapshot that keeps them there.
struct Window {
  std::shared_ptr<const Snapshot> snapshot;
  std::vector<GamePlace> places;
};

/// Games to search, each once and as they were at one moment: in this process, or on other machines. Safe to
/// share between threads.
class Corpus {
 public:
  /// Whether the games' records or their notes will be read, as for PGN.
  enum class Text : std::uint8_t { unwanted, wanted };
  /// The most games to ask of `window` at once.
  static constexpr std::size_t widest_window = 65'536;

  Corpus() = default;
  Corpus(const Corpus&) = delete;
  Corpus& operator=(const Corpus&) = delete;
  virtual ~Corpus() = default;

  virtual std::size_t games() const = 0;
  virtual std::size_t plies() const = 0;
  /// The names of the collections that the games are in. A name may be repeated.
  virtual std::vector<std::string> collections() const = 0;
  /// Null unless all the games are in this process.
  virtual const Snapshot* whole() const = 0;

  virtual Search search(const Query& query, const ExecutionOptions& execution, const Stop& stop) const = 0;
  virtual NameCounts names(const NameSearch& search, const Stop& stop) const = 0;
  /// `names`, for `people_named`. It must not outlive this object.
  NameLookup name_lookup(const Stop& stop) const {
    return [this, stop](const NameSearch& search) { return names(search, stop); };
  }
  /// Returns a place for each of some games that a search has found, in a snapshot with all that explains
  /// them.
  virtual Window window(const Search& search, std::span<const Found> found, Text text,
                        const Stop& stop) const = 0;
  /// Returns a snapshot in which `Snapshot::find` and `find_by_address` answer for that id as they would for
  /// all the games.
  virtual std::shared_ptr<const Snapshot> around(GameId id, const Stop& stop) const = 0;
};

std::shared_ptr<const Corpus> corpus_of(std::shared_ptr<const Snapshot> snapshot);

/// Counts all the games by `OpeningNames::stored`.
NameCounts stored_openings(const Corpus& corpus, const Stop& stop);
/// Returns the players whose names, or else whose surnames, are like the query's.
NameCounts players_alike(const NameQuery& query, const Corpus& corpus, const Stop& stop);

}  // namespace dejaboard::engine
