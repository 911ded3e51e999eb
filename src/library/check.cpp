#include "library/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "collection/duplicates/index_file.hpp"
#include "dejaboard/error.hpp"
#include "library/library_writer.hpp"
#include "library/migration/any_format.hpp"
#include "library/motif_index_files.hpp"

namespace dejaboard::engine {
namespace {

/// What is checked, from one state of the catalogue.
struct CatalogueState {
  std::vector<std::string> faults;
  std::vector<SegmentRow> rows;
  bool has_removal_marks = false;
};

CatalogueState read_state(const Catalogue& catalogue) {
  return {catalogue.faults(), catalogue.segments(), !catalogue.marked_as_removed().empty()};
}

bool is_still_listed(DirectoryStore& store, const std::string& file) {
  return store.catalogue().read([&](const Catalogue& catalogue) {
    const std::vector<std::string> files = blobs_of(catalogue.segments());
    return std::find(files.begin(), files.end(), file) != files.end();
  });
}

/// Returns the valid ones, and reports the others.
std::vector<CandidateSegment> check_segments(DirectoryStore& store, const std::vector<SegmentRow>& rows,
                                             CheckReport& report) {
  std::vector<CandidateSegment> valid;
  for (const SegmentRow& row : rows) {
    try {
      const SegmentPtr segment = map_any_format(store.segment_directory() / row.blob);
      segment->verify();
      if (segment->games() != row.games || segment->file_size() != row.bytes)
        segment->damaged("it is not the file that the catalogue describes");
      segment->release_pages();
      valid.push_back({segment, row.collection.id});
    } catch (const LibraryError& error) {
      // A writer may have replaced it since the catalogue was read.
      if (!report.catalogue_is_damaged && !is_still_listed(store, row.blob)) continue;
      report.faults.push_back(in_collection(error.what(), row));
      if (error.code() != ErrorCode::damaged_library) continue;
      report.damaged_collections.insert(row.collection.name);
      delete_motif_indexes(store.directory(), row.blob);
    }
  }
  return valid;
}

std::vector<std::string> index_faults(DirectoryStore& store) {
  std::vector<std::string> faults;
  for (const std::string& name : store.blobs(BlobKind::index)) {
    try {
      const Blob blob = store.open(BlobKind::index, name);
      if (!IndexFile::is_outdated(blob) && !IndexFile(blob).is_valid())
        faults.push_back(blob.label + " is damaged: its checksum is wrong");
    } catch (const LibraryError& error) {
      // A writer may have replaced it since it was listed.
      if (std::filesystem::exists(directory_for(BlobKind::index, store.directory()) / name))
        faults.emplace_back(error.what());
    }
  }
  return faults;
}

/// `segments` are those of all the rows.
bool overlaps_are_right(const CatalogueState& state, const std::vector<CandidateSegment>& segments) {
  // A migration will compute them all again.
  if (std::any_of(state.rows.begin(), state.rows.end(),
                  [](const SegmentRow& row) { return row.format != format::version; }))
    return true;
  const std::vector<Overlaps> right = compute_overlaps(segments);
  return std::equal(state.rows.begin(), state.rows.end(), right.begin(),
                    [&](const SegmentRow& row, const Overlaps& expected) {
                      // `shared` and `hidden` still allow for a collection that is only marked as removed.
                      return row.has_valid_overlaps &&
                             (state.has_removal_marks ? row.overlaps.replaced == expected.replaced
                                                      : row.overlaps == expected);
                    });
}

void report_orphans(DirectoryStore& store, std::string_view obstacle, CheckReport& report) {
  for (const std::filesystem::path& path : store.orphans()) {
    report.faults.push_back(
        fmt::format("{} may hold games that the catalogue has lost, and cannot be taken back: {}",
                    path.string(), obstacle));
    report.catalogue_is_damaged = true;
  }
}

}  // namespace

CheckReport check_library(LibraryReader& library) {
  DirectoryStore& store = library.store();
  CheckReport report;
  CatalogueState state;
  try {
    state = store.catalogue().read(read_state);
    report.faults = state.faults;
  } catch (const DamagedLibrary& error) {
    report.faults.emplace_back(error.what());
  }
  report.catalogue_is_damaged = !report.faults.empty();
  const std::vector<CandidateSegment> valid = check_segments(store, state.rows, report);
  report.segments = valid.size();
  if (!report.faults.empty()) return report;

  report.faults = index_faults(store);
  if (valid.size() == state.rows.size() && !overlaps_are_right(state, valid)) {
    report.faults.push_back(
        fmt::format("{} is damaged: its overlaps, which say which copy of a game is shown, are wrong",
                    Catalogue::path_in(library.directory()).string()));
  }
  report.can_be_repaired = !report.faults.empty();
  return report;
}

CheckReport check_and_recover(LibraryReader& library) {
  CheckReport report = check_library(library);
  if (!report.faults.empty() || library.store().orphans().empty()) return report;
  try {
    const std::unique_ptr<LibraryWriter> writer = LibraryWriter::if_idle(library);
    // A writer that is at work adopts the orphans itself.
    if (!writer) return report;
    const std::size_t recovered = writer->adopt_orphans();
    report = check_library(library);
    report.recovered = recovered;
    report_orphans(library.store(), "it is damaged", report);
  } catch (const LibraryError& error) {
    report_orphans(library.store(), error.what(), report);
  }
  return report;
}

}  // namespace dejaboard::engine
