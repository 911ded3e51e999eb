#pragma once

#include <cstddef>
#include <span>

#include "segment/layout.hpp"

namespace dejaboard::engine {

/// Adds the notes and the variations of the entries that `layout` was made for.
void lay_out_annotations(Layout& layout, std::span<const SegmentEntry> entries);

/// About how many bytes that takes for one game.
std::size_t memory_to_lay_out(const Annotations& annotations);

}  // namespace dejaboard::engine
