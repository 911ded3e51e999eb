// Highway compiles this file once for each instruction set.
#include "search/kernels/kernel.hpp"

#include <algorithm>
#include <cassert>
#include <stdexcept>

#include "search/kernels/targets.hpp"
#include "search/kernels/traits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/kernels/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dejaboard::engine::HWY_NAMESPACE {

// The one-lane fallback has no byte shuffle; plain C++ machines get Highway's 16-lane emulation.
#if HWY_TARGET != HWY_SCALAR
namespace hn = hwy::HWY_NAMESPACE;

using Bytes = hn::CappedTag<std::uint8_t, block_lanes>;
using Vector = hn::Vec<Bytes>;
constexpr std::size_t width = hn::MaxLanes(Bytes());

struct Nibbles {
  Vector origin_low, destination_low, high_bits, code;
};

/// Vectors narrower than a row pass over a block several times. Each pass then fetches a share of the
/// row that lies `ahead` by so many bytes, so that memory is never idle.
HWY_INLINE void prefetch(const StepRow& row, std::size_t lane, std::ptrdiff_t ahead) {
  const char* wanted = reinterpret_cast<const char*>(&row) + ahead;
  if (width == block_lanes) __builtin_prefetch(wanted + block_lanes);
  __builtin_prefetch(wanted + (lane < block_lanes / 2 ? 0 : block_lanes));
}

HWY_INLINE std::ptrdiff_t next_block(std::span<const StepRow> rows) {
  return static_cast<std::ptrdiff_t>(rows.size_bytes());
}

HWY_INLINE Nibbles load_nibbles(const StepRow& row, std::size_t lane) {
  const Vector low = hn::LoadU(Bytes(), row.low.data() + lane);
  const Vector high = hn::LoadU(Bytes(), row.high.data() + lane);
  const Vector nibble = hn::Set(Bytes(), 0x0f);
  return {hn::And(low, nibble), hn::ShiftRight<4>(low), hn::And(high, nibble), hn::ShiftRight<4>(high)};
}

HWY_INLINE Vector load_table(const Probe::Table& table) { return hn::LoadDup128(Bytes(), table.data()); }

/// The bits of `yes` where `where` is set, and of `no` elsewhere.
HWY_INLINE Vector select_bits(Vector where, Vector yes, Vector no) {
  return hn::Xor(no, hn::And(where, hn::Xor(no, yes)));
}

/// One probe's tables and its state in `width` games.
struct ProbeLanes {
  Vector by_low_bits, by_origin_bits, by_destination_bits, wrong_by_code, wrong_if_empty, state;

  /// Written out, since GCC gives an implicit constructor no target attribute and so cannot inline NEON's.
  ProbeLanes() {}

  HWY_INLINE void start(const Probe& probe, const std::uint8_t* seeds) {
    by_low_bits = load_table(probe.by_low_bits);
    by_origin_bits = load_table(probe.by_origin_bits);
    by_destination_bits = load_table(probe.by_destination_bits);
    wrong_by_code = load_table(probe.wrong_by_code);
    wrong_if_empty = hn::Set(Bytes(), probe.wrong_by_code[index(Piece::none)]);
    state = hn::LoadU(Bytes(), seeds);
  }

  HWY_INLINE void advance(const Nibbles& step) {
    const Vector origin = hn::And(hn::TableLookupBytes(by_low_bits, step.origin_low),
                                  hn::TableLookupBytes(by_origin_bits, step.high_bits));
    const Vector destination = hn::And(hn::TableLookupBytes(by_low_bits, step.destination_low),
                                       hn::TableLookupBytes(by_destination_bits, step.high_bits));
    state = select_bits(destination, hn::TableLookupBytes(wrong_by_code, step.code),
                        select_bits(origin, wrong_if_empty, state));
  }
};

/// 255 in the lanes whose position is half built, else 0.
HWY_INLINE Vector half_built(const Nibbles& step) {
  alignas(16) static constexpr Probe::Table table{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 255};
  return hn::TableLookupBytes(load_table(table), step.code);
}

/// Writes the bits of the lanes from `lane` on that are zero.
HWY_INLINE void store_zero_lanes(Vector values, LaneMask* mask, std::size_t lane) {
  std::array<std::uint8_t, sizeof(LaneMask)> bits;
  hn::StoreMaskBits(Bytes(), hn::Eq(values, hn::Zero(Bytes())), bits.data());
  __builtin_memcpy(reinterpret_cast<std::uint8_t*>(mask) + lane / 8, bits.data(), width / 8);
}

HWY_INLINE bool has_any(LaneMask mask, std::size_t lane) {
  return mask >> lane << (block_lanes - width) != 0;
}

HWY_INLINE auto load_lanes(LaneMask mask, std::size_t lane) {
  mask >>= lane;
  return hn::LoadMaskBits(Bytes(), reinterpret_cast<const std::uint8_t*>(&mask));
}

HWY_INLINE Vector origin_of(const Nibbles& step) {
  return hn::OrAnd(step.origin_low, hn::ShiftLeft<4>(step.high_bits), hn::Set(Bytes(), 0x30));
}

HWY_INLINE Vector destination_of(const Nibbles& step) {
  return hn::OrAnd(step.destination_low, hn::ShiftLeft<2>(step.high_bits), hn::Set(Bytes(), 0x30));
}

template <std::size_t count>
HWY_INLINE LaneMask hopeful_lanes(const std::array<ProbeLanes, count>& lanes, const Probe* probes,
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
  const std::ptrdiff_t ahead =
      reinterpret_cast<const char*>(pass.next) - reinterpret_cast<const char*>(rows.data());
  const std::size_t rows_between_looks = pass.until_hopeless ? 8 : rows.size();
  // Some groups of lanes may stop before others.
  if (pass.until_hopeless && width < block_lanes) std::fill_n(trace, rows.size() + 1, 0);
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
    while (read < rows.size() &&
           (!pass.until_hopeless || (hopeful_lanes(lanes, probes, lane) & *pass.until_hopeless) != 0)) {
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

void sift(std::span<const StepRow> rows, const Probe* probes, const LaneBytes* seeds, LaneMask* ever) {
  constexpr std::size_t count = Kernel::most_probes;
  const Vector low_half = hn::Set(Bytes(), 0x0f);
  for (std::size_t lane = 0; lane < block_lanes; lane += width) {
    std::array<ProbeLanes, count> lanes;
    Vector least_low[count];
    // The least of whole states has the least upper half.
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

template <std::size_t count>
HWY_INLINE void weigh_probes(std::span<const StepRow> rows, const Probe* probes, const ProbeWeights* weights,
                             const LaneBytes* seeds, bool add, LaneBytes* costs, LaneBytes& least_costs) {
  for (std::size_t lane = 0; lane < block_lanes; lane += width) {
    std::array<ProbeLanes, count> lanes;
    Vector low[count];
    Vector high[count];
    for (std::size_t i = 0; i != count; ++i) {
      lanes[i].start(probes[i], seeds[i].data() + lane);
      low[i] = load_table(weights[i].low);
      high[i] = load_table(weights[i].high);
    }
    Vector least = hn::Set(Bytes(), 255);
    Vector cost = hn::Zero(Bytes());
    for (std::size_t moment = 0;; ++moment) {
      std::uint8_t* out = costs[moment].data() + lane;
      if (add) cost = hn::LoadU(Bytes(), out);
      for (std::size_t i = 0; i != count; ++i) {
        cost = hn::SaturatedAdd(
            cost, hn::TableLookupBytes(low[i], hn::And(lanes[i].state, hn::Set(Bytes(), 0x0f))));
        cost = hn::SaturatedAdd(cost, hn::TableLookupBytes(high[i], hn::ShiftRight<4>(lanes[i].state)));
      }
      hn::StoreU(cost, Bytes(), out);
      least = hn::Min(least, cost);
      if (moment == rows.size()) break;

      prefetch(rows[moment], lane, next_block(rows));
      const Nibbles step = load_nibbles(rows[moment], lane);
      for (std::size_t i = 0; i != count; ++i) lanes[i].advance(step);
      cost = half_built(step);
    }
    hn::StoreU(least, Bytes(), least_costs.data() + lane);
  }
}

void weigh(std::span<const StepRow> rows, std::span<const Probe> probes, const ProbeWeights* weights,
           const LaneBytes* seeds, bool add, LaneBytes* costs, LaneBytes& least) {
  assert(!probes.empty() && probes.size() <= Kernel::most_weighed_probes);
  if (probes.size() == 1) return weigh_probes<1>(rows, probes.data(), weights, seeds, add, costs, least);
  weigh_probes<Kernel::most_weighed_probes>(rows, probes.data(), weights, seeds, add, costs, least);
}

LaneMask surcharge(std::span<const StepRow> rows, const Surcharge& tables, const LaneBytes* seeds, int scale,
                   LaneMask wanted, const LaneBytes& limits, LaneBytes* costs, LaneBytes* spare,
                   LaneBytes& least_costs) {
  const Vector always = load_table(tables.always);
  const Vector beside = load_table(tables.beside);
  const Vector renewal = load_table(tables.renewal);
  const Vector aging = hn::Set(Bytes(), tables.aging);
  const Vector no_neighbour = hn::Set(Bytes(), static_cast<std::uint8_t>((1U << tables.probes[0].size) - 1));
  LaneMask within = 0;
  for (std::size_t lane = 0; lane < block_lanes; lane += width) {
    if (!has_any(wanted, lane)) continue;
    ProbeLanes neighbours;
    ProbeLanes centre;
    neighbours.start(tables.probes[0], seeds[0].data() + lane);
    centre.start(tables.probes[1], seeds[1].data() + lane);
    Vector least = hn::Set(Bytes(), 255);
    Vector aged = least;
    for (std::size_t moment = 0;; ++moment) {
      aged = hn::Min(aged, hn::TableLookupBytes(renewal, centre.state));
      const Vector amount = hn::TableLookupBytes(always, centre.state);
      hn::Store(aged, Bytes(), spare[2 * moment].data() + lane);
      hn::Store(hn::IfThenElse(hn::Eq(neighbours.state, no_neighbour), amount,
                               hn::Min(amount, hn::TableLookupBytes(beside, centre.state))),
                Bytes(), spare[2 * moment + 1].data() + lane);
      if (moment == rows.size()) break;

      const Nibbles step = load_nibbles(rows[moment], lane);
      neighbours.advance(step);
      centre.advance(step);
      aged = hn::SaturatedAdd(aged, hn::AndNot(half_built(step), aging));
    }
    // The way back brings in the later moments.
    for (std::size_t moment = rows.size();; --moment) {
      aged = hn::Min(aged, hn::Load(Bytes(), spare[2 * moment].data() + lane));
      Vector amount = hn::Min(aged, hn::Load(Bytes(), spare[2 * moment + 1].data() + lane));
      if (scale != 0) amount = hn::ShiftRightSame(amount, scale);
      const Vector cost = hn::SaturatedAdd(hn::Load(Bytes(), costs[moment].data() + lane), amount);
      hn::Store(cost, Bytes(), costs[moment].data() + lane);
      least = hn::Min(least, cost);
      if (moment == 0) break;
      aged = hn::SaturatedAdd(aged, hn::AndNot(half_built(load_nibbles(rows[moment - 1], lane)), aging));
    }
    hn::Store(least, Bytes(), least_costs.data() + lane);
    store_zero_lanes(hn::SaturatedSub(least, hn::Load(Bytes(), limits.data() + lane)), &within, lane);
  }
  return within & wanted;
}

LaneMask add_weights(std::span<const LaneMask> masks, const std::uint8_t* weights, std::uint8_t limit,
                     LaneBytes& sums) {
  LaneMask within = 0;
  for (std::size_t lane = 0; lane < block_lanes; lane += width) {
    Vector sum = hn::Load(Bytes(), sums.data() + lane);
    for (std::size_t i = 0; i < masks.size(); ++i) {
      sum =
          hn::SaturatedAdd(sum, hn::IfThenElseZero(load_lanes(masks[i], lane), hn::Set(Bytes(), weights[i])));
    }
    hn::Store(sum, Bytes(), sums.data() + lane);
    store_zero_lanes(hn::SaturatedSub(sum, hn::Set(Bytes(), limit)), &within, lane);
  }
  return within;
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
  const std::ptrdiff_t ahead =
      reinterpret_cast<const char*>(pass.next) - reinterpret_cast<const char*>(rows.data());
  LaneMask ever = 0;
  trace[0] = 0;
  for (std::size_t lane = 0; lane < block_lanes; lane += width) {
    Vector earlier = hn::Set(Bytes(), test.wrong_earlier_code[0]);
    Vector least = hn::Set(Bytes(), 1);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      prefetch(rows[row], lane, ahead);
      const Nibbles step = load_nibbles(rows[row], lane);
      const Vector right_squares = hn::Or(hn::TableLookupBytes(origins, step.origin_low),
                                          hn::TableLookupBytes(destinations, step.destination_low));
      const Vector wrong = hn::Or(hn::AndNot(right_squares, hn::TableLookupBytes(needed, step.high_bits)),
                                  hn::Or(hn::TableLookupBytes(wrong_code, step.code), earlier));
      earlier = hn::TableLookupBytes(wrong_earlier_code, step.code);
      store_zero_lanes(wrong, trace + row + 1, lane);
      least = hn::Min(least, wrong);
    }
    store_zero_lanes(least, &ever, lane);
  }
  return ever;
}

LaneMask note_traits(std::span<const StepRow> rows, std::span<const LaneMask> trace, LaneBytes& low_traits,
                     LaneBytes& high_traits) {
  // By a square's low bits, the trait of White's king. Black's are three bits up.
  alignas(16) static constexpr Probe::Table wings{4, 4, 4, 8, 8, 16, 16, 16, 4, 4, 4, 8, 8, 16, 16, 16};
  const auto all = [](auto value) { return hn::Set(Bytes(), static_cast<std::uint8_t>(value)); };
  const Vector gone = all(64);
  LaneMask sure = 0;
  for (std::size_t lane = 0; lane < block_lanes; lane += width) {
    Vector white_king = all(bit_of(Trait::white_king_centre));
    Vector black_king = white_king;
    Vector white_queen = all(3);
    Vector black_queen = all(59);
    Vector plies = all(0);
    Vector low = plies;
    Vector high = plies;
    Vector doubts = plies;
    for (std::size_t moment = 0;; ++moment) {
      if (trace[moment] != 0) {
        const auto here = load_lanes(trace[moment], lane);
        const auto is_within = [&](int move) {
          return hn::Eq(hn::SaturatedSub(plies, all(2 * move)), all(0));
        };
        const Vector queens = hn::IfThenElse(hn::Eq(hn::And(white_queen, black_queen), gone),
                                             all(bit_of(Trait::queens_off)), all(bit_of(Trait::queens_on)));
        low = hn::Or(
            low, hn::IfThenElseZero(here, hn::Or(hn::Or(queens, white_king), hn::ShiftLeft<3>(black_king))));
        high = hn::Or(
            high, hn::IfThenElseZero(
                      here, hn::IfThenElse(is_within(last_opening_move), all(1),
                                           hn::IfThenElse(is_within(last_middlegame_move), all(2), all(4)))));
      }
      if (moment + 1 == trace.size()) break;

      const Nibbles step = load_nibbles(rows[moment], lane);
      const Vector to = destination_of(step);
      const Vector wing = hn::TableLookupBytes(load_table(wings), step.destination_low);
      const auto follow = [&](Vector queen, Piece piece) {
        const auto arrives = hn::Eq(step.code, all(piece));
        doubts = hn::Or(doubts, hn::IfThenElseZero(arrives, hn::Xor(queen, origin_of(step))));
        // Padding empties a1, but only after the game's last moment.
        return hn::IfThenElse(arrives, to, hn::IfThenElse(hn::Eq(to, queen), gone, queen));
      };
      white_queen = follow(white_queen, Piece::white_queen);
      black_queen = follow(black_queen, Piece::black_queen);
      white_king = hn::IfThenElse(hn::Eq(step.code, all(Piece::white_king)), wing, white_king);
      black_king = hn::IfThenElse(hn::Eq(step.code, all(Piece::black_king)), wing, black_king);
      plies = hn::SaturatedAdd(plies, hn::AndNot(half_built(step), all(1)));
    }
    hn::Store(low, Bytes(), low_traits.data() + lane);
    hn::Store(high, Bytes(), high_traits.data() + lane);
    store_zero_lanes(doubts, &sure, lane);
  }
  return ~sure;
}

void follow_squares(std::span<const StepRow> rows, std::span<const LaneMask> trace, const LaneBytes& squares,
                    LaneBytes& contents) {
  for (std::size_t lane = 0; lane < block_lanes; lane += width) {
    Vector square = hn::Load(Bytes(), squares.data() + lane);
    Vector content = hn::Load(Bytes(), contents.data() + lane);
    for (std::size_t moment = 0; moment + 1 < trace.size(); ++moment) {
      // No step touches square 64.
      if (trace[moment] != 0)
        square = hn::IfThenElse(load_lanes(trace[moment], lane), hn::Set(Bytes(), 64), square);
      const Nibbles step = load_nibbles(rows[moment], lane);
      content = hn::IfThenElse(hn::Eq(destination_of(step), square), step.code,
                               hn::IfThenZeroElse(hn::Eq(origin_of(step), square), content));
    }
    hn::Store(content, Bytes(), contents.data() + lane);
  }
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

/// In board_kernel.cpp.
BoardKernel board_kernel();

void add_kernel(std::vector<Kernel>& kernels, std::string_view name) {
  kernels.push_back({name, width == block_lanes ? 2 : 1, trace, sift, weigh, surcharge, add_weights,
                     match_steps, note_traits, follow_squares, read, board_kernel()});
}
#else
void add_kernel(std::vector<Kernel>& /*kernels*/, std::string_view /*name*/) {}
#endif

}  // namespace dejaboard::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dejaboard::engine {

// Highway's own dispatch lives in libhwy, which calibrates a timer for 5 ms when it is loaded: longer
// than a search takes. Asking the compiler's run-time instead needs only Highway's headers.
const std::vector<Kernel>& available_kernels() {
  static const std::vector<Kernel> kernels = [] {
    std::vector<Kernel> found;
#if HWY_ARCH_X86
    // A build for one processor, as with -march=native, lacks the targets below that processor's.
    const bool ssse3 = __builtin_cpu_supports("ssse3") != 0;
    const bool sse4 = ssse3 && __builtin_cpu_supports("sse4.2") != 0 && __builtin_cpu_supports("aes") != 0 &&
                      __builtin_cpu_supports("pclmul") != 0;
    const bool avx2 = sse4 && __builtin_cpu_supports("avx2") != 0 && __builtin_cpu_supports("bmi2") != 0 &&
                      __builtin_cpu_supports("fma") != 0;
    [[maybe_unused]] const bool avx512 = avx2 && __builtin_cpu_supports("avx512bw") != 0 &&
                                         __builtin_cpu_supports("avx512vl") != 0 &&
                                         __builtin_cpu_supports("avx512dq") != 0;
#if HWY_TARGETS & HWY_AVX3
    if (avx512) N_AVX3::add_kernel(found, "AVX-512");
#endif
#if HWY_TARGETS & HWY_AVX2
    if (avx2) N_AVX2::add_kernel(found, "AVX2");
#endif
#if HWY_TARGETS & HWY_SSE4
    if (sse4) N_SSE4::add_kernel(found, "SSE4");
#endif
#if HWY_TARGETS & HWY_SSSE3
    if (ssse3) N_SSSE3::add_kernel(found, "SSSE3");
#endif
#endif
    if ((HWY_STATIC_TARGET & (HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_SSSE3)) == 0) {
      // Highway gives better targets lower numbers.
      const bool is_beyond_avx512 = HWY_ARCH_X86 && HWY_STATIC_TARGET < HWY_AVX3;
      HWY_STATIC_DISPATCH(add_kernel)
      (found, HWY_ARCH_ARM_A64 ? "NEON" : is_beyond_avx512 ? "AVX-512" : "portable");
    }
    return found;
  }();
  return kernels;
}

const Kernel& fastest_kernel() {
  if (available_kernels().empty())
    throw std::runtime_error("this processor has none of the vector instructions that searching needs");
  return available_kernels().front();
}

}  // namespace dejaboard::engine
#endif
