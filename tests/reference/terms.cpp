#include "reference/terms.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "chess/exchanges.hpp"
#include "reference/exchanges.hpp"

namespace dejaboard::engine::reference {
namespace {

using Op = Term::Op;

template <typename Passes>
Bitboard those_of(Bitboard squares, const Passes& passes) {
  Bitboard passing;
  for (const Square square : squares) {
    if (passes(square)) passing |= Bitboard(square);
  }
  return passing;
}

/// Whether the piece on `from` would attack `to` on an empty board.
bool aims_at(const Board& board, Square from, Square to) {
  if (board[from] == Piece::none || from == to) return false;
  const int files = std::abs(to.file() - from.file());
  const int ranks = std::abs(to.rank() - from.rank());
  switch (role_of(board[from])) {
    case Role::pawn: return files == 1 && to.rank() - from.rank() == forward(color_of(board[from]));
    case Role::knight: return files * ranks == 2;
    case Role::bishop: return files == ranks;
    case Role::rook: return files * ranks == 0;
    case Role::queen: return files == ranks || files * ranks == 0;
    default: return files <= 1 && ranks <= 1;
  }
}

bool attacks(const Position& position, Square from, Square to) {
  return aims_at(position.board(), from, to) && (between(from, to) & position.occupied()).empty();
}

bool is_such_a_pawn(Op kind, const Position& position, Square square) {
  const Piece piece = position.board()[square];
  if (role_of(piece) != Role::pawn) return false;
  const Color color = color_of(piece);
  const Bitboard others =
      those_of(position.pieces(kind == Op::passed ? opposite(color) : color, Role::pawn), [&](Square other) {
        const int files = std::abs(other.file() - square.file());
        if (kind == Op::passed) return files <= 1 && (other.rank() - square.rank()) * forward(color) > 0;
        return kind == Op::isolated ? files == 1 : files == 0 && other != square;
      });
  return others.any() == (kind == Op::doubled);
}

/// The squares to which some square of `from` leads by a way that `leads(files, ranks)`, as drawn.
template <typename Leads>
Bitboard led_to(Bitboard from, const Transform& laid, const Leads& leads) {
  Bitboard reached;
  for (const Square origin : from) {
    reached |= those_of(Bitboard::all(), [&](Square square) {
      return leads((square.file() - origin.file()) * (laid.reverse_files ? -1 : 1),
                   (square.rank() - origin.rank()) * (laid.reverse_ranks ? -1 : 1));
    });
  }
  return reached;
}

Bitboard moved(Op op, Bitboard from, const Transform& laid) {
  return led_to(from, laid, [op](int files, int ranks) {
    switch (op) {
      case Op::up: return files == 0 && ranks == 1;
      case Op::down: return files == 0 && ranks == -1;
      case Op::left: return files == -1 && ranks == 0;
      case Op::right: return files == 1 && ranks == 0;
      case Op::above: return files == 0 && ranks > 0;
      case Op::below: return files == 0 && ranks < 0;
      default: return std::max(std::abs(files), std::abs(ranks)) == 1;
    }
  });
}

Bitboard related(Op op, const Position& position, Bitboard a, Bitboard b, Bitboard c) {
  Bitboard found;
  for (const Square one : a) {
    for (const Square other : op == Op::xray ? c : b) {
      const Bitboard men_between = between(one, other) & position.occupied();
      if (op == Op::between) found |= between(one, other);
      if (op == Op::attacks && attacks(position, one, other)) found |= Bitboard(one);
      if (op == Op::attacked_by && attacks(position, other, one)) found |= Bitboard(one);
      if (op == Op::xray && men_between.count() == 1 && aims_at(position.board(), one, other))
        found |= men_between & b;
    }
  }
  return found;
}

Bitboard squares_of_move(Op op, const PlayedMove& move) {
  if (move.mover == Piece::none) return {};
  if (op == Op::taken) return move.taken ? Bitboard(*move.taken) : Bitboard();
  if (op == Op::to) return Bitboard(move.to);
  return move.castles || move.from != move.to ? Bitboard(move.from) : Bitboard();
}

std::uint64_t worth(const Position& position, Bitboard squares) {
  std::uint64_t sum = 0;
  for (const Square square : squares& position.occupied())
    sum += std::array<unsigned, 6>{1, 3, 3, 5, 9, 0}[index(role_of(position.board()[square]))];
  return sum;
}

std::uint64_t compute(const Term& term, const Transform& laid, const ReplayedGame& game, int ply,
                      const std::array<std::uint64_t, 3>& operands) {
  const int nearest = std::clamp(ply, 0, static_cast<int>(game.positions.size()) - 1);
  const Position& position = game.positions[static_cast<std::size_t>(nearest)];
  const auto [a, b, c] = operands;
  switch (term.op) {
    case Op::holding:
      return those_of(term.squares,
                      [&](Square square) {
                        const Piece piece = position.board()[square];
                        return term.pieces.contains(laid.swap_colors ? with_other_color(piece) : piece);
                      })
          .bits();
    case Op::from:
    case Op::to:
    case Op::taken:
      return ply == nearest ? squares_of_move(term.op, game.moves[static_cast<std::size_t>(ply)]).bits() : 0;
    case Op::passed:
    case Op::isolated:
    case Op::doubled:
      return those_of(position.occupied(),
                      [&](Square square) { return is_such_a_pawn(term.op, position, square); })
          .bits();
    case Op::complement: return ~a;
    case Op::both: return a & b;
    case Op::either: return a | b;
    case Op::attacks:
    case Op::attacked_by:
    case Op::xray:
    case Op::between: return related(term.op, position, Bitboard(a), Bitboard(b), Bitboard(c)).bits();
    case Op::legal: return legal_destinations(position.board(), Bitboard(a)).bits();
    case Op::hanging: return hanging_pieces(position.board(), Bitboard(a)).bits();
    case Op::exchange:
    case Op::gain:
      return static_cast<std::uint64_t>(std::int64_t{best_gain(
          position.board(), Bitboard(a), Bitboard(b), term.op == Op::gain ? free_plies_of_gain : 0)});
    case Op::elsewhen: return a;
    case Op::literal: return static_cast<std::uint64_t>(term.number);
    case Op::count: return static_cast<std::uint64_t>(Bitboard(a).count());
    case Op::value: return worth(position, Bitboard(a));
    case Op::sum: return a + b;
    case Op::difference: return a - b;
    case Op::less:
      return static_cast<std::int64_t>(a) < static_cast<std::int64_t>(b) ? Bitboard::all().bits() : 0;
    case Op::equal: return a == b ? Bitboard::all().bits() : 0;
    default: return moved(term.op, Bitboard(a), laid).bits();
  }
}

}  // namespace

Square Laying::lay(Square square) {
  const int file = (transform.reverse_files ? 7 - square.file() : square.file()) + transform.files;
  const int rank = (transform.reverse_ranks ? 7 - square.rank() : square.rank()) + transform.ranks;
  names_a_square = true;
  fits = fits && Square::exists(file, rank);
  return fits ? Square(file, rank) : square;
}

Bitboard Laying::lay(Bitboard squares) {
  if (squares == Bitboard::all()) return squares;
  if (squares == Bitboard::light() || squares == ~Bitboard::light()) {
    const int changes =
        int{transform.reverse_files} + int{transform.reverse_ranks} + transform.files + transform.ranks;
    return changes % 2 == 0 ? squares : ~squares;
  }
  Bitboard laid;
  for (const Square square : squares) laid |= Bitboard(lay(square));
  return laid;
}

TermValue value_of(const Term& term, Laying& laying) {
  std::vector<TermValue> operands;
  operands.reserve(term.operands.size());
  for (const Term& operand : term.operands) operands.push_back(value_of(operand, laying));
  return [own = Term{term.op, {}, term.pieces, laying.lay(term.squares), term.number}, operands,
          laid = laying.transform](const ReplayedGame& game, int ply) {
    std::array<std::uint64_t, 3> values{};
    for (std::size_t i = 0; i < operands.size(); ++i) values[i] = operands[i](game, ply + own.number);
    return compute(own, laid, game, ply, values);
  };
}

}  // namespace dejaboard::engine::reference
