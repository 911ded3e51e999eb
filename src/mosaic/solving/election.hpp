#pragma once

#include "mosaic/mosaic.hpp"
#include "mosaic/solving/candidates.hpp"

namespace dejaboard::engine {

/// A tile that is being decided, and the submissions that have a say in it.
struct Ballot {
  const Candidate* candidate;
  MosaicTile* tile;
  /// False on an island.
  bool has_place;
};

template <std::size_t Size>
using Odds = std::array<double, Size>;

/// A factor for a witness's weight: someone who mistyped the ring probably mistyped other things too. The
/// tile's ring must have been decided.
inline double trust_in(const Witness& witness, const MosaicTile& tile) {
  return 1 - 0.03 * std::min(ring_distance(witness.board, tile.tile.board), 4);
}

/// Counts the votes of all the ballots on one question with `Size` answers, such as the fill, and learns from
/// them which answers get mistaken for which.
template <std::size_t Size>
class Election {
 public:
  /// `answer_of` returns a witness's answer as a number, or nothing.
  template <typename Answer>
  Election(std::span<const Ballot> ballots, StopMeter& meter, const Answer& answer_of)
      : votes_(ballots.size()) {
    for (std::size_t number = 0; number < ballots.size(); ++number) {
      for (const Witness& witness : ballots[number].candidate->witnesses) {
        meter.add();
        if (const std::optional<std::size_t> answer = answer_of(witness))
          votes_[number][*answer] += witness.weight() * trust_in(witness, *ballots[number].tile);
      }
    }
    for (int round = 0; round < 3; ++round) learn(meter);
  }

  double weight(std::size_t number) const {
    return std::accumulate(votes_[number].begin(), votes_[number].end(), 0.0);
  }
  bool has_votes(std::size_t number) const { return weight(number) > 0; }
  /// Whether several voted, and all alike.
  bool is_unanimous(std::size_t number) const {
    return votes_[number][likeliest(votes_[number])] >= std::max(weight(number), 2.0);
  }

  Odds<Size> belief(std::size_t number, Odds<Size> log_prior) const {
    for (std::size_t answer = 0; answer < Size; ++answer) {
      if (votes_[number][answer] > 0) typing_.observe(answer, votes_[number][answer], log_prior);
    }
    return probabilities_of(log_prior);
  }

  /// The probability of each answer, including those that nobody gave.
  Odds<Size> open_belief(std::size_t number) const { return belief(number, typing_.log_prior()); }

  /// The probability of each answer, if only those that somebody gave are possible.
  Odds<Size> belief(std::size_t number) const {
    Odds<Size> log_prior = typing_.log_prior();
    for (std::size_t answer = 0; answer < Size && has_votes(number); ++answer) {
      if (votes_[number][answer] == 0) log_prior[answer] = -HUGE_VAL;
    }
    return belief(number, log_prior);
  }

 private:
  void learn(StopMeter& meter) {
    typename Confusion<Size>::Counts counts{};
    for (std::size_t number = 0; number < votes_.size(); ++number) {
      // A lone vote always agrees with itself.
      if (weight(number) < 2) continue;
      meter.add();
      const Odds<Size> truth = belief(number);
      for (std::size_t answer = 0; answer < Size; ++answer) {
        for (std::size_t real = 0; real < Size && votes_[number][answer] > 0; ++real)
          counts[real][answer] += truth[real] * votes_[number][answer];
      }
    }
    typing_ = Confusion<Size>(counts);
  }

  std::vector<Odds<Size>> votes_;
  Confusion<Size> typing_;
};

}  // namespace dejaboard::engine
