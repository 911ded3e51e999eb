// Finds a move. The index rules out the games in which the piece never reaches the square, and the kernel
// then tests the steps' bits. A step does not say what it captured, nor whether its piece was a pawn before
// the move, so those are looked up only for the steps that pass.
#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "search/exact/matcher.hpp"
#include "search/kernels/played_move.hpp"

namespace dejaboard::engine {
namespace {

using MoveKind = MovePattern::Kind;

constexpr Bitboard last_ranks = Bitboard::rank(0) | Bitboard::rank(7);
constexpr Bitboard pawn_ranks = Bitboard::rank(1) | Bitboard::rank(6);
/// A null move is stored as a step from a1 to a1.
constexpr Bitboard corner{Square(0)};

// Sets of step codes.
constexpr unsigned completing_codes = PieceSet::anything().bits();
constexpr unsigned castling_codes = 1U << Step::castling_rook({}, {}, Color::white).code() |
                                    1U << Step::castling_rook({}, {}, Color::black).code();
constexpr unsigned removal_codes = 1U << Step::padding().code();

/// What the pattern's pawns may become.
PieceSet promoted_pieces(const MovePattern& pattern) {
  PieceSet pieces;
  for (const Color color : both_colors) {
    if (pattern.movers.contains(make_piece(color, Role::pawn))) pieces = pieces | PieceSet::of(color);
  }
  if ((pattern.to & last_ranks).empty()) return {};
  return pieces & (pattern.promotions.empty() ? ~PieceSet::of(Role::pawn) : pattern.promotions);
}

PieceSet unchanged_pieces(const MovePattern& pattern) {
  return pattern.promotions.empty() ? pattern.movers : PieceSet();
}

/// Returns an equivalent pattern that is quicker to test. For example, a pawn's capture on d5 is any pawn
/// move to d5 from another file, so nothing needs to be known about what stood there.
MovePattern simplified(MovePattern pattern) {
  if (pattern.kind == MoveKind::en_passant) pattern.captures = false;
  if (pattern.to.several() || pattern.kind == MoveKind::castling) return pattern;
  pattern.from &= ~pattern.to;
  if (pattern.captures && (pattern.movers & ~PieceSet::of(Role::pawn)).empty()) {
    pattern.from &= ~Bitboard::file(pattern.to.first().file());
    pattern.captures = false;
  }
  return pattern;
}

StepTest plain_steps(const MovePattern& pattern) {
  const unsigned earlier = pattern.kind == MoveKind::castling     ? castling_codes
                           : pattern.kind == MoveKind::en_passant ? removal_codes
                           : pattern.kind == MoveKind::drop       ? 0
                           : pattern.kind == MoveKind::any        ? ~0U
                                                                  : ~castling_codes;
  return {pattern.from, pattern.to, unchanged_pieces(pattern).bits(), earlier};
}

/// A test for the steps that may be promotions or null moves, which `plain_steps` can misjudge. Returns
/// nothing if that cannot affect the pattern.
std::optional<StepTest> doubtful_steps(const MovePattern& pattern) {
  if (pattern.kind != MoveKind::any && pattern.kind != MoveKind::piece_move) return std::nullopt;
  const PieceSet movers = pattern.movers;
  const bool takes_all_roles = pattern.promotions.empty() &&
                               (movers == PieceSet::any_piece() || movers == PieceSet::of(Color::white) ||
                                movers == PieceSet::of(Color::black));
  const Bitboard from = pattern.from & ((takes_all_roles ? Bitboard() : pawn_ranks) | corner);
  const Bitboard to = pattern.to & (takes_all_roles ? corner : last_ranks);
  if (from.empty() || to.empty()) return std::nullopt;
  return StepTest(from, to, (unchanged_pieces(pattern) | promoted_pieces(pattern)).bits(), completing_codes);
}

class MoveMatcher : public Matcher {
 public:
  /// For a capture on one known square, `vacancy` finds the moments at which that square is empty. Otherwise
  /// it is null.
  MoveMatcher(const MovePattern& pattern, MatcherPtr vacancy)
      : written_(pattern),
        pattern_(simplified(pattern)),
        plain_(plain_steps(pattern_)),
        doubtful_(doubtful_steps(pattern_)),
        vacancy_(std::move(vacancy)) {
    const PieceSet arrivals = unchanged_pieces(pattern) | promoted_pieces(pattern);
    for (const Piece piece : all_pieces) {
      if (arrivals.contains(piece) && !pattern.to.several())
        visits_.push_back(placement(piece, pattern.to.first()));
    }
    // Whether a visit to the square proves the move. It does not on the ranks where a piece can have started,
    // or have arrived by castling or promotion.
    const bool has_pawns = !(pattern.movers & PieceSet::of(Role::pawn)).empty();
    index_settles_ = pattern.kind == MoveKind::piece_move && !pattern.captures &&
                     pattern.from == Bitboard::all() && !visits_.empty() &&
                     (pattern.to & (has_pawns ? last_ranks | pawn_ranks : last_ranks)).empty();
  }

  LaneMask candidates(const Segment& segment, std::size_t block, LaneMask lanes) const override {
    if (visits_.empty()) return lanes;
    // An atomic capture leaves nothing on its square.
    LaneMask visited = lanes_of_variants(segment, block, {Variant::atomic});
    for (const std::size_t key : visits_) visited |= segment.visits(key)[block];
    return lanes & visited;
  }

  LaneMask certain(const Segment& segment, std::size_t block, LaneMask lanes) const override {
    return index_settles_ ? lanes & lanes_of_variants(segment, block, {Variant::standard}) : 0;
  }

  LaneMask find(Block& block, LaneMask lanes, Trace& trace) const override {
    if (odd_lanes(block, lanes) != 0) return Matcher::find(block, lanes, trace);
    return narrow(block, lanes & block.match_steps(plain_, block.row_count() + 1, trace), lanes, nullptr,
                  trace);
  }

  LaneMask keep(Block& block, LaneMask lanes, Trace& trace) const override {
    const auto keep_usual = [&](LaneMask usual) {
      if (trace.empty()) return LaneMask{0};
      const Block::Spare wanted(block);
      std::swap(*wanted, trace);
      return narrow(block, usual & block.match_steps(plain_, (*wanted).size(), trace), usual, &*wanted,
                    trace);
    };
    const LaneMask odd = odd_lanes(block, lanes);
    if (odd == 0) return keep_usual(lanes);
    return keep_apart(block, lanes, odd, trace, keep_usual, [&](std::size_t lane, Trace& own) {
      for (std::size_t moment = 0; moment < own.size(); ++moment) {
        if ((own[moment] & lane_bit(lane)) != 0 && !written_.fits(move_before(block, lane, moment)))
          own[moment] ^= lane_bit(lane);
      }
    });
  }

  Bitboard marked(const Spot& spot) const override {
    return Bitboard(move_before(spot.block, spot.lane, spot.moment).to);
  }

  Effort effort() const override {
    return pattern_.captures && !vacancy_ ? Effort::captures : Effort::kernel;
  }

 private:
  /// The games with drops or explosions, which are tested one at a time.
  static LaneMask odd_lanes(const Block& block, LaneMask lanes) {
    return lanes & lanes_of_variants(block.segment(), block.number(),
                                     {Variant::atomic, Variant::crazyhouse, Variant::bughouse});
  }

  /// Applies the tests that a step's bits cannot answer. `trace` has the steps that passed `plain_`, and
  /// `found` is their lanes. `wanted` has the moments to keep, or is null for all.
  LaneMask narrow(Block& block, LaneMask found, LaneMask lanes, const Trace* wanted, Trace& trace) const {
    if (doubtful_) found = settle_doubts(block, lanes, trace);
    if (found == 0 || (wanted == nullptr && !pattern_.captures)) return found;
    found = intersect(
        trace, [&](std::size_t moment) { return wanted != nullptr ? found & (*wanted)[moment] : found; });
    return pattern_.captures && found != 0 ? keep_captures(block, found, trace) : found;
  }

  LaneMask settle_doubts(Block& block, LaneMask lanes, Trace& trace) const {
    const Block::Spare doubtful(block);
    block.match_steps(*doubtful_, trace.size(), *doubtful);
    LaneMask found = 0;
    for (std::size_t moment = 0; moment < trace.size(); ++moment) {
      if (moment % 256 == 255) block.count_pass();
      for_each_lane((*doubtful)[moment] & lanes, [&](std::size_t lane) {
        trace[moment] = (trace[moment] & ~lane_bit(lane)) |
                        static_cast<LaneMask>(has_right_mover(block, lane, moment)) << lane;
      });
      found |= trace[moment];
    }
    return found & lanes;
  }

  bool has_right_mover(const Block& block, std::size_t lane, std::size_t moment) const {
    const Step step = block.rows()[moment - 1][lane];
    if (step.from() == step.to()) return false;
    const bool could_promote = std::abs(step.from().file() - step.to().file()) <= 1 &&
                               std::abs(step.from().rank() - step.to().rank()) == 1;
    const Piece mover = could_promote ? content_at(block, lane, moment - 1, step.from()) : step.piece();
    return pattern_.movers.contains(mover) && (pattern_.promotions.empty() || mover != step.piece());
  }

  LaneMask keep_captures(Block& block, LaneMask lanes, Trace& trace) const {
    const Block::Spare other(block);
    if (vacancy_) {
      // The moment before an en passant capture is half built, so it is not among the vacant ones and the
      // capture is kept.
      const LaneMask vacant = vacancy_->find(block, lanes, *other);
      return intersect(trace, [&](std::size_t moment) { return ~(vacant & lanes_at(*other, moment - 1)); });
    }
    (*other).assign(trace.size(), 0);
    for_each_group(trace, [&](std::size_t group, std::size_t end) {
      block.boards().mark_captures(group, end, (*other).data());
    });
    return intersect(trace, [&](std::size_t moment) { return (*other)[moment]; });
  }

  MovePattern written_;
  MovePattern pattern_;
  StepTest plain_;
  std::optional<StepTest> doubtful_;
  MatcherPtr vacancy_;
  std::vector<std::size_t> visits_;
  bool index_settles_ = false;
};

}  // namespace

MatcherPtr MatcherCompiler::compile(const Moved& condition) {
  const MovePattern& pattern = condition.pattern;
  if (pattern.castlings.any()) {
    const Moved castling{{.kind = MoveKind::castling, .movers = pattern.movers, .to = pattern.castlings}};
    Moved other = condition;
    other.pattern.castlings = {};
    return compile(AnyOf{{{castling}, {other}}});
  }
  if (!pattern.captures || pattern.to.several()) return std::make_shared<MoveMatcher>(pattern, nullptr);
  Squares vacancy;
  vacancy.pattern[pattern.to.first()] = PieceSet(Piece::none);
  return std::make_shared<MoveMatcher>(pattern, compile(vacancy));
}

}  // namespace dejaboard::engine
