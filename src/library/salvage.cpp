#include "library/salvage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bitset>
#include <utility>

#include "base/text.hpp"
#include "dejaboard/error.hpp"
#include "library/segment_files.hpp"
#include "notation/pgn/lean.hpp"

namespace dejaboard::engine {
namespace {

using Visit = std::function<void(const std::string&, const Game&)>;

/// Whether a file that the catalogue does not list may be one of the named collections'.
bool may_belong(const std::filesystem::path& path, const std::vector<std::string>& names, bool lacks_files) {
  if (names.empty()) return true;
  try {
    const std::string own = to_lower(map_segment(path, Segment::Need::all_but_records)->collection());
    if (own.empty()) return lacks_files;
    return std::any_of(names.begin(), names.end(),
                       [&](const std::string& name) { return to_lower(name) == own; });
  } catch (const LibraryError&) {
    return lacks_files;
  }
}

/// The catalogue knows of a file that is missing. But it may have lost a commit, or the name of a file.
std::vector<std::string> files_to_read(LibraryReader& library, const std::vector<std::string>& names) {
  std::vector<std::string> files;
  std::vector<std::string> listed;
  try {
    files = library.segment_files(names);
    listed = library.catalogue_is_sound() ? library.catalogue().read(&Catalogue::segment_files)
                                          : library.segment_files({});
  } catch (const LibraryError&) {
    if (!names.empty()) throw;
    files.clear();
  }
  std::sort(listed.begin(), listed.end());
  const bool lacks_files = !library.all_exist(files);
  for (const std::filesystem::path& path : stray_segments(library.segment_directory(), listed)) {
    if (may_belong(path, names, lacks_files)) files.push_back(path.filename());
  }
  return files;
}

/// Whether the index of squares says of this slot just what the game's moves do.
bool agrees_with_index(const Segment& segment, Slot slot, const Game& game) {
  std::bitset<placement_count> visited;
  const Board start = game.start().board();
  for (const Square square : all_squares) {
    if (start[square] != Piece::none) visited.set(placement(start[square], square));
  }
  for (const Step step : game.steps) {
    if (step.piece() != Piece::none) visited.set(placement(step.piece(), step.to()));
  }
  for (std::size_t key = 0; key < placement_count; ++key) {
    if (visited[key] != ((segment.visits(key)[slot / block_lanes] & lane_bit(slot % block_lanes)) != 0))
      return false;
  }
  return true;
}

/// For when the checksum of the moves has failed. `game` is what was read from the unfolded `pgn`.
bool has_its_own_moves(const Segment& segment, Slot slot, const Game& game, std::string_view pgn) {
  if (segment.version() >= 2) return digest_of(pgn) == segment.digest(slot);
  if (game.id != segment.id(slot)) return false;
  // Unless a site gave the id, it is a hash of the moves.
  return game.header.site == Site::none ||
         (game.steps == segment.steps(slot) && game.plies == segment[format::plies][slot] &&
          agrees_with_index(segment, slot, game));
}

/// Each block of records has a checksum of its own, but folded text also rests on the steps, and lean on the
/// header.
std::optional<std::pair<std::string, Game>> read_game(const Segment& segment, Slot slot, bool moves_are_sound,
                                                      RecordReader& records) {
  try {
    const Record record = records.read(segment, slot);
    const bool is_folded = record.rests_on_game();
    const bool is_lean = record.kind == RecordKind::lean;
    if (is_lean && lean_digest(record.text, segment.game(slot)) != segment.digest(slot)) return std::nullopt;
    std::string pgn = pgn_of(record, is_folded ? segment.game(slot) : Game());
    std::optional<Game> game = read_pgn_game(pgn).game;
    if (!game || (is_folded && !is_lean && !moves_are_sound && !has_its_own_moves(segment, slot, *game, pgn)))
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
  const auto are_sound = [&](auto... sections) { return (segment.is_sound(sections.id) && ...); };
  const bool moves_are_sound = are_sound(record_places, block_rows, steps, starts, start_positions, variants,
                                         text_offsets, text_bytes);
  RecordReader records;
  std::size_t lost = 0;
  std::optional<std::uint32_t> last_place;
  for (const Slot slot : segment.slots_in_record_order({})) {
    const bool is_repeat =
        std::exchange(last_place, segment.record_place(slot)) == segment.record_place(slot);
    const auto read = is_repeat ? std::nullopt : read_game(segment, slot, moves_are_sound, records);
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
      salvage_segment(*map_segment(library.segment_directory() / file, Segment::Need::all_but_records), visit,
                      salvaged);
    } catch (const LibraryError& error) {
      salvaged.tried_every_file &= error.code() == ErrorCode::damaged_library;
      salvaged.losses.push_back(fmt::format("{}; nothing could be read from it", error.what()));
    }
  }
  return salvaged;
}

}  // namespace dejaboard::engine
