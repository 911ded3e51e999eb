#include "input/decoding/transcoder.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <cerrno>

#include <cstdint>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"

namespace dejaboard {

Transcoder::Transcoder(const std::string& encoding)
    : unit_(contains(encoding, "16") && to_lower(encoding).starts_with("utf")   ? 2
            : contains(encoding, "32") && to_lower(encoding).starts_with("utf") ? 4
                                                                                : 1) {
  // iconv takes an empty name for the locale's encoding, and reads options after a slash.
  const bool is_name = !encoding.empty() && std::all_of(encoding.begin(), encoding.end(), [](char c) {
    return is_alphanumeric(c) || contains("-_.:", c);
  });
  iconv_t converter = is_name ? ::iconv_open("UTF-8", encoding.c_str()) : nullptr;
  if (!is_name || reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw InputError(
        fmt::format("'{}' is no encoding that this system knows; common ones are utf-8, windows-1250, "
                    "windows-1251 and gbk",
                    excerpt(encoding)));
  }
  converter_.reset(converter, ::iconv_close);
}

std::string Transcoder::convert(std::string& bytes) {
  constexpr std::size_t longest_character = 4;
  std::string text(longest_character * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  while (::iconv(converter_.get(), &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1) &&
         errno == EILSEQ && in_left >= unit_ && out_left > 0) {
    in += unit_;
    in_left -= unit_;
    *out++ = invalid;
    --out_left;
  }
  bytes.erase(0, bytes.size() - in_left);
  text.resize(text.size() - out_left);
  return text;
}

}  // namespace dejaboard
