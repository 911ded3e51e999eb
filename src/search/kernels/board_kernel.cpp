// Highway compiles this file once for each instruction set.
#include "search/kernels/board_kernel.hpp"

#include "search/kernels/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/kernels/board_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "search/kernels/wasm_ops_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dejaboard::engine::HWY_NAMESPACE {

#if HWY_TARGET != HWY_SCALAR
namespace {

using Words = hn::CappedTag<std::uint64_t, group_lanes>;
using Sets = hn::Vec<Words>;
constexpr std::size_t words = hn::MaxLanes(Words());

HWY_INLINE Sets all(std::uint64_t bits) { return hn::Set(Words(), bits); }
HWY_INLINE bool is_zero(Sets sets) { return hn::AllTrue(Words(), hn::Eq(sets, hn::Zero(Words()))); }

HWY_INLINE std::uint64_t nonzero_lanes(Sets sets) {
  std::array<std::uint8_t, sizeof(std::uint64_t)> bits;
  store_mask_bits(Words(), hn::Eq(sets, hn::Zero(Words())), bits.data());
  return bits[0] ^ ((1U << words) - 1);
}

/// Widens the bytes of some lanes of a group to a word each.
class Widener {
 public:
  /// An index with its top bit set gives zero.
  Widener(std::size_t group, std::size_t part)
      : first_(group * group_lanes), picks_(hn::Iota(Words(), 0x8080808080808000 + part)) {}

  HWY_INLINE Sets operator()(const LaneBytes& bytes) const {
    std::uint64_t packed = 0;
    __builtin_memcpy(&packed, &bytes[first_], sizeof packed);
    return look_up_or_zero(all(packed), picks_);
  }

 private:
  std::size_t first_;
  Sets picks_;
};

void unpack(std::span<const StepRow> rows, std::size_t first, UnpackedRow* unpacked) {
  alignas(16) static constexpr auto contents = [] {
    std::array<std::uint8_t, 16> table{};
    for (std::size_t code = 0; code < table.size(); ++code)
      table[code] = static_cast<std::uint8_t>(planes_of(Step::piece_of_code(code)));
    return table;
  }();
  const hn::CappedTag<std::uint8_t, block_lanes> bytes;
  const auto table = hn::LoadDup128(bytes, contents.data());
  const auto low_bits = hn::Set(bytes, 0x0f);
  const auto high_bits = hn::Set(bytes, 0x30);
  for (std::size_t row = first; row < rows.size(); ++row) {
    for (std::size_t lane = 0; lane < block_lanes; lane += hn::Lanes(bytes)) {
      const auto low = hn::LoadU(bytes, &rows[row].low[lane]);
      const auto high = hn::LoadU(bytes, &rows[row].high[lane]);
      UnpackedRow& out = unpacked[row];
      hn::Store(hn::Or(hn::And(low, low_bits), hn::And(hn::ShiftLeft<4>(high), high_bits)), bytes,
                &out.from[lane]);
      hn::Store(hn::Or(hn::ShiftRight<4>(low), hn::And(hn::ShiftLeft<2>(high), high_bits)), bytes,
                &out.to[lane]);
      hn::Store(look_up(table, hn::ShiftRight<4>(high)), bytes, &out.content[lane]);
    }
  }
}

template <int plane>
HWY_INLINE Sets stepped(Sets before, Sets touched, Sets to, Sets content) {
  return hn::Or(hn::AndNot(touched, before), hn::IfThenElseZero(hn::TestBit(content, all(1U << plane)), to));
}

constexpr std::size_t parts = group_lanes / words;

/// All the parts of a group advance together, so that each cache line is written once.
void build(std::span<const UnpackedRow> rows, std::size_t first, std::size_t group, const Planes& planes) {
  const auto [first_plane, second_plane, third_plane, fourth_plane] = planes;
  std::size_t at = first * group_lanes;
  Sets a[parts], b[parts], c[parts], d[parts];
  for (std::size_t part = 0; part < parts; ++part, at += words) {
    a[part] = hn::Load(Words(), first_plane + at);
    b[part] = hn::Load(Words(), second_plane + at);
    c[part] = hn::Load(Words(), third_plane + at);
    d[part] = hn::Load(Words(), fourth_plane + at);
  }
  for (const UnpackedRow& row : rows.subspan(first)) {
    for (std::size_t part = 0; part < parts; ++part, at += words) {
      const Widener widened(group, part * words);
      const Sets to = hn::Shl(all(1), widened(row.to));
      const Sets touched = hn::Or(to, hn::Shl(all(1), widened(row.from)));
      const Sets content = widened(row.content);
      hn::Store(a[part] = stepped<0>(a[part], touched, to, content), Words(), first_plane + at);
      hn::Store(b[part] = stepped<1>(b[part], touched, to, content), Words(), second_plane + at);
      hn::Store(c[part] = stepped<2>(c[part], touched, to, content), Words(), third_plane + at);
      hn::Store(d[part] = stepped<3>(d[part], touched, to, content), Words(), fourth_plane + at);
    }
  }
}

/// Shifts the bits. Squares wrap from one side of the board to the other; `moved` masks those out.
template <int distance>
HWY_INLINE Sets shifted(Sets sets) {
  if constexpr (distance >= 0) {
    return hn::ShiftLeft<distance>(sets);
  } else {
    return hn::ShiftRight<-distance>(sets);
  }
}

/// The squares on which a move of so many files to the right can end.
constexpr std::uint64_t arrivals(int files) {
  const unsigned rank = (files >= 0 ? 0xffU << files : 0xffU >> -files) & 0xffU;
  return rank * Bitboard::file(0).bits();
}

template <int files, int ranks>
HWY_INLINE Sets moved(Sets sets) {
  if constexpr (files > 0 && ranks == 0) {
    // Doubling each rank's byte shifts it with no need for a mask, and processors have more adders than
    // shifters.
    const hn::Repartition<std::uint8_t, Words> bytes;
    const Sets doubled = hn::BitCast(Words(), hn::Add(hn::BitCast(bytes, sets), hn::BitCast(bytes, sets)));
    return moved<files - 1, 0>(doubled);
  }
  const Sets result = shifted<8 * ranks + files>(sets);
  return files == 0 ? result : hn::And(result, all(arrivals(files)));
}

/// A parallel-prefix fill: each round doubles the length of the rays.
template <int files, int ranks>
HWY_INLINE Sets ray(Sets from, Sets open) {
  if constexpr (files == 1 && ranks == 0) {
    // Along a rank, the borrow of a subtraction runs as far as the next piece.
    const hn::Repartition<std::uint8_t, Words> bytes;
    const auto sources = hn::BitCast(bytes, from);
    const auto occupied = hn::Or(sources, hn::BitCast(bytes, hn::Not(open)));
    return hn::BitCast(Words(), hn::Xor(occupied, hn::Sub(occupied, hn::Add(sources, sources))));
  }
  constexpr int step = 8 * ranks + files;
  if (files != 0) open = hn::And(open, all(arrivals(files)));
  from = hn::OrAnd(from, open, shifted<step>(from));
  open = hn::And(open, shifted<step>(open));
  from = hn::OrAnd(from, open, shifted<2 * step>(from));
  open = hn::And(open, shifted<2 * step>(open));
  return moved<files, ranks>(hn::OrAnd(from, open, shifted<4 * step>(from)));
}

/// The rays in one direction and in its three quarter turns.
template <int files, int ranks>
HWY_INLINE Sets rays(Sets from, Sets open) {
  if (is_zero(from)) return from;
  return hn::Or(hn::Or(ray<files, ranks>(from, open), ray<-files, -ranks>(from, open)),
                hn::Or(ray<-ranks, files>(from, open), ray<ranks, -files>(from, open)));
}

template <int files, int ranks>
HWY_INLINE Sets xray(Sets sliders, Sets middles, Sets targets, Sets open) {
  return hn::And(hn::And(middles, ray<files, ranks>(targets, open)), ray<-files, -ranks>(sliders, open));
}

/// Not zero if a square of one set sees one of the other along this line. Both rays go in the same direction,
/// so that they share the work on `open`.
template <int files, int ranks>
HWY_INLINE Sets facing(Sets some, Sets others, Sets open) {
  return hn::OrAnd(hn::And(ray<files, ranks>(some, open), others), ray<files, ranks>(others, open), some);
}

/// A quick test: few sliders face a target even with all the middle pieces removed.
template <int files, int ranks>
HWY_INLINE bool may_xray(Sets sliders, Sets middles, Sets targets, Sets open) {
  const Sets cleared = hn::Or(open, middles);
  const Sets faced = hn::Or(facing<files, ranks>(sliders, targets, cleared),
                            facing<-ranks, files>(sliders, targets, cleared));
  return !is_zero(hn::IfThenZeroElse(hn::Eq(middles, hn::Zero(Words())), faced));
}

template <int files, int ranks>
HWY_INLINE Sets xrays(Sets sliders, Sets middles, Sets targets, Sets open) {
  if (!may_xray<files, ranks>(sliders, middles, targets, open)) return hn::Zero(Words());
  return hn::Or(hn::Or(xray<files, ranks>(sliders, middles, targets, open),
                       xray<-files, -ranks>(sliders, middles, targets, open)),
                hn::Or(xray<-ranks, files>(sliders, middles, targets, open),
                       xray<ranks, -files>(sliders, middles, targets, open)));
}

HWY_INLINE Sets knight_steps(Sets from) {
  const Sets one = hn::Or(moved<1, 0>(from), moved<-1, 0>(from));
  const Sets two = hn::Or(moved<2, 0>(from), moved<-2, 0>(from));
  return hn::Or(hn::Or(moved<0, 2>(one), moved<0, -2>(one)), hn::Or(moved<0, 1>(two), moved<0, -1>(two)));
}

HWY_INLINE Sets king_steps(Sets from) {
  const Sets beside = hn::Or(moved<1, 0>(from), moved<-1, 0>(from));
  const Sets three = hn::Or(beside, from);
  return hn::Or(beside, hn::Or(moved<0, 1>(three), moved<0, -1>(three)));
}

using Code = Instruction::Code;

template <Code code>
HWY_INLINE Sets compute(Sets a, Sets b, Sets c, Sets d, std::uint64_t constant) {
  const hn::RebindToSigned<Words> numbers;
  const hn::Repartition<std::uint32_t, Words> halves;
  switch (code) {
    case Code::input:
    case Code::exactly:
    case Code::fused:
    case Code::constant: return all(constant);
    case Code::complement: return hn::Not(a);
    case Code::both: return hn::And(a, b);
    case Code::either: return hn::Or(a, b);
    case Code::without: return hn::AndNot(b, a);
    case Code::up: return moved<0, 1>(a);
    case Code::down: return moved<0, -1>(a);
    case Code::left: return moved<-1, 0>(a);
    case Code::right: return moved<1, 0>(a);
    case Code::beside: return hn::Or(moved<-1, 0>(a), moved<1, 0>(a));
    case Code::above: return ray<0, 1>(a, all(~std::uint64_t{0}));
    case Code::below: return ray<0, -1>(a, all(~std::uint64_t{0}));
    case Code::knight_steps: return knight_steps(a);
    case Code::knight_attackers: return is_zero(a) ? a : hn::And(a, knight_steps(b));
    case Code::king_steps: return king_steps(a);
    case Code::diagonal_rays: return rays<1, 1>(a, b);
    case Code::straight_rays: return rays<1, 0>(a, b);
    case Code::diagonal_xray: return xrays<1, 1>(a, b, c, d);
    case Code::straight_xray: return xrays<1, 0>(a, b, c, d);
    case Code::count:
      return hn::BitCast(
          Words(), hn::Mul(hn::BitCast(halves, population_count(a)), hn::BitCast(halves, all(constant))));
    case Code::sum: return hn::Add(a, b);
    case Code::difference: return hn::Sub(a, b);
    case Code::less: return hn::BitCast(Words(), hn::BroadcastSignBit(hn::BitCast(numbers, hn::Sub(a, b))));
    case Code::equal: break;
  }
  return hn::VecFromMask(Words(), hn::Eq(a, b));
}

using Operands = std::array<const std::uint64_t*, 4>;

HWY_INLINE Operands operands_of(const Instruction& instruction, const Batch& batch) {
  const auto [first, second, third, fourth] = instruction.operands;
  return {batch.results[first], batch.results[second], batch.results[third], batch.results[fourth]};
}

/// The compiler drops the loads of the operands that `code` has no use for.
template <Code code>
HWY_INLINE void compute_at(const Operands& in, std::size_t at, std::uint64_t constant, std::uint64_t* out) {
  hn::Store(compute<code>(hn::Load(Words(), in[0] + at), hn::Load(Words(), in[1] + at),
                          hn::Load(Words(), in[2] + at), hn::Load(Words(), in[3] + at), constant),
            Words(), out + at);
}

/// Consecutive positions differ little, and more squares in any operand can only add to an x-ray. So one
/// quick test of their union rules out several at once. Returns how many positions it has computed.
template <Code code>
HWY_INLINE std::size_t compute_consecutive_xrays(const Operands& in, std::size_t size, std::uint64_t* out) {
  constexpr std::size_t together = 4 * group_lanes;
  std::size_t first = 0;
  for (; first + together <= size; first += together) {
    for (std::size_t part = first; part < first + group_lanes; part += words) {
      Sets unions[4];
      for (std::size_t i = 0; i < in.size(); ++i) {
        unions[i] = hn::Load(Words(), in[i] + part);
        for (std::size_t later = group_lanes; later < together; later += group_lanes)
          unions[i] = hn::Or(unions[i], hn::Load(Words(), in[i] + part + later));
      }
      constexpr int ranks = code == Code::diagonal_xray ? 1 : 0;
      if (may_xray<1, ranks>(unions[0], unions[1], unions[2], unions[3])) {
        for (std::size_t later = 0; later < together; later += group_lanes)
          compute_at<code>(in, part + later, 0, out);
      } else {
        for (std::size_t later = 0; later < together; later += group_lanes)
          hn::Store(hn::Zero(Words()), Words(), out + part + later);
      }
    }
  }
  return first;
}

template <Code code>
void compute_all(const Instruction& instruction, const Batch& batch, std::uint64_t* HWY_RESTRICT out) {
  const Operands in = operands_of(instruction, batch);
  const std::uint64_t constant = instruction.constant;
  std::size_t at = 0;
  if constexpr (code == Code::diagonal_xray || code == Code::straight_xray) {
    if (batch.is_consecutive) at = compute_consecutive_xrays<code>(in, batch.size, out);
  }
  for (const std::size_t size = batch.size; at < size; at += group_lanes) {
    for (std::size_t part = 0; part < group_lanes; part += words)
      compute_at<code>(in, at + part, constant, out);
  }
}

template <std::size_t number>
void compute_fused(const Instruction& instruction, const Batch& batch, std::uint64_t* HWY_RESTRICT out) {
  constexpr Fusion fusion = Fusion::of(number);
  const Operands in = operands_of(instruction, batch);
  for (std::size_t first = 0, size = batch.size; first < size; first += group_lanes) {
    for (std::size_t part = 0; part < group_lanes; part += words) {
      const std::size_t at = first + part;
      const Sets c = hn::Load(Words(), in[2] + at);
      const Sets inner =
          compute<fusion.inner>(hn::Load(Words(), in[0] + at), hn::Load(Words(), in[1] + at), c, c, 0);
      hn::Store(compute<fusion.outer>(fusion.is_swapped ? c : inner, fusion.is_swapped ? inner : c, c, c, 0),
                Words(), out + at);
    }
  }
}

template <bool is_set>
HWY_INLINE Sets keep_where(Sets squares, const std::uint64_t* plane) {
  return is_set ? hn::And(hn::Load(Words(), plane), squares) : hn::AndNot(hn::Load(Words(), plane), squares);
}

/// Computes `Code::exactly`. A loop specialised for each constant takes three operations where a general one
/// would take seven.
template <std::size_t bits>
void pick_exactly(const Instruction& instruction, const Batch& batch, std::uint64_t* HWY_RESTRICT out) {
  const Operands in = operands_of(instruction, batch);
  for (std::size_t first = 0, size = batch.size; first < size; first += group_lanes) {
    for (std::size_t part = 0; part < group_lanes; part += words) {
      const std::size_t at = first + part;
      const Sets low = keep_where<(bits & 2U) != 0>(
          keep_where<(bits & 1U) != 0>(all(~std::uint64_t{0}), in[0] + at), in[1] + at);
      hn::Store(keep_where<(bits & 8U) != 0>(keep_where<(bits & 4U) != 0>(low, in[2] + at), in[3] + at),
                Words(), out + at);
    }
  }
}

template <std::size_t... numbers>
constexpr auto fusions_for(std::index_sequence<numbers...> /*numbers*/) {
  return std::array{&compute_fused<numbers>...};
}

template <std::size_t... constants>
constexpr auto pickers_for(std::index_sequence<constants...> /*constants*/) {
  return std::array{&pick_exactly<constants>...};
}

template <std::size_t... codes>
constexpr auto loops_for(std::index_sequence<codes...> /*codes*/) {
  return std::array{&compute_all<static_cast<Code>(codes)>...};
}

void run(std::span<const Instruction> instructions, const Batch& batch, std::uint8_t* holds) {
  static constexpr auto loops =
      loops_for(std::make_index_sequence<static_cast<std::size_t>(Code::equal) + 1>());
  static constexpr auto pickers = pickers_for(std::make_index_sequence<std::size_t{1} << plane_count>());
  static constexpr auto fusions = fusions_for(std::make_index_sequence<Fusion::count>());
  for (std::size_t number = 0; number < instructions.size(); ++number) {
    const Instruction& instruction = instructions[number];
    if (instruction.code == Code::input) {
      batch.results[number] = batch.inputs[instruction.constant];
      continue;
    }
    batch.results[number] = batch.room[number].data();
    if (instruction.tries_moves()) {
      batch.move_search->compute(instruction, batch.room[number].data());
      continue;
    }
    const auto loop = instruction.code == Code::exactly ? pickers[instruction.constant]
                      : instruction.code == Code::fused ? fusions[instruction.constant]
                                                        : loops[static_cast<std::size_t>(instruction.code)];
    loop(instruction, batch, batch.room[number].data());
  }
  const std::uint64_t* last = batch.results[instructions.size() - 1];
  for (const std::uint64_t* end = last + batch.size; last != end; last += group_lanes) {
    std::uint64_t lanes = 0;
    for (std::size_t part = 0; part < group_lanes; part += words)
      lanes |= nonzero_lanes(hn::Load(Words(), last + part)) << part;
    *holds++ = static_cast<std::uint8_t>(lanes);
  }
}

}  // namespace

BoardKernel board_kernel() { return {unpack, build, run}; }
#endif

}  // namespace dejaboard::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
