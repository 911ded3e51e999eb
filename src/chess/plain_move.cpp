// The tuned path for ordinary moves. Which piece moves and whether it captures cannot be predicted,
// so nothing here branches on that.
#include "chess/position.hpp"

namespace dejaboard {
namespace {

/// `squares` if `condition` holds, else none.
Bitboard when(bool condition, Bitboard squares) {
  return squares & Bitboard(-static_cast<std::uint64_t>(condition));
}

/// Those of `pieces` with a clear line to `target`.
Bitboard unblocked(Bitboard pieces, Square target, Bitboard blockers) {
  Bitboard clear;
  for (const Square piece : pieces)
    clear |= when((between(target, piece) & blockers).empty(), Bitboard(piece));
  return clear;
}

}  // namespace

PlainMove PlainMove::of(Color color, Role role, Square to) {
  const PieceSet victims = PieceSet::of(opposite(color)) & ~PieceSet(make_piece(opposite(color), Role::king));
  if (role != Role::pawn)
    return {reach(role, to), victims | PieceSet(Piece::none), make_piece(color, role), to};
  return {when(to.rank() > 0 && to.rank() < 7, pawn_attacks(opposite(color), to)), victims,
          make_piece(color, role), to};
}

PlainMove PlainMove::advance(Color color, Square to) {
  PlainMove move{{}, PieceSet(Piece::none), make_piece(color, Role::pawn), to};
  const int ranks_from_home = (to.rank() - home_rank(color)) * forward(color);
  if (ranks_from_home >= 2 && ranks_from_home < 7)
    move.sources = Bitboard(Square(to.file(), to.rank() - forward(color)));
  if (ranks_from_home == 3) move.sources |= Bitboard(Square(to.file(), to.rank() - 2 * forward(color)));
  return move;
}

bool Position::takes_plain_moves() const {
  const bool usual_moves = variant_ != Variant::crazyhouse && variant_ != Variant::antichess &&
                           variant_ != Variant::atomic && variant_ != Variant::racing_kings;
  return usual_moves && king(Color::white) && king(Color::black);
}

// Newer x86 processors do this bit work in a quarter fewer instructions; the loader picks the version.
#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 && !defined(__SANITIZE_THREAD__)
[[gnu::target_clones("default", "arch=x86-64-v3"), gnu::flatten]]
#endif
Bitboard
Position::play_plain(const PlainMove& move) {
  const Color us = turn();
  const Color them = opposite(us);
  const Square to = move.to;
  const Piece victim = board()[to];
  const Bitboard candidates = by_piece_[index(move.piece)] & move.sources;
  const Bitboard origin = unblocked(candidates, to, occupied());
  if (!move.victims.contains(victim) || origin.empty() || origin.several()) return {};

  const Bitboard path = origin.with(to);
  const Bitboard others = ~Bitboard(to);
  const bool is_king = move.piece == make_piece(us, Role::king);
  const Square own_king = Bitboard(pieces(us, Role::king).bits() ^ when(is_king, path).bits()).first();
  const Bitboard queens = pieces(them, Role::queen);
  const Bitboard sliders = others & ((reach(Role::bishop, own_king) & (pieces(them, Role::bishop) | queens)) |
                                     (reach(Role::rook, own_king) & (pieces(them, Role::rook) | queens)));
  const Bitboard checkers = unblocked(sliders, own_king, (occupied() & ~origin).with(to)) |
                            (pawn_attacks(us, own_king) & pieces(them, Role::pawn)) |
                            (reach(Role::knight, own_king) & pieces(them, Role::knight)) |
                            (reach(Role::king, own_king) & pieces(them, Role::king));
  if ((checkers & others).any()) return {};

  const Square from = origin.first();
  setup_.board[from] = Piece::none;
  setup_.board[to] = move.piece;
  by_piece_[index(victim)] &= others;
  by_piece_[index(move.piece)] = (by_piece_[index(move.piece)] & ~origin).with(to);
  by_color_[index(them)] &= others;
  by_color_[index(us)] = (by_color_[index(us)] & ~origin).with(to);
  setup_.castling_rooks &= ~(path | when(is_king, Bitboard::rank(home_rank(us))));

  const auto is_pawn = static_cast<int>(move.piece == make_piece(us, Role::pawn));
  setup_.halfmove_clock =
      (setup_.halfmove_clock + 1) * ((is_pawn ^ 1) & static_cast<int>(victim == Piece::none));
  const std::array<std::optional<Square>, 2> passed{std::nullopt, Square((from.number() + to.number()) / 2)};
  setup_.en_passant =
      passed[static_cast<std::size_t>(is_pawn & static_cast<int>((from.number() ^ to.number()) == 16))];
  setup_.move_number += static_cast<int>(index(us));
  setup_.turn = them;
  return origin;
}

}  // namespace dejaboard
