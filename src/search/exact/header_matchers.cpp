// The nodes that hold at every ply of a game or at none.
#include <cstddef>
#include <memory>

#include "search/exact/matcher.hpp"

namespace dejaboard::engine {
namespace {

class ResultMatcher : public Matcher {
 public:
  explicit ResultMatcher(HasResult condition) : result_(condition.result) {}

  LaneMask candidates(const Segment& segment, std::size_t block, LaneMask lanes) const override {
    return lanes_that(lanes, [&](std::size_t lane) {
      return segment.at(format::results, slot_of(block, lane)) == result_;
    });
  }
  LaneMask certain(const Segment& /*segment*/, std::size_t /*block*/, LaneMask lanes) const override {
    return lanes;
  }

  LaneMask keep(Block& block, LaneMask lanes, Trace& trace) const override {
    lanes = candidates(block.segment(), block.number(), lanes);
    return intersect(trace, [&](std::size_t) { return lanes; });
  }

  Effort effort() const override { return Effort::header; }

 private:
  Result result_;
};

class SeatedMatcher : public Matcher {
 public:
  explicit SeatedMatcher(Seated condition) : color_(condition.color) {}

  LaneMask keep(Block& block, LaneMask lanes, Trace& trace) const override {
    lanes = block.filter().seated(block.number(), lanes, color_);
    return intersect(trace, [&](std::size_t) { return lanes; });
  }

  Effort effort() const override { return Effort::header; }

 private:
  Color color_;
};

}  // namespace

MatcherPtr MatcherCompiler::compile(const HasResult& condition) {
  return std::make_shared<ResultMatcher>(condition);
}

MatcherPtr MatcherCompiler::compile(const Seated& condition) {
  return std::make_shared<SeatedMatcher>(condition);
}

}  // namespace dejaboard::engine
