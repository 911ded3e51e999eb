#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "query/condition.hpp"
#include "search/kernels/block.hpp"
#include "search/rarity.hpp"

namespace dejaboard::engine {

/// One position of one game of a block.
struct Spot {
  Block& block;
  std::size_t lane;
  std::size_t moment;
  const Board& board;
};

/// One node of a query's tree, compiled. It tells which games the index leaves, and at which moments of a
/// block it holds. Immutable, so threads can share it.
class Matcher {
 public:
  virtual ~Matcher() = default;

  /// Those of `lanes` in which it might hold, told without reading the steps.
  virtual LaneMask candidates(const Segment& /*segment*/, std::size_t /*block*/, LaneMask lanes) const {
    return lanes;
  }
  /// Those of some candidates in which it is sure to hold at some time.
  virtual LaneMask certain(const Segment& /*segment*/, std::size_t /*block*/, LaneMask /*lanes*/) const {
    return 0;
  }

  /// Leaves in `trace` the moments at which it holds, and gives those of `lanes` that have any left.
  /// `lanes` is not empty. Here and in `find`, only the lanes given back are meaningful in `trace`.
  virtual LaneMask keep(Block& block, LaneMask lanes, Trace& trace) const = 0;
  /// The same, starting from all the block's positions.
  virtual LaneMask find(Block& block, LaneMask lanes, Trace& trace) const {
    trace = block.positions();
    return keep(block, lanes, trace);
  }

  /// Up to half a probe of squares that are right wherever it holds.
  struct TellingSquares {
    Probe probe;
    /// It holds wherever they are right.
    bool are_all = false;
  };
  virtual const TellingSquares* telling_squares() const { return nullptr; }

  /// The squares to highlight where it holds.
  virtual Bitboard marked(const Spot& /*spot*/) const { return {}; }

  /// Of the parts of a condition, the cheapest run first and leave fewer lanes for the rest.
  enum class Price : std::uint8_t {
    header,
    kernel,
    masks,
    lane_by_lane,
    kernel_many_times,
    captures,
    boards,
    replay
  };
  virtual Price price() const = 0;
};

using MatcherPtr = std::shared_ptr<const Matcher>;

/// `Matcher::keep` for any lanes, which also asks the index, and leaves nothing meaningless in `trace`.
inline LaneMask keep_exactly(const Matcher& matcher, Block& block, LaneMask lanes, Trace& trace) {
  lanes = matcher.candidates(block.segment(), block.number(), lanes);
  lanes = intersect(trace, [&](std::size_t) { return lanes; });
  if (lanes != 0) lanes = matcher.keep(block, lanes, trace);
  return intersect(trace, [&](std::size_t) { return lanes; });
}

/// `Matcher::keep` where some lanes are `odd`. `keep_usual(lanes)` narrows `trace` for the others, and
/// `keep_odd(lane, own)` a trace of the odd ones for each.
template <typename KeepUsual, typename KeepOdd>
LaneMask keep_apart(Block& block, LaneMask lanes, LaneMask odd, Trace& trace, const KeepUsual& keep_usual,
                    const KeepOdd& keep_odd) {
  const Block::Spare own(block);
  *own = trace;
  for_each_lane(intersect(*own, [&](std::size_t) { return odd; }), [&](std::size_t lane) {
    block.count_pass();
    keep_odd(lane, *own);
  });
  const LaneMask usual = lanes == odd ? 0 : keep_usual(lanes & ~odd);
  intersect(trace, [&](std::size_t) { return usual; });
  unite(trace, *own);
  return intersect(trace, [&](std::size_t) { return lanes; });
}

/// A node with one part, which must hold somewhere in the game.
class WrappingMatcher : public Matcher {
 public:
  explicit WrappingMatcher(MatcherPtr part) : part_(std::move(part)) {}

  LaneMask candidates(const Segment& segment, std::size_t block, LaneMask lanes) const override {
    return part_->candidates(segment, block, lanes);
  }

 protected:
  MatcherPtr part_;
};

/// Compiles conditions. Equal ones that keep a `Block::Memo` get one matcher, and so share the memo.
class MatcherCompiler {
 public:
  /// `rarity` must outlive this, but need not outlive the matchers.
  explicit MatcherCompiler(const Rarity& rarity) : rarity_(rarity) {}

  MatcherPtr compile(const AllOf& condition) { return compile_all(condition.parts); }

 private:
  MatcherPtr compile(const Squares& condition);
  MatcherPtr compile(const ToMove& condition);
  MatcherPtr compile(const HasMaterial& condition);
  MatcherPtr compile(const MoveNumber& condition);
  MatcherPtr compile(const Mate& condition);
  MatcherPtr compile(const Final& condition);
  MatcherPtr compile(const Stalemate& condition);
  MatcherPtr compile(const Check& condition);
  MatcherPtr compile(const Moved& condition);
  MatcherPtr compile(const Holds& condition);
  MatcherPtr compile(const HasResult& condition);
  MatcherPtr compile(const Seated& condition);
  MatcherPtr compile(const Within& condition);
  MatcherPtr compile(const Lasts& condition);
  MatcherPtr compile(const Not& condition);
  MatcherPtr compile(const AnyOf& condition);
  MatcherPtr compile(const Then& condition);
  MatcherPtr compile(const Unshifted& condition) { return compile_all(condition.parts); }
  MatcherPtr compile(const Stated& condition) { return compile_all(condition.parts); }

  MatcherPtr compile_all(const std::vector<Condition>& parts);
  std::vector<MatcherPtr> compile_each(const std::vector<Condition>& parts);

  template <typename Kind, typename Node>
  MatcherPtr shared(const Node& node) {
    for (const auto& [condition, matcher] : shared_) {
      if (condition == Condition{node}) return matcher;
    }
    return shared_.emplace_back(Condition{node}, std::make_shared<Kind>(node)).second;
  }

  const Rarity& rarity_;
  std::vector<std::pair<Condition, MatcherPtr>> shared_;
  MatcherPtr check_;
};

}  // namespace dejaboard::engine
