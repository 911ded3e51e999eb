// A game's result, as each of the sides that a summary may speak of sees it.
#pragma once

#include <array>
#include <cstddef>
#include <numeric>
#include <optional>

#include "query/query.hpp"
#include "search/collectors/rating_and_date.hpp"
#include "segment/format.hpp"

namespace dejaboard::engine {

/// By `Result`.
using ResultCounts = std::array<std::size_t, 4>;

/// The result as if that side had White.
constexpr Result result_for(Color color, Result result) {
  // Results follow no pattern, so this is written without a branch.
  constexpr unsigned swap =
      static_cast<unsigned>(Result::white_wins) ^ static_cast<unsigned>(Result::black_wins);
  const unsigned is_decided = static_cast<unsigned>(result == Result::white_wins) |
                              static_cast<unsigned>(result == Result::black_wins);
  return static_cast<Result>(static_cast<unsigned>(result) ^
                             (swap * (is_decided & static_cast<unsigned>(color == Color::black))));
}

/// The games of a block in which the subject has White, and Black. A name can fit both players, or neither.
struct Seats {
  LaneMask white = 0;
  LaneMask black = 0;

  std::optional<Color> subject_of(const Alternative& alternative, std::size_t lane) const {
    if ((white & black & lane_bit(lane)) != 0) {
      const auto* seated = alternative.condition.find<Seated>();
      return seated != nullptr ? seated->color : Color::white;
    }
    if (((white | black) & lane_bit(lane)) == 0) return std::nullopt;
    return (white & lane_bit(lane)) != 0 ? Color::white : Color::black;
  }
};

struct Outcome {
  /// With the colours that the query draws.
  Result drawn = Result::unknown;
  /// In these two, `white_wins` is a win for that side.
  Result doer = Result::unknown;
  Result subject = Result::unknown;

  static Outcome of(Result result, const Alternative& alternative, Color doer, std::optional<Color> subject) {
    // A damaged segment may hold any number.
    if (result > Result::draw) result = Result::unknown;
    return {result_for(alternative.transform.apply(Color::white), result), result_for(doer, result),
            subject ? result_for(*subject, result) : Result::unknown};
  }
};

/// How many games had each `Outcome`.
struct Outcomes {
  ResultCounts drawn{};
  ResultCounts doer{};
  ResultCounts subject{};
  /// For a move or a board: how many of the games have it only in variations.
  std::size_t in_variations = 0;
  /// For a move or a board: of the games in which it was played.
  RatingAndDate played{};

  std::size_t games() const { return std::accumulate(drawn.begin(), drawn.end(), std::size_t{0}); }
  void count(Outcome outcome) {
    ++drawn[static_cast<std::size_t>(outcome.drawn)];
    ++doer[static_cast<std::size_t>(outcome.doer)];
    ++subject[static_cast<std::size_t>(outcome.subject)];
  }
  void add(const Outcomes& more) {
    for (std::size_t result = 0; result < drawn.size(); ++result) {
      drawn[result] += more.drawn[result];
      doer[result] += more.doer[result];
      subject[result] += more.subject[result];
    }
    in_variations += more.in_variations;
    played.add(more.played);
  }
  bool operator==(const Outcomes&) const = default;
  void serialize(auto& archive) { archive(drawn, doer, subject, in_variations, played); }
};

}  // namespace dejaboard::engine
