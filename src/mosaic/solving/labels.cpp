#include "mosaic/solving/labels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "mosaic/solving/election.hpp"
#include "notation/tile_text.hpp"

namespace dejaboard::engine {
namespace {

struct Claim {
  int frequency;
  MosaicTile* tile;
};

/// Settles claims of equal strength. A tile with a single claim gets its frequency, unless another such tile
/// claims the same. That may leave further tiles with a single claim, so it repeats.
void grant(std::vector<Claim> claims, std::unordered_set<int>& taken, StopMeter& meter) {
  const auto is_settled = [&](const Claim& claim) {
    meter.add();
    return claim.tile->frequency || taken.contains(claim.frequency);
  };
  std::erase_if(claims, is_settled);
  do {
    std::unordered_map<const MosaicTile*, int> per_tile;
    for (const Claim& claim : claims) {
      meter.add();
      ++per_tile[claim.tile];
    }
    std::unordered_map<int, int> needed_by;
    for (const Claim& claim : claims) {
      meter.add();
      needed_by[claim.frequency] += static_cast<int>(per_tile[claim.tile] == 1);
    }
    for (const Claim& claim : claims) {
      meter.add();
      if (per_tile[claim.tile] > 1 || needed_by[claim.frequency] > 1) continue;
      claim.tile->frequency = claim.frequency;
      taken.insert(claim.frequency);
    }
  } while (std::erase_if(claims, is_settled) > 0);
  for (const Claim& claim : claims) taken.insert(claim.frequency);
}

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

  /// How many tiles have the fill that the other tiles predict for them.
  double predicted_count() const {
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

std::optional<FillPattern> find_pattern(std::span<const Ballot> ballots, const Voted& voted,
                                        StopMeter& meter) {
  constexpr int longest_period = 32;
  constexpr double least_share = 0.85;
  double best_count =
      least_share * static_cast<double>(std::count_if(voted.begin(), voted.end(),
                                                      [](auto fill) { return fill.has_value(); }));
  std::optional<FillPattern> best;
  for (int period = 1; period <= longest_period; ++period) {
    meter.add(ballots.size());
    FillPattern pattern(period, ballots, voted);
    if (pattern.predicted_count() <= best_count) continue;
    best_count = pattern.predicted_count();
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

void decide_qr_cells(std::span<const Ballot> ballots, StopMeter& meter) {
  for (const Ballot& ballot : ballots) {
    double with_cells = 0;
    double without = 0;
    std::array<double, 16> white{};
    for (const Witness& witness : ballot.candidate->witnesses) {
      meter.add();
      const Submission& submission = *witness.submission;
      if (submission.states_qr) (submission.qr ? with_cells : without) += witness.weight();
      for (int cell = 0; submission.qr && cell < 16; ++cell) {
        if (witness.turn(*submission.qr).is_white(cell / 4, cell % 4))
          white[static_cast<std::size_t>(cell)] += witness.weight();
      }
    }
    ballot.tile->qr_known = with_cells + without > 0;
    // Entering sixteen cells takes effort and omitting them takes none, so a vote for cells counts double.
    if (with_cells == 0 || 2 * with_cells < without) continue;
    QrCells& cells = ballot.tile->tile.qr.emplace();
    for (int cell = 0; cell < 16; ++cell) {
      if (2 * white[static_cast<std::size_t>(cell)] > with_cells) cells.whiten(cell / 4, cell % 4);
    }
  }
}

void decide_frequencies(std::span<const Ballot> ballots, GridSize size, StopMeter& meter) {
  std::map<std::pair<double, bool>, std::vector<Claim>, std::greater<>> by_strength;
  for (const Ballot& ballot : ballots) {
    std::map<int, double> votes;
    for (const Witness& witness : ballot.candidate->witnesses) {
      meter.add();
      if (witness.submission->frequency) votes[*witness.submission->frequency] += witness.weight();
    }
    for (const auto& [frequency, weight] : votes) {
      const bool in_range = frequency >= 1 && static_cast<std::size_t>(frequency) <= size.places();
      by_strength[{weight, in_range}].push_back({frequency, ballot.tile});
    }
  }
  // If nearly all frequencies are between 1 and the number of places, the others are typos.
  std::array<std::size_t, 2> by_range{};
  for (const auto& [strength, claims] : by_strength) by_range[strength.second ? 1 : 0] += claims.size();
  if (by_range[1] > 20 * by_range[0])
    std::erase_if(by_strength, [](const auto& entry) { return !entry.first.second; });
  std::unordered_set<int> taken;
  for (auto& [strength, claims] : by_strength) grant(std::move(claims), taken, meter);
}

void decide_fills(std::span<const Ballot> ballots, StopMeter& meter) {
  const Election<fill_count> election(ballots, meter, [](const Witness& witness) {
    return witness.submission->fill ? std::optional(index(*witness.submission->fill)) : std::nullopt;
  });
  Voted voted(ballots.size());
  for (std::size_t number = 0; number < ballots.size(); ++number) {
    meter.add();
    if (!election.has_votes(number)) continue;
    MosaicTile& tile = *ballots[number].tile;
    tile.tile.fill = static_cast<Fill>(likeliest(election.belief(number)));
    tile.fill_known = true;
    if (ballots[number].has_place) voted[number] = index(tile.tile.fill);
  }
  const std::optional<FillPattern> pattern = find_pattern(ballots, voted, meter);
  if (!pattern) return;
  const double exceptions = exception_rate(*pattern, ballots, voted, election);
  for (std::size_t number = 0; number < ballots.size(); ++number) {
    MosaicTile& tile = *ballots[number].tile;
    meter.add();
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
