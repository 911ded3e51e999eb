#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dejaboard/stop.hpp"
#include "query/condition.hpp"
#include "query/game_filter.hpp"

namespace dejaboard::engine {

/// One way to meet a query: its condition, as laid on the board by a transform.
struct Alternative {
  Transform transform;
  AllOf condition;

  void serialize(auto& archive) { archive(transform, condition); }
};

/// A search, as every front end states it.
struct Query {
  AllOf position{};
  /// If there are any forms of a motif, one of them must hold together with `position`.
  std::vector<Alternative> motif{};
  GameFilter filter{};

  /// How patterns were read: with the empty squares of a whole board unknown.
  bool pieces_only = false;
  bool flip = false;
  bool mirror = false;
  bool shift = false;
  bool near = false;

  std::size_t offset = 0;
  std::optional<std::size_t> limit{};
  std::optional<Seconds> timeout{};

  /// The squares of `position` that are not in a zone.
  Pattern pattern() const;
};

/// All that a query asks for, the plainest first. A game matches if it meets any.
/// Throws `InputError` if they would have too many zones or parts.
std::vector<Alternative> alternatives_of(const Query& query);

/// A query with one clue left out.
struct Loosening {
  /// The option that gave the clue.
  std::string field;
  /// The clue as a piece list's term, such as `Nf7`, if it is one square or zone.
  std::string term;
  Query query;
};

std::vector<Loosening> loosenings_of(const Query& query);

/// The query for the `count` nearest misses, if it has any squares to be near to.
std::optional<Query> nearest_instead(const Query& query, std::size_t count);

}  // namespace dejaboard::engine
