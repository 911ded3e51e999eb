// A segment's variations. Each is stored as a line, which has all its moves from the game's start. The lines
// make up segments of their own inside that one, so that they are scanned as games are.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "notation/move_notes.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

/// A segment's segments of lines, which it keeps open once they have been asked for.
std::span<const std::unique_ptr<const Segment>> line_segments(const Segment& segment);

/// A line of a game in `Segment::owner`.
struct GameLine {
  Slot slot = 0;
  LineNumber number = 0;
};
/// Returns what a slot holds, in either kind of segment.
GameLine line_in(const Segment& segment, Slot slot);

/// A slot of either kind of segment.
struct Lane {
  const Segment* segment = nullptr;
  Slot slot = 0;
};
/// The reverse of `line_in`.
Lane lane_of(const Segment& owner, GameLine line);

Annotations annotations_of(const Segment& owner, Slot slot);

/// The part of a line that is one variation's own moves, or the main line's.
struct LineSection {
  LineNumber number = 0;
  /// The line has its moves after `first_ply`, up to `last_ply`.
  std::size_t first_ply = 0;
  std::size_t last_ply = 0;
  std::string_view notes{};
};

/// Goes through the sections of the line in a slot, from its end back to the main line.
class LineWalk {
 public:
  LineWalk(const Segment& segment, Slot slot);

  std::optional<LineSection> next();

 private:
  const Segment& owner_;
  Slot game_ = 0;
  /// Those of the next section. Its place in `format::variations` is `first_variation_ + number - 1`.
  std::optional<LineNumber> number_;
  std::size_t last_ply_;
  std::size_t first_variation_ = 0;
};

/// Calls `visit(ply, entry)` with each mark, comment and drawing of the line in a slot. What comes before a
/// variation's first move counts as that move's.
template <typename Visit>
void for_each_note(const Segment& segment, Slot slot, const Visit& visit) {
  for (LineWalk walk(segment, slot); const std::optional<LineSection> section = walk.next();) {
    NotesReader reader(section->notes);
    for (auto entry = reader.next(); entry; entry = reader.next()) {
      const std::size_t ply = section->first_ply + std::max<std::size_t>(entry->move, section->number != 0);
      if (ply > section->last_ply) break;
      visit(ply, *entry);
    }
  }
}

}  // namespace dejaboard::engine
