#include "search/collectors/best_games.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "base/stop_meter.hpp"

namespace dejaboard::engine {
namespace {

/// A game's sort key for an order other than `newest` and `memorable`. Lower comes first, and an unknown
/// value last.
std::uint32_t place_in(Order order, const Segment& segment, Slot slot) {
  constexpr std::uint32_t last = 1U << 20U;
  if (order == Order::oldest) return segment.at(format::times, slot) == 0 ? last : 0;
  if (order != Order::rating)
    return order == Order::shortest ? segment.at(format::plies, slot)
                                    : last - segment.at(format::plies, slot);
  const std::uint32_t white = segment.at(format::white_elos, slot);
  const std::uint32_t black = segment.at(format::black_elos, slot);
  return white == 0 || black == 0 ? last : last - white - black;
}

std::uint32_t round_in(Order order, const Segment& segment, Slot slot) {
  const std::uint32_t round = segment.at(format::round_keys, slot);
  return order == Order::oldest ? ~round : round;
}

}  // namespace

void BestGames::offer(const Found& found) {
  if (kept_.size() < capacity_) {
    kept_.push_back(found);
    if (kept_.size() == capacity_) std::make_heap(kept_.begin(), kept_.end());
  } else if (wants_any() && found < kept_.front()) {
    std::pop_heap(kept_.begin(), kept_.end());
    kept_.back() = found;
    std::push_heap(kept_.begin(), kept_.end());
  }
}

void BestGames::collect(const Segment& segment, std::uint32_t part, std::size_t block, LaneMask lanes) {
  if (!wants_any() || lanes == 0) return;
  const auto times = segment.in_block(format::times, block);
  const Found* const worst = waiting_to_beat_ ? &*waiting_to_beat_ : to_beat();
  const std::uint32_t most_cost = worst != nullptr ? worst->cost : ~0U;
  const std::uint64_t least_time = worst != nullptr ? worst->time : 0;
  if (order_ == Order::memorable && (!memorability_ || memorability_serial_ != segment.serial_number())) {
    memorability_.emplace(segment);
    memorability_serial_ = segment.serial_number();
  }
  for_each_lane(lanes, [&](std::size_t lane) {
    const Slot slot = slot_of(block, lane);
    const std::uint32_t cost = order_ == Order::newest ? 0
                               : memorability_         ? memorability_->of(slot, most_cost)
                                                       : place_in(order_, segment, slot);
    const std::uint64_t time = order_ == Order::oldest ? ~times[lane] : times[lane];
    // Most games rank below the worst one kept, which is seen without reading their ids.
    if (cost > most_cost || (cost == most_cost && time < least_time)) return;
    if (segment.is_fetched_by_page()) {
      waiting_.push_back({{cost, time, 0, {}, part, slot}, &segment});
    } else {
      offer({cost, time, round_in(order_, segment, slot), segment.id(slot), part, slot});
    }
  });
  if (waiting_.size() > 2 * waiting_after_thinning_) thin_out_waiting();
}

void BestGames::thin_out_waiting() {
  if (waiting_.size() > capacity_) {
    const auto last = waiting_.begin() + static_cast<std::ptrdiff_t>(capacity_ - 1);
    std::nth_element(waiting_.begin(), last, waiting_.end(),
                     [](const Waiting& a, const Waiting& b) { return a.found < b.found; });
    const Found worst = waiting_to_beat_.emplace(last->found);
    std::erase_if(waiting_, [&](const Waiting& each) {
      return std::tie(each.found.cost, worst.time, worst.round) >
             std::tie(worst.cost, each.found.time, each.found.round);
    });
  }
  waiting_after_thinning_ = waiting_.size();
}

void BestGames::offer_waiting() {
  const auto for_each_waiting = [&](const auto& work) {
    thin_out_waiting();
    fetching_together(waiting_.size(), [&](std::size_t i) { work(waiting_[i].found, *waiting_[i].segment); });
  };
  for_each_waiting(
      [&](Found& found, const Segment& segment) { found.round = round_in(order_, segment, found.slot); });
  for_each_waiting([&](Found& found, const Segment& segment) { found.id = segment.id(found.slot); });
  for (const Waiting& each : std::exchange(waiting_, {})) offer(each.found);
}

void BestGames::merge(const BestGames& other) {
  assert(capacity_ == other.capacity_);
  for (const Found& found : other.kept_) offer(found);
}

std::vector<Found> BestGames::take(std::size_t offset, const Stop& stop) && {
  StopMeter meter(stop, 100'000);
  std::sort(kept_.begin(), kept_.end(), meter.counting());
  kept_.erase(kept_.begin(), kept_.begin() + static_cast<std::ptrdiff_t>(std::min(offset, kept_.size())));
  return std::move(kept_);
}

}  // namespace dejaboard::engine
