#include "collection/store_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "notation/study_address.hpp"

namespace dejaboard::engine {
namespace {

std::string unknown_collection_message(const std::string& name, const std::vector<CollectionRow>& known) {
  constexpr std::size_t most_listed = 8;
  std::string message = fmt::format("there is no collection named '{}'", excerpt(name, 200));
  for (std::size_t i = 0; i < std::min(known.size(), most_listed); ++i) {
    message += (i == 0 ? "; the library has " : ", ") + known[i].name;
  }
  return known.size() > most_listed ? message + " and more" : message;
}

}  // namespace

UnknownCollection::UnknownCollection(const std::string& name, const std::vector<CollectionRow>& known)
    : InputError(ErrorCode::unknown_collection, unknown_collection_message(name, known)) {}

std::string in_collection(std::string_view message, const SegmentRow& row) {
  return fmt::format("{} (in the collection '{}')", message, row.collection.name);
}

Contents StoreReader::contents(const std::vector<std::string>& names) const {
  Contents found = store_->contents(names);
  if (names.empty()) return found;
  std::set<std::string> known;
  for (const CollectionRow& collection : found.collections) known.insert(to_lower(collection.name));
  for (const std::string& name : names) {
    if (!known.contains(to_lower(name))) throw UnknownCollection(name, store_->contents({}).collections);
  }
  return found;
}

void StoreReader::forget_deleted_segments() {
  const std::vector<std::string> present =
      segments_.empty() ? std::vector<std::string>() : store_->blobs(BlobKind::segment);
  std::erase_if(segments_, [&](const auto& entry) {
    return !std::binary_search(present.begin(), present.end(), entry.first);
  });
  segments_after_sweep_ = segments_.size();
}

SegmentPtr StoreReader::open_blob(const std::string& blob) {
  const std::scoped_lock lock(segments_mutex_);
  if (const auto open = segments_.find(blob); open != segments_.end()) {
    if (!open->second->is_truncated()) return open->second;
    // Its file may have been restored since it was truncated.
    segments_.erase(open);
  }
  if (segments_.size() > 2 * segments_after_sweep_ + 8) forget_deleted_segments();
  const Blob opened = store_->open(BlobKind::segment, blob);
  return segments_.emplace(blob, std::make_shared<Segment>(opened.label, opened.bytes)).first->second;
}

SegmentPtr StoreReader::open_segment(const SegmentRow& row) {
  try {
    SegmentPtr segment = open_blob(row.blob);
    if (segment->games() != row.games) segment->damaged("it is not the file that the catalogue describes");
    return segment;
  } catch (const DamagedLibrary& error) {
    throw DamagedLibrary(in_collection(error.what(), row));
  }
}

std::vector<CandidateSegment> StoreReader::candidates(const std::vector<SegmentRow>& rows) {
  std::vector<CandidateSegment> all;
  all.reserve(rows.size());
  for (const SegmentRow& row : rows) all.push_back({open_segment(row), row.collection.id});
  return all;
}

std::vector<Overlaps> StoreReader::overlaps_among(const std::vector<SegmentRow>& rows) {
  if (!have_valid_overlaps(rows)) return compute_overlaps(candidates(rows));
  std::vector<Overlaps> overlaps(rows.size());
  std::vector<std::size_t> sharing;
  for (std::size_t number = 0; number < rows.size(); ++number) {
    if (!rows[number].overlaps.shared.empty()) sharing.push_back(number);
  }
  if (!sharing.empty() && rows[sharing.front()].collection.id != rows[sharing.back()].collection.id) {
    std::vector<CandidateSegment> some;
    some.reserve(sharing.size());
    for (const std::size_t number : sharing)
      some.push_back({open_segment(rows[number]), rows[number].collection.id, &rows[number].overlaps.shared});
    std::vector<Overlaps> found = compute_overlaps(some);
    for (std::size_t i = 0; i < sharing.size(); ++i) overlaps[sharing[i]] = std::move(found[i]);
  }
  for (std::size_t number = 0; number < rows.size(); ++number)
    overlaps[number].replaced = rows[number].overlaps.replaced;
  return overlaps;
}

template <typename Work>
Snapshot StoreReader::with_contents(const std::vector<std::string>& names, const Work& work) {
  for (std::string last_failure;;) {
    const Contents listed = contents(names);
    if (!listed.unreadable.empty())
      throw DamagedLibrary(in_collection(listed.unreadable.front().reason, listed.unreadable.front().row));
    try {
      return work(listed);
    } catch (const DamagedLibrary& error) {
      // The same failure twice is real damage, and not a race with a writer.
      if (std::exchange(last_failure, error.what()) == error.what()) throw;
    }
  }
}

Snapshot StoreReader::snapshot(const std::vector<std::string>& names) {
  return with_contents(names, [&](const Contents& listed) {
    const std::vector<SegmentRow>& rows = listed.segments;
    const bool stored_overlaps_apply =
        names.empty() && !listed.has_stale_overlaps && have_valid_overlaps(rows);
    std::vector<Overlaps> computed = stored_overlaps_apply ? std::vector<Overlaps>() : overlaps_among(rows);
    std::vector<Snapshot::Source> sources;
    sources.reserve(rows.size());
    for (std::size_t number = 0; number < rows.size(); ++number) {
      const SegmentRow& row = rows[number];
      SlotSet unshown = (stored_overlaps_apply ? row.overlaps : computed[number]).unshown();
      const SegmentPtr segment = open_segment(row);
      // The notes and variations of a copy are searched even if it is not shown.
      if (row.games > 0 && unshown.size() == row.games && !segment->has_annotations()) continue;
      // Without valid overlaps, any game may be in another collection too.
      sources.push_back({{segment, row.collection.name, std::move(unshown)},
                         row.has_valid_overlaps ? row.overlaps.shared : SlotSet::first(segment->games())});
    }
    Snapshot snapshot(std::move(sources), std::make_shared<OtherCopies>(store_));
    for (const CollectionRow& collection : listed.collections) {
      if (collection.is_partial) snapshot.partial.push_back(collection.name);
    }
    return snapshot;
  });
}

Snapshot StoreReader::all_copies(const std::vector<std::string>& names) {
  return with_contents(names, [&](const Contents& listed) {
    std::vector<Snapshot::Source> sources;
    sources.reserve(listed.segments.size());
    for (const SegmentRow& row : listed.segments)
      sources.push_back({{open_segment(row), row.collection.name}});
    Snapshot snapshot(std::move(sources));
    snapshot.has_all_copies = true;
    return snapshot;
  });
}

void StoreReader::clear_cache_if_outdated() {
  constexpr std::size_t most_cached = 256;
  const std::uint64_t revision = store_->revision();
  if (revision == cached_revision_ && cached_snapshots_.size() < most_cached) return;
  cached_snapshots_.clear();
  cached_names_.reset();
  cached_revision_ = revision;
  // A deleted blob takes up room for as long as it is open.
  const std::scoped_lock segments_lock(segments_mutex_);
  forget_deleted_segments();
}

std::shared_ptr<const Snapshot> StoreReader::shared_snapshot(const std::vector<std::string>& names) {
  const std::scoped_lock lock(cache_mutex_);
  clear_cache_if_outdated();
  std::shared_ptr<const Snapshot>& cached = cached_snapshots_[names];
  if (!cached || cached->is_truncated()) cached = std::make_shared<Snapshot>(snapshot(names));
  return cached;
}

bool StoreReader::has_collection(const std::string& name) {
  const std::scoped_lock lock(cache_mutex_);
  clear_cache_if_outdated();
  if (!cached_names_) {
    std::set<std::string> names;
    for (const CollectionRow& row : contents().collections) names.insert(to_lower(row.name));
    cached_names_ = std::move(names);
  }
  return cached_names_->contains(to_lower(name));
}

std::vector<CollectionSummary> StoreReader::collections() {
  const Contents listed = contents();
  std::map<CollectionId, CollectionSummary> totals;
  const auto count = [&](const SegmentRow& row) {
    CollectionSummary& total = totals[row.collection.id];
    total.games += row.games;
    total.bytes += row.bytes;
    ++total.segments;
  };
  std::map<CollectionId, std::vector<SegmentRow>> rows_of;
  for (const SegmentRow& row : listed.segments) count(rows_of[row.collection.id].emplace_back(row));
  for (const UnreadableSegment& segment : listed.unreadable) count(segment.row);

  std::vector<CollectionSummary> summaries;
  for (const CollectionRow& collection : listed.collections) {
    CollectionSummary& summary = summaries.emplace_back(totals[collection.id]);
    summary.name = collection.name;
    summary.is_partial = collection.is_partial;
    if (StudyAddress::of_collection(collection.name))
      summary.title = printable(excerpt(store_->sync_state(collection.id)["title"], 200));
    try {
      for (const Overlaps& overlaps : overlaps_among(rows_of[collection.id]))
        summary.games -= overlaps.replaced.size();
    } catch (const DamagedLibrary&) {
      // A damaged collection is still listed, so that it can be removed.
    }
  }
  return summaries;
}

SyncState StoreReader::sync_state(const std::string& collection) const {
  const std::vector<CollectionRow> found = store_->contents({collection}).collections;
  return found.empty() ? SyncState() : store_->sync_state(found.front().id);
}

}  // namespace dejaboard::engine
