#include "collection/store_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "collection/merging.hpp"
#include "collection/regrouping.hpp"
#include "collection/stored_copies.hpp"

namespace dejaboard::engine {
namespace {

/// Returns a change that saves those of all the store's `rows` whose overlaps are not the `right` ones.
Change correcting(std::vector<SegmentRow> rows, const std::vector<Overlaps>& right) {
  Change change{.refreshes_overlaps = true};
  for (std::size_t number = 0; number < rows.size(); ++number) {
    SegmentRow& row = rows[number];
    if (row.id != 0 && row.has_valid_overlaps && row.overlaps == right[number]) continue;
    row.overlaps = right[number];
    change.saved.push_back(std::move(row));
  }
  return change;
}

void add_removals(Change& change, const std::vector<SegmentRow>& rows) {
  for (const SegmentRow& row : rows) change.removed.push_back(row.id);
  change.obsolete_blobs = blobs_of(rows);
}

}  // namespace

void check_collection_name(const std::string& name) {
  constexpr std::size_t longest = 255;
  if (trim(name).empty()) throw InputError("a collection needs a name").in("collection");
  if (name.size() > longest || printable(name) != name) {
    throw InputError(fmt::format("'{}' cannot name a collection: use up to {} bytes of ordinary text",
                                 excerpt(name), longest))
        .in("collection");
  }
}

std::function<void()> waiting_for_writer(ProgressListener listener) {
  return [listener = std::move(listener)] {
    if (listener) listener({.waiting_for = "waiting for another import or sync to finish"});
  };
}

Contents StoreWriter::contents_with_right_overlaps() {
  Contents contents = reader_.contents();
  if (!contents.has_stale_overlaps && have_valid_overlaps(contents.segments)) return contents;
  begin()->commit(correcting(contents.segments, reader_.overlaps_among(contents.segments)));
  return reader_.contents();
}

DuplicateIndex StoreWriter::open_index(std::vector<SegmentRow> rows) {
  std::vector<std::string> blobs = blobs_of(rows);
  return {reader_.store(), lock_->begin(BlobKind::index), std::move(blobs),
          [this, rows = std::move(rows)](std::size_t number) {
            return index_entries_of(*reader_.open_segment(rows[number]));
          }};
}

AddedCounts StoreWriter::append(const std::string& collection, const AddGames& add_games,
                                const SyncState& state,
                                const std::function<void(const AddedCounts&)>& before_commit) {
  const std::unique_ptr<Transaction> transaction = begin();
  Contents contents = contents_with_right_overlaps();
  CollectionRow own{CollectionRow::new_id, collection};
  for (const std::string wanted = to_lower(collection); const CollectionRow& row : contents.collections) {
    if (to_lower(row.name) == wanted) own = row;
  }
  std::vector<SegmentRow> own_rows;
  std::copy_if(contents.segments.begin(), contents.segments.end(), std::back_inserter(own_rows),
               [&](const SegmentRow& row) { return row.collection.id == own.id; });
  const StoredRecords stored(reader_, own_rows);
  DuplicateIndex index = open_index(contents.segments);
  RecordStore records(reader_, *transaction, index, std::move(contents.segments), own);
  CollectionWriter writer(records, stored);
  if (!add_games(writer)) return {};

  Change change{.saved = records.finish()};
  if (!own_rows.empty() && (!writer.replacements().empty() || !writer.withdrawn().empty())) {
    const std::vector<NewSegment> written = records.written();
    Rewrite rewrite =
        without_replaced(reader_, own_rows, written, writer.replacements(), writer.withdrawn(), *transaction);
    rewrite.added.insert(rewrite.added.end(), written.begin(), written.end());
    change = exchanging(rewrite.removed, std::move(rewrite.added));
  }
  change.synced_collection = own.id;
  change.sync_state = state;
  if (own.id == CollectionRow::new_id) change.new_collection = collection;
  if (before_commit) change.before_commit = [&] { before_commit(writer.counts()); };
  transaction->commit(change);
  try {
    index.commit();
    merge_small_segments(collection);
  } catch (const LibraryError&) {
    // The games are stored. The next change indexes and merges them.
  }
  return writer.counts();
}

void StoreWriter::merge_small_segments(const std::string& collection) {
  const std::vector<SegmentRow> small = segments_to_merge(reader_.contents({collection}).segments);
  if (small.empty()) return;
  const std::unique_ptr<Transaction> transaction = begin();
  Change change;
  for (NewSegment& merged : merge_segments(reader_, small, *transaction))
    change.saved.push_back(std::move(merged.row));
  add_removals(change, small);
  transaction->commit(change);
}

std::vector<NewSegment> StoreWriter::segments_after(const std::vector<SegmentRow>& removed,
                                                    std::vector<NewSegment> added) {
  std::vector<NewSegment> all;
  for (const SegmentRow& row : reader_.contents().segments) {
    if (std::none_of(removed.begin(), removed.end(), [&](const SegmentRow& old) { return old.id == row.id; }))
      all.push_back({row, reader_.open_segment(row)});
  }
  std::move(added.begin(), added.end(), std::back_inserter(all));
  // Ties between equal copies go by this order, so it must be the one that the store will list.
  std::stable_sort(all.begin(), all.end(), [](const NewSegment& a, const NewSegment& b) {
    return a.row.collection.id < b.row.collection.id;
  });
  return all;
}

Change StoreWriter::exchanging(const std::vector<SegmentRow>& removed, std::vector<NewSegment> added) {
  std::vector<SegmentRow> rows;
  std::vector<CandidateSegment> candidates;
  for (const NewSegment& entry : segments_after(removed, std::move(added))) {
    rows.push_back(entry.row);
    candidates.push_back({entry.segment, entry.row.collection.id});
  }
  Change change = correcting(std::move(rows), compute_overlaps(candidates));
  add_removals(change, removed);
  return change;
}

RepairReport StoreWriter::replace_segments(Transaction& transaction, std::vector<SegmentRow> removed,
                                           std::vector<NewSegment> added, const Stop& stop) {
  const std::vector<NewSegment> all = segments_after(removed, std::move(added));
  std::vector<std::string> blobs;
  blobs.reserve(all.size());
  for (const NewSegment& entry : all) blobs.push_back(entry.row.blob);
  DuplicateIndex index(reader_.store(), lock_->begin(BlobKind::index), std::move(blobs),
                       [&](std::size_t number) {
                         stop.check();
                         return index_entries_of(*all[number].segment);
                       });
  const auto [regrouped, report] = regroup(all, index, stop);

  std::vector<NewSegment> written;
  for (std::size_t number = 0; number < all.size(); ++number) {
    stop.check();
    const SegmentRow& row = all[number].row;
    const bool is_new = row.id == 0;
    if (regrouped[number].empty()) {
      if (is_new) written.push_back(all[number]);
      continue;
    }
    for (NewSegment& segment : rewrite_regrouped(all[number], regrouped[number], transaction))
      written.push_back(std::move(segment));
    if (is_new) {
      transaction.discard(row.blob);
    } else {
      removed.push_back(row);
    }
  }
  transaction.commit(exchanging(removed, std::move(written)));
  return report;
}

void StoreWriter::remove(const std::string& collection) {
  lock_->remove_collection(reader_.contents({collection}).collections.front().id);
  try {
    // Opening the index drops the entries of segments that are gone.
    open_index(contents_with_right_overlaps().segments).commit();
  } catch (const LibraryError&) {
    // The collection is removed. A writer that has room does the rest.
  }
}

RepairReport StoreWriter::repair() {
  lock_->begin(BlobKind::index)->commit({.obsolete_blobs = reader_.store().blobs(BlobKind::index)});
  contents_with_right_overlaps();
  const RepairReport report = replace_segments(*begin(), {}, {});
  DuplicateIndex index = open_index(reader_.contents().segments);
  index.add_missing_segments();
  index.commit();
  return report;
}

}  // namespace dejaboard::engine
