#include "segment/line_layout.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace dejaboard::engine {
namespace {

/// A variation as a game of its own. It has only the fields that a scan reads beside the moves; filters test
/// its owner's header.
Game line_as_game(const Copy& copy, LineNumber number) {
  const Variation& variation = copy.annotations.variations[number - 1];
  const GameHeader& header = copy.game.header;
  Game line{.id = copy.game.id,
            .header = {},
            .origin = copy.game.origin,
            .steps = steps_of_line(copy.game, copy.annotations.variations, number),
            .ends_in_mate = variation.ending == Ending::mate};
  line.plies = static_cast<std::uint16_t>(plies_in(line.steps));
  line.header.time = header.time;
  line.header.white_elo = header.white_elo;
  line.header.black_elo = header.black_elo;
  line.header.result = header.result;
  line.header.variant = header.variant;
  line.header.ending = variation.ending;
  return line;
}

/// Returns a segment with the lines of `count` variations from `first`, and sets their lanes.
std::string segment_of_lines(std::span<const Copy* const> by_slot, std::span<StoredVariation> variations,
                             std::size_t first, std::size_t count, std::uint32_t number) {
  std::vector<SegmentEntry> lines;
  lines.reserve(count);
  for (const StoredVariation& variation : variations.subspan(first, count)) {
    const Copy& copy = *by_slot[variation.slot];
    lines.emplace_back(Copy{line_as_game(copy, variation.number), copy.game.id}, 0);
  }
  Layout layout = lay_out_games(lines, {});
  const auto places = layout.sections.allocate(format::line_variations, count);
  for (std::size_t i = 0; i < count; ++i) {
    places[layout.slots[i]] = static_cast<std::uint32_t>(first + i);
    variations[first + i].lane = number << 16U | layout.slots[i];
  }
  std::string bytes;
  layout.write([&](std::string_view more) { bytes += more; });
  return bytes;
}

}  // namespace

void lay_out_annotations(Layout& layout, std::span<const SegmentEntry> entries) {
  if (std::all_of(entries.begin(), entries.end(),
                  [](const Copy& copy) { return copy.annotations == Annotations(); }))
    return;
  std::vector<const Copy*> by_slot(entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i) by_slot[layout.slots[i]] = &entries[i];

  std::vector<std::string_view> notes(entries.size());
  std::vector<StoredVariation> variations;
  for (std::size_t slot = 0; slot < by_slot.size(); ++slot) {
    notes[slot] = by_slot[slot]->annotations.notes;
    LineNumber number = 0;
    for (const Variation& variation : by_slot[slot]->annotations.variations) {
      variations.push_back(
          {0, static_cast<std::uint16_t>(slot), ++number, variation.parent, variation.first_ply});
      notes.push_back(variation.notes);
    }
  }
  layout.sections.set_texts(format::note_offsets, format::note_bytes, notes);
  if (variations.empty()) return;

  std::vector<std::string> segments;
  for (std::size_t first = 0; first < variations.size(); first += format::max_games) {
    segments.push_back(segment_of_lines(by_slot, variations, first,
                                        std::min(format::max_games, variations.size() - first),
                                        static_cast<std::uint32_t>(segments.size())));
  }
  layout.sections.set(format::variations, variations);
  layout.sections.set_texts(format::line_offsets, format::line_bytes, segments);
}

std::size_t memory_to_lay_out(const Annotations& annotations) {
  // Each line also has the moves before it, with their share of the indexes.
  constexpr std::size_t bytes_a_step = 6;
  std::size_t bytes = annotations.notes.size();
  for (const Variation& variation : annotations.variations)
    bytes += 2 * sizeof variation + variation.notes.size() +
             bytes_a_step * (variation.first_ply + variation.steps.size());
  return bytes;
}

}  // namespace dejaboard::engine
