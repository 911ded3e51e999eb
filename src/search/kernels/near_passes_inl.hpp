// The passes that add up the costs of wrong squares.
#if defined(DEJABOARD_NEAR_PASSES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DEJABOARD_NEAR_PASSES_INL
#undef DEJABOARD_NEAR_PASSES_INL
#else
#define DEJABOARD_NEAR_PASSES_INL
#endif

#include <cassert>

#include "search/kernels/step_lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace dejaboard::engine::HWY_NAMESPACE {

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
        cost = hn::SaturatedAdd(cost, look_up(low[i], hn::And(lanes[i].state, hn::Set(Bytes(), 0x0f))));
        cost = hn::SaturatedAdd(cost, look_up(high[i], hn::ShiftRight<4>(lanes[i].state)));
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
      aged = hn::Min(aged, look_up(renewal, centre.state));
      const Vector amount = look_up(always, centre.state);
      hn::Store(aged, Bytes(), spare[2 * moment].data() + lane);
      hn::Store(hn::IfThenElse(hn::Eq(neighbours.state, no_neighbour), amount,
                               hn::Min(amount, look_up(beside, centre.state))),
                Bytes(), spare[2 * moment + 1].data() + lane);
      if (moment == rows.size()) break;

      const Nibbles step = load_nibbles(rows[moment], lane);
      neighbours.advance(step);
      centre.advance(step);
      aged = hn::SaturatedAdd(aged, hn::AndNot(half_built(step), aging));
    }
    // A second pass, backwards, accounts for the piece being on its square at a later moment.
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

}  // namespace dejaboard::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
