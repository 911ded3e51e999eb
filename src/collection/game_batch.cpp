#include "collection/game_batch.hpp"

#include <optional>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "notation/pgn/backup_mark.hpp"
#include "notation/pgn/header.hpp"
#include "notation/pgn/lean.hpp"

namespace dejaboard::engine {
namespace {

/// A record from a backup asks for the id and the edition that it had.
void apply_backup_mark(Copy& copy, std::string_view text) {
  if (const std::optional<BackupMark> mark = backup_mark_in(text)) {
    copy.game.id = mark->game;
    copy.edition = mark->edition;
  }
}

}  // namespace

void GameBatch::add(ReadGame&& read, Record record) {
  Game& game = read.game.value();
  const Fold& fold = read.fold;
  traits.push_back(traits_of(game));
  const GameId id = game.id;
  copies.push_back({std::move(game), id, digest_of(record.text)});
  copies.back().annotations = std::move(read.annotations);
  apply_backup_mark(copies.back(), record.text);
  if (fold.spellings.empty()) {
    records.add(record);
    return;
  }
  thread_local std::string folded;
  fold_pgn(record.text, fold, folded);
  records.add({fold.trails.empty() ? RecordKind::folded_pgn : RecordKind::clocked_pgn, folded});
}

void GameBatch::add_lean(Game&& game, Record record) {
  thread_local std::string lean;
  if (record.kind == RecordKind::lean) {
    lean = record.text;
  } else {
    make_lean(record.kind == RecordKind::pgn ? record.text : std::string_view(pgn_of(record, game)), game,
              lean);
  }
  game.notes = Notes::none;
  game.has_variations = false;
  traits.push_back(traits_of(game));
  const GameId id = record.kind == RecordKind::lean ? identify(game, "") : game.id;
  const std::uint64_t digest = lean_digest(lean, game);
  game.id = id;
  copies.push_back({std::move(game), id, digest});
  apply_backup_mark(copies.back(), lean);
  records.add({RecordKind::lean, lean});
}

void GameBatch::add_stored(const Segment& segment, Slot slot, RecordReader& reader) {
  Record record = reader.read(segment, slot);
  if (record.kind == RecordKind::lean && segment.version() == format::version)
    return add_lean(segment.game(slot), record);
  if (record.kind == RecordKind::lean) return add_stored_lean(segment.game(slot), record);
  std::string unfolded;
  if (record.rests_on_game()) {
    unfolded = pgn_of(record, segment.game(slot));
    record = {RecordKind::pgn, unfolded};
  }
  ReadGame read = read_record(record);
  if (!read.game) read.game = segment.game(slot);
  add(std::move(read), record);
}

void GameBatch::add_stored_lean(Game stored, Record record) {
  const std::string pgn = pgn_of(record, stored);
  std::optional<Game> read = read_pgn_game(pgn).game;
  if (!read || read->steps != stored.steps) return add_lean(std::move(stored), record);
  // An earlier release may have misread a `Termination` tag, or seen a repetition where rights had been lost.
  const bool may_be_misread = stored.header.ending == Ending::repetition || contains(pgn, "[Termination ");
  if (read->header.ending == Ending::unknown && !may_be_misread) read->header.ending = stored.header.ending;
  // A site's JSON may have given the speed, and a lean record does not keep that.
  if (stored.header.site != Site::none && stored.header.speed != Speed::unknown)
    read->header.speed = stored.header.speed;
  add_lean(std::move(*read), {RecordKind::pgn, pgn});
}

void GameBatch::compress_if_large() {
  // Small batches are packed together later, and a block numbers its records in 16 bits.
  constexpr std::size_t enough_games = 64;
  if ((records.size() >= RecordBlock::target_size / 8 || copies.size() >= enough_games) &&
      copies.size() <= format::max_games / 2)
    compressed = records.compress();
}

}  // namespace dejaboard::engine
