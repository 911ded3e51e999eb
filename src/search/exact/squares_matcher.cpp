// Finds a pattern and its zones. The indexes decide most games. The kernel then follows the rest
// with probes of eight squares, the most selective first, so that later probes see few lanes and few rows.
#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "search/exact/matcher.hpp"
#include "search/exact/squares_index.hpp"

namespace dejaboard::engine {
namespace {

/// A guess at the share of positions in which a square is as wanted. Only the order matters.
double likelihood(PieceSet allowed, Square square, const Rarity& rarity) {
  // A piece on its starting square is in every game, but soon moves away.
  if (allowed.contains(standard_board[square]) && standard_board[square] != Piece::none) {
    const Role role = role_of(standard_board[square]);
    return role == Role::pawn || role == Role::rook ? 0.6 : 0.3;
  }
  return rarity.share(allowed, square);
}

/// The first probe gets the eight least likely squares. Next come pawns on their starting squares, which rule
/// out little but let a pass end early; central ones are first, since they move soonest. The rest follow by
/// likelihood.
std::vector<Square> in_probing_order(const Pattern& pattern, const Rarity& rarity) {
  std::array<double, 64> likelihoods{};
  std::vector<Square> squares;
  for (const Square square : pattern.constrained()) {
    likelihoods[index(square)] = likelihood(pattern[square], square, rarity);
    squares.push_back(square);
  }
  std::stable_sort(squares.begin(), squares.end(),
                   [&](Square a, Square b) { return likelihoods[index(a)] < likelihoods[index(b)]; });
  if (squares.size() > Probe::capacity) {
    const auto rest = squares.begin() + Probe::capacity;
    const auto pawns_end = std::stable_partition(
        rest, squares.end(), [&](Square square) { return needs_home_pawn(square, pattern[square]); });
    std::stable_sort(rest, pawns_end, [](Square a, Square b) {
      return std::abs(2 * a.file() - 7) < std::abs(2 * b.file() - 7);
    });
  }
  return squares;
}

/// Some squares that must all be right at once, in as many probes as that takes.
class ProbeChain {
 public:
  void add(Square square, PieceSet allowed) {
    if (probes_.back().size == Probe::capacity) probes_.emplace_back();
    probes_.back().add(square, allowed);
  }

  /// Fills `trace` with those of the first `moments` at which all are right. Returns those of `lanes` that
  /// have any.
  LaneMask find(Block& block, LaneMask lanes, std::size_t moments, Trace& trace) const {
    assert(moments >= 1 && moments <= block.row_count() + 1);
    // The first pass should cost little more than reading the rows, unless a second probe can end it early.
    const bool second_can_stop = block.may_stop_early && probes_.size() > 1 && probes_[1].lasting != 0;
    std::span<const Probe> left = probes_;
    const auto take = [&](std::size_t most) {
      const std::span<const Probe> taken = left.first(std::min(most, left.size()));
      left = left.subspan(taken.size());
      return taken;
    };
    lanes = pass(take(second_can_stop ? 2 : block.kernel().cheap_probes), block, lanes, moments, trace);

    while (!left.empty() && lanes != 0) {
      // Each further pass reads only as far as some game still holds.
      intersect(trace, [&](std::size_t) { return lanes; });
      const Block::Spare further(block);
      lanes = pass(take(Kernel::most_probes), block, lanes, trace.size(), *further);
      lanes = intersect(trace, [&](std::size_t moment) { return lanes & lanes_at(*further, moment); });
    }
    return lanes;
  }

 private:
  static LaneMask pass(std::span<const Probe> probes, Block& block, LaneMask lanes, std::size_t moments,
                       Trace& trace) {
    block.count_pass();
    std::array<LaneBytes, Kernel::most_probes> seeds;
    block.seed(probes, lanes, seeds);
    Pass pass{block.segment().unverified_rows(block.number()).first(moments - 1), block.next_rows(),
              std::nullopt, lanes};
    const bool needs_home_pawns = (probes.front().lasting | probes.back().lasting) != 0;
    if (block.may_stop_early && needs_home_pawns && block.pawns_only_advance(lanes))
      pass.stop_when_ruled_out = lanes;
    trace.resize(moments);
    lanes &= block.kernel().trace(pass, probes, seeds.data(), trace.data());
    // The pass may have stopped early, and only the rows that it read need to be verified.
    trace.resize(block.first_rows(pass.rows.size()).size() + 1);
    return lanes;
  }

  std::vector<Probe> probes_ = std::vector<Probe>(1);
};

class SquaresMatcher : public Matcher {
 public:
  SquaresMatcher(const Squares& condition, const Rarity& rarity)
      : sketch_{condition.pattern, condition.zones, {}}, index_(condition, rarity) {
    for (const Square square : in_probing_order(condition.pattern, rarity)) {
      pattern_.add(square, condition.pattern[square]);
      if (selective_.probe.size < Probe::half) selective_.probe.add(square, condition.pattern[square]);
    }
    selective_.is_whole_condition =
        condition.zones.empty() && selective_.probe.size == condition.pattern.constrained().count();
    for (const Zone& zone : condition.zones) {
      ProbeChain& absence = absences_.emplace_back();
      for (const Square square : zone.squares) absence.add(square, ~zone.pieces);
    }
  }

  LaneMask candidates(const Segment& segment, std::size_t block, LaneMask lanes) const override {
    return index_.candidates(segment, block, lanes);
  }

  void consult_index(const Stretch& stretch) const override { index_.consult(stretch); }

  LaneMask find(Block& block, LaneMask lanes, Trace& trace) const override {
    lanes = pattern_.find(block, lanes, block.row_count() + 1, trace);
    for (auto absence = absences_.begin(); absence != absences_.end() && lanes != 0; ++absence) {
      intersect(trace, [&](std::size_t) { return lanes; });
      const Block::Spare absent(block);
      if (absence->find(block, lanes, trace.size(), *absent) == 0) continue;
      lanes = intersect(trace, [&](std::size_t moment) { return ~lanes_at(*absent, moment); });
    }
    return lanes;
  }

  LaneMask keep(Block& block, LaneMask lanes, Trace& trace) const override {
    const Block::Spare own(block);
    lanes = find(block, lanes, *own);
    return intersect(trace, [&](std::size_t moment) { return lanes & lanes_at(*own, moment); });
  }

  /// The pattern's squares, and those on which the zones found their pieces.
  Bitboard marked(const Spot& spot) const override {
    Bitboard squares = sketch_.pattern.constrained();
    for (const Zone& zone : sketch_.zones) {
      for (const Square square : zone.squares) {
        if (zone.pieces.contains(spot.board[square])) squares |= Bitboard(square);
      }
    }
    return squares;
  }

  const SelectiveSquares* selective_squares() const override {
    return selective_.probe.size > 1 ? &selective_ : nullptr;
  }

  Effort effort() const override { return Effort::kernel; }

 private:
  Sketch sketch_;
  SquaresIndex index_;
  ProbeChain pattern_;
  SelectiveSquares selective_;
  /// For each zone, a test that none of its squares has its pieces. A probe can only test that all its
  /// squares are right, so a zone holds wherever this test fails.
  std::vector<ProbeChain> absences_;
};

}  // namespace

MatcherPtr MatcherCompiler::compile(const Squares& condition) {
  return std::make_shared<SquaresMatcher>(condition, rarity_);
}

}  // namespace dejaboard::engine
