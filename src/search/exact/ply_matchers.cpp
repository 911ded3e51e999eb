// The nodes that ask where in its game a position comes, and look at no square.
#include <cstdint>
#include <memory>
#include <span>

#include "search/exact/matcher.hpp"

namespace dejaboard::engine {
namespace {

class ToMoveMatcher : public Matcher {
 public:
  explicit ToMoveMatcher(ToMove condition) : color_(condition.color) {}

  LaneMask keep(Block& block, LaneMask lanes, Trace& trace) const override {
    const Trace& white = block.white_to_move(trace.size());
    const LaneMask invert = color_ == Color::white ? 0 : ~LaneMask{0};
    return intersect(trace, [&](std::size_t moment) { return lanes & (white[moment] ^ invert); });
  }

  Effort effort() const override { return Effort::masks; }

 private:
  Color color_;
};

class MoveNumberMatcher : public Matcher {
 public:
  explicit MoveNumberMatcher(MoveNumber condition) : numbers_(condition.numbers) {}

  LaneMask keep(Block& block, LaneMask lanes, Trace& trace) const override {
    Block::Memo& within = block.memo(this);
    for_each_lane(lanes & ~within.known, [&](std::size_t lane) {
      block.count_pass();
      trace_lane(block, lane, within.trace);
    });
    within.known |= lanes;
    return intersect(trace, [&](std::size_t moment) { return lanes & within.trace[moment]; });
  }

  Effort effort() const override { return Effort::lane_by_lane; }

 private:
  void trace_lane(Block& block, std::size_t lane, Trace& within) const {
    const Trace& complete = block.positions();
    const StartPosition& start = block.segment().start(block.slot(lane));
    // Counting plies from before move 1, move n leads to plies 2n - 1 and 2n.
    std::int64_t ply = 2 * (std::int64_t{start.move_number} - 1) + start.black_to_move - 1;
    for (std::size_t moment = 0; moment < complete.size(); ++moment) {
      ply += static_cast<std::int64_t>((complete[moment] >> lane) & 1U);
      if (ply > 2 * std::int64_t{numbers_.most}) break;
      within[moment] |= static_cast<LaneMask>(ply >= 2 * std::int64_t{numbers_.least} - 1) << lane;
    }
  }

  Range<int> numbers_;
};

class FinalMatcher : public Matcher {
 public:
  LaneMask keep(Block& block, LaneMask lanes, Trace& trace) const override {
    const Block::Spare goes_on(block);
    *goes_on = block.positions();
    to_moments_before(*goes_on);
    return intersect(trace, [&](std::size_t moment) { return lanes & ~(*goes_on)[moment]; });
  }

  Effort effort() const override { return Effort::masks; }
};

/// Every game has a last position, so listing games reads no move.
class AnyFinalMatcher : public FinalMatcher {
 public:
  LaneMask certain(const Segment& /*segment*/, std::size_t /*block*/, LaneMask lanes) const override {
    return lanes;
  }
};

class CheckMatcher : public Matcher {
 public:
  LaneMask keep(Block& block, LaneMask lanes, Trace& trace) const override {
    return intersect(
        trace, [lanes, marks = block.marks()](std::size_t moment) { return lanes & marks[moment].checks; });
  }

  LaneMask find(Block& block, LaneMask lanes, Trace& trace) const override {
    trace.assign(block.row_count() + 1, lanes);
    return keep(block, lanes, trace);
  }

  Effort effort() const override { return Effort::marks; }
};

/// An import flags the games that end in mate.
class MateMatcher : public FinalMatcher {
 public:
  LaneMask candidates(const Segment& segment, std::size_t block, LaneMask lanes) const override {
    return lanes_that(lanes, [&](std::size_t lane) {
      return (segment.at(format::flags, slot_of(block, lane)) & format::mate_flag) != 0;
    });
  }

  LaneMask certain(const Segment& /*segment*/, std::size_t /*block*/, LaneMask lanes) const override {
    return lanes;
  }

  LaneMask keep(Block& block, LaneMask lanes, Trace& trace) const override {
    return FinalMatcher::keep(block, candidates(block.segment(), block.number(), lanes), trace);
  }
};

/// A record's `Termination` tag can claim stalemate wrongly, so the last position is checked too.
class StalemateMatcher : public FinalMatcher {
 public:
  LaneMask candidates(const Segment& segment, std::size_t block, LaneMask lanes) const override {
    const std::span<const Ending> endings = segment.endings();
    return lanes_that(lanes,
                      [&](std::size_t lane) { return endings[slot_of(block, lane)] == Ending::stalemate; });
  }

  LaneMask keep(Block& block, LaneMask lanes, Trace& trace) const override {
    lanes = lanes_that(candidates(block.segment(), block.number(), lanes), [&](std::size_t lane) {
      block.count_pass();
      const Game game = block.segment().game(block.slot(lane));
      return game.position_at(game.plies).is_stalemate();
    });
    return FinalMatcher::keep(block, lanes, trace);
  }
};

}  // namespace

MatcherPtr MatcherCompiler::compile(const Stalemate& /*condition*/) {
  return std::make_shared<StalemateMatcher>();
}

MatcherPtr MatcherCompiler::compile(const Check& /*condition*/) { return std::make_shared<CheckMatcher>(); }

MatcherPtr MatcherCompiler::compile(const ToMove& condition) {
  return std::make_shared<ToMoveMatcher>(condition);
}

MatcherPtr MatcherCompiler::compile(const MoveNumber& condition) {
  return shared<MoveNumberMatcher>(condition);
}

MatcherPtr MatcherCompiler::compile(const Final& /*condition*/) {
  return std::make_shared<AnyFinalMatcher>();
}

MatcherPtr MatcherCompiler::compile(const Mate& /*condition*/) { return std::make_shared<MateMatcher>(); }

}  // namespace dejaboard::engine
