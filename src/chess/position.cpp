// Setting up a position and playing moves on it. The rules of what may be played are in legality.cpp.
#include "chess/position.hpp"

#include <cstdlib>

namespace dejaboard::engine {
namespace {

void arrange_horde(Board& board) {
  const Bitboard vanguard = Bitboard::rank(4) & Bitboard(std::uint64_t{0x6666666666666666});
  for (const Square square : all_squares) {
    if (square.rank() < 4 || vanguard.contains(square)) board[square] = Piece::white_pawn;
  }
}

Board racing_kings_board() {
  constexpr std::array front{Role::king, Role::rook, Role::bishop, Role::knight};
  Board board;
  int file = 0;
  for (const Role role : front) {
    const Role behind = role == Role::king ? Role::queen : role;
    board[Square(file, 1)] = make_piece(Color::black, role);
    board[Square(file, 0)] = make_piece(Color::black, behind);
    board[Square(7 - file, 1)] = make_piece(Color::white, role);
    board[Square(7 - file, 0)] = make_piece(Color::white, behind);
    ++file;
  }
  return board;
}

}  // namespace

Setup Setup::initial(Variant variant) {
  Setup setup;
  setup.board = variant == Variant::racing_kings ? racing_kings_board() : standard_board;
  if (variant == Variant::horde) arrange_horde(setup.board);
  setup.castling_rooks = Bitboard(Square(0, 0)).with(Square(7, 0)).with(Square(0, 7)).with(Square(7, 7));
  return setup;
}

Position::Position(const Setup& setup, Variant variant) : setup_(setup), variant_(variant) {
  for (const Square square : all_squares) {
    if (board()[square] != Piece::none) put(square, board()[square]);
  }
  Bitboard able;
  for (const Color color : both_colors) {
    const std::optional<Square> own_king = king(color);
    if (own_king && own_king->rank() == home_rank(color) && variant != Variant::racing_kings) {
      able |= pieces(color, Role::rook) & Bitboard::rank(home_rank(color));
    }
  }
  setup_.castling_rooks &= able;

  if (const std::optional<Square> passed = setup_.en_passant) {
    const Color other = opposite(turn());
    const bool plausible =
        passed->rank() == home_rank(other) + 2 * forward(other) && !occupied().contains(*passed) &&
        pieces(other, Role::pawn).contains(Square(passed->file(), passed->rank() + forward(other)));
    if (!plausible) setup_.en_passant.reset();
  }
}

void Position::put(Square square, Piece piece) {
  setup_.board[square] = piece;
  by_piece_[index(piece)] |= Bitboard(square);
  by_color_[index(color_of(piece))] |= Bitboard(square);
}

Piece Position::lift(Square square) {
  const Piece piece = board()[square];
  const Bitboard others = ~Bitboard(square);
  setup_.board[square] = Piece::none;
  by_piece_[index(piece)] &= others;
  by_color_[0] &= others;
  by_color_[1] &= others;
  setup_.castling_rooks &= others;
  return piece;
}

void Position::pocket(Square victim) {
  const Role role = setup_.promoted.contains(victim) ? Role::pawn : role_of(board()[victim]);
  ++setup_.pockets[index(make_piece(turn(), role))];
  setup_.promoted = setup_.promoted.without(victim);
}

void Position::play_piece_move(Move move) {
  const Color us = turn();
  const Square victim = move.kind == Move::Kind::en_passant ? move.en_passant_victim() : move.to;
  const bool captures = board()[victim] != Piece::none;
  if (variant_ == Variant::crazyhouse) {
    if (captures) pocket(victim);
    if (move.new_role || setup_.promoted.contains(move.from)) {
      setup_.promoted = setup_.promoted.without(move.from).with(move.to);
    }
  }
  const Piece mover = lift(move.from);
  lift(victim);
  put(move.to, move.new_role ? make_piece(us, *move.new_role) : mover);

  const bool is_pawn = mover == make_piece(us, Role::pawn);
  if (is_pawn || captures) setup_.halfmove_clock = 0;
  // A double step from the first rank, as in horde, cannot be taken in passing.
  if (is_pawn && std::abs(move.to.rank() - move.from.rank()) == 2 && move.from.rank() != home_rank(us)) {
    setup_.en_passant = Square(move.from.file(), move.from.rank() + forward(us));
  }
  if (mover == make_piece(us, Role::king)) setup_.castling_rooks &= ~Bitboard::rank(home_rank(us));
  if (variant_ == Variant::atomic && captures) {
    for (const Square square : blast(move.to).with(move.to)) lift(square);
    if (!king(opposite(us))) setup_.castling_rooks &= ~Bitboard::rank(home_rank(opposite(us)));
  }
}

void Position::play(Move move) {
  const Color us = turn();
  setup_.en_passant.reset();
  ++setup_.halfmove_clock;
  switch (move.kind) {
    case Move::Kind::normal:
    case Move::Kind::en_passant: play_piece_move(move); break;
    case Move::Kind::castle:
      lift(move.from);
      lift(move.to);
      put(move.castled_king(), make_piece(us, Role::king));
      put(move.castled_rook(), make_piece(us, Role::rook));
      setup_.castling_rooks &= ~Bitboard::rank(home_rank(us));
      break;
    case Move::Kind::drop: {
      const Piece piece = make_piece(us, move.new_role.value_or(Role::pawn));
      put(move.to, piece);
      if (setup_.pockets[index(piece)] > 0) --setup_.pockets[index(piece)];
      break;
    }
    case Move::Kind::null: break;
  }
  setup_.move_number += static_cast<int>(us == Color::black);
  setup_.turn = opposite(us);
}

}  // namespace dejaboard::engine
