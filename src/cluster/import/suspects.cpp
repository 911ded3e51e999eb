#include "cluster/import/suspects.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <tuple>

#include "base/hash_sort.hpp"
#include "collection/duplicates/rule.hpp"

namespace dejaboard::engine {
namespace {

/// Adds the suspects among rows whose keys differ at most in their lowest bit.
void add_suspects(std::span<const KeyRow> rows, std::uint32_t first_new, std::vector<Suspect>& suspects) {
  // This is more than the rule compares, because some of these records will be dropped, and different games
  // may have one id.
  constexpr std::size_t most_compared = 8 * most_places_per_key;
  std::array<std::vector<CopyNumber>, 2> earlier;
  // How many of the earlier even and odd rows are already suspects for the current shard.
  std::array<std::size_t, 2> emitted{};
  std::uint32_t shard = 0;
  for (const KeyRow& row : rows) {
    if (std::exchange(shard, row.copy.shard()) != row.copy.shard()) emitted = {};
    const std::size_t own_class = row.key % 2;
    // Odd keys are compared with even ones alone.
    for (std::size_t other = 0; other < 2 - own_class && shard >= first_new; ++other) {
      const std::vector<CopyNumber>& copies = earlier[other];
      if (copies.empty()) continue;
      suspects.push_back({shard, row.copy});
      if (emitted[other] == 0) suspects.push_back({shard, copies.front()});
      for (std::size_t number =
               std::max(emitted[other], copies.size() - std::min(copies.size(), most_compared));
           number < copies.size(); ++number)
        suspects.push_back({shard, copies[number]});
      emitted[other] = copies.size();
    }
    earlier[own_class].push_back(row.copy);
  }
}

}  // namespace

Rivals rivals_of(const Manifest& manifest, std::uint32_t first_new) {
  ShardOutline added;
  for (const Manifest::Entry& entry : std::span(manifest.shards).subspan(first_new)) {
    added.earliest = std::min(added.earliest, entry.outline.earliest);
    added.latest = std::max(added.latest, entry.outline.latest);
    added.has_undated |= entry.outline.has_undated;
  }
  Rivals rivals;
  for (std::uint32_t number = 0; number < manifest.shards.size(); ++number) {
    const ShardOutline& outline = manifest.shards[number].outline;
    if (!outline.may_share_a_game_with(added)) continue;
    rivals.shards.push_back(number);
    rivals.need_traits |= outline.has_even_traits;
  }
  return rivals;
}

std::vector<Suspect> suspects_among(std::vector<KeyRow> keys, std::uint32_t first_new) {
  sort_by_hash(keys, [](const KeyRow& row) { return row.key; });
  std::vector<Suspect> suspects;
  for (auto first = keys.begin(); first != keys.end();) {
    const auto end =
        std::find_if(first, keys.end(), [&](const KeyRow& row) { return row.key / 2 != first->key / 2; });
    if (end - first > 1) add_suspects({first, end}, first_new, suspects);
    first = end;
  }
  std::sort(suspects.begin(), suspects.end());
  suspects.erase(std::unique(suspects.begin(), suspects.end()), suspects.end());
  return suspects;
}

}  // namespace dejaboard::engine
