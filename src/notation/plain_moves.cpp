#include "notation/plain_moves.hpp"

#include <bit>
#include <cstring>

#include "notation/symbols.hpp"
#include "notation/text.hpp"

namespace dejaboard {
namespace {

/// A word is taken apart by table, since branching on its letters would mostly be mispredicted.
struct Tables {
  /// The roles, a pawn's being its capture; then a pawn's advance.
  static constexpr std::size_t advance = 6;

  std::array<std::array<std::array<PlainMove, 64>, advance + 1>, 2> moves;
  /// By a word's first character: its role, and the origins that it allows.
  std::array<std::uint8_t, 256> roles{};
  std::array<Bitboard, 256> first_origins;
  /// By the character after a piece's letter, if the destination does not begin there.
  std::array<Bitboard, 256> second_origins;

  Tables() {
    for (const Color color : both_colors) {
      for (const Square to : all_squares) {
        for (const Role role : all_roles)
          moves[index(color)][index(role)][index(to)] = PlainMove::of(color, role, to);
        moves[index(color)][advance][index(to)] = PlainMove::advance(color, to);
      }
    }
    const auto at = [](char c) { return static_cast<unsigned char>(c); };
    for (const Role role : {Role::knight, Role::bishop, Role::rook, Role::queen, Role::king}) {
      roles[at(letter_of(role))] = static_cast<std::uint8_t>(role);
      first_origins[at(letter_of(role))] = Bitboard::all();
    }
    for (int line = 0; line < 8; ++line) {
      first_origins[at(file_letter(line))] = second_origins[at(file_letter(line))] = Bitboard::file(line);
      second_origins[at(rank_digit(line))] = Bitboard::rank(line);
    }
    second_origins[at('x')] = Bitboard::all();
  }

  /// Reads `e4`, `exd5`, `Nf3`, `Nxf3`, `Nbd2` and `N1xd2`, each perhaps with a check sign, from the low
  /// `length` bytes of `word`. Anything else gets no sources.
  PlainMove read(std::uint64_t word, unsigned length, Color mover) const {
    const auto byte = [&](unsigned number) {
      return static_cast<unsigned>(word >> (8 * (number & 7U))) & 0xffU;
    };
    const auto is = [](bool condition) { return static_cast<unsigned>(condition); };
    const unsigned size = length - (is(byte(length - 1) == '+') | is(byte(length - 1) == '#'));
    const unsigned file = byte(size - 2) - 'a';
    const unsigned rank = byte(size - 1) - '1';
    const unsigned first = byte(0);
    const unsigned second = 'x' + (byte(1) - 'x') * is(size > 3);
    const unsigned is_pawn = is(roles[first] == 0);
    const unsigned sound = is((file | rank) < 8) & is(size - 2 < 4) & (is(second == 'x') | (is_pawn ^ 1U)) &
                           (is(size < 5) | (is(byte(2) == 'x') & is(second != 'x')));

    PlainMove move = moves[index(mover)][roles[first] + advance * (is_pawn & is(first == file + 'a'))]
                          [(rank * 8 + file) & 63U];
    move.sources &= first_origins[first] & second_origins[second] & Bitboard(-std::uint64_t{sound});
    return move;
  }
};

bool is_blank(char c) { return static_cast<int>(c == ' ') + static_cast<int>(c == '\n') != 0; }

/// Passes blanks and a move number. `end` leaves room to look one byte past it.
const char* next_word(const char* at, const char* end) {
  while (at < end && is_blank(*at)) ++at;
  if (*at < '1' || *at > '9') return at;
  const char* after = at;
  while (after < end && is_digit(*after)) ++after;
  if (*after != '.') return at;
  while (after < end && *after == '.') ++after;
  while (after < end && is_blank(*after)) ++after;
  return after;
}

}  // namespace

std::size_t read_plain_moves(std::string_view text, Position& position, Game& game) {
  constexpr std::uint64_t each_byte = 0x0101010101010101;
  static const Tables tables;
  if (text.size() <= sizeof(std::uint64_t)) return 0;
  const char* const end = text.data() + text.size() - sizeof(std::uint64_t);
  const char* done = text.data();
  std::size_t plies = game.plies;
  for (Color mover = position.turn(); done < end && plies < max_plies; mover = opposite(mover), ++plies) {
    const char* const word = next_word(done, end);
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, word, sizeof bytes);
    // The lowest bit set here is in the first byte that is a blank or a control character.
    const std::uint64_t blanks = (bytes - each_byte * '!') & ~bytes & (each_byte * 0x80);
    const auto length = static_cast<unsigned>(std::countr_zero(blanks)) / 8;
    if (blanks == 0 || !is_blank(word[length])) break;

    const PlainMove move = tables.read(bytes, length, mover);
    const Bitboard origin = move.sources.any() ? position.play_plain(move) : Bitboard();
    if (origin.empty()) break;
    game.steps.push_back(Step::completing(origin.first(), move.to, move.piece));
    done = word + length;
  }
  game.plies = static_cast<std::uint16_t>(plies);
  return static_cast<std::size_t>(done - text.data());
}

}  // namespace dejaboard
