#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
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
  /// English that has yet to be read into clues, which takes the games that are searched.
  std::string words{};
  /// The bytes of a picture file that has yet to be read into the pattern, and which of its boards, from 1.
  std::shared_ptr<const std::string> picture{};
  std::optional<std::size_t> picture_board{};
  /// If the clues were read from words or a picture, the request that had them. A client's changes apply to
  /// that one.
  std::shared_ptr<const SearchSpec> as_sent{};
  /// The options whose values the user doubts.
  std::vector<std::string> unsure{};
  /// The square of a piece list's first piece, which near misses take for the one that has just moved.
  std::optional<Square> first_listed{};

  /// The empty squares of a whole board were read as unknown.
  bool pieces_only = false;
  /// The pattern was read from a picture, so any of its squares may be wrong.
  bool is_pictured = false;
  bool flip = false;
  bool mirror = false;
  bool shift = false;
  bool variations = false;
  bool whole_words = false;
  bool near = false;
  /// The games that fit every clue are followed by those that fit most nearly.
  bool fuzzy = false;
  bool browse = false;
  /// These three change where a hit is shown or its PGN begins, and not which games are found.
  bool saved = false;
  bool before = false;
  bool from_match = false;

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

  Order order_or_usual() const { return order.value_or(fuzzy ? Order::memorable : Order::newest); }
  bool is_unsure(std::string_view option) const {
    return std::find(unsure.begin(), unsure.end(), option) != unsure.end();
  }
  bool doubts(const SearchClue& each) const {
    if (const auto* anytime = std::get_if<clue::Anytime>(&each)) return anytime->moment.is_unsure;
    const auto* never = std::get_if<clue::Never>(&each);
    return never != nullptr ? never->moment.is_unsure : is_unsure(option_of(each));
  }
  /// The name of the player, or nothing if the subject is the owner of an account.
  std::string_view subject() const {
    const auto* player = find<clue::Name<clue::NameOf::player>>();
    return player != nullptr ? std::string_view(player->text) : "";
  }

  /// The squares, zones and side to move that make up the pattern.
  Sketch pattern() const;
  /// The pattern's board, if it says exactly what is on every square.
  std::optional<Board> whole_board() const;
  bool asks_about_position() const { return std::any_of(clues.begin(), clues.end(), is_about_position); }
  /// A motif in `with` counts too, because a hit is shown at the first one.
  bool describes_position() const { return asks_about_position() || find<clue::WithMotif>() != nullptr; }
  /// Whether each game is shown at its start.
  bool is_at_start() const { return !describes_position() && !is_browsing(); }
  /// Whether `browse` takes effect, so that each game is shown at its end.
  bool is_browsing() const {
    return (browse || fuzzy) && !describes_position() && find<clue::Anytime>() == nullptr;
  }
};

}  // namespace dejaboard::engine
