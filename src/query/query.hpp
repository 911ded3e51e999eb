#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dejaboard/stop.hpp"
#include "notation/move_text.hpp"
#include "query/condition.hpp"
#include "query/game_filter.hpp"

namespace dejaboard::engine {

/// One way to meet a query: its condition, as laid on the board by a transform.
struct Alternative {
  Transform transform;
  AllOf condition;
  /// The part of `transform` that the query's flip, mirror and shift asked for, without that of its motif.
  Transform asked{};

  void serialize(auto& archive) { archive(transform, condition, asked); }
};

/// What a search for near misses takes for clues, besides the squares.
struct Recollection {
  std::vector<RecalledMove> moves{};
  /// The first piece of a piece list. People begin with the one that has just moved.
  std::optional<Square> first_listed{};
  std::optional<int> year{};
};

enum class Order : std::uint8_t { newest, oldest, rating, shortest, longest };
inline constexpr std::array<std::string_view, 5> order_names{"newest", "oldest", "rating", "shortest",
                                                             "longest"};

/// How much is gathered about all the hits.
enum class SummaryDepth : std::uint8_t { none, questions, whole };

/// A `SearchSpec`, compiled: a tree of conditions on a position, and a list of tests on a game's header.
struct Query {
  AllOf position{};
  /// If there are any forms of a motif, one of them must hold together with `position`.
  std::vector<Alternative> motif{};
  GameFilter filter{};

  bool flip = false;
  bool mirror = false;
  bool shift = false;
  bool near = false;
  Recollection recollection{};

  Order order = Order::newest;
  SummaryDepth summary = SummaryDepth::none;
  std::size_t offset = 0;
  std::optional<std::size_t> limit{};
  std::optional<Seconds> timeout{};

  /// The squares of `position` that are not in a zone.
  Pattern pattern() const;
  /// What that option added to `position`, or null.
  const Stated* stated(std::string_view field) const;
  /// Whether it has a square or a move, to which a game can be near.
  bool has_clues() const { return pattern().constrained().any() || stated("move") != nullptr; }
  /// Whether anything tells White from Black, apart from motifs and the options of a story.
  bool has_colours() const;
};

/// All that a query asks for, the plainest first. A game matches if it meets any.
/// Throws `InputError` if they would have too many zones or parts.
std::vector<Alternative> alternatives_of(const Query& query);

}  // namespace dejaboard::engine
