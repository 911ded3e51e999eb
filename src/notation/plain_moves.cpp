#include "notation/plain_moves.hpp"

#include <bit>
#include <cstring>
#include <memory>

#include "notation/san.hpp"
#include "notation/text.hpp"

namespace dejaboard {
namespace {

constexpr std::uint64_t each_byte = 0x0101010101010101;

/// Games use a few thousand different words, so each is taken apart once and then looked up.
struct KnownWord {
  /// The word's bytes, and the mover's colour in the last.
  std::uint64_t key = ~std::uint64_t{0};
  PlainMove move;
};
constexpr unsigned table_bits = 13;
using WordTable = std::array<KnownWord, std::size_t{1} << table_bits>;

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

struct Word {
  PlainMove move;
  const char* end;
};

/// Looks up the words from `at` on, as far as they are plain moves. Doing many before any is played
/// lets their cache misses overlap.
std::size_t look_up(const char* at, const char* end, Color mover, std::span<Word> words) {
  thread_local const auto owned_table = std::make_unique<WordTable>();
  WordTable& table = *owned_table;
  std::size_t count = 0;
  for (; count < words.size() && at < end; mover = opposite(mover)) {
    const char* const word = next_word(at, end);
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, word, sizeof bytes);
    // The lowest bit set here is in the first byte that is a blank or a control character.
    const std::uint64_t blanks = (bytes - each_byte * '!') & ~bytes & (each_byte * 0x80);
    if (blanks == 0) break;
    const auto length = static_cast<std::size_t>(std::countr_zero(blanks)) / 8;
    if (!is_blank(word[length]) || *word == '{') break;

    const std::uint64_t key = (bytes & ((std::uint64_t{1} << (8 * length)) - 1)) | std::uint64_t{index(mover)}
                                                                                       << 56U;
    KnownWord& known = table[(key * 0x9e3779b97f4a7c15) >> (64 - table_bits)];
    if (known.key != key) known = {key, parse_plain_move(mover, {word, length})};
    if (known.move.sources.empty()) break;
    at = word + length;
    words[count++] = {known.move, at};
  }
  return count;
}

}  // namespace

std::size_t read_plain_moves(std::string_view text, Position& position, Game& game) {
  constexpr std::size_t batch = 32;
  thread_local std::array<Word, batch> words;
  if (text.size() <= sizeof(std::uint64_t)) return 0;
  const char* const end = text.data() + text.size() - sizeof(std::uint64_t);
  const char* done = text.data();
  for (std::size_t played = batch; played == batch && game.plies + batch <= max_plies;) {
    const std::size_t count = look_up(done, end, position.turn(), words);
    for (played = 0; played < count; ++played) {
      const PlainMove& move = words[played].move;
      const Bitboard origin = position.play_plain(move);
      if (origin.empty()) break;
      game.steps.push_back(Step::completing(origin.first(), move.to, move.piece));
      done = words[played].end;
    }
    game.plies = static_cast<std::uint16_t>(game.plies + played);
  }
  return static_cast<std::size_t>(done - text.data());
}

}  // namespace dejaboard
