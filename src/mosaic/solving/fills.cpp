#include <fmt/core.h>

#include "mosaic/solving/election.hpp"
#include "mosaic/solving/labels.hpp"
#include "notation/tile_text.hpp"

namespace dejaboard::engine {
namespace {

/// By ballot: the fill that a placed tile's own votes give.
using Voted = std::vector<std::optional<std::size_t>>;

/// "Tiles a whole number of periods apart have the same fill."
class FillPattern {
 public:
  FillPattern(int period, std::span<const Ballot> ballots, const Voted& voted)
      : repeat_{period, period}, counts_(repeat_.places()) {
    for (std::size_t number = 0; number < ballots.size(); ++number) {
      if (voted[number]) ++counts_[class_of(ballots[number].tile->place)][*voted[number]];
    }
  }

  /// What the other tiles agree on for one whose own votes gave `own`.
  std::optional<std::size_t> expected(Place place, std::optional<std::size_t> own) const {
    return agreed(counts_[class_of(place)], own);
  }

  /// How many tiles the others foretell rightly.
  double foretold() const {
    double sum = 0;
    for (const Odds<fill_count>& counts : counts_) {
      const std::size_t usual = likeliest(counts);
      if (agreed(counts, usual) == usual) sum += counts[usual];
    }
    return sum;
  }

 private:
  static std::optional<std::size_t> agreed(Odds<fill_count> counts, std::optional<std::size_t> own) {
    if (own) --counts[*own];
    const std::size_t usual = likeliest(counts);
    return counts[usual] >= 3 && normalised(counts)[usual] >= 0.7 ? std::optional(usual) : std::nullopt;
  }
  std::size_t class_of(Place place) const {
    return repeat_.number_of({place.row % repeat_.rows, place.column % repeat_.columns});
  }

  GridSize repeat_;
  std::vector<Odds<fill_count>> counts_;
};

std::optional<FillPattern> find_pattern(std::span<const Ballot> ballots, const Voted& voted) {
  constexpr int longest_period = 32;
  constexpr double least_share = 0.85;
  double best_count =
      least_share * static_cast<double>(std::count_if(voted.begin(), voted.end(),
                                                      [](auto fill) { return fill.has_value(); }));
  std::optional<FillPattern> best;
  for (int period = 1; period <= longest_period; ++period) {
    FillPattern pattern(period, ballots, voted);
    if (pattern.foretold() <= best_count) continue;
    best_count = pattern.foretold();
    best = std::move(pattern);
  }
  return best;
}

/// How often a tile really breaks the pattern, judged by those that several people agree on.
double exception_rate(const FillPattern& pattern, std::span<const Ballot> ballots, const Voted& voted,
                      const Election<fill_count>& election) {
  double exceptions = 0.1;
  double examples = 50;
  for (std::size_t number = 0; number < ballots.size(); ++number) {
    if (!voted[number] || !election.is_unanimous(number)) continue;
    ++examples;
    if (pattern.expected(ballots[number].tile->place, voted[number]).value_or(*voted[number]) !=
        voted[number])
      ++exceptions;
  }
  return exceptions / examples;
}

}  // namespace

void decide_fills(std::span<const Ballot> ballots) {
  const Election<fill_count> election(ballots, [](const Witness& witness) {
    return witness.submission->fill ? std::optional(index(*witness.submission->fill)) : std::nullopt;
  });
  Voted voted(ballots.size());
  for (std::size_t number = 0; number < ballots.size(); ++number) {
    if (!election.has_votes(number)) continue;
    MosaicTile& tile = *ballots[number].tile;
    tile.tile.fill = static_cast<Fill>(likeliest(election.belief(number)));
    tile.fill_known = true;
    if (ballots[number].has_place) voted[number] = index(tile.tile.fill);
  }
  const std::optional<FillPattern> pattern = find_pattern(ballots, voted);
  if (!pattern) return;
  const double exceptions = exception_rate(*pattern, ballots, voted, election);
  for (std::size_t number = 0; number < ballots.size(); ++number) {
    MosaicTile& tile = *ballots[number].tile;
    const std::optional<std::size_t> usual = pattern->expected(tile.place, voted[number]);
    if (!ballots[number].has_place || !usual || usual == voted[number]) continue;
    Odds<fill_count> log_prior{};
    log_prior.fill(std::log(exceptions / (fill_count - 1)));
    log_prior[*usual] = std::log(1 - exceptions);
    if (likeliest(election.belief(number, log_prior)) != usual) continue;
    const auto fill = static_cast<Fill>(*usual);
    tile.repairs.push_back(
        fmt::format("the fill is {} by the pattern of the others{}", name_of(fill),
                    tile.fill_known ? fmt::format(", not {}", name_of(tile.tile.fill)) : ""));
    tile.tile.fill = fill;
    tile.fill_known = true;
  }
}

}  // namespace dejaboard::engine
