#pragma once

#include <cstddef>
#include <string_view>

#include "vision/grey_image.hpp"

namespace dejaboard::engine {

/// Decodes a picture file, over a white background. Throws `InputError`, before it takes the memory if the
/// picture has too many pixels. The program that hosts the core defines this: see host/decoding.module.cpp.
GreyImage decode_picture(std::string_view file, std::size_t most_pixels);

}  // namespace dejaboard::engine
