#include "search/near/history.hpp"

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "segment/lines.hpp"

namespace dejaboard::engine {

void History::replay(const Segment& segment, Slot slot) {
  segment_ = &segment;
  slot_ = slot;
  const StartPosition& start = segment.start(slot);
  first_turn_ = start.black_to_move != 0 ? Color::black : Color::white;
  first_number_ = static_cast<int>(std::min<std::uint32_t>(start.move_number, 1U << 30U));
  variant_ = segment.at(format::variants, slot);
  ends_in_mate_ = (segment.at(format::flags, slot) & format::mate_flag) != 0;

  Ply now{start.board};
  std::iota(now.piece_ids.begin(), now.piece_ids.end(), PieceId{0});
  PieceId dropped = 63;
  plies_.assign(1, now);
  for (const StepRow& row : segment.rows(slot / block_lanes)) {
    const Step step = row[slot % block_lanes];
    if (now.moment++ == plies_.back().moment) now.first = step;
    const bool is_drop = now.board[step.from()] == Piece::none;
    now.piece_ids[index(step.to())] = is_drop ? ++dropped : now.piece_ids[index(step.from())];
    // In Chess960 a castling rook may land on the king's square, and the king's step then has no origin.
    if (const Ply& before = plies_.back(); !now.first.completes() && step.completes() &&
                                           step.from() == step.to() &&
                                           before.board[now.first.to()] == step.piece())
      now.piece_ids[index(step.to())] = before.piece_ids[index(now.first.to())];
    step.apply(now.board);
    now.last = step;
    if (step.completes()) plies_.push_back(now);
  }
}

PlayedMove History::move(std::size_t ply) const {
  return PlayedMove::of(plies_[ply].first, plies_[ply].last,
                        [&](Square square) { return board(ply - 1)[square]; });
}

bool History::has_mark(std::size_t ply, Nag mark) const {
  bool has = false;
  for_each_note(*segment_, slot_, [&](std::size_t at, const NotesReader::Entry& entry) {
    has |= at == ply && entry.move > 0 && entry.kind == NotesReader::Kind::nags &&
           contains(entry.bytes, static_cast<char>(mark));
  });
  return has;
}

Position History::position(std::size_t ply) const {
  return Position({.board = board(ply), .turn = ply % 2 == 0 ? first_turn_ : opposite(first_turn_)},
                  variant_);
}

}  // namespace dejaboard::engine
