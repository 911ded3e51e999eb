#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace dejaboard {

/// Sorts items that are ordered first by a 64-bit hash. A bucket sort on the top bits leaves only a few
/// items in each bucket to compare.
template <typename Item, typename HashOf>
void sort_by_hash(std::vector<Item>& items, const HashOf& hash_of) {
  const auto bucket_bits = static_cast<unsigned>(std::bit_width(items.size() | 1U));
  std::vector<std::uint32_t> ends(std::size_t{1} << bucket_bits);
  const auto end_of = [&](const Item& item) -> std::uint32_t& {
    return ends[hash_of(item) >> (64 - bucket_bits)];
  };
  for (const Item& item : items) ++end_of(item);
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0U);
  std::vector<Item> sorted(items.size());
  for (const Item& item : items) sorted[end_of(item)++] = item;
  std::uint32_t begin = 0;
  for (const std::uint32_t end : ends) {
    if (end - begin > 1) std::sort(sorted.begin() + begin, sorted.begin() + end);
    begin = end;
  }
  items = std::move(sorted);
}

}  // namespace dejaboard
