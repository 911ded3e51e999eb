#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "dejaboard/diagram.hpp"
#include "dejaboard/options.hpp"
#include "dejaboard/query.hpp"
#include "dejaboard/summary.hpp"

struct ArrowArrayStream;

namespace dejaboard {

namespace engine {
struct Hit;
struct Query;
struct Snapshot;
class Corpus;
class LibraryMotifs;
class Motifs;
class Search;
}  // namespace engine

class Hit;
class Results;

/// Where the PGN of a hit begins.
enum class PgnStart : std::uint8_t { first_move, hit, before_hit };

/// What the options `from_match` and `before` ask for.
constexpr PgnStart pgn_start(bool from_match, bool before) {
  return !from_match ? PgnStart::first_move : before ? PgnStart::before_hit : PgnStart::hit;
}

/// One game. Empty texts and ratings of zero are unknown.
class DEJABOARD_API Game {
 public:
  /// Sixteen hexadecimal digits.
  std::string id;
  std::string white;
  std::string black;
  int white_elo = 0;
  int black_elo = 0;
  /// `2022-11-03`, `2022-11` or `2022`.
  std::string date;
  std::string event;
  std::string url;
  /// `1-0`, `0-1`, `1/2-1/2` or `*`.
  std::string result;
  std::string variant;
  std::string round;
  std::string eco;
  std::string opening;
  /// As the options `speed` and `ended` name them.
  std::string speed;
  std::string ended;
  std::string time_control;
  std::size_t plies = 0;
  /// The record goes on past a move that could not be read.
  bool truncated = false;

  /// Every collection that has it.
  std::vector<std::string> collections() const;
  /// With all its tags, comments and variations.
  std::string pgn() const;
  /// With its PGN, its start, and each move and variation with its clock, marks and comment.
  std::string json(const Stop& stop = {}) const;
  /// The game after `ply` half-moves. Throws `InputError` past its end.
  Hit at(std::size_t ply) const;
  /// The same in a variation, which is named by a hit's `line` and perhaps its `next_move`.
  Hit at(std::size_t ply, std::span<const std::string> line, std::string_view next_move = "") const;

 private:
  friend class Games;
  friend class Hit;
  friend class Results;
  Game(std::shared_ptr<const engine::Snapshot> snapshot, std::size_t part, std::uint32_t slot);

  std::shared_ptr<const engine::Snapshot> snapshot_;
  std::size_t part_;
  std::uint32_t slot_;
};

/// A game at one position, most often the one that a search found.
class DEJABOARD_API Hit {
 public:
  /// The game's.
  std::string id;
  std::size_t ply = 0;
  std::string fen;
  /// The move that led there, as `12...Nf6`. Empty at the start.
  std::string move;
  /// The same for the move after it. Empty at the end.
  std::string next_move;
  /// Opens the game at this move on its site, if it has one.
  std::string link;
  /// Near misses only: 1 is exact, less is further.
  std::optional<double> score;
  /// How the pattern was turned, and what was different, in words.
  std::vector<std::string> explanations;
  /// In a variation: its moves in SAN, from where it leaves the main line. It has none if the position comes
  /// before that, and matches because of what follows it there.
  std::optional<std::vector<std::string>> line;
  /// The move's, if the search asked about comments.
  std::string comment;

  Game game() const;
  Diagram diagram() const;
  /// The board with what matched marked, over a caption, in SVG or PNG.
  std::string picture(Form form) const;
  /// With the game's fields and its PGN.
  std::string json() const;
  /// Who played, the board and the record, for people to read.
  std::string text(const Look& look = {}) const;
  /// The game, with a comment that marks this position.
  std::string pgn(PgnStart start = PgnStart::first_move) const;
  /// One half-move earlier, unless this is the game's start.
  Hit before() const;

  /// For hits from any searches, what `Results` writes for one.
  static std::string worksheet(std::span<const Hit> hits, const Stop& stop = {});
  static std::string csv(std::span<const Hit> hits);

 private:
  friend class Game;
  friend class Results;
  Hit(std::shared_ptr<const engine::Snapshot> snapshot, engine::Hit hit);

  std::shared_ptr<const engine::Snapshot> snapshot_;
  std::shared_ptr<const engine::Hit> hit_;
};

/// Games to search, each once, as they were at one moment. Later changes to their library do not affect them.
class DEJABOARD_API Games {
 public:
  /// No games.
  Games();

  /// Reads files without keeping them, as `Library::import_files` would, and says in `report` what went
  /// wrong. The games lie in nameless files in `scratch`.
  static Games from_files(const std::vector<std::string>& paths, const std::filesystem::path& scratch,
                          const ImportOptions& options, ImportReport& report);

  std::size_t size() const;
  std::size_t plies() const;

  /// Throws `InputError` for a query that cannot be answered, and what `stop` or the query's timeout throws.
  Results find(const Query& query, const Stop& stop = {}) const;

  /// Reads a query's `words`, as `find` does before it searches. Names mean the players of these games, and
  /// "I" is the owner of their accounts. Throws `InputError` if nothing is understood.
  Understanding understand(const Query& query, const Stop& stop = {}) const;

  /// Up to four sentences for the option `words`, about the main players or the owner of the accounts. Each
  /// is wholly understood, and some game fits all its clues.
  std::vector<std::string> examples(const Stop& stop = {}) const;

  /// Throws what `find` would for a fault in the query's conditions or the names of its motifs.
  void check(const Query& query) const;

  /// Builds the index of each built-in motif where it is missing, so that the first search for one is as
  /// quick as later ones. What it has done is kept if `stop` makes it throw. It leaves out small collections
  /// and data sets.
  void index_motifs(const Stop& stop = {}) const;

  /// By its id, or its address on chess.com or Lichess. A text that is neither throws an error with the code
  /// `unknown_game`.
  std::optional<Game> game(std::string_view id, const Stop& stop = {}) const;

  /// The names that the option `player` would match, the most frequent first. If there are none, and
  /// `whole_words` is off, it is `players_completing`.
  std::vector<Counted> players(std::string_view text, std::size_t limit = Query::usual_limit,
                               bool whole_words = false, const Stop& stop = {}) const;
  /// For a field that completes a name: those names, and the ones that the text may become as someone types
  /// on. If there are none, the names that sound like it.
  std::vector<Counted> players_completing(std::string_view text, std::size_t limit = Query::usual_limit,
                                          const Stop& stop = {}) const;
  /// The openings that the option `opening` would match.
  std::vector<Counted> openings(std::string_view text, std::size_t limit = Query::usual_limit,
                                const Stop& stop = {}) const;

  /// Every game as PGN or JSON, in the order of import. It verifies all that it reads.
  void write(Format format, const Sink& sink, const Stop& stop = {}) const;

 private:
  friend class BrowserGames;
  friend class Library;
  friend class Manifest;
  friend class MemoryGames;
  friend class Results;
  friend class Visitors;
  explicit Games(std::shared_ptr<const engine::Snapshot> snapshot);
  explicit Games(std::shared_ptr<const engine::Corpus> corpus) : corpus_(std::move(corpus)) {}

  Understanding understand_picture(const Query& query, const Stop& stop) const;
  const engine::Motifs& motifs() const;
  engine::Query compile(const engine::SearchSpec& spec) const;

  std::shared_ptr<const engine::Corpus> corpus_;
  /// Null for games outside a library.
  std::shared_ptr<const engine::LibraryMotifs> motifs_;
};

struct Advice;

/// A search's total and its page of hits, in the query's order or, for near misses, closest first. A hit is
/// worked out only when it is asked for.
class DEJABOARD_API Results {
 public:
  /// All the games found or ranked, whatever the offset and limit. For a fuzzy query, it counts those that
  /// fit every clue, and the page may go on past them.
  std::size_t total() const;
  /// How many games match only in variations. They are part of `total` if the query has `variations`.
  std::size_t in_variations() const;
  /// If no played game matches but some variations do, the same search with those. It lists at most a usual
  /// page.
  std::optional<Results> variations_instead(const Stop& stop = {}) const;
  /// Nothing unless the query had `words` or a `picture`.
  const std::optional<Understanding>& understanding() const { return understanding_; }
  /// How many hits the page has.
  std::size_t size() const;
  /// How many of those count towards `total`. They come first, and the rest only nearly fit.
  std::size_t fitting() const;
  /// How many `write` writes. A PGN has no scores to tell near misses by, so it gets them only if no game
  /// fits or a limit asks for them.
  std::size_t size_in(Format format) const;
  /// These two throw `std::out_of_range` past the page.
  Hit hit(std::size_t number, const Stop& stop = {}) const;
  Game game(std::size_t number, const Stop& stop = {}) const;

  struct Iterator {
    const Results* results;
    std::size_t number;

    Hit operator*() const { return results->hit(number); }
    void operator++() { ++number; }
    bool operator==(const Iterator&) const = default;
  };
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size()}; }

  /// The hits of the page, formatted on all threads. CSV has its header.
  void write(const ListingOptions& options, const Sink& sink, const Stop& stop = {}) const;
  /// Fills in a stream of Arrow's C interface, which the caller must release. It has a row for each hit of
  /// the page, and makes each batch when that is asked for.
  void to_arrow(ArrowArrayStream* stream, const Stop& stop = {}) const;
  /// The same with a row for each move of the page's games. It has their variations if the query does.
  void moves_to_arrow(ArrowArrayStream* stream, const Stop& stop = {}) const;
  /// The answer of `POST /search`. With advice it has `clues`, `without`, `notes` and `variations`, and it
  /// has what `nearest` returns for that many games.
  std::string json(const Advice* advice = nullptr, const Stop& stop = {},
                   std::size_t nearest_count = 0) const;

  static constexpr std::size_t most_on_sheet = 120;
  /// The page as captioned diagrams, in SVG or PNG.
  std::string sheet(Form form, const Stop& stop = {}) const;
  /// A PDF with a diagram of the position before each hit's move, and the answers at the end.
  std::string worksheet(const Stop& stop = {}) const;
  /// How many hits that has: those of a PGN, but without a limit only the first `most_on_sheet`.
  std::size_t size_of_worksheet() const;

  /// Nothing unless the query has the option `summary`. After a whole board, it searches for each next move.
  std::optional<Summary> summary(const Stop& stop = {}) const;
  /// The question that would best narrow the hits. It takes a search of its own, for which `budget` must be
  /// enough.
  std::optional<Question> best_question(const Stop& stop = {}, Seconds budget = Seconds(2)) const;
  /// Sentences about what a name fitted, and what was left out or not searched.
  std::vector<std::string> notes(const Stop& stop = {}, Seconds budget = Seconds(2)) const;
  /// Those of `notes` that say that no game has the marks, comments or clocks that the query asks about.
  std::vector<std::string> missing_annotations(const Stop& stop = {}) const;

  /// The `count` nearest misses, to fall back on. Nothing if that many games match exactly, or if the query
  /// has no square or move to be near to.
  std::optional<Results> nearest(std::size_t count, const Stop& stop = {}) const;
  /// What would help a search that found nothing; for any other it is empty. `nearest_count` is how many near
  /// misses to look for. When `budget` or the deadline of `stop` runs out, it returns what it has.
  Advice advice(std::size_t nearest_count = 0, const Stop& stop = {}, Seconds budget = Seconds(2)) const;

  /// The searched accounts whose download has not finished, so that a matching game may be missing.
  std::vector<std::string> partial() const;

  double milliseconds() const;
  std::string_view instruction_set() const;

 private:
  friend class Games;
  Results(Games games, const Query& query, const Stop& stop);

  Games games_;
  std::optional<Understanding> understanding_;
  Query query_;
  std::shared_ptr<const engine::Query> compiled_;
  std::shared_ptr<const engine::Search> search_;
};

/// A clue or a filter without which some games would match.
struct DroppedClue {
  /// The option that gave it, or `pattern`.
  std::string field;
  /// As a piece list's term or as the command's option: `Nf7`, `--mate`.
  std::string clue;
  std::size_t games = 0;
  /// In English, such as `white knight on f7`.
  std::string text{};
  /// The changes that drop it.
  Changes changes{};
};

struct Advice {
  /// Absent if the query names no square, or the time ran out.
  std::optional<Results> nearest;
  /// The clues whose absence leaves the fewest games come first.
  std::vector<DroppedClue> without;
  /// False if the time ran out before every clue had been tried.
  bool is_complete = true;
  /// The pattern has several squares, and dropping no single clue helps.
  bool needs_several_changes = false;
};

}  // namespace dejaboard
