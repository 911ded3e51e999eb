#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "dejaboard/options.hpp"
#include "segment/entry.hpp"
#include "segment/sections.hpp"

namespace dejaboard::engine {

/// The sections for some games, without their annotations.
struct Layout {
  Sections sections;
  /// Each entry's.
  std::vector<Slot> slots;
  std::size_t plies = 0;

  /// It uses up `sections`.
  void write(const Sink& sink) { std::move(sections).write(sink, slots.size(), plies); }
};

/// `record_blocks` are compressed.
Layout lay_out_games(std::span<const SegmentEntry> entries, std::span<const std::string> record_blocks);

}  // namespace dejaboard::engine
