#include "import/decoding/text_reader.hpp"

#include <algorithm>
#include <memory>
#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "notation/pgn/lexer.hpp"
#include "platform/transcoder.hpp"

namespace dejaboard::engine {
namespace {

using namespace std::string_view_literals;

/// The iconv name of a wide encoding, told by its mark or by where its zero bytes fall; else null.
const char* wide_encoding(std::string_view head) {
  if (head.starts_with("\xff\xfe\0\0"sv)) return "UTF-32LE";
  if (head.starts_with("\0\0\xfe\xff"sv)) return "UTF-32BE";
  if (head.starts_with("\xff\xfe")) return "UTF-16LE";
  if (head.starts_with("\xfe\xff")) return "UTF-16BE";
  std::size_t little = 0;
  std::size_t big = 0;
  for (std::size_t at = 0; at + 1 < head.size(); at += 2) {
    little += static_cast<std::size_t>(head[at] >= ' ' && head[at + 1] == '\0');
    big += static_cast<std::size_t>(head[at] == '\0' && head[at + 1] >= ' ');
  }
  if (std::max(little, big) * 4 <= head.size()) return nullptr;
  return little > big ? "UTF-16LE" : "UTF-16BE";
}

class WideSource : public ByteSource {
 public:
  WideSource(SourcePtr source, const char* encoding) : source_(std::move(source)), transcoder_(encoding) {}

  std::size_t read(char* out, std::size_t size) override {
    while (given_ == narrow_.size()) {
      if (!convert_more()) return 0;
    }
    const std::size_t count = narrow_.copy(out, size, given_);
    given_ += count;
    return count;
  }

 private:
  bool convert_more() {
    constexpr std::size_t portion = std::size_t{64} << 10;
    const std::size_t kept = wide_.size();
    wide_.resize(kept + portion);
    wide_.resize(kept + source_->read(&wide_[kept], portion));
    if (wide_.size() == kept) return false;

    narrow_ = transcoder_.convert(wide_);
    given_ = 0;
    return true;
  }

  SourcePtr source_;
  Transcoder transcoder_;
  std::string wide_;
  std::string narrow_;
  std::size_t given_ = 0;
};

/// The length of the run of printable ASCII and line feeds that `text` begins with.
std::size_t plain_length(std::string_view text) {
  const auto is_odd = [](char c) { return (static_cast<signed char>(c) < ' ') & (c != '\n'); };  // NOLINT
  constexpr std::size_t stride = 32;
  std::size_t at = 0;
  for (; at + stride <= text.size(); at += stride) {
    // Without a branch, so that the compiler tests the whole stride at once.
    unsigned char odd = 0;
    for (std::size_t i = 0; i < stride; ++i) odd |= static_cast<unsigned char>(is_odd(text[at + i]));
    if (odd != 0) break;
  }
  while (at < text.size() && is_odd(text[at]) == 0) ++at;
  return at;
}

}  // namespace

bool is_binary(std::string_view head) {
  // In a short file a few control characters in a name would tip the count.
  if (wide_encoding(head) != nullptr || leading_tag(trim(head))) return false;
  head = head.substr(0, head.find_last_not_of('\0') + 1);
  const auto controls = std::count_if(head.begin(), head.end(), [](char c) {
    return static_cast<unsigned char>(c) < ' ' && !is_space(c) && !contains("\0\a\b\x1a\x1b"sv, c);
  });
  return static_cast<std::size_t>(controls) * 25 > head.size();
}

TextReader::TextReader(std::unique_ptr<PeekedSource> source) {
  const char* encoding = wide_encoding(source->head());
  source_ = std::move(source);
  if (encoding != nullptr) source_ = std::make_unique<WideSource>(std::move(source_), encoding);
}

bool TextReader::append(std::string& text, std::size_t size) {
  const std::size_t start = text.size();
  const std::size_t filled = start + held_back_.size();
  text.append(held_back_).resize(filled + size);
  held_back_.clear();
  std::size_t count = 0;
  try {
    count = source_->read(&text[filled], size);
  } catch (...) {
    text.resize(start);
    throw;
  }
  text.resize(filled + count);

  const std::size_t plain_end = start + plain_length(std::string_view(text).substr(start));
  const std::string raw = text.substr(plain_end);
  text.resize(plain_end);
  clean(raw, count == 0, text);
  return count != 0;
}

void TextReader::clean(std::string_view raw, bool at_end, std::string& text) {
  constexpr std::size_t longest_character = 4;
  while (!raw.empty()) {
    if (!at_end && raw.size() < longest_character) {
      held_back_ = raw;
      return;
    }
    if (consume(raw, "\r\r\n") || consume(raw, "\r\n") || consume(raw, "\r")) {
      text += '\n';
    } else if (!consume(raw, "\0"sv) && !consume(raw, "\x1a") && !consume(raw, "\ufeff")) {
      raw.remove_prefix(append_character(raw, text));
    }
    const std::size_t plain = plain_length(raw);
    text.append(raw.substr(0, plain));
    raw.remove_prefix(plain);
  }
}

}  // namespace dejaboard::engine
