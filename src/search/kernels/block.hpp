#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/stop_meter.hpp"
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

/// The 64 games that one thread is scanning, with what has been computed about them and reusable memory. The
/// constructor's arguments must outlive it.
class Block {
 public:
  Block(const Kernel& kernel, const SegmentFilter& filter, const Stop& stop)
      : kernel_(kernel),
        filter_(filter),
        segment_(filter.segment()),
        stop_(stop),
        meter_(stop, passes_between_checks),
        boards_(kernel.boards, segment_) {}

  /// Moves to another block and forgets the last. `next` is the block that will be scanned after it, for
  /// prefetching; by default it is `number + 1`.
  void move_to(std::size_t number, std::optional<std::size_t> next = std::nullopt);

  const Kernel& kernel() const { return kernel_; }
  const SegmentFilter& filter() const { return filter_; }
  const Segment& segment() const { return segment_; }
  std::size_t number() const { return number_; }
  Slot slot(std::size_t lane) const { return slot_of(number_, lane); }
  std::size_t row_count() const { return row_count_; }
  /// Rows are verified when they are first asked for, since the index alone answers for some blocks.
  std::span<const StepRow> rows() const { return first_rows(row_count_); }
  std::span<const StepRow> first_rows(std::size_t count) const {
    if (count > verified_rows_.size()) verified_rows_ = segment_.first_rows(number_, count);
    return verified_rows_.first(count);
  }
  std::span<const MomentMarks> marks() const { return segment_.marks(number_); }
  /// The rows of the next block, for the kernel to prefetch.
  const StepRow* next_rows() const { return next_rows_; }

  const Stop& stop() const { return stop_; }
  /// Call it for each pass over the rows, or other work of that size. It checks the `Stop` about every 64
  /// passes, and more often in a block of long games, and throws what that throws.
  void count_pass(std::size_t passes = 1) { meter_.add(passes * (1 + row_count_ / rows_of_a_usual_pass)); }

  /// The moments at which a ply is complete.
  const Trace& positions();
  /// The moments at which a ply is complete and White is to move. It has at least the first `moments`.
  const Trace& white_to_move(std::size_t moments);

  /// Overwrites `trace` with those of the first `moments` that follow a step that passes the test. Returns
  /// the lanes that have any.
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

  /// A trace that several alternatives want, and the lanes for which it has been computed.
  struct Memo {
    LaneMask known = 0;
    Trace trace;
  };
  /// The memo of `owner`, which must always use it for the same trace. It starts empty in each block.
  Memo& memo(const void* owner);

  /// Returns what `test` says of the segment's text at `place`, and remembers that for `owner` in every
  /// block.
  template <typename Test>
  bool verdict(const void* owner, const char* place, const Test& test) {
    const auto [known, is_new] = verdicts_[owner].try_emplace(place);
    if (is_new) known->second = test();
    return known->second;
  }

  /// Borrows a trace, with arbitrary content, until the end of the scope, so that scanning allocates nothing.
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

  /// Whether a pass may end once no game can still match. Only the benchmarks turn it off.
  bool may_stop_early = true;

 private:
  static constexpr std::size_t passes_between_checks = 64;
  static constexpr std::size_t rows_of_a_usual_pass = 256;

  Trace& lend();

  const Kernel& kernel_;
  const SegmentFilter& filter_;
  const Segment& segment_;
  const Stop& stop_;
  StopMeter meter_;
  BlockBoards boards_;
  Workbench workbench_;

  std::size_t number_ = 0;
  std::size_t row_count_ = 0;
  mutable std::span<const StepRow> verified_rows_;
  const StepRow* next_rows_ = nullptr;

  Trace positions_;
  Trace white_to_move_;

  std::map<const void*, Memo> memos_;
  std::map<const void*, std::unordered_map<const char*, bool>> verdicts_;
  std::vector<std::unique_ptr<Trace>> spares_;
  std::size_t spares_lent_ = 0;
};

}  // namespace dejaboard::engine
