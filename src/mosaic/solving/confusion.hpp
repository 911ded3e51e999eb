#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace dejaboard::engine {

/// Scales numbers so that they add up to one.
template <std::size_t Size>
std::array<double, Size> normalised(std::array<double, Size> weights) {
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= sum;
  return weights;
}

template <std::size_t Size>
std::array<double, Size> probabilities_of(std::array<double, Size> logarithms) {
  const double highest = *std::max_element(logarithms.begin(), logarithms.end());
  for (double& logarithm : logarithms) logarithm = std::exp(logarithm - highest);
  return normalised(logarithms);
}

template <std::size_t Size>
std::size_t likeliest(const std::array<double, Size>& weights) {
  return static_cast<std::size_t>(std::max_element(weights.begin(), weights.end()) - weights.begin());
}

/// A confusion matrix: how often people type each of `Size` symbols when they see each, learned from
/// examples. With no examples, one symbol in a hundred is wrong and all mistakes are equally likely.
template <std::size_t Size>
class Confusion {
 public:
  using Odds = std::array<double, Size>;
  /// By truth, then by what was typed.
  using Counts = std::array<Odds, Size>;

  explicit Confusion(const Counts& counts = {}) {
    constexpr double assumed_examples = 50;
    double total = assumed_examples;
    double wrong = assumed_examples / 100;
    Odds seen{};
    for (std::size_t truth = 0; truth < Size; ++truth) {
      seen[truth] = std::accumulate(counts[truth].begin(), counts[truth].end(), 0.0);
      total += seen[truth];
      wrong += seen[truth] - counts[truth][truth];
    }
    error_rate_ = wrong / total;
    for (std::size_t truth = 0; truth < Size; ++truth) {
      log_prior_[truth] = std::log((seen[truth] + assumed_examples / Size) / total);
      for (std::size_t typed = 0; typed < Size; ++typed) {
        const double assumed = typed == truth ? 1 - error_rate_ : error_rate_ / (Size - 1);
        log_likelihood_[typed][truth] =
            std::log((counts[truth][typed] + assumed_examples * assumed) / (seen[truth] + assumed_examples));
      }
    }
  }

  double error_rate() const { return error_rate_; }
  /// How common each symbol is.
  const Odds& log_prior() const { return log_prior_; }

  /// Adds to `belief` what one typed symbol says. `log_sloppiness` scales the chance of a mistake.
  void observe(std::size_t typed, double weight, Odds& belief, double log_sloppiness = 0) const {
    const Odds& likelihood = log_likelihood_[typed];
    for (std::size_t truth = 0; truth < Size; ++truth) {
      belief[truth] +=
          weight * (truth == typed ? likelihood[truth]
                                   : std::min(likelihood[truth] + log_sloppiness, likelihood[typed] - 0.5));
    }
  }

 private:
  double error_rate_ = 0;
  Odds log_prior_{};
  /// By what was typed, then by truth.
  Counts log_likelihood_{};
};

}  // namespace dejaboard::engine
