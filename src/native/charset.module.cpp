#include "native/charset.hpp"
#include "input/decoding/ask_uchardet.hpp"

namespace dejaboard::engine {

DEJABOARD_MODULE_ENTRY void dejaboard_detect_charset(std::string_view bytes, std::string& charset) {
  charset = ask_uchardet(bytes);
}

}  // namespace dejaboard::engine
