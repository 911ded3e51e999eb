#include "notation/openings.hpp"

#include <stdexcept>

#include <bit>

#include "base/text.hpp"
#include "notation/san.hpp"

namespace dejaboard::engine {
namespace {

/// A Zobrist hash of a board and its side to move, updated with each step.
class BoardHash {
 public:
  constexpr BoardHash(const Board& board, Color turn)
      : board_(board), value_(turn == Color::white ? 0 : ~std::uint64_t{0}) {
    for (const Square square : all_squares) value_ ^= key(board[square], square);
  }

  void apply(Step step) {
    value_ ^= key(board_[step.from()], step.from());
    board_[step.from()] = Piece::none;
    value_ ^= key(board_[step.to()], step.to()) ^ key(step.piece(), step.to());
    board_[step.to()] = step.piece();
    if (step.completes()) value_ = ~value_;
  }
  const Board& board() const { return board_; }
  std::uint64_t value() const { return value_; }

 private:
  static constexpr auto keys = [] {
    std::array<std::uint64_t, content_count * 64> table{};
    for (std::uint64_t i = 64, state = 1; i < table.size(); ++i) {
      state = state * 6364136223846793005 + 1442695040888963407;
      table[i] = (state ^ state >> 29U) * 0xbf58476d1ce4e5b9;
      table[i] ^= table[i] >> 32U;
    }
    return table;
  }();

  static constexpr std::uint64_t key(Piece piece, Square square) {
    return keys[index(piece) * 64 + index(square)];
  }

  Board board_;
  std::uint64_t value_;
};

constexpr BoardHash usual_start_hash(standard_board, Color::white);

/// Which label a position gets when several lines reach it: that of the strongest claim, and then the first.
enum class Claim : std::uint8_t { none, passes_through, ends_here, labels_it };

/// The squares from which `piece` could come to `to` on an empty board, without a capture.
Bitboard squares_before(Piece piece, Square to) {
  if (role_of(piece) != Role::pawn) return reach(role_of(piece), to);
  const Color color = color_of(piece);
  const int advance = (to.rank() - home_rank(color)) * forward(color);
  if (advance < 2) return {};
  const Bitboard behind(Square(to.file(), to.rank() - forward(color)));
  return advance == 3 ? behind.with(Square(to.file(), to.rank() - 2 * forward(color))) : behind;
}

/// Takes back that many plies in every way that captures nothing, until `label_at` knows a position.
template <typename LabelAt>
OpeningLabel label_before(const BoardHash& hash, Bitboard occupied, Color turn, int plies,
                          const LabelAt& label_at) {
  if (plies == 0) return label_at(hash.value());
  for (const Square to : occupied) {
    const Piece piece = hash.board()[to];
    if (color_of(piece) == turn) continue;
    for (const Square from : squares_before(piece, to) & ~occupied) {
      if ((between(from, to) & occupied).any()) continue;
      BoardHash before = hash;
      before.apply(Step::completing(to, from, piece));
      const OpeningLabel label =
          label_before(before, occupied.without(to).with(from), opposite(turn), plies - 1, label_at);
      if (label.opening != Opening::none) return label;
    }
  }
  return {};
}

/// Whether a set-up position may be from the opening. Puzzles are imported by the million, and most are not.
bool may_be_in_opening(const Position& start) {
  constexpr int last_move = 15;
  constexpr int fewest_pieces = 28;
  return start.setup().move_number <= last_move && start.occupied().count() >= fewest_pieces;
}

}  // namespace

OpeningPositions::OpeningPositions(const OpeningBook& book)
    : book_(book), merges_from_(book.size()), merges_to_(book.size()) {
  if (book.mergers().size() > 32) throw std::logic_error("openings.txt has too many lines with a +");
  for (std::uint32_t bit = 1; const OpeningBook::Merger& merger : book.mergers()) {
    for (const Opening opening : book.openings()) {
      if (opening == merger.both || book.is_within(opening, merger.first))
        merges_from_[index(opening)] |= bit;
      if (book.is_within(opening, merger.second)) merges_to_[index(opening)] |= bit;
    }
    bit <<= 1U;
  }
  struct Reached {
    Position position{};
    BoardHash hash = usual_start_hash;
    OpeningLabel label{};
  };
  std::vector<Reached> stems(1);
  std::vector<Claim> claims(capacity);
  std::vector<Step> steps;
  std::size_t count = 0;
  for (const OpeningBook::Line& line : book.lines()) {
    stems.resize(line.depth + 1);
    Reached reached = stems.back();
    const std::vector<std::string_view> words = split_words(line.moves);
    for (const std::string_view& word : words) {
      const ParsedMove parsed = parse_san(reached.position, word);
      if (!parsed.ok())
        throw std::logic_error("openings.txt has an illegal move: " + std::string(line.moves));
      steps.clear();
      append_steps(reached.position, parsed.move, steps);
      reached.position.play(parsed.move);
      for (const Step step : steps) reached.hash.apply(step);

      const bool is_last = &word == &words.back();
      if (is_last) reached.label = {line.opening, line.eco};
      const Claim claim = !is_last           ? Claim::passes_through
                          : line.is_labelled ? Claim::labels_it
                                             : Claim::ends_here;
      const std::size_t place = place_of(reached.hash.value());
      if (claims[place] == Claim::none && ++count > capacity * 3 / 4)
        throw std::logic_error("openings.txt has too many positions for its table");
      if (claim <= claims[place]) continue;
      claims[place] = claim;
      may_have_[reached.hash.value() % may_have_.size()] = true;
      entries_[place] = {static_cast<std::uint32_t>(reached.hash.value() >> 32U), reached.label};
    }
    stems.push_back(reached);
  }
}

std::size_t OpeningPositions::place_of(std::uint64_t hash) const {
  std::size_t place = hash % capacity;
  while (entries_[place].label.opening != Opening::none && entries_[place].check != hash >> 32U)
    place = (place + 1) % capacity;
  return place;
}

Opening OpeningPositions::name_after(Opening before, Opening reached) const {
  const std::uint32_t merges = merges_from_[index(before)] & merges_to_[index(reached)];
  return merges == 0 ? reached : book_.mergers()[static_cast<std::size_t>(std::countr_zero(merges))].both;
}

OpeningLabel OpeningPositions::label_of(const Game& game) const {
  const Variant variant = game.header.variant;
  if (variant != Variant::standard && variant != Variant::from_position) return {};
  const auto label_at = [this](std::uint64_t value) {
    return may_have_[value % may_have_.size()] ? entries_[place_of(value)].label : OpeningLabel();
  };
  OpeningLabel label;
  BoardHash hash = usual_start_hash;
  if (!game.origin.is_usual()) {
    const Position start = game.start();
    hash = BoardHash(start.board(), start.turn());
    const int most_plies = may_be_in_opening(start) ? 2 : 0;
    for (int plies = 0; plies <= most_plies && label.opening == Opening::none; ++plies)
      label = label_before(hash, start.occupied(), start.turn(), plies, label_at);
  }
  std::size_t detour = 0;
  for (const Step step : game.steps) {
    hash.apply(step);
    if (const OpeningLabel here = label_at(hash.value()); here.opening != Opening::none) {
      label = {name_after(label.opening, here.opening), here.eco};
      detour = 0;
    } else if (++detour > longest_detour) {
      break;
    }
  }
  return label;
}

void name_opening(Game& game) {
  static const OpeningBook& book = OpeningBook::built_in();
  static const OpeningPositions positions(book);
  const OpeningLabel label = positions.label_of(game);
  GameHeader& header = game.header;
  header.opening.set_by_moves(book.name(label.opening));
  header.eco_is_derived = header.tagged_eco() == Eco() && label.eco != Eco();
  if (header.eco_is_derived) header.eco = label.eco;
}

std::string opening_in_address(std::string_view address) {
  constexpr std::string_view folder = "/openings/";
  const std::size_t start = address.find(folder);
  if (start == std::string_view::npos) return "";
  std::string name;
  for (const std::string_view word : split_words(address.substr(start + folder.size()), "-")) {
    const std::size_t dot = word.find('.');
    if (dot != std::string_view::npos && is_digit(word.front())) break;
    // The moves may follow a word at once, as in `Variation...7.Nf3`.
    const std::size_t dots = word.find("...");
    name.append(name.empty() ? "" : " ").append(word.substr(0, dots));
    if (dots != std::string_view::npos) break;
  }
  if (name.ends_with(" with")) name.resize(name.size() - 5);
  return name == "Undefined" ? "" : name;
}

}  // namespace dejaboard::engine
