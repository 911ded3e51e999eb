#include "library/game_batch.hpp"

#include <string>
#include <utility>

namespace dejaboard::engine {

void GameBatch::add(Game game, const Fold& fold, Record record) {
  traits.push_back(traits_of(game));
  const GameId id = game.id;
  copies.push_back({std::move(game), id, digest_of(record.text)});
  if (fold.spellings.empty()) {
    records.add(record);
    return;
  }
  thread_local std::string folded;
  fold_pgn(record.text, fold, folded);
  records.add({RecordKind::folded_pgn, folded});
}

void GameBatch::add_stored(const Segment& segment, Slot slot, RecordReader& reader) {
  Record record = reader.read(segment, slot);
  std::string unfolded;
  if (record.kind == RecordKind::folded_pgn) {
    unfolded = pgn_of(record, segment.game(slot));
    record = {RecordKind::pgn, unfolded};
  }
  ReadGame read = read_record(record);
  add(read.game ? std::move(*read.game) : segment.game(slot), read.fold, record);
}

void GameBatch::compress_if_large() {
  // Small batches are packed together later, and a block numbers its records in 16 bits.
  if (records.size() >= RecordBlock::target_size / 8 && copies.size() <= format::max_games / 2)
    compressed = records.compress();
}

}  // namespace dejaboard::engine
