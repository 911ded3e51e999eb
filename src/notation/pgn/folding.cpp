#include "notation/pgn/folding.hpp"

#include <cstring>
#include <utility>

#include "dejaboard/error.hpp"
#include "notation/pgn/clocks.hpp"
#include "notation/symbols.hpp"

namespace dejaboard::engine {
namespace {

struct Counts {
  std::uint32_t before;
  std::uint32_t after;
};

std::string lead_of(Spelling spelling, int move_number) {
  constexpr std::array<std::string_view, 3> gaps{"", " ", "\n"};
  if (spelling.lead < 2) return std::string(gaps[1 + spelling.lead]);
  return std::string(gaps[1 + (spelling.lead - 2) / 3])
      .append(std::to_string(move_number))
      .append(".")
      .append(gaps[(spelling.lead - 2) % 3]);
}

}  // namespace

Spelling Spelling::of(char byte) {
  const unsigned bits = static_cast<unsigned char>(byte);
  return {bits & 3U, (bits >> 2U) & 1U, (bits >> 3U) & 3U, bits >> 5U};
}

std::string Spelling::word_for(const Position& position, Move move) const {
  std::string word;
  if (move.kind == Move::Kind::castle) {
    word = move.castles_short() ? "O-O" : "O-O-O";
  } else if (const Piece piece = position.board()[move.from];
             move.kind != Move::Kind::null && piece != Piece::none) {
    if (role_of(piece) != Role::pawn) word += letter_of(role_of(piece));
    if (origin != 0) word += origin == 1 ? file_letter(move.from.file()) : rank_digit(move.from.rank());
    if (captures != 0) word += 'x';
    word += name_of(move.to);
    if (move.new_role) word += {'=', letter_of(*move.new_role)};
  }
  if (sign != 0) word += sign == 1 ? '+' : '#';
  return word;
}

void fold_pgn(std::string_view text, const Fold& fold, std::string& folded) {
  const std::string_view after = text.substr(fold.begin + fold.length);
  const Counts counts{static_cast<std::uint32_t>(fold.begin), static_cast<std::uint32_t>(after.size())};
  folded.clear();
  if (const auto size = static_cast<std::uint32_t>(fold.trails.size()); size != 0)
    folded.append(reinterpret_cast<const char*>(&size), sizeof size).append(fold.trails);
  folded.append(reinterpret_cast<const char*>(&counts), sizeof counts);
  folded.append(text.substr(0, fold.begin)).append(after).append(fold.spellings);
}

std::string unfold_pgn(std::string_view folded, const Game& game, bool has_trails) {
  constexpr const char* mismatch = "a stored game's text does not go with its moves";
  const auto take = [&](std::size_t size) {
    if (folded.size() < size) throw InputError(mismatch);
    return std::exchange(folded, folded.substr(size)).substr(0, size);
  };
  std::uint32_t trails_size = 0;
  if (has_trails) std::memcpy(&trails_size, take(sizeof trails_size).data(), sizeof trails_size);
  TrailReader trails(take(trails_size));
  Counts counts{};
  std::memcpy(&counts, take(sizeof counts).data(), sizeof counts);
  const std::size_t kept = std::size_t{counts.before} + counts.after;
  if (kept > folded.size()) throw InputError(mismatch);

  std::string text(folded.substr(0, counts.before));
  Position position = game.start();
  std::span<const Step> steps = game.steps;
  for (const char byte : folded.substr(kept)) {
    const std::optional<Move> move = take_move(position, steps);
    if (!move) throw InputError(mismatch);
    const Spelling spelling = Spelling::of(byte);
    text += lead_of(spelling, position.setup().move_number);
    if (trails.has_more() && position.turn() == Color::black)
      text += std::to_string(position.setup().move_number) + "... ";
    text += spelling.word_for(position, *move);
    if (trails.has_more()) trails.append_next(text);
    position.play(*move);
  }
  return text.append(folded.substr(counts.before, counts.after));
}

}  // namespace dejaboard::engine
