// The nodes that read a move's notes: its mark, its comment and the clocks. They go lane by lane.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "search/exact/matcher.hpp"
#include "segment/lines.hpp"

namespace dejaboard::engine {
namespace {

class NoteMatcher : public Matcher {
 public:
  LaneMask candidates(const Segment& segment, std::size_t block, LaneMask lanes) const final {
    if (!segment.owner().has_annotations()) return 0;
    if (segment.is_of_lines()) return lanes;
    const std::size_t count = std::min(block_lanes, segment.games() - slot_of(block, 0));
    const auto offsets = segment.slice(format::note_offsets, slot_of(block, 0), count + 1);
    return lanes_that(lanes, [&](std::size_t lane) { return offsets[lane] != offsets[lane + 1]; });
  }

  LaneMask keep(Block& block, LaneMask lanes, Trace& trace) const final {
    Block::Memo& found = block.memo(this);
    std::vector<std::size_t> plies;
    for_each_lane(candidates(block.segment(), block.number(), lanes & ~found.known), [&](std::size_t lane) {
      block.count_pass();
      plies.clear();
      find_plies(block, block.slot(lane), plies);
      std::sort(plies.begin(), plies.end());
      if (!plies.empty()) add_moments(block.positions(), lane, plies, found.trace);
    });
    found.known |= lanes;
    return intersect(trace, [&](std::size_t moment) { return lanes & found.trace[moment]; });
  }

  Effort effort() const final { return Effort::lane_by_lane; }

 private:
  /// Adds the plies at which the condition holds, in any order.
  virtual void find_plies(Block& block, Slot slot, std::vector<std::size_t>& plies) const = 0;

  static void add_moments(const Trace& positions, std::size_t lane, std::span<const std::size_t> plies,
                          Trace& trace) {
    for (std::size_t moment = 0, ply = 0; moment < positions.size() && !plies.empty(); ++moment) {
      if ((positions[moment] & lane_bit(lane)) == 0) continue;
      for (; !plies.empty() && plies.front() == ply; plies = plies.subspan(1))
        trace[moment] |= lane_bit(lane);
      ++ply;
    }
  }
};

class MarkMatcher : public NoteMatcher {
 public:
  explicit MarkMatcher(Marked condition) : mark_(condition.mark) {}

 private:
  void find_plies(Block& block, Slot slot, std::vector<std::size_t>& plies) const override {
    const auto fits = [&](Nag nag) { return mark_ == 0 ? nag <= last_move_mark : nag == mark_; };
    for_each_note(block.segment(), slot, [&](std::size_t ply, const NotesReader::Entry& entry) {
      if (entry.kind == NotesReader::Kind::nags && entry.move > 0 &&
          std::any_of(entry.bytes.begin(), entry.bytes.end(), fits))
        plies.push_back(ply);
    });
  }

  Nag mark_;
};

class CommentMatcher : public NoteMatcher {
 public:
  explicit CommentMatcher(Commented condition) : words_(std::move(condition.words)) {}

 private:
  void find_plies(Block& block, Slot slot, std::vector<std::size_t>& plies) const override {
    using enum NotesReader::Kind;
    for_each_note(block.segment(), slot, [&](std::size_t ply, const NotesReader::Entry& entry) {
      if (entry.kind != comment && entry.kind != folded_comment) return;
      const auto fits = [&] {
        constexpr std::size_t bytes_a_pass = 4096;
        block.count_pass(entry.bytes.size() / bytes_a_pass);
        // Any other comment is tested in its folded form, which comes next.
        return words_.fits(to_lower(entry.bytes)) &&
               (entry.kind == folded_comment ||
                std::all_of(entry.bytes.begin(), entry.bytes.end(), is_ascii));
      };
      // Thousands of lines may share one comment.
      if (block.segment().is_of_lines() ? block.verdict(this, entry.bytes.data(), fits) : fits())
        plies.push_back(ply);
    });
  }

  CommentQuery words_;
};

class ClockMatcher : public NoteMatcher {
 public:
  explicit ClockMatcher(Clocked condition) : test_(std::move(condition)) {}

 private:
  void find_plies(Block& block, Slot slot, std::vector<std::size_t>& plies) const override {
    const Segment& segment = block.segment();
    // By move, from the first. It stays empty in a game without clocks.
    thread_local std::vector<Tenths> clocks;
    clocks.clear();
    const std::size_t length = segment.at(format::plies, slot);
    for (LineWalk walk(segment, slot); const std::optional<LineSection> section = walk.next();) {
      const NotesReader notes(section->notes);
      if (!notes.has_clocks()) continue;
      clocks.resize(length, no_clock);
      notes.read_clocks(std::span(clocks).first(section->last_ply).subspan(section->first_ply));
    }
    if (clocks.empty()) return;
    const Color first_mover = segment.start(slot).black_to_move != 0 ? Color::black : Color::white;
    block.count_pass(test_.clocks.size() / 8);
    for (std::size_t ply = 0; ply <= length; ++ply) {
      if (holds(clocks, static_cast<std::ptrdiff_t>(ply), first_mover)) plies.push_back(ply);
    }
  }

  bool holds(std::span<const Tenths> clocks, std::ptrdiff_t ply, Color first_mover) const {
    std::int64_t sum = test_.tenths;
    for (const Clocked::Clock& clock : test_.clocks) {
      // The first mover's moves have the even places.
      std::ptrdiff_t move = std::min(ply + clock.plies, std::ssize(clocks)) - 1;
      if ((move % 2 == 0) != (clock.color == first_mover)) --move;
      const Tenths left = move < 0 ? no_clock : clocks[static_cast<std::size_t>(move)];
      if (left == no_clock) return false;
      sum += clock.is_subtracted ? -std::int64_t{left} : left;
    }
    using enum Clocked::Relation;
    const Clocked::Relation relation = test_.relation;
    return sum == 0 ? relation == at_most || relation == equal
                    : relation == unequal || (sum < 0 && relation != equal);
  }

  Clocked test_;
};

}  // namespace

MatcherPtr MatcherCompiler::compile(const Marked& condition) { return shared<MarkMatcher>(condition); }
MatcherPtr MatcherCompiler::compile(const Commented& condition) { return shared<CommentMatcher>(condition); }
MatcherPtr MatcherCompiler::compile(const Clocked& condition) { return shared<ClockMatcher>(condition); }

}  // namespace dejaboard::engine
