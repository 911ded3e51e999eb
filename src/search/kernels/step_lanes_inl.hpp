// Rows of steps as vectors. Like each _inl file, it has Highway's guard: once for each instruction set.
#if defined(DEJABOARD_STEP_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DEJABOARD_STEP_LANES_INL
#undef DEJABOARD_STEP_LANES_INL
#else
#define DEJABOARD_STEP_LANES_INL
#endif

#include <hwy/highway.h>

#include "search/kernels/kernel.hpp"
#include "search/kernels/wasm_ops_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dejaboard::engine::HWY_NAMESPACE {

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

HWY_INLINE std::ptrdiff_t next_pass(const Pass& pass) {
  return reinterpret_cast<const char*>(pass.next) - reinterpret_cast<const char*>(pass.rows.data());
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
    const Vector origin =
        hn::And(look_up(by_low_bits, step.origin_low), look_up(by_origin_bits, step.high_bits));
    const Vector destination =
        hn::And(look_up(by_low_bits, step.destination_low), look_up(by_destination_bits, step.high_bits));
    state = select_bits(destination, look_up(wrong_by_code, step.code),
                        select_bits(origin, wrong_if_empty, state));
  }
};

/// 255 in the lanes whose position is half built, else 0.
HWY_INLINE Vector half_built(const Nibbles& step) {
  alignas(16) static constexpr Probe::Table table{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 255};
  return look_up(load_table(table), step.code);
}

/// Writes the bits of the lanes from `lane` on that are zero.
HWY_INLINE void store_zero_lanes(Vector values, LaneMask* mask, std::size_t lane) {
  std::array<std::uint8_t, sizeof(LaneMask)> bits;
  store_mask_bits(Bytes(), hn::Eq(values, hn::Zero(Bytes())), bits.data());
  __builtin_memcpy(reinterpret_cast<std::uint8_t*>(mask) + lane / 8, bits.data(), width / 8);
}

HWY_INLINE bool has_any(LaneMask mask, std::size_t lane) {
  return mask >> lane << (block_lanes - width) != 0;
}

HWY_INLINE auto load_lanes(LaneMask mask, std::size_t lane) { return mask_of_bits(Bytes(), mask >> lane); }

HWY_INLINE Vector origin_of(const Nibbles& step) {
  return hn::OrAnd(step.origin_low, hn::ShiftLeft<4>(step.high_bits), hn::Set(Bytes(), 0x30));
}

HWY_INLINE Vector destination_of(const Nibbles& step) {
  return hn::OrAnd(step.destination_low, hn::ShiftLeft<2>(step.high_bits), hn::Set(Bytes(), 0x30));
}

}  // namespace dejaboard::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
