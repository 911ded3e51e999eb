#include "platform/transcoder.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <cerrno>
#include <cstdint>
#include <string_view>

#include "dejaboard/error.hpp"

namespace dejaboard {

Transcoder::Transcoder(const char* encoding) {
  iconv_t converter = ::iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw InputError(fmt::format("this system cannot read {}; save the file as UTF-8", encoding));
  converter_.reset(converter, ::iconv_close);
}

std::string Transcoder::convert(std::string& bytes) {
  constexpr std::string_view replacement = "\ufffd";
  std::string text(2 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  while (::iconv(converter_.get(), &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1) &&
         errno == EILSEQ) {
    in += 2;
    in_left -= 2;
    out_left -= replacement.copy(out, replacement.size());
    out += replacement.size();
  }
  bytes.erase(0, bytes.size() - in_left);
  text.resize(text.size() - out_left);
  return text;
}

}  // namespace dejaboard
