#include "input/decoding/decoder.hpp"

#include <simdjson.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace dejaboard::engine {

bool is_utf8(std::string_view bytes) { return simdjson::validate_utf8(bytes.data(), bytes.size()); }

Decoder::Decoder(const std::string& encoding) : transcoder_(encoding) {
  // An encoding has many names, so its kind is told by what it makes of some bytes.
  if (transcoder_.convert_all("\xe9") == "é") kind_ = Kind::other_latin;
  if (transcoder_.convert_all("\xe0\xf0\xfe") == "àðþ") kind_ = Kind::western;
  std::string lead_byte = "\xe0";
  transcoder_.convert(lead_byte);
  if (!lead_byte.empty()) kind_ = Kind::multibyte;
  transcoder_.convert_all("");
}

void Decoder::decode(std::string_view bytes, std::string& text, std::vector<Conversion>& conversions) {
  while (!bytes.empty()) {
    std::size_t end = bytes.find('\n');
    while (kind_ == Kind::multibyte && end != std::string_view::npos && is_between_tags(bytes, end))
      end = bytes.find('\n', end + 1);
    const std::string_view lines = bytes.substr(0, std::min(end, bytes.size() - 1) + 1);
    if (is_utf8(lines)) {
      text += lines;
    } else {
      decode_lines(lines, text, conversions);
    }
    bytes.remove_prefix(lines.size());
  }
}

void Decoder::decode_lines(std::string_view bytes, std::string& text, std::vector<Conversion>& conversions) {
  // In Chinese and Japanese encodings a character's later bytes may be ASCII, but none is below `0`.
  const auto ends_word = [](char c) { return is_ascii(c) && c < '0'; };
  const auto length_until = [&](const auto& is_end) {
    return static_cast<std::size_t>(std::find_if(bytes.begin(), bytes.end(), is_end) - bytes.begin());
  };
  while (!bytes.empty()) {
    std::size_t length = length_until([](char c) { return !is_ascii(c); });
    const bool may_be_utf8 =
        kind_ == Kind::western || (kind_ == Kind::other_latin && contains("\xc3\xc4\xc5", bytes.front()));
    if (length == 0 && may_be_utf8) length = utf8_length(bytes);
    if (length > 0) {
      text += bytes.substr(0, length);
    } else {
      length = 1;
      if (kind_ == Kind::other_script) length = length_until(is_ascii);
      if (kind_ == Kind::multibyte) length = length_until(ends_word);
      conversions.push_back(convert(bytes.substr(0, length), text));
    }
    bytes.remove_prefix(length);
  }
}

Conversion Decoder::convert(std::string_view bytes, std::string& text) {
  Conversion conversion{.offset = text.size(), .bytes = std::string(bytes)};
  const std::string converted = transcoder_.convert_all(bytes);
  for (std::string_view rest = converted; !rest.empty();) {
    if (consume(rest, "\ufeff")) continue;
    const std::size_t length = utf8_length(rest);
    text += length > 0 ? rest.substr(0, length) : "\ufffd";
    conversion.is_lossy |= length == 0;
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  conversion.size = text.size() - conversion.offset;
  return conversion;
}

}  // namespace dejaboard::engine
