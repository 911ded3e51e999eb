// The nodes that have other nodes inside them.
#include <algorithm>
#include <cassert>
#include <memory>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "search/exact/matcher.hpp"

namespace dejaboard::engine {
namespace {

/// A game is a candidate only if it is one for every part.
class PartsMatcher : public Matcher {
 public:
  explicit PartsMatcher(std::vector<MatcherPtr> parts) : parts_(std::move(parts)) {}

  LaneMask candidates(const Segment& segment, std::size_t block, LaneMask lanes) const override {
    for (const MatcherPtr& part : parts_) lanes = part->candidates(segment, block, lanes);
    return lanes;
  }

 protected:
  std::vector<MatcherPtr> parts_;
};

class AllOfMatcher : public PartsMatcher {
 public:
  explicit AllOfMatcher(std::vector<MatcherPtr> parts) : PartsMatcher(std::move(parts)) {
    std::stable_sort(parts_.begin(), parts_.end(),
                     [](const MatcherPtr& a, const MatcherPtr& b) { return a->price() < b->price(); });
  }

  bool index_is_exact() const override { return parts_.empty(); }

  LaneMask keep(Block& block, LaneMask lanes, Trace& trace) const override {
    return keep_from(0, block, lanes, trace);
  }

  LaneMask find(Block& block, LaneMask lanes, Trace& trace) const override {
    if (parts_.empty()) return Matcher::find(block, lanes, trace);
    return keep_from(1, block, parts_.front()->find(block, lanes, trace), trace);
  }

  bool holds(std::span<const Position> positions, std::size_t ply) const override {
    return std::all_of(parts_.begin(), parts_.end(),
                       [&](const MatcherPtr& part) { return part->holds(positions, ply); });
  }

  Bitboard marked(const Board& board) const override {
    Bitboard squares;
    for (const MatcherPtr& part : parts_) squares |= part->marked(board);
    return squares;
  }

  Price price() const override { return parts_.empty() ? Price::masks : parts_.back()->price(); }

 private:
  LaneMask keep_from(std::size_t first, Block& block, LaneMask lanes, Trace& trace) const {
    for (std::size_t i = first; i < parts_.size() && lanes != 0; ++i)
      lanes = parts_[i]->keep(block, lanes, trace);
    return lanes;
  }
};

class ThenMatcher : public PartsMatcher {
 public:
  explicit ThenMatcher(std::vector<MatcherPtr> parts) : PartsMatcher(std::move(parts)) {
    assert(!parts_.empty());
  }

  /// Works from the last part back: each must hold at a moment before one that suits the next.
  LaneMask keep(Block& block, LaneMask lanes, Trace& trace) const override {
    const Block::Spare found(block);
    const Block::Spare in_time(block);
    const auto is_in_time = [&](std::size_t moment) { return lanes & lanes_at(*in_time, moment); };
    for (std::size_t i = parts_.size(); i-- > 0;) {
      lanes = parts_[i]->find(block, lanes, *found);
      if (lanes != 0 && i + 1 < parts_.size()) lanes = intersect(*found, is_in_time);
      if (lanes == 0) return 0;
      std::swap(*in_time, *found);
      to_moments_before(*in_time);
    }
    return intersect(trace, is_in_time);
  }

  bool holds(std::span<const Position> positions, std::size_t ply) const override {
    for (const MatcherPtr& part : parts_) {
      do ++ply;
      while (ply < positions.size() && !part->holds(positions, ply));
    }
    return ply < positions.size();
  }

  Price price() const override { return Price::kernel_many_times; }
};

}  // namespace

std::vector<MatcherPtr> MatcherCompiler::compile_each(const std::vector<Condition>& parts) {
  std::vector<MatcherPtr> matchers;
  matchers.reserve(parts.size());
  for (const Condition& part : parts)
    matchers.push_back(std::visit([this](const auto& node) { return compile(node); }, part.node));
  return matchers;
}

MatcherPtr MatcherCompiler::compile(const AllOf& condition) {
  std::vector<MatcherPtr> parts = compile_each(condition.parts);
  return parts.size() == 1 ? parts.front() : std::make_shared<AllOfMatcher>(std::move(parts));
}

MatcherPtr MatcherCompiler::compile(const Then& condition) {
  return std::make_shared<ThenMatcher>(compile_each(condition.parts));
}

}  // namespace dejaboard::engine
