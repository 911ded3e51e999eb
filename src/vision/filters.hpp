// Prepares a picture for the search for saddles.
#pragma once

#include "vision/grey_image.hpp"

namespace dejaboard::engine {

/// Blurs by a pixel each way.
GreyImage smoothed(const GreyImage& image);

/// Also makes everything that is a little darker than the paper around it equally dark. Thin or patchy
/// hatching is then as strong as the pieces, which would otherwise drown it.
GreyImage with_faint_ink_darkened(const GreyImage& image);

}  // namespace dejaboard::engine
