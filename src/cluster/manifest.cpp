#include "cluster/manifest.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "base/json.hpp"
#include "base/text.hpp"
#include "collection/store_reader.hpp"

namespace dejaboard::engine {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ShardOutline, games, bytes, earliest, latest, has_undated, best_weaker,
                                   worst_stronger, speeds, has_sidelines, has_even_traits)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Manifest::Entry, collection, outline, unshown)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Manifest, format, collections, shards)

std::size_t Manifest::Entry::shown(const Selection& selection) const {
  std::size_t games = outline.games;
  for (const auto& [rivals, count] : unshown) {
    if (std::find_first_of(rivals.begin(), rivals.end(), selection.begin(), selection.end()) != rivals.end())
      games -= count;
  }
  return games;
}

Manifest Manifest::read(std::string_view json) {
  try {
    return nlohmann::json::parse(json).get<Manifest>();
  } catch (const nlohmann::json::exception& fault) {
    throw DamagedLibrary("the manifest of the data set is damaged: " + describe_json_fault(fault));
  }
}

std::uint32_t Manifest::number_of(std::string_view collection) const {
  const auto is_it = [wanted = to_lower(collection)](const std::string& name) {
    return to_lower(name) == wanted;
  };
  return static_cast<std::uint32_t>(std::find_if(collections.begin(), collections.end(), is_it) -
                                    collections.begin());
}

Selection Manifest::select(const std::vector<std::string>& names) const {
  std::set<std::uint32_t> numbers;
  for (const std::string& name : names.empty() ? collections : names) {
    if (*numbers.insert(number_of(name)).first < collections.size()) continue;
    std::vector<CollectionRow> known;
    for (const CollectionSummary& collection : summaries()) known.push_back({0, collection.name});
    throw UnknownCollection(name, known);
  }
  return {numbers.begin(), numbers.end()};
}

std::vector<std::uint32_t> Manifest::shards_of(const Selection& selection) const {
  std::vector<std::uint32_t> numbers;
  for (std::uint32_t number = 0; number < shards.size(); ++number) {
    if (std::binary_search(selection.begin(), selection.end(), shards[number].collection))
      numbers.push_back(number);
  }
  return numbers;
}

std::vector<CollectionSummary> Manifest::summaries() const {
  std::vector<CollectionSummary> all;
  all.reserve(collections.size());
  for (const std::string& name : collections) all.push_back({name});
  for (const Entry& entry : shards) {
    CollectionSummary& summary = all.at(entry.collection);
    summary.games += entry.shown({entry.collection});
    summary.bytes += entry.outline.bytes;
    ++summary.segments;
  }
  std::sort(all.begin(), all.end(), [](const CollectionSummary& a, const CollectionSummary& b) {
    return to_lower(a.name) < to_lower(b.name);
  });
  return all;
}

std::string outline_json(const ShardOutline& outline) { return nlohmann::json(outline).dump(); }

std::string unshown_json(std::span<const Finding> findings) {
  std::map<CopyNumber, std::set<std::uint32_t>> rivals;
  for (const Finding& finding : findings) {
    if (finding.hides()) rivals[finding.copy].insert(finding.collection);
  }
  std::map<std::set<std::uint32_t>, std::size_t> counts;
  for (const auto& [copy, collections] : rivals) ++counts[collections];
  return nlohmann::json(counts).dump();
}

}  // namespace dejaboard::engine
