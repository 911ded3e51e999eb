// The tree of a query: what must hold at one ply of a game. docs/architecture.md says how to add a node.
//
// A node is a plain value. It lists its members in `serialize`, and has each of these that applies to it:
//   `transform`  lays it on the board another way
//   `parts`      the conditions inside it
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/range.hpp"
#include "chess/game.hpp"
#include "chess/material.hpp"
#include "chess/move_pattern.hpp"
#include "chess/pattern.hpp"
#include "chess/transform.hpp"
#include "notation/move_notes.hpp"
#include "query/comment_query.hpp"
#include "query/term.hpp"

namespace dejaboard::engine {

struct Condition;

/// The board shows a pattern, and each zone has its piece.
struct Squares {
  Pattern pattern{};
  std::vector<Zone> zones{};

  Bitboard constrained() const { return Sketch{pattern, zones, {}}.constrained(); }
  void transform(const Transform& transform);
  void serialize(auto& archive) { archive(pattern, zones); }
  bool operator==(const Squares&) const = default;
};

struct ToMove {
  Color color = Color::white;

  void transform(const Transform& transform) { color = transform.apply(color); }
  void serialize(auto& archive) { archive(color); }
  bool operator==(const ToMove&) const = default;
};

struct HasMaterial {
  Material material;

  void transform(const Transform& transform) {
    if (transform.swap_colors) material = material.with_other_colors();
  }
  void serialize(auto& archive) { archive(material.least, material.most); }
  bool operator==(const HasMaterial&) const = default;
};

/// The move that led to the position has one of these numbers, as printed. The usual start has 0.
struct MoveNumber {
  Range<int> numbers{};

  void serialize(auto& archive) { archive(numbers); }
  bool operator==(const MoveNumber&) const = default;
};

/// The game ends here, in checkmate.
struct Mate {
  void serialize(auto& /*archive*/) {}
  bool operator==(const Mate&) const = default;
};

/// The game ends here.
struct Final {
  void serialize(auto& /*archive*/) {}
  bool operator==(const Final&) const = default;
};

/// The side to move has no move and is not in check.
struct Stalemate {
  void serialize(auto& /*archive*/) {}
  bool operator==(const Stalemate&) const = default;
};

/// The side to move is in check.
struct Check {
  void serialize(auto& /*archive*/) {}
  bool operator==(const Check&) const = default;
};

/// The move that led to the position fits.
struct Moved {
  MovePattern pattern;

  Bitboard constrained() const { return pattern.named_squares(); }
  void transform(const Transform& transform) { pattern = pattern.transformed(transform); }
  void serialize(auto& archive) { archive(pattern); }
  bool operator==(const Moved&) const = default;
};

/// The move that led to the position has a mark, such as `!!`.
struct Marked {
  /// With 0, any of the six will do.
  Nag mark = 0;

  void serialize(auto& archive) { archive(mark); }
  bool operator==(const Marked&) const = default;
};

/// The move that led to the position has such a comment. So has the start, if one comes before the first
/// move.
struct Commented {
  CommentQuery words;

  void serialize(auto& archive) { archive(words); }
  bool operator==(const Commented&) const = default;
};

/// A sum of clocks and a constant is below zero, or is zero. It does not hold if any of the clocks is
/// unknown.
struct Clocked {
  enum class Relation : std::uint8_t { below, at_most, equal, unequal };
  /// What a side had left after its last move, `plies` after this position.
  struct Clock {
    Color color = Color::white;
    int plies = 0;
    bool is_subtracted = false;

    void serialize(auto& archive) { archive(color, plies, is_subtracted); }
    bool operator==(const Clock&) const = default;
  };

  std::vector<Clock> clocks{};
  std::int64_t tenths = 0;
  Relation relation = Relation::below;

  void transform(const Transform& transform) {
    for (Clock& clock : clocks) clock.color = transform.apply(clock.color);
  }
  void serialize(auto& archive) { archive(clocks, tenths, relation); }
  bool operator==(const Clocked&) const = default;
};

/// A set of squares is not empty.
struct Holds {
  Term term;

  Bitboard constrained() const { return term.constrained(); }
  void transform(const Transform& transform) { term.transform(transform); }
  void serialize(auto& archive) { archive(term); }
  bool operator==(const Holds&) const = default;
};

struct HasResult {
  Result result = Result::draw;

  static HasResult win_for(Color color) {
    return {color == Color::white ? Result::white_wins : Result::black_wins};
  }
  void transform(const Transform& transform) {
    if (result != Result::draw)
      *this = win_for(transform.apply(result == Result::white_wins ? Color::white : Color::black));
  }
  void serialize(auto& archive) { archive(result); }
  bool operator==(const HasResult&) const = default;
};

/// The player of the query's `PlayedBy` test has that colour.
struct Seated {
  Color color = Color::white;

  void transform(const Transform& transform) { color = transform.apply(color); }
  void serialize(auto& archive) { archive(color); }
  bool operator==(const Seated&) const = default;
};

/// The game has a named motif at some ply, before, at or after this one. Each part is an `Unshifted` with one
/// form of the motif, and any will do.
struct HasMotif {
  std::vector<Condition> parts;

  void serialize(auto& archive) { archive(parts); }
  bool operator==(const HasMotif&) const;
};

/// The parts are one form of a named motif, and hold at this ply. The motif's index rules out other games.
struct NamedMotif {
  std::vector<Condition> parts;

  void serialize(auto& archive) { archive(parts); }
  bool operator==(const NamedMotif&) const;
};

/// One of the parts holds at some ply, before, at or after this one.
struct Ever {
  std::vector<Condition> parts;

  void serialize(auto& archive) { archive(parts); }
  bool operator==(const Ever&) const;
};

/// The parts hold together at another ply, at most `plies` away.
struct Within {
  enum class Direction : std::uint8_t { later, earlier };
  static constexpr std::size_t unlimited = ~std::size_t{0};

  Direction direction = Direction::later;
  std::size_t plies = unlimited;
  std::vector<Condition> parts;

  void serialize(auto& archive) { archive(direction, plies, parts); }
  bool operator==(const Within&) const;
};

/// The parts hold together in so many positions running, from this one on.
struct Lasts {
  std::size_t positions = 1;
  /// Fewer will do if the game ends first.
  bool may_end = false;
  std::vector<Condition> parts;

  void serialize(auto& archive) { archive(positions, may_end, parts); }
  bool operator==(const Lasts&) const;
};

/// The parts do not all hold.
struct Not {
  std::vector<Condition> parts;

  void serialize(auto& archive) { archive(parts); }
  bool operator==(const Not&) const;
};

struct AnyOf {
  std::vector<Condition> parts;

  void serialize(auto& archive) { archive(parts); }
  bool operator==(const AnyOf&) const;
};

/// Every part holds. They follow a flip or a mirror, but no shift.
struct Unshifted {
  std::vector<Condition> parts;

  void serialize(auto& archive) { archive(parts); }
  bool operator==(const Unshifted&) const;
};

/// Every part holds. They are what the option `field` gave, which near misses need to know of a move.
struct Stated {
  std::string field;
  std::vector<Condition> parts;

  void serialize(auto& archive) { archive(field, parts); }
  bool operator==(const Stated&) const;
};

/// The parts hold one after another, each at a later ply than the last, and the first later than this one.
struct Then {
  std::vector<Condition> parts;

  void serialize(auto& archive) { archive(parts); }
  bool operator==(const Then&) const;
};

/// Every part holds. With no parts, any position will do.
struct AllOf {
  std::vector<Condition> parts;

  /// The squares and the turn of a sketch.
  static AllOf of(const Sketch& sketch);

  /// Keeps the parts in the order of `Condition::Node`. Squares join those that are there, and a sequence
  /// continues the one that is there.
  void add(Condition part);

  /// The first part of that kind, if there is one.
  template <typename Node>
  const Node* find() const;

  void serialize(auto& archive) { archive(parts); }
  bool operator==(const AllOf&) const;
};

struct Condition {
  using Node = std::variant<Squares, ToMove, HasMaterial, MoveNumber, Mate, Final, Stalemate, Check, Moved,
                            Marked, Commented, Clocked, Holds, HasResult, Seated, Within, Lasts, Not, AnyOf,
                            Unshifted, Stated, HasMotif, NamedMotif, Ever, Then, AllOf>;
  Node node;

  void serialize(auto& archive) { archive(node); }
  bool operator==(const Condition&) const = default;
};

template <typename Node>
const Node* AllOf::find() const {
  for (const Condition& part : parts) {
    if (const Node* node = std::get_if<Node>(&part.node)) return node;
  }
  return nullptr;
}

/// Every square that it names must fit on the board under the transform.
AllOf transformed(AllOf condition, const Transform& transform);

/// Which of a record's notes a condition reads.
struct NotesRead {
  bool marks = false;
  bool comments = false;
  bool clocks = false;
  /// It asks for one of them not to be there.
  bool is_negated = false;

  bool any() const { return marks || comments || clocks; }
  void add(const AllOf& condition);
  void serialize(auto& archive) { archive(marks, comments, clocks, is_negated); }
};

/// The squares and the zones that a condition names, at any depth.
struct Extent {
  Bitboard squares;
  std::size_t zones = 0;
  /// Its nodes and their terms.
  std::size_t size = 0;
};
Extent extent_of(const AllOf& condition);

}  // namespace dejaboard::engine
