#include "host/decoding.hpp"

namespace dejaboard::engine {

GreyImage decode_picture(std::string_view file, std::size_t most_pixels) {
  GreyImage image;
  module_entry<decltype(dejaboard_decode_picture)>("dejaboard_decode_picture")(file, most_pixels, image);
  return image;
}

}  // namespace dejaboard::engine
