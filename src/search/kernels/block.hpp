#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "dejaboard/stop.hpp"
#include "search/kernels/block_boards.hpp"
#include "search/kernels/kernel.hpp"
#include "search/kernels/trace.hpp"
#include "search/segment_filter.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

/// The lanes of a block whose games are of these variants.
LaneMask lanes_of_variants(const Segment& segment, std::size_t block,
                           std::initializer_list<Variant> variants);

/// The 64 games that one thread is scanning, with what it has worked out about them and its spare memory.
/// What it is given must outlive it.
class Block {
 public:
  Block(const Kernel& kernel, const SegmentFilter& filter, const Stop& stop)
      : kernel_(kernel),
        filter_(filter),
        segment_(filter.segment()),
        stop_(stop),
        boards_(kernel.boards, segment_) {}

  /// Forgets the last block. `next` is the one that will follow, if it is known not to be the next in line.
  void move_to(std::size_t number, std::optional<std::size_t> next = std::nullopt);

  const Kernel& kernel() const { return kernel_; }
  const SegmentFilter& filter() const { return filter_; }
  const Segment& segment() const { return segment_; }
  std::size_t number() const { return number_; }
  Slot slot(std::size_t lane) const { return slot_of(number_, lane); }
  std::span<const StepRow> rows() const { return rows_; }
  /// For the kernel to fetch ahead.
  const StepRow* next_rows() const { return next_rows_; }

  /// Call it for each pass over the rows, or work of that size. Now and then it checks the `Stop`, and
  /// throws.
  void count_pass() {
    if (++passes_ % passes_between_checks == 0) stop_.check();
  }

  /// The moments at which a ply is complete.
  const Trace& positions();
  /// Of those, the ones at which White is to move.
  const Trace& white_to_move();

  /// Makes `trace` the first `moments` that follow a step that passes the test. Gives the lanes that have
  /// any.
  LaneMask match_steps(const StepTest& test, std::size_t moments, Trace& trace);
  BlockBoards& boards() { return boards_; }

  /// Memory for one program of the board kernel at a time.
  struct Workbench {
    std::vector<Batch::Values> room;
    std::vector<const std::uint64_t*> pointers;
  };
  Workbench& workbench() { return workbench_; }

  /// Whether no pawn of these games can reach its home rank again.
  bool pawns_only_advance(LaneMask lanes) const;
  /// Writes each probe's state in the start positions of `lanes`.
  void seed(std::span<const Probe> probes, LaneMask lanes, std::span<LaneBytes> seeds) const;
  /// How many plies a game has completed at a moment.
  std::size_t ply_at(std::size_t lane, std::size_t moment) const;

  /// A trace that several alternatives want, and the lanes for which it has been worked out.
  struct Memo {
    LaneMask known = 0;
    Trace trace;
  };
  /// Empty at first in each block. `owner` must always ask the same question.
  Memo& memo(const void* owner);

  /// A trace of any content, lent until the end of the scope, so that scanning allocates nothing.
  class Spare {
   public:
    explicit Spare(Block& block) : block_(block), trace_(block.lend()) {}
    Spare(const Spare&) = delete;
    Spare& operator=(const Spare&) = delete;
    ~Spare() { --block_.spares_lent_; }

    Trace& operator*() const { return trace_; }

   private:
    Block& block_;
    Trace& trace_;
  };

  /// Only a measurement turns this off.
  bool may_stop_early = true;

 private:
  static constexpr std::size_t passes_between_checks = 64;

  Trace& lend();

  const Kernel& kernel_;
  const SegmentFilter& filter_;
  const Segment& segment_;
  const Stop& stop_;
  BlockBoards boards_;
  Workbench workbench_;
  std::size_t passes_ = 0;

  std::size_t number_ = 0;
  std::span<const StepRow> rows_;
  const StepRow* next_rows_ = nullptr;

  Trace positions_;
  Trace white_to_move_;

  std::map<const void*, Memo> memos_;
  std::vector<std::unique_ptr<Trace>> spares_;
  std::size_t spares_lent_ = 0;
};

}  // namespace dejaboard::engine
