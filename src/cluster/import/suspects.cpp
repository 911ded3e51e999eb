#include "cluster/import/suspects.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <unordered_map>
#include <utility>

#include "base/hash_sort.hpp"

namespace dejaboard::engine {
namespace {

template <typename Row>
std::vector<Row> sorted_once_each(std::vector<Row> rows) {
  std::sort(rows.begin(), rows.end());
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  return rows;
}

/// Adds the set of the rows whose keys differ at most in their lowest bit. They are in the order of import.
void add_suspects(std::span<const KeyRow> rows, std::uint32_t first_new, std::vector<Suspect>& suspects) {
  const auto is_new = [&](const KeyRow& row) { return row.copy.shard() >= first_new; };
  // Odd keys are compared with even ones alone.
  const auto last_even =
      std::find_if(rows.rbegin(), rows.rend(), [](const KeyRow& row) { return row.key % 2 == 0; });
  if (last_even == rows.rend() || !is_new(rows.back())) return;
  std::optional<CopyNumber> set;
  for (const KeyRow& row : rows) {
    if (row.key % 2 != 0 && !is_new(row) && !is_new(*last_even)) continue;
    if (!set) set = row.copy;
    suspects.push_back({*set, row.copy});
  }
}

/// Returns the first copy of a record's game, which has findings about all the others.
CopyNumber first_copy_of(CopyNumber copy, const Shard& shard) {
  CopyNumber first = copy;
  for (const Finding& finding : shard.findings_about(copy.slot())) {
    if (finding.is_about_a_duplicate()) first = std::min(first, CopyNumber{finding.value});
  }
  return first;
}

}  // namespace

std::vector<std::uint32_t> rivals_of(const Manifest& manifest, std::uint32_t first_new) {
  ShardOutline added;
  for (const Manifest::Entry& entry : std::span(manifest.shards).subspan(first_new)) {
    added.earliest = std::min(added.earliest, entry.outline.earliest);
    added.latest = std::max(added.latest, entry.outline.latest);
    added.has_undated |= entry.outline.has_undated;
  }
  std::vector<std::uint32_t> rivals;
  bool has_even_traits = false;
  for (std::uint32_t number = 0; number < manifest.shards.size(); ++number) {
    const ShardOutline& outline = manifest.shards[number].outline;
    if (!outline.may_share_a_game_with(added)) continue;
    rivals.push_back(number);
    has_even_traits |= outline.has_even_traits;
  }
  if (!has_even_traits) rivals.clear();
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
  return sorted_once_each(std::move(suspects));
}

std::vector<SetLink> links_among(std::vector<Suspect> suspects, std::uint32_t first_new,
                                 const OpenShard& open) {
  std::sort(suspects.begin(), suspects.end(), [](const Suspect& a, const Suspect& b) {
    return std::pair(a.copy, a.set) < std::pair(b.copy, b.set);
  });
  std::vector<SetLink> links;
  std::shared_ptr<const Shard> shard;
  CopyNumber home;
  for (std::size_t row = 0; row < suspects.size(); ++row) {
    const auto [set, copy] = suspects[row];
    const bool is_old = copy.shard() < first_new;
    if (is_old && (row == 0 || suspects[row - 1].copy.shard() != copy.shard())) shard = open(copy.shard());
    if (row == 0 || suspects[row - 1].copy != copy) home = is_old ? first_copy_of(copy, *shard) : set;
    if (set != home) links.push_back({set, home});
  }
  return sorted_once_each(std::move(links));
}

std::vector<Suspect> join_sets(std::vector<Suspect> suspects, std::span<const SetLink> links) {
  // A forest of sets, in which the lowest name of each tree is its root.
  std::unordered_map<std::uint64_t, std::uint64_t> parents;
  const auto root_of = [&](std::uint64_t set) {
    std::uint64_t root = set;
    for (auto up = parents.find(root); up != parents.end(); up = parents.find(root)) root = up->second;
    while (set != root) set = std::exchange(parents[set], root);
    return root;
  };
  for (const SetLink& link : links) {
    const std::uint64_t first = root_of(link.set.value);
    const std::uint64_t second = root_of(link.other.value);
    if (first != second) parents[std::max(first, second)] = std::min(first, second);
  }
  for (Suspect& suspect : suspects) suspect.set = {root_of(suspect.set.value)};
  return sorted_once_each(std::move(suspects));
}

}  // namespace dejaboard::engine
