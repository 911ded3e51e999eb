#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dejaboard/stop.hpp"
#include "notation/move_text.hpp"
#include "query/alternative.hpp"
#include "query/fuzzy/fuzzy_clue.hpp"
#include "query/game_filter.hpp"

namespace dejaboard::engine {

/// The side that a query's move, mate and motifs belong to.
struct Doer {
  /// As the query draws it. Without one, the doer can be either side.
  std::optional<Color> color = Color::white;
  /// Whether it is the subject, or else the opponent, if the query says.
  std::optional<bool> is_subject{};
  /// Whether there is a clue about the play: a move, a mate, a motif, or who played them.
  bool has_play = false;
  /// Whether the clues about the position tell White from Black.
  bool is_drawn = false;
  /// They do not, and the query finds both colours by being flipped.
  bool is_flipped = false;
};

/// What a search for near misses takes for clues, besides the squares.
struct Recollection {
  std::vector<RecalledMove> moves{};
  /// Whose the first move is, if its text does not say and the query does.
  std::optional<Color> mover{};
  /// The first piece of a piece list. People begin with the one that has just moved.
  std::optional<Square> first_listed{};
  std::optional<int> year{};
};

enum class Order : std::uint8_t { newest, oldest, rating, shortest, longest, memorable };
inline constexpr std::array<std::string_view, 6> order_names{"newest",   "oldest",  "rating",
                                                             "shortest", "longest", "memorable"};

/// How much is gathered about all the hits. `boards` is only who won after each of `Query::boards`, and
/// `explorer` is `whole` with each next move's origin, for a whole board.
enum class SummaryDepth : std::uint8_t { none, boards, questions, whole, explorer };

/// A `SearchSpec`, compiled: a tree of conditions on a position, and a list of tests on a game's header.
struct Query {
  AllOf position{};
  /// The forms of a motif, for each wing and each doer. If there are any, one must hold together with
  /// `position`.
  std::vector<Alternative> motif{};
  /// What `anytime` and `never` ask of the whole game. No transform applies to it.
  AllOf anytime{};
  /// The positions at which a hit is shown instead, if only `anytime` describes one.
  std::vector<Alternative> shown_at{};
  GameFilter filter{};
  Doer doer{};
  /// No clue describes a position, so each hit is shown at its start, and its next move is its first.
  bool is_at_start = false;

  bool flip = false;
  bool mirror = false;
  bool shift = false;
  bool variations = false;
  /// Without `variations`: also count the games that match only there.
  bool counts_variations = false;
  bool near = false;
  Recollection recollection{};
  /// For a fuzzy search: what ranks the games that do not match. If the request has a drawing, the clues
  /// leave it out, and `drawing` is a search for near misses to it.
  std::optional<FuzzyClues> fuzzy{};
  std::shared_ptr<const Query> drawing{};

  Order order = Order::newest;
  SummaryDepth summary = SummaryDepth::none;
  /// For `SummaryDepth::boards`. They all differ.
  std::vector<Board> boards{};
  std::size_t offset = 0;
  std::optional<std::size_t> limit{};
  std::optional<Seconds> timeout{};

  /// The squares of `position` that are not in a zone.
  Pattern pattern() const;
  NotesRead notes_read() const;
  /// What that option added to `position`, or null.
  const Stated* stated(std::string_view field) const;
  /// Whether it names a colour or a square, so that a hit can be said to be reversed or mirrored.
  bool has_drawing() const { return doer.is_drawn || extent_of(position).squares.any(); }
  /// Whether it has a square or a move, to which a game can be near.
  bool has_clues() const { return pattern().constrained().any() || stated("move") != nullptr; }
};

/// All that a query asks for, the plainest first. A game matches if it meets any.
/// Throws `InputError` if they would have too many zones or parts.
std::vector<Alternative> alternatives_of(const Query& query);

}  // namespace dejaboard::engine
