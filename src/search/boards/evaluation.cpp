// Runs a program on the positions of a trace. Where most of a group's positions are wanted, it reads the
// block's boards in place. Otherwise it first gathers the wanted ones into a batch.
#include "search/boards/evaluation.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "chess/exchanges.hpp"
#include "search/kernels/played_move.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::size_t moments_per_batch = Batch::capacity / group_lanes;

/// Decodes `planes_of` at one position of a batch.
PieceBitboards board_of_planes(const std::uint64_t* const* planes, std::size_t position) {
  const Bitboard a(planes[0][position]);
  const Bitboard b(planes[1][position]);
  const Bitboard c(planes[2][position]);
  const Bitboard black(planes[3][position]);
  return {{a & ~b & ~c, b & ~a & ~c, a & b, c & ~a & ~b, a & c, b & c}, {(a | b | c) & ~black, black}};
}

std::uint64_t result_of_moves(Instruction::Code code, const PieceBitboards& board, Bitboard first,
                              Bitboard second, StopMeter& meter) {
  if (code == Instruction::Code::legal) return legal_destinations(board, first).bits();
  if (code == Instruction::Code::hanging) return hanging_pieces(board, first, meter).bits();
  const int free_plies = code == Instruction::Code::gain ? free_plies_of_gain : 0;
  return static_cast<std::uint64_t>(std::int64_t{best_gain(board, first, second, free_plies, meter)});
}

class Evaluation : private MoveSearch {
 public:
  Evaluation(const Program& program, Block& block)
      : program_(program), block_(block), bench_(block.workbench()) {
    const std::size_t inputs = program.views.size() * Program::inputs_per_view;
    if (bench_.room.size() < inputs + program.instructions.size())
      bench_.room.resize(inputs + program.instructions.size());
    bench_.pointers.resize(inputs + program.instructions.size());
    batch_ = {0, bench_.pointers.data(), &bench_.room[inputs], &bench_.pointers[inputs], this};
    looks_ahead_ = std::any_of(program.views.begin(), program.views.end(),
                               [](const Program::View& view) { return view.offset > 0; });
  }

  void run_in_place(std::size_t group, std::size_t end, Trace& trace) {
    const Planes planes = block_.boards().group(group, end);
    const LaneMask lanes = lanes_of_group(group);
    for (std::size_t first = 0; first < end; first += moments_per_batch) {
      const std::size_t count = std::min(moments_per_batch, end - first);
      for (std::size_t plane = 0; plane < plane_count; ++plane)
        bench_.pointers[plane] = planes[plane] + first * group_lanes;
      run(count * group_lanes);
      for (std::size_t i = 0; i < count; ++i)
        trace[first + i] &= ~lanes | LaneMask{holds_[i]} << (group * group_lanes);
    }
  }

  void gather_group(std::size_t group, std::size_t end, Trace& trace) {
    const Planes planes = planes_for(group, end);
    for (std::size_t moment = 0; moment < end; ++moment) {
      for_each_lane(trace[moment] & lanes_of_group(group), [&](std::size_t lane) {
        gather(planes, lane, moment);
        if (gathered_ == Batch::capacity) run_gathered(trace);
      });
    }
  }

  /// Runs the program on the gathered positions, and removes those that fail from `trace`.
  void run_gathered(Trace& trace) {
    if (gathered_ == 0) return;
    run_on_room();
    for (std::size_t i = 0; i < gathered_; ++i) {
      const LaneMask fails = ~unsigned{holds_[i / group_lanes]} >> (i % group_lanes) & 1U;
      trace[places_[i] / block_lanes] ^= fails << (places_[i] % block_lanes);
    }
    gathered_ = 0;
  }

  Bitboard result_at(std::size_t lane, std::size_t moment) {
    gather(planes_for(lane / group_lanes, moment + 1), lane, moment);
    run_on_room();
    return Bitboard(*bench_.pointers.back());
  }

 private:
  /// Skips the positions that only pad the batch, whose planes may hold anything.
  void compute(const Instruction& instruction, std::uint64_t* results) override {
    constexpr std::size_t moves_between_checks = 10'000;
    StopMeter meter(block_.stop(), moves_between_checks);
    for (std::size_t i = 0; i < gathered_; ++i) {
      block_.count_pass();
      results[i] = result_of_moves(instruction.code, board_of_planes(batch_.inputs + instruction.constant, i),
                                   Bitboard(batch_.results[instruction.operands[0]][i]),
                                   Bitboard(batch_.results[instruction.operands[1]][i]), meter);
    }
  }

  Planes planes_for(std::size_t group, std::size_t end) {
    complete_ = block_.positions();
    return block_.boards().group(group, looks_ahead_ ? complete_.size() : end);
  }

  void run(std::size_t size) {
    block_.count_pass(1 + program_.instructions.size() / 64);
    batch_.size = size;
    block_.kernel().boards.run(program_.instructions, batch_, holds_.data());
  }

  void run_on_room() {
    for (std::size_t i = 0; i < program_.views.size() * Program::inputs_per_view; ++i)
      bench_.pointers[i] = bench_.room[i].data();
    run((gathered_ + group_lanes - 1) / group_lanes * group_lanes);
  }

  /// Moves `moment` by `plies` in the lane's game, or as far as the game goes. Returns whether it went all
  /// the way.
  bool travel(std::size_t lane, int plies, std::size_t& moment) const {
    const std::size_t step = plies > 0 ? 1 : ~std::size_t{0};
    int left = std::abs(plies);
    // Going back past the start wraps round, and so ends the loop too.
    for (std::size_t at = moment + step; left > 0 && at < complete_.size(); at += step) {
      if ((complete_[at] & lane_bit(lane)) == 0) continue;
      moment = at;
      --left;
    }
    return left == 0;
  }

  void gather(const Planes& planes, std::size_t lane, std::size_t moment) {
    Batch::Values* inputs = bench_.room.data();
    for (const Program::View& view : program_.views) {
      std::size_t seen = moment;
      const bool exists = view.offset == 0 || travel(lane, view.offset, seen);
      for (std::size_t plane = 0; plane < plane_count && view.needs_board; ++plane)
        inputs[plane][gathered_] = planes[plane][seen * group_lanes + lane % group_lanes];
      if (view.needs_move) {
        const auto [from, to, taken] =
            exists && seen > 0 ? squares_of_move(planes, lane, seen) : MoveSquares();
        inputs[Program::from][gathered_] = from.bits();
        inputs[Program::to][gathered_] = to.bits();
        inputs[Program::taken][gathered_] = taken.bits();
      }
      inputs += Program::inputs_per_view;
    }
    places_[gathered_++] = static_cast<std::uint32_t>(moment * block_lanes + lane);
  }

  using MoveSquares = std::array<Bitboard, 3>;

  MoveSquares squares_of_move(const Planes& planes, std::size_t lane, std::size_t moment) const {
    const Step step = block_.rows()[moment - 1][lane];
    if (step.from() != step.to() && (complete_[moment - 1] & lane_bit(lane)) != 0) {
      const std::size_t before = (moment - 1) * group_lanes + lane % group_lanes;
      const Bitboard occupied(planes[0][before] | planes[1][before] | planes[2][before]);
      return {Bitboard(step.from()), Bitboard(step.to()), occupied & Bitboard(step.to())};
    }
    const PlayedMove move = move_before(block_, lane, moment);
    if (move.mover == Piece::none) return {};
    return {move.from != move.to || move.castles ? Bitboard(move.from) : Bitboard(), Bitboard(move.to),
            move.taken ? Bitboard(*move.taken) : Bitboard()};
  }

  const Program& program_;
  Block& block_;
  Block::Workbench& bench_;
  Batch batch_;
  bool looks_ahead_ = false;
  std::span<const LaneMask> complete_;
  std::size_t gathered_ = 0;
  std::array<std::uint32_t, Batch::capacity> places_{};
  std::array<std::uint8_t, moments_per_batch> holds_{};
};

/// Gathering one position takes about as long as evaluating three in place.
bool is_dense(const Trace& trace, std::size_t group, std::size_t end) {
  // Every third moment is a fair sample of both sides' moves.
  constexpr std::size_t stride = 3;
  std::size_t positions = 0;
  for (std::size_t moment = 0; moment < end; moment += stride)
    positions += static_cast<std::size_t>(std::popcount(trace[moment] & lanes_of_group(group)));
  return 3 * stride * positions > end * group_lanes;
}

}  // namespace

void keep_where_true(const Program& program, Block& block, Trace& trace) {
  Evaluation evaluation(program, block);
  for_each_group(trace, [&](std::size_t group, std::size_t end) {
    const bool in_place = program.is_local() && !program.tries_moves && is_dense(trace, group, end);
    in_place ? evaluation.run_in_place(group, end, trace) : evaluation.gather_group(group, end, trace);
  });
  evaluation.run_gathered(trace);
}

Bitboard result_at(const Program& program, Block& block, std::size_t lane, std::size_t moment) {
  return Evaluation(program, block).result_at(lane, moment);
}

}  // namespace dejaboard::engine
