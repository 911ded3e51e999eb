#include "search/sketch_tracer.hpp"

#include <algorithm>

namespace dejaboard {
namespace {

std::vector<Probe> probes_for(const Pattern& pattern, const std::vector<Square>& squares) {
  std::vector<Probe> probes(1);
  for (const Square square : squares) {
    if (probes.back().size == Probe::capacity) probes.emplace_back();
    probes.back().add(square, pattern[square]);
  }
  return probes;
}

/// A guess at the share of positions in which a square is as wanted. Only the order matters.
double likelihood(PieceSet allowed, Square square, const Rarity& rarity) {
  // What stands at the start is in every game, but soon gone.
  if (allowed.contains(standard_board[square]) && standard_board[square] != Piece::none) {
    const Role role = role_of(standard_board[square]);
    return role == Role::pawn || role == Role::rook ? 0.6 : 0.3;
  }
  return rarity.share(allowed, square);
}

/// Runs the probes over the first `moments`, as far as any of `lanes` still holds.
LaneMask trace_all(std::span<const Probe> probes, const BlockView& view, LaneMask lanes, std::size_t moments,
                   Trace& trace) {
  thread_local Trace further;
  std::array<LaneBytes, Kernel::most_probes> seeds;
  trace.resize(moments);
  for (bool first = true; !probes.empty() && lanes != 0; first = false) {
    // The first pass costs little more than reading the rows, and leaves few of them for the others.
    const bool can_stop = view.may_stop_early && probes.size() > 1 && probes[1].lasting != 0;
    const std::size_t at_first = can_stop ? 2 : view.kernel.cheap_probes;
    const auto now = probes.first(std::min(probes.size(), first ? at_first : Kernel::most_probes));
    probes = probes.subspan(now.size());
    if (!first) narrow(trace, [&](std::size_t) { return lanes; });
    Trace& out = first ? trace : further;
    out.resize(trace.size());
    view.seed(now, lanes, seeds.data());
    Pass pass{view.rows().first(trace.size() - 1), view.next_rows()};
    if (view.may_stop_early && (now.front().lasting | now.back().lasting) != 0 &&
        view.pawns_only_advance(lanes))
      pass.until_hopeless = lanes;
    lanes &= view.kernel.trace(pass, now, seeds.data(), out.data());
    trace.resize(pass.rows.size() + 1);
    if (!first) lanes = narrow(trace, [&](std::size_t moment) { return further[moment]; });
  }
  return lanes;
}

}  // namespace

SketchTracer::SketchTracer(const Sketch& sketch, const Rarity& rarity) {
  std::array<double, 64> likelihoods{};
  std::vector<Square> squares;
  for (const Square square : sketch.pattern.constrained()) {
    likelihoods[index(square)] = likelihood(sketch.pattern[square], square, rarity);
    squares.push_back(square);
  }
  std::stable_sort(squares.begin(), squares.end(),
                   [&](Square a, Square b) { return likelihoods[index(a)] < likelihoods[index(b)]; });
  // Pawns at home tell little, but end a scan early. Those nearest the centre leave soonest.
  if (squares.size() > Probe::capacity) {
    const auto rest = squares.begin() + Probe::capacity;
    const auto pawns_end = std::stable_partition(
        rest, squares.end(), [&](Square square) { return needs_home_pawn(square, sketch.pattern[square]); });
    std::stable_sort(rest, pawns_end, [](Square a, Square b) {
      return std::abs(2 * a.file() - 7) < std::abs(2 * b.file() - 7);
    });
  }
  probes_ = probes_for(sketch.pattern, squares);

  for (const Zone& zone : sketch.zones) {
    Pattern absence;
    squares.clear();
    for (const Square square : zone.squares) {
      absence[square] = ~zone.pieces;
      squares.push_back(square);
    }
    absences_.push_back(probes_for(absence, squares));
  }
  choose_visits(sketch, rarity);
  const std::size_t conditions =
      static_cast<std::size_t>(sketch.pattern.constrained().count()) + sketch.zones.size();
  index_is_exact_ = conditions == 1 && !visits_.empty();
}

void SketchTracer::choose_visits(const Sketch& sketch, const Rarity& rarity) {
  constexpr std::size_t most_visits = 24;
  std::vector<Zone> choices = sketch.zones;
  for (const Square square : sketch.pattern.constrained())
    choices.push_back({sketch.pattern[square], Bitboard(square)});

  std::vector<std::pair<double, const Zone*>> by_share;
  for (const Zone& choice : choices) {
    double share = 0;
    for (const Square square : choice.squares) share += rarity.share(choice.pieces, square);
    if ((share < 0.9 || choices.size() == 1) && !choice.pieces.empty() &&
        !choice.pieces.contains(Piece::none))
      by_share.emplace_back(share, &choice);
  }
  std::sort(by_share.begin(), by_share.end());
  for (const auto& [share, choice] : by_share) {
    const auto size = static_cast<std::size_t>(choice->squares.count()) *
                      static_cast<std::size_t>(std::popcount(choice->pieces.bits()));
    if (visits_.size() + size > most_visits) continue;
    for (const Square square : choice->squares) {
      for (const Piece piece : all_pieces) {
        if (choice->pieces.contains(piece))
          visits_.push_back({static_cast<std::uint16_t>(placement(piece, square)), false});
      }
    }
    visits_.back().ends_choice = true;
  }
}

LaneMask SketchTracer::trace(const BlockView& view, LaneMask lanes, Trace& trace) const {
  thread_local Trace absent;
  lanes = trace_all(probes_, view, lanes, view.rows().size() + 1, trace);
  for (const std::vector<Probe>& absence : absences_) {
    if (lanes == 0) break;
    narrow(trace, [&](std::size_t) { return lanes; });
    if (trace_all(absence, view, lanes, trace.size(), absent) == 0) continue;
    lanes = narrow(
        trace, [&](std::size_t moment) { return moment < absent.size() ? ~absent[moment] : ~LaneMask{0}; });
  }
  return lanes;
}

}  // namespace dejaboard
