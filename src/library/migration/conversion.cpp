#include "library/migration/conversion.hpp"

#include <map>
#include <utility>

#include "collection/game_batch.hpp"
#include "collection/merging.hpp"
#include "library/migration/any_format.hpp"
#include "library/migration/misread_games.hpp"

namespace dejaboard::engine {
namespace {

/// Returns, for each segment, the copies that need a new id.
std::vector<SlotSet> wrong_ids_in(const std::vector<OldSegment>& segments) {
  std::map<const OldFormat*, std::vector<std::size_t>> by_format;
  for (std::size_t number = 0; number < segments.size(); ++number)
    by_format[old_format_of(*segments[number].segment)].push_back(number);
  std::vector<SlotSet> wrong(segments.size());
  for (const auto& [old_format, numbers] : by_format) {
    if (old_format == nullptr || old_format->find_wrong_ids == nullptr) continue;
    std::vector<CandidateSegment> candidates;
    for (const std::size_t number : numbers)
      candidates.push_back({segments[number].segment, segments[number].row.collection.id});
    std::vector<SlotSet> found = old_format->find_wrong_ids(candidates);
    for (std::size_t i = 0; i < numbers.size(); ++i) wrong[numbers[i]] = std::move(found[i]);
  }
  return wrong;
}

/// `id_of` gives each copy's id.
std::vector<NewSegment> convert_segment(const OldSegment& old,
                                        const std::function<GameId(Slot, const Copy&)>& id_of,
                                        Transaction& transaction, const std::function<void()>& before_game) {
  const Segment& segment = *old.segment;
  SegmentRewriter rewriter(transaction, old.row.collection);
  RecordReader records;
  for (const Slot slot : segment.slots_in_record_order({})) {
    before_game();
    GameBatch read;
    read.add_stored(segment, slot, records);
    Copy& copy = read.copies.front();
    copy.game.id = id_of(slot, copy);
    copy.edition = segment.edition(slot);
    rewriter.add(std::move(copy), read.records[0]);
  }
  segment.release_pages();
  return std::move(rewriter).finish();
}

}  // namespace

std::vector<OldSegment> convertible_segments(const Contents& contents,
                                             const std::filesystem::path& segment_directory,
                                             const Stop& stop) {
  std::vector<OldSegment> convertible;
  for (const UnreadableSegment& old : contents.unreadable) {
    stop.check();
    try {
      const SegmentPtr segment = map_any_format(segment_directory / old.row.blob);
      // Converting damaged games would give them fresh checksums.
      if (segment->games() == old.row.games && segment->is_valid()) convertible.push_back({old.row, segment});
      segment->release_pages();
    } catch (const LibraryError&) {
      // It stays unreadable, and `check` says why.
    }
  }
  return convertible;
}

void convert_segments(const std::vector<OldSegment>& segments, StoreWriter& writer,
                      const ProgressListener& on_progress, const Stop& stop) {
  if (segments.empty()) return;
  Progress progress{.waiting_for = "bringing the library up to this version's format, once"};
  std::vector<SegmentRow> old_rows;
  for (const OldSegment& old : segments) progress.total += old_rows.emplace_back(old.row).games;
  const auto before_game = [&] {
    constexpr std::size_t games_per_report = 64;
    if (progress.done % games_per_report == 0) {
      stop.check();
      if (on_progress) on_progress(progress);
    }
    ++progress.done;
  };

  const std::unique_ptr<Transaction> transaction = writer.begin();
  const std::vector<SlotSet> wrong_ids = wrong_ids_in(segments);
  const std::map<OldPlace, GameId> misread = ids_of_misread_games(segments, wrong_ids, stop);
  std::vector<NewSegment> converted;
  for (std::size_t number = 0; number < segments.size(); ++number) {
    const auto id_of = [&](Slot slot, const Copy& copy) {
      if (const auto found = misread.find({number, slot}); found != misread.end()) return found->second;
      return wrong_ids[number].contains(slot) ? spare_id(copy.own_id, copy.digest)
                                              : segments[number].segment->id(slot);
    };
    for (NewSegment& segment : convert_segment(segments[number], id_of, *transaction, before_game))
      converted.push_back(std::move(segment));
  }
  stop.check();
  writer.replace_segments(*transaction, old_rows, std::move(converted));
  if (on_progress) on_progress(progress);
}

}  // namespace dejaboard::engine
