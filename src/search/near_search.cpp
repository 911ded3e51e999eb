#include "search/near_search.hpp"

#include <limits>

#include "notation/input_error.hpp"
#include "search/near_reference.hpp"

namespace dejaboard {
namespace {

constexpr Cost no_cost_yet = std::numeric_limits<Cost>::max();

/// One game's board as its steps are applied, with what `cheapest_mistake` needs to know.
class Replay {
 public:
  explicit Replay(const Board& start) : board_(start) {
    static const std::array<Bitboard, content_count> usual = squares_of(standard_board);
    squares_ = start == standard_board ? usual : squares_of(start);
  }

  void apply(Step step) {
    lift(step.from());
    lift(step.to());
    board_[step.to()] = step.piece();
    squares_[index(Piece::none)] = squares_[index(Piece::none)].with(step.from()).without(step.to());
    squares_[index(step.piece())] |= Bitboard(step.to());
    ply_ += static_cast<std::uint16_t>(step.completes());
  }

  Cost cost(const Reading& reading) const {
    Bitboard spoken_for;
    std::uint64_t wrong = 0;
    for (std::size_t i = 0; i < reading.clues.size(); ++i) {
      const Clue& clue = reading.clues[i];
      const auto right = static_cast<std::uint64_t>(clue.allowed.contains(board_[clue.square]));
      spoken_for |=
          Bitboard((right & static_cast<std::uint64_t>(clue.neighbours.any())) << index(clue.square));
      wrong |= (right ^ 1U) << i;
    }
    Cost total = reading.price;
    for_each_lane(wrong, [&](std::size_t i) {
      const Clue& clue = reading.clues[i];
      Bitboard standing;
      std::uint16_t last_seen = 0;
      for_each_lane(clue.allowed.bits(), [&](std::size_t piece) {
        standing |= squares_[piece];
        last_seen = std::max(last_seen, last_seen_[piece][index(clue.square)]);
      });
      total += cheapest_mistake(clue, board_[clue.square], (standing & clue.neighbours & ~spoken_for).any(),
                                ply_ - last_seen)
                   .cost;
    });
    return total == 0
               ? 0
               : total + crowding_cost(static_cast<std::size_t>(64 - squares_[index(Piece::none)].count()));
  }

 private:
  static std::array<Bitboard, content_count> squares_of(const Board& board) {
    std::array<Bitboard, content_count> squares{};
    for (const Square square : all_squares) squares[index(board[square])] |= Bitboard(square);
    return squares;
  }

  void lift(Square square) {
    const std::size_t piece = index(board_[square]);
    last_seen_[piece][index(square)] = ply_;
    squares_[piece] = squares_[piece].without(square);
    board_[square] = Piece::none;
  }

  Board board_;
  std::array<Bitboard, content_count> squares_;
  /// Plies count from past a clue's memory, so that zero reads as too long ago.
  std::uint16_t ply_ = Clue::memory + 1;
  std::array<std::array<std::uint16_t, 64>, content_count> last_seen_{};
};

/// The least cost of a game's `allowed` positions, if it is at most `ceiling`.
Cost least_cost(const BlockView& view, std::size_t lane, const Reading& reading, const BlockBounds& bounds,
                const Trace& allowed, Cost ceiling) {
  const auto is_promising = [&](std::size_t moment) {
    return bounds.at(moment, lane) <= ceiling && (allowed[moment] & lane_bit(lane)) != 0;
  };
  std::size_t end = std::min(allowed.size(), bounds.moments);
  while (end > 0 && !is_promising(end - 1)) --end;

  Cost least = no_cost_yet;
  Replay replay(view.segment.start(view.slot(lane)).board);
  const std::span<const StepRow> rows = view.rows();
  for (std::size_t moment = 0; moment < end; ++moment) {
    if (moment > 0) replay.apply(rows[moment - 1][lane]);
    if (!is_promising(moment)) continue;
    least = std::min(least, replay.cost(reading));
    ceiling = std::min(ceiling, least);
  }
  return least;
}

}  // namespace

NearSearch::NearSearch(const Query& query, const Snapshot& snapshot, const Kernel& kernel)
    : kernel_(kernel), readings_(readings_of(query, snapshot)) {
  if (query.shift || !query.motif.empty())
    throw InputError("--near cannot be combined with --shift or --motif");
  if (readings_.front().clues.empty())
    throw InputError("--near needs a pattern that names at least one square");
  const Rarity rarity(snapshot);
  for (const Reading& reading : readings_) {
    CompiledReading& compiled = compiled_.emplace_back(CompiledReading{CostBound(reading), {}});
    if (reading.conditions != Target()) compiled.conditions.emplace(reading.conditions, rarity);
  }
}

void NearSearch::score_block(const BlockRun& run, std::size_t block, ScanResult& result) const {
  thread_local BlockFacts facts;
  thread_local Trace conditions_met;
  thread_local BlockBounds bounds;
  const LaneMask visible = run.filter.apply(block, run.part.visible(block));
  if (visible == 0) return;
  const BlockView view{kernel_, *run.part.segment, block};
  facts.reset();
  const BestFound& best = result.best;
  const bool has_worst = best.is_full() && best.capacity() > 0;
  const Cost ceiling = has_worst ? best.worst().cost : no_cost_yet;

  std::array<Cost, block_lanes> least;
  least.fill(no_cost_yet);
  LaneMask ranked = 0;
  for (std::size_t i = 0; i < readings_.size(); ++i) {
    const Reading& reading = readings_[i];
    const std::optional<TargetMatcher>& conditions = compiled_[i].conditions;
    LaneMask lanes = conditions ? conditions->candidates(view.segment, block, visible) : visible;
    if (conditions && lanes != 0) lanes = conditions->match(view, lanes, facts, conditions_met);
    ranked |= lanes;
    if (lanes == 0 || reading.price > ceiling || best.capacity() == 0) continue;

    compiled_[i].bound.apply(view, lanes, ceiling, bounds);
    for_each_lane(bounds.promising, [&](std::size_t lane) {
      const Cost bound = bounds.least_in(lane);
      if (bound >= least[lane] ||
          (bound == ceiling && !comes_before(Found::at(run.part, view.slot(lane), bound), best.worst())))
        return;
      const Trace& allowed = conditions ? conditions_met : facts.positions(view);
      least[lane] = std::min(
          least[lane], least_cost(view, lane, reading, bounds, allowed, std::min(ceiling, least[lane])));
    });
  }
  result.total += static_cast<std::size_t>(std::popcount(ranked));
  for (std::size_t lane = 0; lane < block_lanes; ++lane) {
    if (least[lane] != no_cost_yet && least[lane] <= ceiling)
      result.best.offer(Found::at(run.part, view.slot(lane), least[lane]));
  }
}

void NearSearch::scan(const BlockRun& run, ScanResult& result) const {
  for (std::size_t block = run.first; block < run.end; ++block) score_block(run, block, result);
}

std::optional<Hit> NearSearch::hit(GamePlace place) const {
  std::optional<reference::Closest> closest = reference::closest(place.game(), readings_);
  if (!closest) return std::nullopt;
  Hit hit = Hit::at(place, closest->ply);
  hit.transform = closest->reading->transform;
  hit.score = score_of(closest->cost);
  hit.differences = std::move(closest->differences);
  for (const Clue& clue : closest->reading->clues) hit.marked |= Bitboard(clue.square);
  return hit;
}

}  // namespace dejaboard
