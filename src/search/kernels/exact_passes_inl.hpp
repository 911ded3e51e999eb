// The passes that mark where squares or steps are right.
#if defined(DEJABOARD_EXACT_PASSES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DEJABOARD_EXACT_PASSES_INL
#undef DEJABOARD_EXACT_PASSES_INL
#else
#define DEJABOARD_EXACT_PASSES_INL
#endif

#include <algorithm>
#include <cassert>

#include "search/kernels/step_lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dejaboard::engine::HWY_NAMESPACE {

template <std::size_t count>
HWY_INLINE LaneMask viable_lanes(const std::array<ProbeLanes, count>& lanes, const Probe* probes,
                                 std::size_t lane) {
  Vector faults = hn::Zero(Bytes());
  for (std::size_t i = 0; i != count; ++i)
    faults = hn::Or(faults, hn::And(lanes[i].state, hn::Set(Bytes(), probes[i].lasting)));
  LaneMask bits = 0;
  store_zero_lanes(faults, &bits, 0);
  return bits << lane;
}

template <std::size_t count>
HWY_INLINE LaneMask trace_probes(Pass& pass, const Probe* probes, const LaneBytes* seeds, LaneMask* trace) {
  const std::span<const StepRow> rows = pass.rows;
  const std::ptrdiff_t ahead = next_pass(pass);
  const std::size_t rows_between_looks = pass.stop_when_ruled_out ? 8 : rows.size();
  // Some groups of lanes may stop before others.
  if (pass.stop_when_ruled_out && width < block_lanes) std::fill_n(trace, rows.size() + 1, 0);
  LaneMask ever = 0;
  std::size_t most_read = 0;
  for (std::size_t lane = 0; lane < block_lanes; lane += width) {
    if (!has_any(pass.wanted, lane)) continue;
    std::array<ProbeLanes, count> lanes;
    Vector least = hn::Zero(Bytes());
    for (std::size_t i = 0; i != count; ++i) {
      lanes[i].start(probes[i], seeds[i].data() + lane);
      least = hn::Or(least, lanes[i].state);
    }
    store_zero_lanes(least, trace, lane);
    std::size_t read = 0;
    while (read < rows.size() && (!pass.stop_when_ruled_out ||
                                  (viable_lanes(lanes, probes, lane) & *pass.stop_when_ruled_out) != 0)) {
      for (const std::size_t end = std::min(read + rows_between_looks, rows.size()); read < end; ++read) {
        prefetch(rows[read], lane, ahead);
        const Nibbles step = load_nibbles(rows[read], lane);
        Vector wrong = half_built(step);
        for (std::size_t i = 0; i != count; ++i) {
          lanes[i].advance(step);
          wrong = hn::Or(wrong, lanes[i].state);
        }
        store_zero_lanes(wrong, trace + read + 1, lane);
        least = hn::Min(least, wrong);
      }
    }
    store_zero_lanes(least, &ever, lane);
    most_read = std::max(most_read, read);
  }
  pass.rows = rows.first(most_read);
  return ever;
}

LaneMask trace(Pass& pass, std::span<const Probe> probes, const LaneBytes* seeds, LaneMask* trace) {
  assert(probes.size() <= Kernel::most_probes);
  switch (probes.size()) {
    case 0: return trace_probes<0>(pass, probes.data(), seeds, trace);
    case 1: return trace_probes<1>(pass, probes.data(), seeds, trace);
    case 2: return trace_probes<2>(pass, probes.data(), seeds, trace);
    default: return trace_probes<Kernel::most_probes>(pass, probes.data(), seeds, trace);
  }
}

void prefilter(std::span<const StepRow> rows, const Probe* probes, const LaneBytes* seeds, LaneMask* ever) {
  constexpr std::size_t count = Kernel::most_probes;
  const Vector low_half = hn::Set(Bytes(), 0x0f);
  for (std::size_t lane = 0; lane < block_lanes; lane += width) {
    std::array<ProbeLanes, count> lanes;
    Vector least_low[count];
    // The upper half needs no mask in the loop: the smallest state also has the smallest upper half.
    Vector least[count];
    for (std::size_t i = 0; i < count; ++i) {
      lanes[i].start(probes[i], seeds[i].data() + lane);
      least[i] = lanes[i].state;
      least_low[i] = hn::And(least[i], low_half);
    }
    for (const StepRow& row : rows) {
      const Nibbles step = load_nibbles(row, lane);
      const Vector unfinished = half_built(step);
      for (std::size_t i = 0; i < count; ++i) {
        lanes[i].advance(step);
        const Vector wrong = hn::Or(lanes[i].state, unfinished);
        least[i] = hn::Min(least[i], wrong);
        least_low[i] = hn::Min(least_low[i], hn::And(wrong, low_half));
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      store_zero_lanes(least_low[i], ever + 2 * i, lane);
      store_zero_lanes(hn::AndNot(low_half, least[i]), ever + 2 * i + 1, lane);
    }
  }
}

LaneMask match_steps(const Pass& pass, const StepTest& test, LaneMask* trace) {
  // By the high bits of a step's squares, the bit that each table of squares must have.
  alignas(16) static constexpr Probe::Table needed_bits{0x11, 0x12, 0x14, 0x18, 0x21, 0x22, 0x24, 0x28,
                                                        0x41, 0x42, 0x44, 0x48, 0x81, 0x82, 0x84, 0x88};
  const Vector needed = load_table(needed_bits);
  const Vector origins = load_table(test.origins);
  const Vector destinations = load_table(test.destinations);
  const Vector wrong_code = load_table(test.wrong_code);
  const Vector wrong_earlier_code = load_table(test.wrong_earlier_code);
  const std::span<const StepRow> rows = pass.rows;
  const std::ptrdiff_t ahead = next_pass(pass);
  LaneMask ever = 0;
  trace[0] = 0;
  for (std::size_t lane = 0; lane < block_lanes; lane += width) {
    Vector earlier = hn::Set(Bytes(), test.wrong_earlier_code[0]);
    Vector least = hn::Set(Bytes(), 1);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      prefetch(rows[row], lane, ahead);
      const Nibbles step = load_nibbles(rows[row], lane);
      const Vector right_squares =
          hn::Or(look_up(origins, step.origin_low), look_up(destinations, step.destination_low));
      const Vector wrong = hn::Or(hn::AndNot(right_squares, look_up(needed, step.high_bits)),
                                  hn::Or(look_up(wrong_code, step.code), earlier));
      earlier = look_up(wrong_earlier_code, step.code);
      store_zero_lanes(wrong, trace + row + 1, lane);
      least = hn::Min(least, wrong);
    }
    store_zero_lanes(least, &ever, lane);
  }
  return ever;
}

std::uint8_t read(std::span<const StepRow> rows) {
  Vector sum = hn::Zero(Bytes());
  for (const StepRow& row : rows) {
    for (std::size_t lane = 0; lane < block_lanes; lane += width) {
      prefetch(row, lane, next_block(rows));
      const Nibbles step = load_nibbles(row, lane);
      sum = hn::Xor(sum, hn::Xor(step.origin_low, step.high_bits));
    }
  }
  return hn::GetLane(sum);
}

}  // namespace dejaboard::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
