// The operations that Highway would do lane by lane in WebAssembly, which makes a scan 19 times slower. Like
// each _inl file, it has Highway's guard: once for each instruction set.
#if defined(DEJABOARD_WASM_OPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DEJABOARD_WASM_OPS_INL
#undef DEJABOARD_WASM_OPS_INL
#else
#define DEJABOARD_WASM_OPS_INL
#endif

#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace dejaboard::engine::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// For each byte of `indexes`, that byte of the table's 16.
template <typename Table, typename Indexes>
HWY_INLINE Indexes look_up(Table table, Indexes indexes) {
#if HWY_TARGET == HWY_WASM
  return Indexes{wasm_i8x16_swizzle(table.raw, indexes.raw)};
#else
  return hn::TableLookupBytes(table, indexes);
#endif
}

/// The same, but an index with its top bit set gives zero.
template <typename Table, typename Indexes>
HWY_INLINE Indexes look_up_or_zero(Table table, Indexes indexes) {
#if HWY_TARGET == HWY_WASM
  return look_up(table, indexes);
#else
  return hn::TableLookupBytesOr0(table, indexes);
#endif
}

/// Writes a bit for each lane of a mask of bytes or of 64-bit words. `bits` must have room for eight bytes.
template <typename Tag, typename Mask>
HWY_INLINE void store_mask_bits([[maybe_unused]] Tag tag, Mask mask, std::uint8_t* bits) {
#if HWY_TARGET == HWY_WASM
  const std::uint32_t all =
      sizeof(hn::TFromD<Tag>) == 1 ? wasm_i8x16_bitmask(mask.raw) : wasm_i64x2_bitmask(mask.raw);
  __builtin_memcpy(bits, &all, sizeof all);
#else
  hn::StoreMaskBits(tag, mask, bits);
#endif
}

/// The mask of bytes whose bits are the lowest of `bits`.
template <typename Tag>
HWY_INLINE auto mask_of_bits([[maybe_unused]] Tag tag, std::uint64_t bits) {
#if HWY_TARGET == HWY_WASM
  const v128_t both_bytes = wasm_i16x8_splat(static_cast<std::int16_t>(bits));
  const v128_t spread =
      wasm_i8x16_shuffle(both_bytes, both_bytes, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
  const v128_t own_bit = wasm_u64x2_const_splat(0x8040201008040201);
  return hn::Mask<Tag>{wasm_i8x16_eq(wasm_v128_and(spread, own_bit), own_bit)};
#else
  return hn::LoadMaskBits(tag, reinterpret_cast<const std::uint8_t*>(&bits));
#endif
}

/// Of each 64-bit lane.
template <typename Words>
HWY_INLINE Words population_count(Words words) {
#if HWY_TARGET == HWY_WASM
  const v128_t halves =
      wasm_u32x4_extadd_pairwise_u16x8(wasm_u16x8_extadd_pairwise_u8x16(wasm_i8x16_popcnt(words.raw)));
  return Words{wasm_u64x2_shr(wasm_i64x2_add(halves, wasm_i64x2_shl(halves, 32)), 32)};
#else
  return hn::PopulationCount(words);
#endif
}

}  // namespace dejaboard::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
