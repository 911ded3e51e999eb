// The words of ordinary moves, for the importer's tuned path in plain_moves.cpp.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "chess/plain_player.hpp"
#include "notation/pgn/folding.hpp"

namespace dejaboard::engine {

/// The only white space that the tuned path knows.
constexpr bool is_blank(char c) { return c == ' ' || c == '\n'; }

/// Reads `e4`, `exd5`, `Nf3`, `Nxf3`, `Nbd2` and `N1xd2`, each perhaps with a check sign, and notes in
/// `spelling` how it was written. Anything else gets no sources.
PlainMove read_move_word(std::string_view word, Color mover, Spelling& spelling);

/// A thread's cache of parsed move words, in which a new word replaces any that has the same hash. A look-up
/// is far quicker than parsing, and games use few distinct words.
class Vocabulary {
 public:
  struct alignas(32) Entry {
    /// The word's bytes with the blank that ends it, the first byte lowest.
    std::uint64_t text = 0;
    PlainMove move;
    /// `Spelling::byte`, without the lead.
    char spelling = 0;
    bool ends_line = false;
  };

  /// A move number such as "12.", to compare with four loaded bytes. The default one matches nothing.
  struct Label {
    std::uint32_t bytes = 1;
    std::uint32_t mask = 0;
    std::size_t length = 0;
  };

  Vocabulary();

  const Label& label(std::size_t move_number) const {
    return labels_[move_number < labels_.size() ? move_number : 0];
  }

  const Entry& look_up(std::uint64_t text, Color mover) {
    Entry& entry = entries_[index(mover)][(text * golden_ratio) >> (64 - hash_bits)];
    if (entry.text != text) [[unlikely]]
      learn(text, mover, entry);
    return entry;
  }

 private:
  static constexpr unsigned hash_bits = 14;
  /// Multiplying by it mixes every byte into the top bits.
  static constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;

  [[gnu::noinline]] static void learn(std::uint64_t text, Color mover, Entry& entry);

  std::array<std::array<Entry, std::size_t{1} << hash_bits>, 2> entries_{};
  std::array<Label, 1000> labels_{};
};

}  // namespace dejaboard::engine
