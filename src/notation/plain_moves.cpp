#include "notation/plain_moves.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>

#include "chess/plain_player.hpp"
#include "notation/san.hpp"
#include "notation/symbols.hpp"
#include "notation/text.hpp"

namespace dejaboard {
namespace {

bool is_blank(char c) { return c == ' ' || c == '\n'; }

/// Reads `e4`, `exd5`, `Nf3`, `Nxf3`, `Nbd2` and `N1xd2`, each perhaps with a check sign. Anything else gets
/// no sources.
PlainMove read_word(std::string_view word, Color mover, Spelling& spelling) {
  spelling.sign = word.ends_with('+') ? 1 : word.ends_with('#') ? 2 : 0;
  word.remove_suffix(spelling.sign == 0 ? 0 : 1);
  const std::optional<Square> to =
      word.size() < 2 ? std::nullopt : parse_square(word.substr(word.size() - 2));
  if (!to) return {};
  word.remove_suffix(2);
  spelling.captures = word.ends_with('x') ? 1 : 0;
  word.remove_suffix(spelling.captures);
  if (word.empty()) return spelling.captures == 0 ? PlainMove::advance(mover, *to) : PlainMove();

  const Role role = parse_role(word.front()).value_or(Role::pawn);
  word.remove_prefix(role == Role::pawn ? 0 : 1);
  PlainMove move = PlainMove::of(mover, role, *to);
  if (word.empty()) return move;
  if (word.size() > 1 || !(is_file(word[0]) || (is_rank(word[0]) && role != Role::pawn))) return {};
  spelling.origin = is_file(word[0]) ? 1 : 2;
  move.sources &= is_file(word[0]) ? Bitboard::file(word[0] - 'a') : Bitboard::rank(word[0] - '1');
  return move;
}

/// The words that a thread has met lately. Looking one up is far less work than taking it apart.
class Vocabulary {
 public:
  struct alignas(32) Entry {
    /// With the blank that ends it. The first byte is the lowest.
    std::uint64_t text = 0;
    PlainMove move;
    char spelling = 0;
    bool ends_line = false;
  };

  /// "12." as bytes, and their mask.
  struct Number {
    std::uint32_t bytes = 1;
    std::uint32_t mask = 0;
    std::size_t length = 0;
  };

  Vocabulary() {
    for (std::size_t number = 1; number < numbers_.size(); ++number) {
      const std::string text = std::to_string(number) + ".";
      numbers_[number] = {0, ~0U >> (32 - 8 * text.size()), text.size()};
      std::memcpy(&numbers_[number].bytes, text.data(), text.size());
    }
  }

  const Number& number(std::size_t value) const { return numbers_[value < numbers_.size() ? value : 0]; }

  const Entry& look_up(std::uint64_t text, Color mover) {
    Entry& entry = entries_[index(mover)][(text * 0x9e3779b97f4a7c15) >> (64 - hash_bits)];
    if (entry.text != text) [[unlikely]]
      learn(text, mover, entry);
    return entry;
  }

 private:
  static constexpr unsigned hash_bits = 14;

  [[gnu::noinline]] static void learn(std::uint64_t text, Color mover, Entry& entry) {
    const auto bytes = std::bit_cast<std::array<char, sizeof text>>(text);
    const std::string_view word(bytes.begin(), std::find_if(bytes.begin(), bytes.end() - 1, is_blank));
    Spelling spelling;
    const PlainMove move = is_blank(bytes[word.size()]) ? read_word(word, mover, spelling) : PlainMove();
    entry = {text, move, spelling.byte(), bytes[word.size()] == '\n'};
  }

  std::array<std::array<Entry, std::size_t{1} << hash_bits>, 2> entries_{};
  std::array<Number, 1000> numbers_{};
};

/// Passes blanks and a move number.
const char* next_word(const char* at, const char* end) {
  while (at < end && is_blank(*at)) ++at;
  if (at == end || *at < '1' || *at > '9') return at;
  const char* after = at;
  while (after < end && is_digit(*after)) ++after;
  if (after == end || *after != '.') return at;
  while (after < end && *after == '.') ++after;
  while (after < end && is_blank(*after)) ++after;
  return after;
}

/// What has been read so far.
struct SoFar {
  /// The blank after the last move, and after the last that has a spelling.
  const char* at;
  const char* spelt_to;
  std::string* spellings;
};

/// Moves that are spaced and numbered as usual. They are all looked up before any is played, so that the
/// waits for the vocabulary overlap.
class QuickRun {
 public:
  [[gnu::noinline]] static QuickRun& of_this_thread() {
    thread_local const auto run = std::make_unique<QuickRun>();
    return *run;
  }

  /// Gives whether it stopped only for want of room.
  bool read(const char* end, Position& position, Game& game, SoFar& so_far) {
    const Color first = position.turn();
    Cursor cursor{so_far.at, end, static_cast<std::size_t>(position.setup().move_number),
                  *so_far.at == '\n' ? 1U : 0U};
    const std::size_t listed =
        alternate(first, std::min(room, max_plies - game.plies),
                  [&](auto mover, std::size_t ply) { return list<mover()>(cursor, ply); });
    PlainPlayer player(position);
    const std::size_t played = alternate(first, listed, [&](auto mover, std::size_t ply) {
      return player.play<mover()>(moves_[ply], steps_[ply]);
    });
    if (played == 0) return false;

    player.finish({steps_.data(), played});
    game.steps.insert(game.steps.end(), steps_.data(), steps_.data() + played);
    game.plies += played;
    so_far.at = ends_[played - 1];
    if (so_far.spellings != nullptr) {
      so_far.spellings->append(spellings_.data(), played);
      so_far.spelt_to = so_far.at;
    }
    return played == room;
  }

 private:
  static constexpr std::size_t room = 128;

  struct Cursor {
    const char* at;
    const char* end;
    std::size_t move_number;
    unsigned new_line;
  };

  /// Calls `act` for each side in turn, as a constant, and gives how often it succeeded.
  template <typename Act>
  static std::size_t alternate(Color first, std::size_t most, const Act& act) {
    std::size_t ply = 0;
    const auto go_on = [&](auto mover) { return ply < most && act(mover, ply) && ++ply != 0; };
    constexpr std::integral_constant<Color, Color::white> white;
    constexpr std::integral_constant<Color, Color::black> black;
    for (bool going = first == Color::white || go_on(black); going;) going = go_on(white) && go_on(black);
    return ply;
  }

  static std::uint64_t load(const char* at) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, at, sizeof bytes);
    return bytes;
  }

  template <Color mover>
  bool list(Cursor& cursor, std::size_t ply) {
    constexpr std::uint64_t each_byte = 0x0101010101010101;
    // A blank, a number and a blank take up to six bytes, and a word is loaded as eight.
    if (cursor.end - cursor.at < (mover == Color::white ? 14 : 9)) return false;
    const char* word = cursor.at + 1;
    unsigned lead = cursor.new_line;
    if constexpr (mover == Color::white) {
      const Vocabulary::Number& number = vocabulary_.number(cursor.move_number);
      if ((load(word) & number.mask) != number.bytes) return false;
      word += number.length;
      const unsigned gap = static_cast<unsigned>(*word == ' ') + 2 * static_cast<unsigned>(*word == '\n');
      word += std::min(gap, 1U);
      lead = 2 + 3 * lead + gap;
    } else {
      ++cursor.move_number;
    }
    const std::uint64_t bytes = load(word);
    // The lowest bit set here is the top one of the first byte that is a blank or a control character.
    const std::uint64_t blanks = (bytes - each_byte * '!') & ~bytes & (each_byte * 0x80);
    const Vocabulary::Entry& entry = vocabulary_.look_up(bytes & (blanks ^ (blanks - 1)), mover);
    moves_[ply] = entry.move;
    spellings_[ply] = static_cast<char>(entry.spelling | Spelling{.lead = lead}.byte());
    ends_[ply] = cursor.at = word + static_cast<unsigned>(std::countr_zero(blanks)) / 8;
    cursor.new_line = entry.ends_line ? 1 : 0;
    return entry.move.sources.any();
  }

  Vocabulary vocabulary_;
  std::array<PlainMove, room> moves_;
  std::array<Step, room> steps_;
  std::array<char, room> spellings_{};
  std::array<const char*, room> ends_{};
};

// Newer x86 processors do this bit work in a quarter fewer instructions; the loader picks the version.
#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 && !defined(__SANITIZE_THREAD__)
[[gnu::target_clones("default", "arch=x86-64-v3"), gnu::flatten]]
#endif
bool read_quickly(const char* end, Position& position, Game& game, SoFar& so_far) {
  return so_far.at != end && is_blank(*so_far.at) &&
         QuickRun::of_this_thread().read(end, position, game, so_far);
}

std::optional<unsigned> lead_code(std::string_view lead, int move_number) {
  if (lead.empty() || !is_blank(lead.front())) return std::nullopt;
  const unsigned new_line = lead.front() == '\n' ? 1 : 0;
  if (lead.size() == 1) return new_line;
  lead.remove_prefix(1);
  if (!consume(lead, std::to_string(move_number)) || !consume(lead, ".") || lead.size() > 1 || lead == ".")
    return std::nullopt;
  return 2 + 3 * new_line + (lead.empty() ? 0 : lead == " " ? 1 : 2);
}

/// Castling, promotion, en passant or a move that only a pin makes clear, if it is spelt as usual.
bool play_special(std::string_view word, Position& position, Game& game, Spelling& spelling) {
  const bool castles = word == "O-O" || word == "O-O-O";
  const std::optional<Move> castling = castles ? position.legal_castling(word == "O-O") : std::nullopt;
  const ParsedMove parsed = castling ? ParsedMove{*castling} : parse_san(position, word);
  if (!parsed.ok()) return false;
  spelling.captures = contains(word, 'x') ? 1 : 0;
  for (spelling.origin = 0; !castling && spelling.word_for(position, parsed.move) != word;) {
    if (++spelling.origin > 2) return false;
  }
  append_steps(position, parsed.move, game.steps);
  position.play(parsed.move);
  return true;
}

/// One move with any spacing and numbering.
bool read_patiently(const char* end, Position& position, Game& game, SoFar& so_far) {
  const char* const start = next_word(so_far.at, end);
  if (start == end || !is_letter(*start) || game.plies >= max_plies) return false;
  const std::string_view word(start, std::find_if(start, std::min(end, start + 8), is_blank));
  if (word.end() == end || !is_blank(start[word.size()])) return false;

  const std::optional<unsigned> lead = so_far.spellings == nullptr
                                           ? std::nullopt
                                           : lead_code({so_far.at, start}, position.setup().move_number);
  Spelling spelling{.lead = lead.value_or(0)};
  const PlainMove move = read_word(word, position.turn(), spelling);
  PlainPlayer player(position);
  if (Step step; position.turn() == Color::white ? player.play<Color::white>(move, step)
                                                 : player.play<Color::black>(move, step)) {
    player.finish({&game.steps.emplace_back(step), 1});
  } else if (!play_special(word, position, game, spelling)) {
    return false;
  }
  ++game.plies;
  so_far.at = start + word.size();
  if (!lead) so_far.spellings = nullptr;
  if (so_far.spellings != nullptr) {
    so_far.spellings->push_back(spelling.byte());
    so_far.spelt_to = so_far.at;
  }
  return true;
}

}  // namespace

bool takes_plain_moves(const Position& position) { return PlainPlayer::suits(position); }

PlainRun read_plain_moves(std::string_view text, Position& position, Game& game, std::string* spellings) {
  const char* const end = text.data() + text.size();
  SoFar so_far{text.data(), text.data(), spellings};
  // Between comments the runs are too short to pay for setting up the quick reader.
  bool is_long = spellings != nullptr;
  while ((is_long && read_quickly(end, position, game, so_far)) ||
         read_patiently(end, position, game, so_far)) {
    is_long = end - so_far.at > 1 && so_far.at[1] != '{';
  }
  return {static_cast<std::size_t>(so_far.at - text.data()),
          static_cast<std::size_t>(so_far.spelt_to - text.data())};
}

}  // namespace dejaboard
