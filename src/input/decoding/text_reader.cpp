#include "input/decoding/text_reader.hpp"

#include <algorithm>
#include <memory>
#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "input/decoding/encodings.hpp"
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

Encoding encoding_of(std::string_view head, const std::string& named) {
  if (const char* declared = declared_encoding(head); declared != nullptr && *declared != '\0')
    return {declared, Encoding::Origin::wide};
  if (named.empty()) return {};
  if (Transcoder(named).convert_all("[]") == "[]") return {named, Encoding::Origin::named};
  // A file without zeros is not in the wide encoding that was named for the files beside it.
  return contains(head, '\0') ? Encoding{named, Encoding::Origin::wide} : Encoding{};
}

SourcePtr narrowed(SourcePtr source, const Encoding& encoding) {
  if (encoding.origin != Encoding::Origin::wide) return source;
  return std::make_unique<ConvertedSource>(std::move(source), encoding.name);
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

TextReader::TextReader(std::unique_ptr<PeekedSource> source, const std::string& encoding, GuessForFile guess)
    : encoding_(encoding_of(source->head(), encoding)),
      guess_(std::move(guess)),
      passages_(narrowed(std::move(source), encoding_)) {}

bool TextReader::append(std::string& text, std::size_t size) {
  conversions_.clear();
  const std::size_t start = text.size();
  if (!read_ahead_.empty()) {
    text += read_ahead_.front();
    read_ahead_.pop_front();
  } else if (!passages_.at_end()) {
    passages_.append(text, size);
  } else {
    passages_.throw_if_failed();
    return false;
  }
  if (is_utf8(std::string_view(text).substr(start))) return true;

  const std::string passage = text.substr(start);
  text.resize(start);
  if (encoding_.name.empty()) encoding_.name = guess_ ? guess_() : guess_from(passage);
  if (!decoder_) decoder_.emplace(encoding_.origin == Encoding::Origin::wide ? "utf-8" : encoding_.name);
  decoder_->decode(passage, text, conversions_);
  return true;
}

/// The guess goes by a fixed length of text from the first line that is not UTF-8, so that it does not depend
/// on how the bytes arrive.
std::string TextReader::guess_from(std::string_view passage) {
  constexpr std::size_t window = std::size_t{4} << 20U;
  constexpr std::size_t portion = std::size_t{64} << 10U;
  for (std::size_t end = 0;
       (end = passage.find('\n')) != std::string_view::npos && is_utf8(passage.substr(0, end));)
    passage.remove_prefix(end + 1);
  std::string lines(passage);
  // Endless NULs would add no text.
  const std::uint64_t most_read = passages_.bytes_read() + 4 * window;
  while (lines.size() < window && !passages_.at_end() && passages_.bytes_read() < most_read) {
    const std::size_t start = lines.size();
    passages_.append(lines, portion);
    read_ahead_.push_back(lines.substr(start));
  }
  return guess_encoding(std::string_view(lines).substr(0, window));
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
