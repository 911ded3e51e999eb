#include "library/check.hpp"

#include <fmt/core.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <memory>
#include <string_view>
#include "dejaboard/error.hpp"
#include "library/library_writer.hpp"
#include "library/segment_files.hpp"
#include "library/twins/twin_index.hpp"

namespace dejaboard::engine {
namespace {

/// What is checked, from one state of the catalogue.
struct CatalogueState {
  std::vector<std::string> faults;
  std::vector<SegmentRow> rows;
  std::optional<std::map<SegmentId, SlotSet>> hidden_in_format_1;
};

CatalogueState read_state(const Catalogue& catalogue) {
  CatalogueState state{catalogue.faults(), catalogue.segments(), {}};
  if (catalogue.version() == 1) state.hidden_in_format_1 = catalogue.hidden_in_format_1();
  return state;
}

/// Gives those that are sound.
std::vector<Contender> check_segments(LibraryReader& library, const std::vector<SegmentRow>& rows,
                                      CheckReport& report) {
  std::vector<Contender> sound;
  for (const SegmentRow& row : rows) {
    try {
      const SegmentPtr segment = map_segment(library.segment_directory() / row.file);
      segment->verify();
      if (segment->games() != row.games || segment->file_size() != row.bytes)
        segment->damaged("it is not the file that the catalogue describes");
      segment->release_pages();
      sound.push_back({segment, row.collection.id});
    } catch (const LibraryError& error) {
      if (!report.catalogue_is_damaged && !library.lists(row.file)) continue;
      report.faults.push_back(in_collection(error, row));
      if (error.code() == ErrorCode::damaged_library) report.damaged_collections.insert(row.collection.name);
    }
  }
  return sound;
}

std::size_t count_wrong_overlaps(CatalogueState& state, const std::vector<Overlaps>& right,
                                 bool has_removal_marks) {
  std::size_t wrong = 0;
  for (std::size_t number = 0; number < right.size(); ++number) {
    const SegmentRow& row = state.rows[number];
    bool is_right = row.proof == SegmentRow::Proof::unchecked;
    if (state.hidden_in_format_1) {
      is_right = (*state.hidden_in_format_1)[row.id] == right[number].unshown();
    } else if (row.proof == SegmentRow::Proof::sound) {
      // The rest still allows for a collection that is only marked as removed.
      is_right =
          has_removal_marks ? row.overlaps.replaced == right[number].replaced : row.overlaps == right[number];
    }
    wrong += static_cast<std::size_t>(!is_right);
  }
  return wrong;
}

void note_strays(LibraryReader& library, std::string_view obstacle, CheckReport& report) {
  for (const std::filesystem::path& path : library.strays()) {
    report.faults.push_back(
        fmt::format("{} may hold games that the catalogue has lost, and cannot be taken back: {}",
                    path.string(), obstacle));
    report.catalogue_is_damaged = true;
  }
}

}  // namespace

CheckReport check_library(LibraryReader& library) {
  CheckReport report;
  CatalogueState state;
  bool has_removal_marks = false;
  try {
    state = library.catalogue().read([&](const Catalogue& catalogue) {
      has_removal_marks = !catalogue.marked_as_removed().empty();
      return read_state(catalogue);
    });
    report.faults = state.faults;
  } catch (const DamagedLibrary& error) {
    report.faults.emplace_back(error.what());
  }
  report.catalogue_is_damaged = !report.faults.empty();
  const std::vector<Contender> sound = check_segments(library, state.rows, report);
  report.segments = sound.size();
  if (!report.faults.empty()) return report;

  report.faults = TwinIndex::faults(library.directory());
  if (sound.size() == state.rows.size() &&
      count_wrong_overlaps(state, reckon_overlaps(sound), has_removal_marks) > 0) {
    report.faults.push_back(
        fmt::format("{} is damaged: its overlaps, which say which copy of a game is shown, are wrong",
                    Catalogue::path_in(library.directory()).string()));
  }
  report.can_be_repaired = !report.faults.empty();
  return report;
}

CheckReport check_and_recover(LibraryReader& library) {
  CheckReport report = check_library(library);
  if (!report.faults.empty() || library.strays().empty()) return report;
  try {
    const std::unique_ptr<LibraryWriter> writer = LibraryWriter::if_idle(library);
    // A writer that is at work sees to them itself.
    if (!writer) return report;
    const std::size_t recovered = writer->adopt_strays();
    report = check_library(library);
    report.recovered = recovered;
    note_strays(library, "it is damaged", report);
  } catch (const LibraryError& error) {
    note_strays(library, error.what(), report);
  }
  return report;
}

}  // namespace dejaboard::engine
