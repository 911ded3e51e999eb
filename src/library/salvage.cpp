#include "library/salvage.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <utility>

#include "base/text.hpp"
#include "dejaboard/error.hpp"
#include "library/migration/any_format.hpp"
#include "library/segment_files.hpp"
#include "notation/pgn/lean.hpp"

namespace dejaboard::engine {
namespace {

using Visit = std::function<void(const std::string&, const Game&)>;

/// Whether a file that the catalogue does not list may be one of the named collections'.
bool may_belong(const std::filesystem::path& path, const std::vector<std::string>& names, bool lacks_files) {
  if (names.empty()) return true;
  try {
    const std::string own = to_lower(map_any_format(path, Segment::Need::all_but_records)->collection());
    if (own.empty()) return lacks_files;
    return std::any_of(names.begin(), names.end(),
                       [&](const std::string& name) { return to_lower(name) == own; });
  } catch (const LibraryError&) {
    return lacks_files;
  }
}

std::vector<std::string> listed_files(LibraryReader& library, const std::vector<std::string>& names) {
  const Contents contents = library.as_stored().contents(names);
  std::vector<std::string> files = blobs_of(contents.segments);
  for (const UnreadableSegment& segment : contents.unreadable) files.push_back(segment.row.blob);
  return files;
}

/// Returns the files that the catalogue lists, so that a missing one is reported, and also the orphans, since
/// the catalogue may have lost a commit or garbled a name.
std::vector<std::string> files_to_read(LibraryReader& library, const std::vector<std::string>& names) {
  DirectoryStore& store = library.store();
  std::vector<std::string> files;
  std::vector<std::string> listed;
  try {
    files = listed_files(library, names);
    listed = store.catalogue_is_valid() ? store.catalogue().read(&Catalogue::segment_files)
                                        : listed_files(library, {});
  } catch (const LibraryError&) {
    if (!names.empty()) throw;
    files.clear();
  }
  std::sort(listed.begin(), listed.end());
  const bool lacks_files = !store.all_exist(files);
  for (const std::filesystem::path& path : orphan_segments(store.segment_directory(), listed)) {
    if (may_belong(path, names, lacks_files)) files.push_back(path.filename());
  }
  return files;
}

/// For when the checksum of the moves is wrong. `game` is what was read from the unfolded `pgn`.
bool has_its_own_moves(const Segment& segment, Slot slot, const Game& game, std::string_view pgn) {
  const OldFormat* old = old_format_of(segment);
  if (old != nullptr && old->has_true_moves != nullptr) return old->has_true_moves(segment, slot, game);
  return digest_of(pgn) == segment.digest(slot);
}

/// Returns a game's PGN and the game, if they can be shown to be undamaged. Each block of records has its own
/// checksum, but a folded record also depends on the steps, and a lean one on the header's columns.
std::optional<std::pair<std::string, Game>> read_game(const Segment& segment, Slot slot, bool moves_are_valid,
                                                      RecordReader& records) {
  try {
    const Record record = records.read(segment, slot);
    const bool is_folded = record.rests_on_game();
    const bool is_lean = record.kind == RecordKind::lean;
    if (is_lean && lean_digest(record.text, segment.game(slot)) != segment.digest(slot)) return std::nullopt;
    std::string pgn = pgn_of(record, is_folded ? segment.game(slot) : Game());
    std::optional<Game> game = read_pgn_game(pgn).game;
    if (!game || (is_folded && !is_lean && !moves_are_valid && !has_its_own_moves(segment, slot, *game, pgn)))
      return std::nullopt;
    return std::pair(std::move(pgn), std::move(*game));
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const LibraryError&) {
    return std::nullopt;
  }
}

void salvage_segment(const Segment& segment, const Visit& visit, Salvaged& salvaged) {
  using namespace format;
  const auto are_valid = [&](auto... sections) { return (segment.is_valid(sections.id) && ...); };
  const bool moves_are_valid = are_valid(record_places, block_rows, steps, starts, start_positions, variants,
                                         text_offsets, text_bytes);
  RecordReader records;
  std::size_t lost = 0;
  std::optional<std::uint32_t> last_place;
  for (const Slot slot : segment.slots_in_record_order({})) {
    const bool is_repeat =
        std::exchange(last_place, segment.record_place(slot)) == segment.record_place(slot);
    const auto read = is_repeat ? std::nullopt : read_game(segment, slot, moves_are_valid, records);
    if (read) visit(read->first, read->second);
    ++(read ? salvaged.games : lost);
  }
  if (lost > 0)
    salvaged.losses.push_back(fmt::format("{} is damaged: {} lost", segment.name(), counted(lost, "game")));
}

}  // namespace

Salvaged salvage(LibraryReader& library, const std::vector<std::string>& names, const Visit& visit) {
  Salvaged salvaged;
  for (const std::string& file : files_to_read(library, names)) {
    try {
      salvage_segment(
          *map_any_format(library.store().segment_directory() / file, Segment::Need::all_but_records), visit,
          salvaged);
    } catch (const LibraryError& error) {
      salvaged.tried_every_file &= error.code() == ErrorCode::damaged_library;
      salvaged.losses.push_back(fmt::format("{}; nothing could be read from it", error.what()));
    }
  }
  return salvaged;
}

}  // namespace dejaboard::engine
