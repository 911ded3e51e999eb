#include "chess/attacks.hpp"

namespace dejaboard::engine {
namespace {

constexpr Bitboard jump(Square from, int files, int ranks) {
  const int file = from.file() + files;
  const int rank = from.rank() + ranks;
  return Square::exists(file, rank) ? Bitboard(Square(file, rank)) : Bitboard();
}

constexpr void add_ray(Geometry& tables, Square from, int files, int ranks) {
  Bitboard passed;
  for (Bitboard next = jump(from, files, ranks); next.any(); next = jump(next.first(), files, ranks)) {
    tables.between[offset_number(from, next.first())] = std::rotr(passed.bits(), from.number());
    passed |= next;
  }
  tables.reach[index(files != 0 && ranks != 0 ? Role::bishop : Role::rook)][index(from)] |= passed;
  tables.reach[index(Role::queen)][index(from)] |= passed;
  tables.reach[index(Role::king)][index(from)] |= jump(from, files, ranks);
}

constexpr Geometry compute() {
  Geometry tables{};
  for (const Square from : all_squares) {
    for (const Color color : both_colors) {
      tables.pawn_attacks[index(color)][index(from)] =
          jump(from, -1, forward(color)) | jump(from, 1, forward(color));
    }
    for (int files = -2; files <= 2; ++files) {
      for (int ranks = -2; ranks <= 2; ++ranks) {
        const int distance = files * files + ranks * ranks;
        if (distance == 1 || distance == 2) add_ray(tables, from, files, ranks);
        if (distance == 5) tables.reach[index(Role::knight)][index(from)] |= jump(from, files, ranks);
      }
    }
  }
  return tables;
}

}  // namespace

constinit const Geometry geometry = compute();

}  // namespace dejaboard::engine
