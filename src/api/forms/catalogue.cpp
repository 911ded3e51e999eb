#include "api/forms/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/json.hpp"
#include "dejaboard/error.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::array overlap_names{"replaced", "shared", "hidden"};

Json segment_json(const SegmentRow& row) {
  Json json{{"id", row.id}, {"file", row.blob}, {"games", row.games}, {"bytes", row.bytes}};
  for (std::size_t kind = 0; kind < overlap_names.size(); ++kind) {
    (row.overlaps.*Overlaps::kinds[kind]).for_each([&](Slot slot) {
      json[overlap_names[kind]].push_back(slot);
    });
  }
  return json;
}

SegmentRow segment_row(const Json& json, const CollectionRow& collection) {
  SegmentRow row{json.at("id"), collection, json.at("file"), json.at("games"), json.at("bytes")};
  for (std::size_t kind = 0; kind < overlap_names.size(); ++kind) {
    for (const Slot slot : json.value(overlap_names[kind], std::vector<Slot>())) {
      if (slot >= std::min(row.games, format::max_games))
        throw DamagedLibrary(fmt::format("the catalogue is damaged: {} has no game {}", row.blob, slot));
      (row.overlaps.*Overlaps::kinds[kind]).insert(slot);
    }
  }
  return row;
}

}  // namespace

std::string catalogue_json(const CatalogueFile& file) {
  const auto& [contents, sync_states, last_id] = file.catalogue;
  std::map<CollectionId, Json::array_t> segments;
  for (const SegmentRow& row : contents.segments) segments[row.collection.id].push_back(segment_json(row));
  Json::array_t collections;
  for (const CollectionRow& row : contents.collections) {
    collections.push_back(
        {{"id", row.id},
         {"name", row.name},
         {"partial", row.is_partial},
         {"sync_state", sync_states.contains(row.id) ? sync_states.at(row.id) : SyncState()},
         {"segments", std::move(segments[row.id])}});
  }
  return json_line({{"format", format::version},
                    {"last_id", last_id},
                    {"stale_overlaps", contents.has_stale_overlaps},
                    {"collections", std::move(collections)},
                    {"motifs", file.motifs},
                    {"examples", file.examples}});
}

CatalogueFile parse_catalogue(std::string_view json) {
  try {
    const Json whole = Json::parse(json);
    if (const std::uint32_t version = whole.at("format"); version > format::version)
      throw LibraryError(
          fmt::format("the library has format {}, from a newer Dejaboard; reload the page", version));
    CatalogueFile file{{.last_id = whole.at("last_id")}, whole.at("motifs"), whole.at("examples")};
    auto& [contents, sync_states, last_id] = file.catalogue;
    contents.has_stale_overlaps = whole.at("stale_overlaps");
    for (const Json& each : whole.at("collections")) {
      const CollectionRow row{each.at("id"), each.at("name"), each.at("partial")};
      contents.collections.push_back(row);
      sync_states[row.id] = each.at("sync_state").get<SyncState>();
      for (const Json& segment : each.at("segments")) contents.segments.push_back(segment_row(segment, row));
    }
    for (const CollectionRow& row : contents.collections) last_id = std::max(last_id, row.id);
    for (const SegmentRow& row : contents.segments) last_id = std::max(last_id, row.id);
    std::sort(contents.segments.begin(), contents.segments.end(),
              [](const SegmentRow& a, const SegmentRow& b) {
                return std::pair(a.collection.id, a.id) < std::pair(b.collection.id, b.id);
              });
    return file;
  } catch (const Json::exception& fault) {
    throw DamagedLibrary("the catalogue is damaged: " + describe_json_fault(fault));
  }
}

}  // namespace dejaboard::engine
