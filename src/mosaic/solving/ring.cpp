#include "mosaic/solving/ring.hpp"

#include <bit>

namespace dejaboard::engine {
namespace {

std::uint32_t key_of(Side side, Edge edge) { return (edge & 0x0ffffff0U) | static_cast<std::uint32_t>(side); }

}  // namespace

Edge edge_of(const Board& board, Side side) {
  Edge edge = 0;
  for (int along = 0; along < 8; ++along)
    edge |= static_cast<Edge>(board[edge_square(side, along)]) << (4 * along);
  return edge;
}

int edge_distance(Edge a, Edge b) {
  const Edge differing = a ^ b;
  return std::popcount((differing | differing >> 1U | differing >> 2U | differing >> 3U) & 0x11111111U);
}

int ring_distance(const Board& a, const Board& b) {
  int distance = 0;
  for (const Square square : ring_squares) distance += static_cast<int>(a[square] != b[square]);
  return distance;
}

Square Turn::operator()(Square square) const {
  if (number >= 4) square = Square(7 - square.file(), square.rank());
  for (int quarter = 0; quarter < number % 4; ++quarter) square = Square(square.rank(), 7 - square.file());
  return square;
}

Board Turn::operator()(const Board& board) const {
  Board turned;
  for (const Square square : all_squares) turned[(*this)(square)] = board[square];
  return turned;
}

QrCells Turn::operator()(QrCells cells) const {
  QrCells turned;
  for (int cell = 0; cell < 16; ++cell) {
    const Square to = (*this)(QrCells::square(cell / 4, cell % 4));
    if (cells.is_white(cell / 4, cell % 4)) turned.whiten(5 - to.rank(), to.file() - 2);
  }
  return turned;
}

void RingIndex::add(const Board& board, std::size_t number) {
  // An edge that very many share, as the border is, says nothing and would make each look-up slow.
  constexpr std::size_t most_sharing = 64;
  for (const Side side : all_sides) {
    std::vector<std::size_t>& numbers = numbers_[key_of(side, edge_of(board, side))];
    if (numbers.size() < most_sharing) numbers.push_back(number);
  }
}

const std::vector<std::size_t>& RingIndex::sharing(Side side, Edge edge) const {
  static const std::vector<std::size_t> none;
  const auto found = numbers_.find(key_of(side, edge));
  return found == numbers_.end() ? none : found->second;
}

}  // namespace dejaboard::engine
