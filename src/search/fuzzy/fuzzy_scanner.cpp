#include "search/fuzzy/fuzzy_scanner.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "search/fuzzy/discrepancies.hpp"
#include "search/memorability.hpp"
#include "search/near/near_scanner.hpp"
#include "search/near/shared_ceiling.hpp"
#include "segment/lines.hpp"

namespace dejaboard::engine {
namespace {

StretchMasks visible_in(const BlockRun& stretch) {
  StretchMasks lanes{};
  for (std::size_t block = stretch.first; block < stretch.end; ++block)
    lanes.at(block - stretch.first) = stretch.part.visible(block);
  return lanes;
}

/// The most that a game may cost, besides `cost_of_a_miss`, and still be among the best.
Cost room_in(const Partial& partial, const SharedCeiling* ceiling, const FuzzyPlan& plan) {
  const Found* const worst = partial.best.to_beat();
  const Cost most = std::min(worst != nullptr ? std::min(worst->cost, plan.ceiling) : plan.ceiling,
                             ceiling != nullptr ? ceiling->get() : ruled_out);
  return most - cost_of_a_miss;
}

}  // namespace

/// The costs of one stretch's games, for each colour that the subject may have had. Each clue is checked only
/// in the games that the ones before it have left in the running.
class FuzzyScanner::Stretch {
 public:
  Stretch(const FuzzyScanner& scanner, const BlockRun& run, Cost room, const Stop& stop)
      : scanner_(scanner),
        run_(run),
        stop_(stop),
        filters_(scanner.checks_->filters_for(*run.part.segment)),
        blocks_(run.end - run.first),
        room_(room) {
    running_[0] = visible_in(run);
    costs_[0].resize(blocks_ * block_lanes);
    if (scanner.colors() == 1) return;
    running_[1] = running_[0];
    costs_[1] = costs_[0];
  }

  /// Adds a cost that does not depend on the clues.
  template <typename CostOf>
  void add_prior(const CostOf& cost_of_slot) {
    for (std::size_t i = 0; i < blocks_; ++i) {
      for_each_lane(running_[0][i] | running_[1][i], [&](std::size_t lane) {
        const Cost cost = cost_of_slot(slot_of(run_.first + i, lane));
        for (std::size_t color = 0; color < scanner_.colors(); ++color)
          charge(color, i, lane_bit(lane), cost);
      });
    }
  }

  void add(const ClueCosts& clue) {
    std::array<StretchMasks, 2> unfit = running_;
    for (const auto& [fit, cost] : clue.fits) {
      if (cost > room_ || (clue.clue->is_slow && scanner_.fuzzy().skips_slow_clues)) break;
      StretchMasks passing{};
      for (std::size_t color = 0; color < scanner_.colors(); ++color) {
        if (const bool is_shared = fit->checks[0] == fit->checks[1]; color == 0 || !is_shared) {
          for (std::size_t i = 0; i < blocks_; ++i)
            passing[i] = unfit[color][i] | (is_shared ? unfit[1][i] : 0);
          scanner_.checks_->narrow(fit->checks[color], *filters_, run_.first,
                                   std::span(passing).first(blocks_), stop_);
        }
        for (std::size_t i = 0; i < blocks_; ++i) {
          const LaneMask fitting = unfit[color][i] & passing[i];
          unfit[color][i] &= ~fitting;
          if (clue.miss != ruled_out) fits_some_[color][i] |= fitting;
          if (cost != 0) charge(color, i, fitting, cost);
        }
      }
    }
    for (std::size_t color = 0; color < scanner_.colors(); ++color) {
      for (std::size_t i = 0; i < blocks_; ++i) charge(color, i, unfit[color][i], clue.miss);
    }
  }

  /// Calls `visit(slot, cost)` for each game that is still in the running. With `must_fit`, a game that fits
  /// no clue at all is not.
  template <typename Visit>
  void for_each_left(bool must_fit, const Visit& visit) const {
    for (std::size_t i = 0; i < blocks_; ++i) {
      std::array left{running_[0][i], running_[1][i]};
      for (std::size_t color = 0; must_fit && color < 2; ++color) left[color] &= fits_some_[color][i];
      for_each_lane(left[0] | left[1], [&](std::size_t lane) {
        Cost least = ruled_out;
        for (std::size_t color = 0; color < scanner_.colors(); ++color) {
          if ((left[color] & lane_bit(lane)) != 0) least = std::min(least, costs_[color][slot_of(i, lane)]);
        }
        visit(slot_of(run_.first + i, lane), least);
      });
    }
  }

 private:
  void charge(std::size_t color, std::size_t block, LaneMask lanes, Cost cost) {
    LaneMask& running = running_[color][block];
    running &= ~(cost > room_ ? lanes : lanes_that(lanes & running, [&](std::size_t lane) {
      return (costs_[color][slot_of(block, lane)] += cost) > room_;
    }));
  }

  const FuzzyScanner& scanner_;
  const BlockRun& run_;
  const Stop& stop_;
  std::shared_ptr<CheckScanner::Filters> filters_;
  std::size_t blocks_;
  Cost room_;
  std::array<StretchMasks, 2> running_{};
  std::array<StretchMasks, 2> fits_some_{};
  std::array<std::vector<Cost>, 2> costs_;
};

FuzzyScanner::FuzzyScanner(Plan fuzzy_plan, const Kernel& kernel, const Stop& stop)
    : FuzzyScanner(std::move(fuzzy_plan), kernel, nullptr, stop) {}

FuzzyScanner::FuzzyScanner(Plan fuzzy_plan, const Kernel& kernel, std::shared_ptr<const CheckScanner> checks,
                           const Stop& stop)
    : Scanner(std::move(fuzzy_plan), kernel),
      checks_(checks ? std::move(checks)
                     : std::make_shared<CheckScanner>(fuzzy().clues.checks, plan().rarity, kernel)) {
  if (!fuzzy().counts) return;
  costs_ = costs_of(fuzzy().clues, *fuzzy().counts, fuzzy().games);
  if (fuzzy().drawing.empty()) return;
  drawing_ = std::make_unique<NearScanner>(
      Plan{.sought = fuzzy().drawing, .filter = {}, .rarity = plan().rarity, .keep = plan().keep}, kernel,
      stop);
}

std::unique_ptr<FuzzyScanner> FuzzyScanner::ranking(const Scan& scan, const Stop& stop) const {
  Plan next = plan();
  auto& fuzzy_plan = std::get<FuzzyPlan>(next.sought);
  const auto scanner = [&] {
    return std::unique_ptr<FuzzyScanner>(new FuzzyScanner(next, kernel(), checks_, stop));
  };
  fuzzy_plan.counts = scan(*this).passing;
  fuzzy_plan.counts->resize(checks_->checks().size());
  const std::vector<FuzzyClue>& clues = fuzzy_plan.clues.clues;
  const auto slow =
      std::count_if(clues.begin(), clues.end(), [](const FuzzyClue& clue) { return clue.is_slow; });
  if (slow == 0 || slow == std::ssize(clues) || !fuzzy_plan.drawing.empty()) return scanner();
  // The best games cost no more than they would if they missed every slow clue. Without that limit, those
  // clues would be checked in most games until some good ones had turned up.
  fuzzy_plan.skips_slow_clues = true;
  if (const Partial rough = scan(*scanner()); rough.best.to_beat() != nullptr)
    fuzzy_plan.ceiling = rough.best.to_beat()->cost;
  fuzzy_plan.skips_slow_clues = false;
  return scanner();
}

void FuzzyScanner::count(const BlockRun& stretch, Partial& partial, const Stop& stop) const {
  const std::shared_ptr<CheckScanner::Filters> filters = checks_->filters_for(*stretch.part.segment);
  partial.passing.resize(checks_->checks().size());
  for (std::size_t check = 0; check < checks_->checks().size(); ++check) {
    if (checks_->checks()[check].is_counted)
      partial.passing[check] += checks_->count(check, *filters, stretch.first, visible_in(stretch), stop);
  }
}

void FuzzyScanner::scan_run(const BlockRun& run, Partial& partial, const Stop& stop) const {
  for (std::size_t first = run.first; first < run.end; first += format::stretch_blocks) {
    BlockRun blocks = run.stretch_at(first);
    if (!fuzzy().counts) {
      count(blocks, partial, stop);
      continue;
    }
    Stretch stretch(*this, blocks, room_in(partial, run.ceiling, fuzzy()), stop);
    if (drawing_) {
      // The drawing's own prior stands in for the memorability.
      for (const ClueCosts& clue : costs_) stretch.add(clue);
      std::vector<Cost> costs((blocks.end - first) * block_lanes, ruled_out);
      stretch.for_each_left(false, [&](Slot slot, Cost cost) { costs[slot - slot_of(first, 0)] = cost; });
      blocks.other_costs = costs;
      drawing_->scan_run(blocks, partial, stop);
      continue;
    }
    rank_by_clues(blocks, stretch, partial);
  }
}

void FuzzyScanner::rank_by_clues(const BlockRun& run, Stretch& stretch, Partial& partial) const {
  const Segment& segment = *run.part.segment;
  // A line is as memorable as its game.
  const auto game_in = [&](Slot slot) { return segment.is_of_lines() ? line_in(segment, slot).slot : slot; };
  const Memorability memorability(segment.owner());
  const std::vector<std::uint16_t>& least = segment.owner().derived<LeastMemorabilities>().costs;
  // The weightiest clue goes first, since it often leaves few games whose priors must be read.
  for (const ClueCosts& clue : std::span(costs_).first(std::min<std::size_t>(1, costs_.size())))
    stretch.add(clue);
  stretch.add_prior([&](Slot slot) { return least[game_in(slot)] / discount(); });
  for (std::size_t number = 1; number < costs_.size(); ++number) stretch.add(costs_[number]);

  // The games that have a cost for their lines, until they are offered.
  std::map<Slot, Cost> in_lines;
  for (std::size_t block = run.first; run.line_hits != nullptr && block < run.end; ++block) {
    for_each_lane(run.wanted_for_lines(block), [&](std::size_t lane) {
      in_lines[slot_of(block, lane)] = run.cost_in_lines(slot_of(block, lane));
    });
  }
  stretch.for_each_left(true, [&](Slot slot, Cost cost) {
    const Cost room = room_in(partial, run.ceiling, fuzzy());
    if (cost > room) return;
    cost -= least[game_in(slot)] / discount();
    cost += memorability.of(game_in(slot), (room - cost + 1) * discount()) / discount();
    if (cost > room) return;
    const auto line = in_lines.extract(slot);
    run.offer(partial, slot, std::min(cost_of_a_miss + cost, line ? line.mapped() : ruled_out));
  });
  for (const auto& [slot, cost] : in_lines) run.offer(partial, slot, cost);
}

/// A game is shown at its drawing, or else at the moment that speaks most for it, or else at its end.
std::optional<Match> FuzzyScanner::explain(const Segment& segment, Slot slot, const Stop& stop) const {
  const std::shared_ptr<CheckScanner::Filters> filters = checks_->filters_for(segment);
  std::vector<std::optional<bool>> passed(checks_->checks().size());
  const auto passes = [&](std::size_t check) {
    if (!passed[check]) passed[check] = checks_->passes(check, *filters, slot, stop);
    return *passed[check];
  };
  // For each clue, how the game fits it. The fit is null if it does not.
  std::vector<ClueCosts::OfFit> best;
  Cost least = ~Cost{0};
  std::size_t best_color = 0;
  for (std::size_t color = 0; color < colors(); ++color) {
    std::vector<ClueCosts::OfFit> fits;
    Cost total = 0;
    for (auto clue = costs_.begin(); clue != costs_.end() && total < least; ++clue) {
      const auto fit = std::find_if(clue->fits.begin(), clue->fits.end(), [&](const ClueCosts::OfFit& each) {
        return passes(each.fit->checks[color]);
      });
      total += fits.emplace_back(fit != clue->fits.end() ? *fit : ClueCosts::OfFit{nullptr, clue->miss}).cost;
    }
    if (total >= least) continue;
    least = total;
    best = std::move(fits);
    best_color = color;
  }

  std::optional<Match> match = drawing_ ? drawing_->explain(segment, slot, stop) : std::nullopt;
  if (match) {
    match->score = *match->score * score_of(cost_of_a_miss + least);
  } else {
    std::optional<std::pair<Cost, std::size_t>> telling;
    for (std::size_t number = 0; number < best.size(); ++number) {
      if (best[number].fit == nullptr) continue;
      const std::pair<Cost, std::size_t> evidence{costs_[number].miss - best[number].cost,
                                                  best[number].fit->checks[best_color]};
      if (!checks_->checks()[evidence.second].positions.empty() && (!telling || evidence > *telling))
        telling = evidence;
    }
    if (telling) match = checks_->show(telling->second, segment, slot, stop);
    if (!match) match = Match::at(segment, slot, segment.at(format::plies, slot));
    match->score = score_of(cost_of_a_miss + least +
                            Memorability(segment.owner()).of(line_in(segment, slot).slot) / discount());
  }
  for (std::size_t number = 0; number < best.size(); ++number) {
    const FuzzyClue& clue = *costs_[number].clue;
    const Discrepancy& discrepancy = best[number].fit != nullptr ? best[number].fit->discrepancy : clue.miss;
    if (discrepancy.words.empty()) continue;
    const std::optional<Match> fitting =
        discrepancy.needs_position()
            ? checks_->show(best[number].fit->checks[best_color], segment, slot, stop)
            : std::nullopt;
    match->wrong_clues.push_back({clue.field, fitting ? describe(discrepancy, {&segment, slot}, *fitting)
                                                      : describe(discrepancy, match->game)});
  }
  if (match->explanations().empty())
    match->wrong_clues.push_back({"", "each clue fits, but they do not all fit together"});
  return match;
}

}  // namespace dejaboard::engine
