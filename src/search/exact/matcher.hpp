#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "query/query.hpp"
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

/// A mask for each block of a stretch.
using StretchMasks = std::array<LaneMask, format::stretch_blocks>;

/// The games of a stretch of blocks, as the indexes narrow them down for one condition.
struct Stretch {
  const SegmentFilter& filter;
  const Kernel& kernel;
  std::size_t first_block;
  /// For each block, the games in which the condition may hold.
  std::span<LaneMask> candidates;
  /// For each block, the candidates in which it is known to hold at some time. It starts as zeros, and is
  /// empty if such proofs are of no use.
  std::span<LaneMask> proven{};

  const Segment& segment() const { return filter.segment(); }
  bool has_candidates() const {
    return std::accumulate(candidates.begin(), candidates.end(), LaneMask{0}, std::bit_or()) != 0;
  }
  void prove_candidates() const { std::copy_n(candidates.begin(), proven.size(), proven.begin()); }
  Stretch without_proofs() const { return {filter, kernel, first_block, candidates}; }
  /// The same blocks with other masks.
  Stretch with(StretchMasks& other_candidates, StretchMasks& other_proven) const {
    return {filter, kernel, first_block, std::span(other_candidates).first(candidates.size()),
            std::span(other_proven).first(candidates.size())};
  }
};

/// One node of a query's tree, compiled. It says which games the index cannot rule out, and at which moments
/// of a block the node's condition holds. Immutable, so threads can share it.
class Matcher {
 public:
  virtual ~Matcher() = default;

  /// Returns those of `lanes` in which the condition may hold, judging by the index and the headers alone.
  virtual LaneMask candidates(const Segment& /*segment*/, std::size_t /*block*/, LaneMask lanes) const {
    return lanes;
  }
  /// Returns those of `lanes`, which are all candidates, in which the index proves that it holds at some
  /// time.
  virtual LaneMask certain(const Segment& /*segment*/, std::size_t /*block*/, LaneMask /*lanes*/) const {
    return 0;
  }

  /// Does the work of `candidates` and `certain` for a whole stretch, and may also use the index of stays.
  virtual void consult_index(const Stretch& stretch) const {
    for (std::size_t i = 0; i < stretch.candidates.size(); ++i) {
      LaneMask& lanes = stretch.candidates[i];
      if (lanes != 0) lanes = candidates(stretch.segment(), stretch.first_block + i, lanes);
      if (lanes != 0 && !stretch.proven.empty())
        stretch.proven[i] = certain(stretch.segment(), stretch.first_block + i, lanes);
    }
  }

  /// Removes from `trace` the moments at which the condition does not hold, and returns those of `lanes` that
  /// have any left. `lanes` must not be empty. Here and in `find`, only the returned lanes of `trace` are
  /// meaningful afterwards.
  virtual LaneMask keep(Block& block, LaneMask lanes, Trace& trace) const = 0;
  /// Like `keep`, but starts from all the block's positions and overwrites `trace`.
  virtual LaneMask find(Block& block, LaneMask lanes, Trace& trace) const {
    trace = block.positions();
    return keep(block, lanes, trace);
  }

  /// Returns those of `lanes`, which must not be empty, in which the condition holds at some time.
  virtual LaneMask ever(Block& block, LaneMask lanes) const {
    block.count_pass();
    const Block::Spare trace(block);
    lanes = candidates(block.segment(), block.number(), lanes);
    return lanes != 0 ? find(block, lanes, *trace) : 0;
  }
  /// Whether the condition holds at every ply of a game or at none.
  virtual bool is_about_whole_game() const { return false; }

  /// Up to four squares, the least likely ones, that are right wherever the condition holds. See `Prefilter`.
  struct SelectiveSquares {
    Probe probe;
    /// The condition asks for nothing else.
    bool is_whole_condition = false;
  };
  /// Null if the condition has no such squares.
  virtual const SelectiveSquares* selective_squares() const { return nullptr; }

  /// The squares to highlight at a position where the condition holds.
  virtual Bitboard marked(const Spot& /*spot*/) const { return {}; }

  /// How much work `keep` is, from least to most. The quickest parts of a condition run first, and leave
  /// fewer lanes for the rest.
  enum class Effort : std::uint8_t {
    header,
    marks,
    kernel,
    masks,
    lane_by_lane,
    kernel_many_times,
    boards,
    moves,
    replay
  };
  virtual Effort effort() const = 0;
};

using MatcherPtr = std::shared_ptr<const Matcher>;

/// A safer `Matcher::keep`: `lanes` may be empty, the index is asked first, and all other lanes are cleared
/// from `trace`.
inline LaneMask keep_exactly(const Matcher& matcher, Block& block, LaneMask lanes, Trace& trace) {
  block.count_pass();
  lanes = matcher.candidates(block.segment(), block.number(), lanes);
  lanes = intersect(trace, [&](std::size_t) { return lanes; });
  if (lanes != 0) lanes = matcher.keep(block, lanes, trace);
  return intersect(trace, [&](std::size_t) { return lanes; });
}

/// `Matcher::keep` for a block in which the `odd` lanes, such as atomic games, need a slower method.
/// `keep_usual(lanes)` narrows `trace` for the other lanes. `keep_odd(lane, own)` narrows one lane of `own`,
/// a separate trace of the odd lanes.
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

/// A node that holds at every ply of a game or at none. It must override `ever`.
class WholeGameMatcher : public Matcher {
 public:
  LaneMask keep(Block& block, LaneMask lanes, Trace& trace) const final {
    lanes = ever(block, lanes);
    return intersect(trace, [&](std::size_t) { return lanes; });
  }
  bool is_about_whole_game() const final { return true; }
};

/// A node with one part, which must hold somewhere in the game.
class WrappingMatcher : public Matcher {
 public:
  explicit WrappingMatcher(MatcherPtr part) : part_(std::move(part)) {}

  LaneMask candidates(const Segment& segment, std::size_t block, LaneMask lanes) const override {
    return part_->candidates(segment, block, lanes);
  }
  void consult_index(const Stretch& stretch) const override {
    part_->consult_index(stretch.without_proofs());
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
  /// The same for its condition, with its motif looked up in the index.
  MatcherPtr compile(const Alternative& alternative);

  /// The work of asking all the compiled nodes for one block's candidates, for `Block::count_pass`.
  std::size_t index_passes() const { return 1 + nodes_ / 64; }
  /// Whether any compiled node asks the filter which side its player had.
  bool needs_seats() const { return needs_seats_; }

 private:
  MatcherPtr compile(const Squares& condition);
  MatcherPtr compile(const ToMove& condition);
  MatcherPtr compile(const HasMaterial& condition);
  MatcherPtr compile(const MoveNumber& condition);
  MatcherPtr compile(const Mate& condition);
  MatcherPtr compile(const Final& condition);
  MatcherPtr compile(const Stalemate& condition);
  MatcherPtr compile(const Check& condition);
  MatcherPtr compile(const Moved& condition, bool gives_check = false);
  MatcherPtr compile(const Marked& condition);
  MatcherPtr compile(const Commented& condition);
  MatcherPtr compile(const Clocked& condition);
  MatcherPtr compile(const Holds& condition);
  MatcherPtr compile(const HasResult& condition);
  MatcherPtr compile(const Seated& condition);
  MatcherPtr compile(const HasMotif& condition);
  MatcherPtr compile(const NamedMotif& condition) { return compile_motif(condition.parts); }
  MatcherPtr compile(const Ever& condition);
  MatcherPtr compile(const Within& condition);
  MatcherPtr compile(const Lasts& condition);
  MatcherPtr compile(const Not& condition);
  MatcherPtr compile(const AnyOf& condition);
  MatcherPtr compile(const Then& condition);
  MatcherPtr compile(const Unshifted& condition) { return compile_all(condition.parts); }
  MatcherPtr compile(const Stated& condition) { return compile_all(condition.parts); }

  /// `another` is a further part that has been compiled already, or null.
  MatcherPtr compile_all(const std::vector<Condition>& parts, MatcherPtr another = nullptr);
  MatcherPtr compile_motif(const std::vector<Condition>& form);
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
  std::size_t nodes_ = 0;
  bool needs_seats_ = false;
};

}  // namespace dejaboard::engine
