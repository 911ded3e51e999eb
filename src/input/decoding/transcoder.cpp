#include "input/decoding/transcoder.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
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
  std::string text(longest_character * (bytes.size() + 1), '\0');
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

std::string Transcoder::convert_all(std::string_view bytes) {
  std::string rest(bytes);
  std::string text = convert(rest);
  // For Hebrew and Vietnamese, iconv holds back a letter in case an accent follows.
  std::array<char, 16> held_back{};
  char* out = held_back.data();
  std::size_t out_left = held_back.size();
  ::iconv(converter_.get(), nullptr, nullptr, &out, &out_left);
  text.append(held_back.data(), out);
  // What seemed to be the start of a character may be one stray byte and then ASCII, such as a closing brace.
  return rest.empty() ? text : text + invalid + convert_all(std::string_view(rest).substr(1));
}

}  // namespace dejaboard
