// For hosts to define `detect_charset` with. The core itself does not link uchardet, so that a native program
// need not load it for a search.
#pragma once

#include <uchardet.h>

#include <memory>
#include <new>
#include <string>
#include <string_view>

namespace dejaboard::engine {

inline std::string ask_uchardet(std::string_view bytes) {
  const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
  if (uchardet_handle_data(detector.get(), bytes.data(), bytes.size()) != 0) throw std::bad_alloc();
  uchardet_data_end(detector.get());
  return uchardet_get_charset(detector.get());
}

}  // namespace dejaboard::engine
