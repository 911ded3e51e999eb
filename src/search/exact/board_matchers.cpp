// The nodes that need whole boards.
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "search/boards/evaluation.hpp"
#include "search/exact/matcher.hpp"

namespace dejaboard::engine {
namespace {

class HoldsMatcher : public Matcher {
 public:
  explicit HoldsMatcher(const Holds& condition) : program_(condition.term) {}

  LaneMask keep(Block& block, LaneMask lanes, Trace& trace) const override {
    intersect(trace, [&](std::size_t) { return lanes; });
    keep_where_true(program_, block, trace);
    return intersect(trace, [&](std::size_t) { return lanes; });
  }

  /// A large set is not worth highlighting. That includes a true comparison, which has every bit set.
  Bitboard marked(const Spot& spot) const override {
    constexpr int most_marks = 10;
    const Bitboard squares = result_at(program_, spot.block, spot.lane, spot.moment);
    return squares.count() <= most_marks ? squares : Bitboard();
  }

  Effort effort() const override { return program_.tries_moves ? Effort::moves : Effort::boards; }

 private:
  Program program_;
};

/// The side to move has one king, which is attacked.
AllOf usual_check() {
  AnyOf either;
  for (const Color color : both_colors) {
    const Term king = Term::holding(PieceSet(make_piece(color, Role::king)));
    const Term attackers{Term::Op::attacks, {Term::holding(PieceSet::of(opposite(color))), king}};
    const Term is_alone{Term::Op::equal, {{Term::Op::count, {king}}, {.op = Term::Op::literal, .number = 1}}};
    either.parts.push_back({AllOf{{{ToMove{color}}, {Holds{attackers}}, {Holds{is_alone}}}}});
  }
  return {{{std::move(either)}}};
}

class CheckMatcher : public Matcher {
 public:
  explicit CheckMatcher(MatcherPtr usual) : usual_(std::move(usual)) {}

  LaneMask keep(Block& block, LaneMask lanes, Trace& trace) const override {
    const LaneMask odd =
        lanes & lanes_of_variants(block.segment(), block.number(), {Variant::atomic, Variant::antichess});
    if (odd == 0) return usual_->keep(block, lanes, trace);
    return keep_apart(
        block, lanes, odd, trace, [&](LaneMask rest) { return usual_->keep(block, rest, trace); },
        [&](std::size_t lane, Trace& own) {
          const std::vector<Position> positions = block.segment().game(block.slot(lane)).positions();
          for (std::size_t moment = 0, plies = 0; moment < own.size(); ++moment) {
            plies += block.positions()[moment] >> lane & 1U;
            if (plies > positions.size() || !positions[plies - 1].in_check()) own[moment] &= ~lane_bit(lane);
          }
        });
  }

  Effort effort() const override { return Effort::boards; }

 private:
  MatcherPtr usual_;
};

}  // namespace

MatcherPtr MatcherCompiler::compile(const Holds& condition) {
  return std::make_shared<HoldsMatcher>(condition);
}

MatcherPtr MatcherCompiler::compile(const Check& /*condition*/) {
  if (!check_) check_ = std::make_shared<CheckMatcher>(compile(usual_check()));
  return check_;
}

}  // namespace dejaboard::engine
