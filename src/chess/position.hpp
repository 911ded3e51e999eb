#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "chess/attacks.hpp"
#include "chess/board.hpp"
#include "chess/move.hpp"
#include "chess/square.hpp"

namespace dejaboard::engine {

/// What a FEN says. Nothing is required of the board: real odds games have pawns on the back rank.
struct Setup {
  Board board;
  Color turn = Color::white;
  /// The rooks that may still castle.
  Bitboard castling_rooks;
  /// The square that a pawn has just passed over.
  std::optional<Square> en_passant;
  int halfmove_clock = 0;
  int move_number = 1;
  /// Crazyhouse: pieces in hand, by `Piece`, and the pieces that turn back into pawns when taken.
  std::array<std::uint8_t, content_count> pockets{};
  Bitboard promoted;

  static Setup initial(Variant variant = Variant::standard);
  bool operator==(const Setup&) const = default;
};

/// A setup under the rules of a variant. Rules that only end a game (a third check, a king on the hill,
/// repetition) are not enforced, since they do not affect which moves are legal.
class Position {
 public:
  /// Drops castling and en passant rights that the board cannot have.
  explicit Position(const Setup& setup = Setup::initial(), Variant variant = Variant::standard);

  const Setup& setup() const { return setup_; }
  const Board& board() const { return setup_.board; }
  Color turn() const { return setup_.turn; }
  Variant variant() const { return variant_; }

  Bitboard pieces(Color color) const { return by_color_[index(color)]; }
  Bitboard pieces(Color color, Role role) const { return by_piece_[index(make_piece(color, role))]; }
  Bitboard occupied() const { return by_color_[0] | by_color_[1]; }

  /// A side with no king, or several, has none that can be checked.
  std::optional<Square> king(Color color) const {
    const Bitboard kings = pieces(color, Role::king);
    if (kings.empty() || kings.several() || variant_ == Variant::antichess) return std::nullopt;
    return kings.first();
  }

  bool in_check() const { return is_checked(turn()); }
  bool is_checkmate() const { return in_check() && !has_legal_move(); }
  /// A side that has lost its king or all its pieces has lost, and is not stalemated.
  bool is_stalemate() const;
  bool is_capture(Move move) const {
    return move.kind == Move::Kind::en_passant ||
           (move.kind == Move::Kind::normal && board()[move.to] != Piece::none);
  }

  /// The mover's pieces of one role whose way of moving takes them to `to`, king safety aside.
  Bitboard origins(Role role, Square to) const;
  /// The move of the piece on `from`, which is one of `origins(…, to)`.
  Move move_between(Square from, Square to, std::optional<Role> promotion = std::nullopt) const {
    const bool passing = to == setup_.en_passant && from.file() != to.file() &&
                         board()[from] == make_piece(turn(), Role::pawn);
    return passing ? Move::en_passant(from, to) : Move::normal(from, to, promotion);
  }
  /// Whether a move from `move_between` is legal: it leaves the king safe and obeys the variant's rules.
  bool permits(Move move) const;
  bool can_promote_to(Role role) const {
    return role != Role::pawn && (role != Role::king || variant_ == Variant::antichess);
  }
  std::optional<Move> legal_castling(bool short_side) const;
  bool can_drop(Role role, Square to) const;
  bool can_capture_en_passant() const;
  std::vector<Move> legal_moves() const;

  /// The pieces that an atomic capture on `centre` removes besides the two involved.
  Bitboard blast(Square centre) const {
    const Bitboard pawns = pieces(Color::white, Role::pawn) | pieces(Color::black, Role::pawn);
    return reach(Role::king, centre) & occupied() & ~pawns;
  }

  /// Plays a legal move or a null move.
  void play(Move move);

 private:
  /// Calls `visit` with each legal move to those squares, and with castling, until it returns true.
  template <typename Visit>
  bool any_legal_move_to(Bitboard targets, const Visit& visit) const;
  friend class PlainPlayer;

  void put(Square square, Piece piece);
  Piece lift(Square square);
  void play_piece_move(Move move);
  void pocket(Square victim);

  bool attacks(Color attacker, Square target, Bitboard blockers, Bitboard ignored = {}) const;
  bool endangers_king(Square square, Color owner, Bitboard blockers) const;
  bool is_checked(Color color) const;
  bool permits_in_variant(Move move) const;
  bool has_capture() const;
  bool has_legal_move() const;
  Bitboard pawn_origins(Square to) const;

  Setup setup_;
  Variant variant_;
  std::array<Bitboard, content_count> by_piece_{};
  std::array<Bitboard, 2> by_color_{};
};

}  // namespace dejaboard::engine
