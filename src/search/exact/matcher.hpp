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

/// One node of a query's tree, compiled. It answers three questions about its condition: which games the
/// index leaves, at which moments of a block it holds, and whether it holds on a plain position. Immutable,
/// so threads can share it.
class Matcher {
 public:
  virtual ~Matcher() = default;

  /// Those of `lanes` in which it might hold, told without reading the steps.
  virtual LaneMask candidates(const Segment& /*segment*/, std::size_t /*block*/, LaneMask lanes) const {
    return lanes;
  }
  /// Whether it holds at some time in every candidate.
  virtual bool index_is_exact() const { return false; }

  /// Leaves in `trace` the moments at which it holds, and gives those of `lanes` that have any left.
  /// `lanes` is not empty. Here and in `find`, only the lanes given back are meaningful in `trace`.
  virtual LaneMask keep(Block& block, LaneMask lanes, Trace& trace) const = 0;
  /// The same, starting from all the block's positions.
  virtual LaneMask find(Block& block, LaneMask lanes, Trace& trace) const {
    trace = block.positions();
    return keep(block, lanes, trace);
  }

  /// `positions` are a game's start and each position after it.
  virtual bool holds(std::span<const Position> positions, std::size_t ply) const = 0;

  /// The squares to highlight on a board on which it holds.
  virtual Bitboard marked(const Board& /*board*/) const { return {}; }

  /// Of the parts of a condition, the cheapest run first and leave fewer lanes for the rest.
  enum class Price : std::uint8_t { kernel, masks, lane_by_lane, kernel_many_times, replay };
  virtual Price price() const = 0;
};

using MatcherPtr = std::shared_ptr<const Matcher>;

/// Compiles conditions. Equal ones that keep a `Block::Memo` get one matcher, and so share the memo.
class MatcherCompiler {
 public:
  /// `rarity` must outlive this, but need not outlive the matchers.
  explicit MatcherCompiler(const Rarity& rarity) : rarity_(rarity) {}

  MatcherPtr compile(const AllOf& condition);

 private:
  MatcherPtr compile(const Squares& condition);
  MatcherPtr compile(const ToMove& condition);
  MatcherPtr compile(const HasMaterial& condition);
  MatcherPtr compile(const MoveNumber& condition);
  MatcherPtr compile(const Mate& condition);
  MatcherPtr compile(const Final& condition);
  MatcherPtr compile(const Then& condition);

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
};

}  // namespace dejaboard::engine
