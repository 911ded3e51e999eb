#include "library/migration/conversion.hpp"

#include <utility>

#include "collection/game_batch.hpp"
#include "collection/merging.hpp"
#include "collection/stored_copies.hpp"
#include "library/migration/any_format.hpp"

namespace dejaboard::engine {
namespace {

/// The copies keep their ids, and are marked with `overlaps`.
std::vector<NewSegment> convert_segment(const OldSegment& old, const Overlaps& overlaps,
                                        Transaction& transaction, const std::function<void()>& before_game) {
  const Segment& segment = *old.segment;
  const StoredCopies stored(segment);
  SegmentRewriter rewriter(transaction, old.row.collection);
  RecordReader records;
  for (const Slot slot : segment.slots_in_record_order({})) {
    before_game();
    GameBatch read;
    read.add_stored(segment, slot, records);
    Copy& copy = read.copies.front();
    copy.game.id = segment.id(slot);
    copy.edition = segment.edition(slot);
    copy.former_ids = stored.aliases(slot);
    std::erase(copy.former_ids, copy.own_id);
    rewriter.add(std::move(copy), read.records[0], overlaps, slot);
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
  std::vector<CandidateSegment> candidates;
  candidates.reserve(segments.size());
  for (const OldSegment& old : segments) candidates.push_back({old.segment, old.row.collection.id});
  const std::vector<Overlaps> overlaps = compute_overlaps(candidates);
  std::vector<NewSegment> converted;
  for (std::size_t number = 0; number < segments.size(); ++number) {
    for (NewSegment& segment : convert_segment(segments[number], overlaps[number], *transaction, before_game))
      converted.push_back(std::move(segment));
  }
  stop.check();
  writer.replace_segments(*transaction, std::move(old_rows), std::move(converted), stop);
  if (on_progress) on_progress(progress);
}

}  // namespace dejaboard::engine
