#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// Hashes of the parts of a header that must agree, where both are known, if two records are linked by their
/// moves or their players. They tell apart the many games that have the same moves.
class Facets {
 public:
  enum Kind : unsigned {
    white,
    black,
    year,
    day,
    round,
    board,
    start,
    end,
    white_elo,
    black_elo,
    time_control,
    event,
    event_number,
    kinds
  };
  /// The pairs of records in which a kind must agree.
  enum Scope : unsigned {
    all_pairs,
    /// The players and the event are spelled the same.
    same_title,
    /// The players are spelled the same, and the events have equally many words.
    same_players,
    no_pair,
  };
  /// A hash with its kind in the top bits.
  using Value = std::uint64_t;

  static constexpr Kind kind_of(Value value) { return static_cast<Kind>(value >> hash_bits); }
  /// The value of a kind that a record does not state.
  static constexpr Value unknown(Kind kind) { return Value{kind} << hash_bits; }

  /// `is_short` says that the moves that the records share are not distinctive.
  static Scope scope_of(Kind kind, bool is_short);

  explicit Facets(const Game& game);

  /// Sorted, with at least one of each kind.
  const std::vector<Value>& values() const { return values_; }
  bool knows(Kind kind) const { return (known_ >> kind & 1U) != 0; }
  /// Two records are a pair of that scope if they have the same key. It must not be `no_pair`.
  std::uint64_t key_in(Scope scope) const { return scope_keys_[scope]; }

  /// False only if the records cannot be both compatible and linked.
  bool may_match(const Facets& other, bool is_short) const;

  bool operator==(const Facets&) const = default;

 private:
  static constexpr unsigned hash_bits = 60;

  void add(Kind kind, std::uint64_t number);

  std::vector<Value> values_;
  unsigned known_ = 0;
  std::array<std::uint64_t, no_pair> scope_keys_{};
};

}  // namespace dejaboard::engine
