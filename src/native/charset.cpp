#include "native/charset.hpp"

#include "input/decoding/encodings.hpp"

namespace dejaboard::engine {

std::string detect_charset(std::string_view bytes) {
  std::string charset;
  module_entry<decltype(dejaboard_detect_charset)>("dejaboard_detect_charset")(bytes, charset);
  return charset;
}

}  // namespace dejaboard::engine
