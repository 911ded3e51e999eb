// The clock, marks, comment and drawings of each move of a line, and the bytes that a segment keeps them in.
// docs/library.md has the format.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "chess/square.hpp"

namespace dejaboard::engine {

/// A reading of a clock, in tenths of a second.
using Tenths = std::int32_t;
inline constexpr Tenths no_clock = -1;

/// The PGN standard's code for a sign. 1 to 6 are the marks of a move: `!`, `?`, `!!`, `??`, `!?` and `?!`.
using Nag = std::uint8_t;
inline constexpr Nag last_move_mark = 6;

/// An arrow that an annotator drew, or a circle if `from == to`.
struct DrawnArrow {
  /// `G`, `R`, `B` or `Y`.
  char color = 'G';
  Square from;
  Square to;

  bool operator==(const DrawnArrow&) const = default;
};

struct MoveNotes {
  Tenths clock = no_clock;
  std::vector<Nag> nags{};
  /// Without commands such as `[%clk 0:01:00]`.
  std::string comment{};
  std::vector<DrawnArrow> arrows{};

  bool operator==(const MoveNotes&) const = default;
};

/// Element 0 of a line's notes is what comes before its first move, and element n belongs to its nth move.
/// The result is empty if there are none.
std::string encode_notes(std::span<const MoveNotes> notes);
/// The same for a line that has only clocks. Here the first move is element 0.
std::string encode_clocks(std::span<const Tenths> clocks);
/// Returns `moves + 1` elements.
std::vector<MoveNotes> decode_notes(std::string_view bytes, std::size_t moves);

/// Reads encoded notes where they lie, for a search. Damaged bytes give wrong notes, and do no other harm.
class NotesReader {
 public:
  /// The values are stored in libraries and must never change.
  enum class Kind : std::uint8_t { nags, comment, folded_comment, arrows };
  /// A comment that is not ASCII is followed by what `fold` makes of it, which is slow to work out.
  struct Entry {
    std::size_t move = 0;
    Kind kind = Kind::nags;
    std::string_view bytes;
  };

  explicit NotesReader(std::string_view bytes);

  bool has_clocks() const { return !clocks_.empty(); }
  /// Writes the clocks of the first moves. It leaves the elements of moves that have none as they are.
  void read_clocks(std::span<Tenths> clocks) const;
  /// The entries come in the order of their moves.
  std::optional<Entry> next();

 private:
  std::string_view clocks_;
  std::string_view entries_;
};

}  // namespace dejaboard::engine
