#pragma once

#include <cstdint>
#include <vector>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// Hashes of the parts of a header that must agree, where both are known, if two records are linked by their
/// moves or their players. They tell apart the many games that have the same moves.
class Facets {
 public:
  enum Kind : unsigned { white, black, year, day, round, board, start, end, white_elo, black_elo, kinds };
  /// A hash with its kind in the top bits.
  using Value = std::uint64_t;

  static constexpr Kind kind_of(Value value) { return static_cast<Kind>(value >> hash_bits); }
  /// The value of a kind that a record does not state.
  static constexpr Value unknown(Kind kind) { return Value{kind} << hash_bits; }

  /// Whether that kind must agree. `is_short` says that the moves that the records share are not distinctive.
  static bool matters(Kind kind, bool is_short, bool have_same_title);

  explicit Facets(const Game& game);

  /// Sorted, with at least one of each kind.
  const std::vector<Value>& values() const { return values_; }
  bool knows(Kind kind) const { return (known_ >> kind & 1U) != 0; }
  /// A hash of the players and the event, exactly as they are spelled.
  std::uint64_t title() const { return title_; }

  /// False only if the records cannot be both compatible and linked.
  bool may_match(const Facets& other, bool is_short) const;

  bool operator==(const Facets&) const = default;

 private:
  static constexpr unsigned hash_bits = 60;

  void add(Kind kind, std::uint64_t number);

  std::vector<Value> values_;
  unsigned known_ = 0;
  std::uint64_t title_ = 0;
};

}  // namespace dejaboard::engine
