#include "notation/openings.hpp"

#include <stdexcept>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/text.hpp"
#include "notation/san.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::string_view openings_text =
#include "openings.inc"
    ;

/// A Zobrist hash of a board and its side to move, updated with each step.
class BoardHash {
 public:
  void apply(Step step) {
    value_ ^= key(board_[step.from()], step.from());
    board_[step.from()] = Piece::none;
    value_ ^= key(board_[step.to()], step.to()) ^ key(step.piece(), step.to());
    board_[step.to()] = step.piece();
    if (step.completes()) value_ = ~value_;
  }
  std::uint64_t value() const { return value_; }

 private:
  static std::uint64_t key(Piece piece, Square square) {
    static constexpr auto keys = [] {
      std::array<std::uint64_t, content_count * 64> table{};
      for (std::uint64_t i = 64, state = 1; i < table.size(); ++i) {
        state = state * 6364136223846793005 + 1442695040888963407;
        table[i] = (state ^ state >> 29U) * 0xbf58476d1ce4e5b9;
        table[i] ^= table[i] >> 32U;
      }
      return table;
    }();
    return keys[index(piece) * 64 + index(square)];
  }

  Board board_ = standard_board;
  std::uint64_t value_ = 0;
};

class OpeningTable {
 public:
  OpeningTable() {
    std::vector<Line> stems(1);
    for (const std::string_view text : split(openings_text, '\n')) {
      if (text.empty() || text.starts_with('#')) continue;
      stems.resize(text.find_first_not_of(' ') + 1);
      stems.push_back(read_line(text, stems.back()));
    }
  }

  std::string_view name_of(std::span<const Step> steps) const {
    BoardHash hash;
    std::size_t name = 0;
    for (const Step step : steps.first(std::min(steps.size(), longest_))) {
      hash.apply(step);
      if (const Entry& entry = entries_[place_of(hash.value())]; entry.name != 0) name = entry.name;
    }
    return names_[name];
  }

 private:
  struct Line {
    Position position{};
    BoardHash hash{};
    std::size_t steps = 0;
    std::size_t name = 0;
  };
  struct Entry {
    std::uint32_t check = 0;
    std::uint16_t name = 0;
    /// Whether a line of openings.txt names this very position. Otherwise a line only passes through it.
    bool is_named = false;
  };

  /// Open addressing in a table that stays in the cache, since every imported game is looked up.
  std::size_t place_of(std::uint64_t hash) const {
    std::size_t place = hash % entries_.size();
    while (entries_[place].name != 0 && entries_[place].check != hash >> 32U)
      place = (place + 1) % entries_.size();
    return place;
  }

  void enter(const Line& line, bool is_named) {
    Entry& entry = entries_[place_of(line.hash.value())];
    if (entry.name == 0 || (is_named && !entry.is_named))
      entry = {static_cast<std::uint32_t>(line.hash.value() >> 32U), static_cast<std::uint16_t>(line.name),
               is_named};
  }

  Line read_line(std::string_view text, Line line) {
    const std::size_t sign = std::min(text.find(" = "), text.size());
    for (const std::string_view word : split_words(text.substr(0, sign))) {
      const ParsedMove parsed = parse_san(line.position, word);
      if (!parsed.ok()) throw std::logic_error("openings.txt has an illegal move: " + std::string(text));
      std::vector<Step> steps;
      append_steps(line.position, parsed.move, steps);
      line.position.play(parsed.move);
      for (const Step step : steps) line.hash.apply(step);
      longest_ = std::max(longest_, line.steps += steps.size());
      enter(line, false);
    }
    if (sign == text.size()) return line;
    const std::string name(text.substr(sign + 3));
    const std::string& stem = names_[line.name];
    line.name = names_.size();
    names_.push_back((name.starts_with(',')   ? stem
                      : name.starts_with(':') ? stem.substr(0, stem.find(':'))
                                              : "") +
                     name);
    enter(line, true);
    return line;
  }

  std::vector<std::string> names_{""};
  std::array<Entry, 8192> entries_{};
  std::size_t longest_ = 0;
};

}  // namespace

std::string_view opening_by_moves(const Game& game) {
  static const OpeningTable table;
  return game.header.variant == Variant::standard && game.origin.is_usual() ? table.name_of(game.steps) : "";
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
