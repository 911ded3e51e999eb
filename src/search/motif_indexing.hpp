#pragma once

#include <span>

#include "dejaboard/stop.hpp"
#include "query/motifs.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

/// Tests every game for each built-in motif of both sides, unless its index has the answer. It leaves out the
/// parts whose indexes are not worth storing.
void index_motifs(std::span<const Part> parts, const Motifs& motifs, const Stop& stop);

}  // namespace dejaboard::engine
