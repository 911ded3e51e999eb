#pragma once

#include "platform/module.hpp"
#include "vision/decoding.hpp"

namespace dejaboard::engine {

/// `decode_picture`, with libpng, libjpeg-turbo and libwebp.
DEJABOARD_MODULE_ENTRY void dejaboard_decode_picture(std::string_view file, std::size_t most_pixels,
                                                     GreyImage& image);

}  // namespace dejaboard::engine
