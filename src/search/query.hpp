#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "notation/game.hpp"
#include "search/material.hpp"
#include "search/transform.hpp"

namespace dejaboard {

/// Both ends are included.
template <typename Value>
struct Range {
  Value least;
  Value most;

  bool contains(Value value) const { return least <= value && value <= most; }
  bool operator==(const Range&) const = default;
};

/// Whether a game may have been played in the range. One dated only 1985 may have been in June 1985.
inline bool is_within(PlayTime time, Range<PlayTime> range) {
  return time.known() && time.latest() >= range.least && time <= range.most;
}

/// Conditions on a game's header. Empty lists and texts allow anything.
struct GameFilter {
  enum class Outcome : std::uint8_t { win, loss };

  /// Parts of names, already folded.
  std::string player, white, black, event, opponent;
  std::optional<Result> result;
  /// These two, and `opponent`, take the side of `player` or else of an account's owner.
  std::optional<Outcome> outcome;
  std::optional<Color> color;
  std::optional<Range<PlayTime>> time;
  /// For both players.
  std::optional<Range<int>> elo;
  std::vector<Range<Eco>> ecos;
  std::vector<Speed> speeds;
  std::vector<Variant> variants;

  bool takes_a_side() const { return outcome || color || !opponent.empty(); }
  bool operator==(const GameFilter&) const = default;
};

/// What a position must be, and what must follow it.
struct Target {
  Sketch sketch;
  std::optional<Material> material;
  /// Each at a later ply than the one before.
  std::vector<Sketch> then;
  /// The number of the move that led to the position.
  std::optional<Range<int>> moves;
  bool mate = false;
  bool final = false;

  Target transformed(const Transform& transform) const;
  bool operator==(const Target&) const = default;
};

/// A target under one of its transforms.
struct Alternative {
  Transform transform;
  Target target;
};

/// A search, as the command line and the server both state it.
struct Query {
  static constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();
  /// A page of results, for a front end that is given no limit.
  static constexpr std::size_t usual_limit = 20;

  Target target;
  /// How patterns were read: with the empty squares of a whole board unknown.
  bool pieces_only = false;
  bool flip = false;
  bool mirror = false;
  bool shift = false;
  bool near = false;
  GameFilter filter;
  /// If there are any, one of them must hold together with the target.
  std::vector<Alternative> motif;
  std::size_t offset = 0;
  std::size_t limit = no_limit;
};

/// All that a query asks for, the plainest first. A game matches if it meets any.
/// Throws `InputError` if they would have too many zones.
std::vector<Alternative> alternatives_of(const Query& query);

/// The number, as printed, of the move that led to a position: 0 for the usual start.
constexpr int last_move_number(int move_number, Color to_move) {
  return to_move == Color::white ? move_number - 1 : move_number;
}

}  // namespace dejaboard
