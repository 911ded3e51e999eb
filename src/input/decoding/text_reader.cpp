#include "input/decoding/text_reader.hpp"

#include <algorithm>
#include <memory>
#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "input/decoding/transcoder.hpp"
#include "notation/pgn/lexer.hpp"

namespace dejaboard::engine {
namespace {

using namespace std::string_view_literals;

/// Returns the encoding that the first four bytes show, by a byte order mark or by the zeros of two ASCII
/// characters in UTF-16. It is empty for UTF-8, and null if they show none.
const char* declared_encoding(std::string_view head) {
  if (head.starts_with("\xff\xfe\0\0"sv)) return "UTF-32LE";
  if (head.starts_with("\0\0\xfe\xff"sv)) return "UTF-32BE";
  const auto has_zeros_from = [&](std::size_t first) {
    return head.size() >= 4 && (head[first] | head[first + 2]) == 0 && head[1 - first] != 0 &&
           head[3 - first] != 0;
  };
  if (head.starts_with("\xff\xfe") || has_zeros_from(1)) return "UTF-16LE";
  if (head.starts_with("\xfe\xff") || has_zeros_from(0)) return "UTF-16BE";
  return head.starts_with("\ufeff") ? "" : nullptr;
}

class ConvertedSource : public ByteSource {
 public:
  ConvertedSource(SourcePtr source, const std::string& encoding)
      : source_(std::move(source)), transcoder_(encoding) {}

  std::size_t read(char* out, std::size_t size) override {
    while (position_ == converted_.size()) {
      if (!convert_more()) return 0;
    }
    const std::size_t count = converted_.copy(out, size, position_);
    position_ += count;
    return count;
  }

 private:
  bool convert_more() {
    constexpr std::size_t portion = std::size_t{64} << 10;
    const std::size_t kept = bytes_.size();
    bytes_.resize(kept + portion);
    bytes_.resize(kept + source_->read(&bytes_[kept], portion));
    if (bytes_.size() == kept) return false;

    converted_ = transcoder_.convert(bytes_);
    position_ = 0;
    return true;
  }

  SourcePtr source_;
  Transcoder transcoder_;
  std::string bytes_;
  std::string converted_;
  std::size_t position_ = 0;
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
  if (declared_encoding(head) != nullptr || leading_tag(trim(head))) return false;
  head = head.substr(0, head.find_last_not_of('\0') + 1);
  const auto controls = std::count_if(head.begin(), head.end(), [](char c) {
    return static_cast<unsigned char>(c) < ' ' && !is_space(c) && !contains("\0\a\b\x1a\x1b"sv, c);
  });
  return static_cast<std::size_t>(controls) * 25 > head.size();
}

TextReader::TextReader(std::unique_ptr<PeekedSource> source, const std::string& encoding) {
  const char* declared = declared_encoding(source->head());
  encoding_ = declared != nullptr ? declared : encoding;
  source_ = std::move(source);
  if (!encoding_.empty()) source_ = std::make_unique<ConvertedSource>(std::move(source_), encoding_);
}

bool TextReader::append(std::string& text, std::size_t size) {
  const std::size_t start = text.size();
  const std::size_t filled = start + held_back_.size();
  text.append(held_back_).resize(filled + size);
  held_back_.clear();
  decoding_error_.reset();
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

void TextReader::append_undecodable(char byte, std::string& text) {
  if (!decoding_error_) decoding_error_ = text.size();
  if (!windows_1252_) windows_1252_.emplace("WINDOWS-1252");
  std::string bytes(1, byte);
  const std::string character = encoding_.empty() ? windows_1252_->convert(bytes) : "";
  text += character.size() > 1 ? character : "\ufffd";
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
      const std::size_t length = utf8_length(raw);
      text.append(raw.substr(0, length));
      if (length == 0) append_undecodable(raw.front(), text);
      raw.remove_prefix(std::max<std::size_t>(length, 1));
    }
    const std::size_t plain = plain_length(raw);
    text.append(raw.substr(0, plain));
    raw.remove_prefix(plain);
  }
}

std::string read_text_file(const std::filesystem::path& path, std::size_t largest) {
  constexpr std::size_t portion = std::size_t{64} << 10;
  std::atomic<std::uint64_t> bytes = 0;
  std::string text;
  try {
    TextReader reader(std::make_unique<PeekedSource>(open_file(path, bytes)));
    while (reader.append(text, portion)) {
      if (bytes > largest) throw InputError("it is larger than " + counted(largest, "byte"));
    }
  } catch (const InputError& error) {
    throw InputError("cannot read " + path.string() + ": " + error.what());
  }
  return text;
}

}  // namespace dejaboard::engine
