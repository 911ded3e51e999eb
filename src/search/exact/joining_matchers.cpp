// The nodes that have other nodes inside them.
#include <algorithm>
#include <cassert>
#include <memory>
#include <type_traits>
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
    for (const MatcherPtr& part : parts_) {
      if (const TellingSquares* own = part->telling_squares(); own != nullptr && !telling_)
        telling_ = {own->probe, false};
    }
  }

  const TellingSquares* telling_squares() const override { return telling_ ? &*telling_ : nullptr; }

  LaneMask certain(const Segment& /*segment*/, std::size_t /*block*/, LaneMask lanes) const override {
    return parts_.empty() ? lanes : 0;
  }

  LaneMask keep(Block& block, LaneMask lanes, Trace& trace) const override {
    return keep_from(0, block, lanes, trace);
  }

  LaneMask find(Block& block, LaneMask lanes, Trace& trace) const override {
    if (parts_.empty()) return Matcher::find(block, lanes, trace);
    return keep_from(1, block, parts_.front()->find(block, lanes, trace), trace);
  }

  Bitboard marked(const Spot& spot) const override {
    Bitboard squares;
    for (const MatcherPtr& part : parts_) squares |= part->marked(spot);
    return squares;
  }

  Price price() const override { return parts_.empty() ? Price::masks : parts_.back()->price(); }

 private:
  LaneMask keep_from(std::size_t first, Block& block, LaneMask lanes, Trace& trace) const {
    for (std::size_t i = first; i < parts_.size() && lanes != 0; ++i)
      lanes = parts_[i]->keep(block, lanes, trace);
    return lanes;
  }

  std::optional<TellingSquares> telling_;
};

class AnyOfMatcher : public Matcher {
 public:
  explicit AnyOfMatcher(std::vector<MatcherPtr> parts) : parts_(std::move(parts)) {
    for (const MatcherPtr& part : parts_) price_ = std::max(price_, part->price());
  }

  LaneMask candidates(const Segment& segment, std::size_t block, LaneMask lanes) const override {
    LaneMask found = 0;
    for (const MatcherPtr& part : parts_) found |= part->candidates(segment, block, lanes & ~found);
    return found;
  }

  /// Each part is tried only where none before it held.
  LaneMask keep(Block& block, LaneMask lanes, Trace& trace) const override {
    const Block::Spare open(block);
    const Block::Spare tried(block);
    *open = trace;
    for (auto part = parts_.begin(); part != parts_.end() && !(*open).empty(); ++part) {
      *tried = *open;
      if (keep_exactly(**part, block, lanes, *tried) != 0)
        intersect(*open, [&](std::size_t moment) { return lanes & ~lanes_at(*tried, moment); });
    }
    return intersect(trace, [&](std::size_t moment) { return lanes & ~lanes_at(*open, moment); });
  }

  Bitboard marked(const Spot& spot) const override {
    for (const MatcherPtr& part : parts_) {
      Trace here(spot.moment + 1);
      here.back() = lane_bit(spot.lane);
      if (keep_exactly(*part, spot.block, lane_bit(spot.lane), here) != 0) return part->marked(spot);
    }
    return {};
  }

  Price price() const override { return price_; }

 private:
  std::vector<MatcherPtr> parts_;
  Price price_ = Price::masks;
};

class NotMatcher : public Matcher {
 public:
  explicit NotMatcher(MatcherPtr part) : part_(std::move(part)) {}

  LaneMask keep(Block& block, LaneMask lanes, Trace& trace) const override {
    const Block::Spare held(block);
    *held = trace;
    keep_exactly(*part_, block, lanes, *held);
    return intersect(trace, [&](std::size_t moment) { return lanes & ~lanes_at(*held, moment); });
  }

  Price price() const override { return std::max(part_->price(), Price::masks); }

 private:
  MatcherPtr part_;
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

  Price price() const override { return Price::kernel_many_times; }
};

/// Opens the nodes that only group their parts, so that all are ordered by price together.
void flatten(const std::vector<Condition>& parts, std::vector<Condition>& flat) {
  for (const Condition& part : parts) {
    std::visit(
        [&]<typename Node>(const Node& node) {
          if constexpr (std::is_same_v<Node, AllOf> || std::is_same_v<Node, Stated> ||
                        std::is_same_v<Node, Unshifted>) {
            flatten(node.parts, flat);
          } else {
            flat.push_back(part);
          }
        },
        part.node);
  }
}

}  // namespace

std::vector<MatcherPtr> MatcherCompiler::compile_each(const std::vector<Condition>& parts) {
  std::vector<MatcherPtr> matchers;
  matchers.reserve(parts.size());
  for (const Condition& part : parts)
    matchers.push_back(std::visit([this](const auto& node) { return compile(node); }, part.node));
  return matchers;
}

MatcherPtr MatcherCompiler::compile_all(const std::vector<Condition>& parts) {
  std::vector<Condition> flat;
  flatten(parts, flat);
  std::vector<MatcherPtr> matchers = compile_each(flat);
  return matchers.size() == 1 ? matchers.front() : std::make_shared<AllOfMatcher>(std::move(matchers));
}

MatcherPtr MatcherCompiler::compile(const AnyOf& condition) {
  return std::make_shared<AnyOfMatcher>(compile_each(condition.parts));
}

MatcherPtr MatcherCompiler::compile(const Not& condition) {
  return std::make_shared<NotMatcher>(compile_all(condition.parts));
}

MatcherPtr MatcherCompiler::compile(const Then& condition) {
  return std::make_shared<ThenMatcher>(compile_each(condition.parts));
}

}  // namespace dejaboard::engine
