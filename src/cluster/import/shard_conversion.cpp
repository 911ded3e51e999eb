#include "cluster/import/shard_conversion.hpp"

#include <optional>
#include <utility>

namespace dejaboard::engine {
namespace {

/// Returns, by slot, the id of each record's game. A record that was dropped has none.
std::vector<std::optional<GameId>> former_ids(const Segment& segment, const std::vector<Finding>& findings) {
  std::vector<std::optional<GameId>> ids(segment.games());
  for (Slot slot = 0; slot < segment.games(); ++slot) ids[slot] = segment.id(slot);
  SlotSet dropped;
  for (const Finding& finding : findings) {
    if (finding.copy.slot() >= ids.size()) segment.damaged("it lacks a record that its findings name");
    if (finding.kind == Finding::Kind::renamed) ids[finding.copy.slot()] = GameId{finding.value};
    if (finding.kind == Finding::Kind::dropped) dropped.insert(finding.copy.slot());
  }
  dropped.for_each([&](Slot slot) { ids[slot].reset(); });
  return ids;
}

}  // namespace

ConvertedShard convert_old_shard(const Segment& old, std::vector<Finding> findings, const Stop& stop) {
  // Converting damaged games would give them fresh checksums.
  old.verify();
  const std::vector<std::optional<GameId>> ids = former_ids(old, findings);

  ShardBuilder builder;
  RecordReader records;
  std::vector<std::size_t> arrivals(old.games());
  for (const Slot slot : old.slots_in_record_order({})) {
    stop.check();
    GameBatch read;
    read.add_stored(old, slot, records);
    Copy& copy = read.copies.front();
    copy.game.id = ids[slot].value_or(copy.own_id);
    arrivals[slot] = builder.games();
    builder.add(read, 0);
  }
  NewShard shard = builder.finish(old.collection());
  for (Finding& finding : findings) {
    const std::size_t arrival = arrivals[finding.copy.slot()];
    finding.copy = CopyNumber::of(finding.copy.shard(), arrival, shard.slots[arrival]);
  }
  return {std::move(shard), std::move(findings)};
}

}  // namespace dejaboard::engine
