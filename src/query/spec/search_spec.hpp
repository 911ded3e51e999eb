#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "dejaboard/stop.hpp"
#include "query/query.hpp"
#include "query/spec/clues.hpp"

namespace dejaboard::engine {

/// A request for a search: its clues, how to match them, and which results to list. Every front end's request
/// is read into one (query/options.hpp). From there it is compiled to a `Query`, printed as options or in
/// English, and changed into the searches that advice and questions lead to.
struct SearchSpec {
  std::vector<SearchClue> clues{};
  /// The square of a piece list's first piece, which near misses take for the one that has just moved.
  std::optional<Square> first_listed{};

  /// The empty squares of a whole board were read as unknown.
  bool pieces_only = false;
  bool flip = false;
  bool mirror = false;
  bool shift = false;
  bool whole_words = false;
  bool near = false;
  bool browse = false;

  std::optional<Order> order{};
  bool summary = false;
  std::optional<std::size_t> offset{};
  std::optional<std::size_t> limit{};
  std::optional<Seconds> timeout{};

  /// Adds a clue in its place in the order. If a search can have only one of its kind, it replaces that.
  void add(SearchClue added);
  /// Adds the squares, zones and side to move of a pattern.
  void add_pattern(const Sketch& sketch);

  /// The first clue of that kind, or null.
  template <typename Kind>
  const Kind* find() const {
    const auto found = std::find_if(clues.begin(), clues.end(), is_one_of<Kind>);
    return found == clues.end() ? nullptr : &std::get<Kind>(*found);
  }
  template <typename Kind>
  std::size_t count() const {
    return static_cast<std::size_t>(std::count_if(clues.begin(), clues.end(), is_one_of<Kind>));
  }

  /// The squares, zones and side to move that make up the pattern.
  Sketch pattern() const;
  /// The pattern's board, if it says exactly what is on every square.
  std::optional<Board> whole_board() const;
  bool asks_about_position() const { return std::any_of(clues.begin(), clues.end(), is_about_position); }
  /// A motif in `with` counts too, because a hit is shown at the first one.
  bool describes_position() const { return asks_about_position() || find<clue::WithMotif>() != nullptr; }
  /// Whether each game is shown at its start.
  bool is_at_start() const { return !browse && !describes_position(); }
  /// Whether `browse` takes effect, so that each game is shown at its end.
  bool is_browsing() const { return browse && !describes_position(); }
};

}  // namespace dejaboard::engine
