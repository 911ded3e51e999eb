// The average rating and the last date of the games in which a move was played.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "chess/game.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

/// For one game, or for several.
struct RatingAndDate {
  /// Of the ratings that are known. A game has up to two.
  std::uint64_t rating_sum = 0;
  std::uint32_t ratings = 0;
  /// The upper half of `PlayTime::key`, which is the date.
  std::uint32_t last_day = 0;

  void add(const RatingAndDate& more) {
    rating_sum += more.rating_sum;
    ratings += more.ratings;
    last_day = std::max(last_day, more.last_day);
  }
  /// 0 if no rating is known.
  unsigned average_rating() const {
    return ratings == 0 ? 0 : static_cast<unsigned>((rating_sum + ratings / 2) / ratings);
  }
  PlayTime last_date() const { return PlayTime(std::uint64_t{last_day} << 32U); }

  bool operator==(const RatingAndDate&) const = default;
  void serialize(auto& archive) { archive(rating_sum, ratings, last_day); }
};

/// Those of a block's games, by lane. The segment must outlive this.
class RatingsAndDates {
 public:
  RatingsAndDates(const Segment& segment, std::size_t block)
      : whites_(segment.in_block(format::white_elos, block)),
        blacks_(segment.in_block(format::black_elos, block)),
        times_(segment.in_block(format::times, block)) {}

  RatingAndDate operator[](std::size_t lane) const {
    return {std::uint64_t{whites_[lane]} + blacks_[lane],
            static_cast<std::uint32_t>(whites_[lane] != 0) + static_cast<std::uint32_t>(blacks_[lane] != 0),
            static_cast<std::uint32_t>(times_[lane] >> 32U)};
  }

 private:
  std::span<const std::uint16_t> whites_;
  std::span<const std::uint16_t> blacks_;
  std::span<const std::uint64_t> times_;
};

}  // namespace dejaboard::engine
