#include "library/rewriting.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "library/game_batch.hpp"
#include "library/twins/same_game.hpp"

namespace dejaboard::engine {
namespace {

/// The smallest segments, as long as each is not far larger than those below it together. A game is
/// so rewritten only a few times on its way into a full segment, and few small ones exist at once.
std::vector<SegmentRow> worth_merging(std::vector<SegmentRow> rows) {
  constexpr std::size_t always_small = 256;
  constexpr std::size_t ratio = 4;
  constexpr std::size_t most_bytes = std::size_t{32} << 20;
  std::erase_if(rows, [](const SegmentRow& row) {
    return row.games > format::max_games / 2 || row.bytes > most_bytes || row.format != format::version;
  });
  std::sort(rows.begin(), rows.end(),
            [](const SegmentRow& a, const SegmentRow& b) { return a.games < b.games; });
  std::size_t count = 0;
  for (std::size_t i = 0, below = 0; i < rows.size(); below += rows[i++].games) {
    if (i > 0 && rows[i].games <= std::max(always_small, ratio * below)) count = i + 1;
  }
  rows.resize(count);
  std::sort(rows.begin(), rows.end(), [](const SegmentRow& a, const SegmentRow& b) { return a.id < b.id; });
  return rows;
}

/// Fills segments of one collection with copies whose overlaps are known.
class Refiller {
 public:
  Refiller(SegmentBatch& files, CollectionRow collection, std::vector<SegmentRow>& written)
      : files_(files), collection_(std::move(collection)), written_(written) {}

  void add(Copy copy, Record record, const Overlaps& overlaps, Slot slot) {
    if (builder_.is_full_for(1)) finish();
    for (const auto kind : Overlaps::kinds) {
      if ((overlaps.*kind).contains(slot)) (overlaps_.*kind).insert(static_cast<Slot>(builder_.games()));
    }
    builder_.add(std::move(copy), record);
  }

  void finish() {
    SegmentBatch::Written segment = files_.write(builder_, collection_);
    segment.row.overlaps = std::exchange(overlaps_, {}).moved_to(segment.slots);
    written_.push_back(std::move(segment.row));
  }

 private:
  SegmentBatch& files_;
  CollectionRow collection_;
  std::vector<SegmentRow>& written_;
  SegmentBuilder builder_;
  Overlaps overlaps_;
};

/// For each segment, the copies that format 1 hid behind another game because they had its address.
std::vector<SlotSet> wrongly_hidden(std::span<const Contender> contenders) {
  std::vector<SlotSet> wrong(contenders.size());
  for_each_contest(contenders, [&](std::span<const RankedCopy> copies) {
    const auto game_of = [&](const RankedCopy& copy) {
      return contenders[copy.contender].segment->game(copy.slot);
    };
    const Game shown = game_of(copies.front());
    for (const RankedCopy& copy : copies.subspan(1)) {
      if (!are_one_game(game_of(copy), shown)) wrong[copy.contender].insert(copy.slot);
    }
  });
  return wrong;
}

}  // namespace

Rewritten merge_small(LibraryReader& library, std::vector<SegmentRow> rows, SegmentBatch& files) {
  Rewritten merged{worth_merging(std::move(rows)), {}};
  if (merged.before.empty()) return merged;
  Refiller refiller(files, merged.before.front().collection, merged.after);
  for (const SegmentRow& row : merged.before) {
    const SegmentPtr segment = library.open_segment(row);
    // Copying damaged games would give them fresh checksums.
    segment->verify();
    const std::vector<GameId> own_ids = segment->own_ids();
    RecordReader records;
    for (const Slot slot : segment->slots_in_record_order({})) {
      refiller.add({segment->game(slot), own_ids[slot], segment->digest(slot), segment->edition(slot)},
                   records.read(*segment, slot), row.overlaps, slot);
    }
  }
  refiller.finish();
  return merged;
}

Rewritten upgrade(LibraryReader& library, const std::vector<SegmentRow>& rows, SegmentBatch& files,
                  const std::function<void()>& on_progress) {
  Rewritten upgraded;
  for (const SegmentRow& row : rows) {
    if (row.format == format::version) continue;
    const SegmentPtr segment = library.open_segment(row);
    if (segment->version() < format::version && segment->is_sound()) upgraded.before.push_back(row);
    segment->release_pages();
  }
  const std::vector<Contender> contenders = library.contenders(upgraded.before);
  const std::vector<SlotSet> need_new_ids = wrongly_hidden(contenders);
  for (std::size_t number = 0; number < contenders.size(); ++number) {
    const Segment& segment = *contenders[number].segment;
    Refiller refiller(files, upgraded.before[number].collection, upgraded.after);
    RecordReader records;
    for (const Slot slot : segment.slots_in_record_order({})) {
      if (slot % block_lanes == 0) on_progress();
      GameBatch read;
      read.add_stored(segment, slot, records);
      Copy& copy = read.copies.front();
      copy.game.id =
          need_new_ids[number].contains(slot) ? spare_id(copy.own_id, copy.digest) : segment.id(slot);
      refiller.add(std::move(copy), read.records[0], {}, slot);
    }
    refiller.finish();
    segment.release_pages();
  }
  return upgraded;
}

}  // namespace dejaboard::engine
