#include "input/decoding/passages.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <string_view>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "input/decoding/decoder.hpp"

namespace dejaboard::engine {
namespace {

/// Finds the bytes of a text that may need cleaning. The C library finds one byte very quickly, so each has
/// its own search, whose result is kept until it has been passed.
class OddBytes {
 public:
  explicit OddBytes(std::string_view text) : text_(text) {
    for (std::size_t kind = 0; kind < odd.size(); ++kind) next_[kind] = text.find(odd[kind]);
  }

  /// `rest` is an end of the text, and no longer than at the last call. Returns its length up to the first.
  std::size_t plain_length(std::string_view rest) {
    const std::size_t from = text_.size() - rest.size();
    std::size_t first = text_.size();
    for (std::size_t kind = 0; kind < odd.size(); ++kind) {
      if (next_[kind] < from) next_[kind] = text_.find(odd[kind], from);
      first = std::min(first, next_[kind]);
    }
    return first - from;
  }

 private:
  static constexpr std::array odd{'\r', '\0', '\x1a', '\xef'};

  std::string_view text_;
  std::array<std::size_t, odd.size()> next_{};
};

/// The length of the longest passage that `text` begins with, when more text follows.
std::size_t passage_length(std::string_view text) {
  constexpr std::size_t most_held_back = std::size_t{64} << 10U;
  const std::size_t earliest = text.size() > most_held_back ? text.size() - most_held_back : 0;
  const auto last_end = [&](const auto& is_end) {
    std::size_t end = text.size();
    while (end > earliest && !is_end(end - 1)) --end;
    return end;
  };
  std::size_t end = last_end([&](std::size_t at) {
    return text[at] == '\n' && !is_between_tags(text, at) &&
           !(at + 1 == text.size() && text.ends_with("]\n"));
  });
  if (end > earliest || earliest == 0) return end;
  // Without a line end, a space or a comma will do, and without those the start of a UTF-8 character.
  end = last_end([&](std::size_t at) { return is_ascii(text[at]) && text[at] < '0'; });
  return end > earliest ? end : last_end([&](std::size_t at) { return !continues_character(text[at]); }) - 1;
}

}  // namespace

void Passages::append(std::string& text, std::size_t size) {
  const std::size_t start = text.size();
  const std::size_t cleaned = start + rest_.size();
  const std::size_t filled = cleaned + held_back_.size();
  text.append(rest_).append(held_back_).resize(filled + size);
  held_back_.clear();
  std::size_t count = 0;
  try {
    count = source_->read(&text[filled], size);
  } catch (const InputError&) {
    error_ = std::current_exception();
  }
  text.resize(filled + count);
  bytes_read_ += count;
  at_end_ = count == 0;
  clean(text, cleaned);
  // A source that breaks off may do so in the middle of a character.
  while (error_ && text.size() > start && !is_ascii(text.back())) text.pop_back();

  const std::size_t end =
      at_end_ ? text.size() : start + passage_length(std::string_view(text).substr(start));
  rest_.assign(text, end);
  text.resize(end);
}

void Passages::clean(std::string& text, std::size_t start) {
  constexpr std::size_t longest_sequence = 3;
  char* out = text.data() + start;
  std::string_view raw = std::string_view(text).substr(start);
  for (OddBytes odd(raw); !raw.empty();) {
    if (const std::size_t plain = odd.plain_length(raw); plain > 0) {
      if (out != raw.data()) std::memmove(out, raw.data(), plain);
      out += plain;
      raw.remove_prefix(plain);
    } else if (!at_end_ && raw.size() < longest_sequence) {
      held_back_ = raw;
      break;
    } else if (consume(raw, "\r\r\n") || consume(raw, "\r\n") || consume(raw, "\r")) {
      *out++ = '\n';
    } else if (!consume(raw, "\ufeff")) {
      if (raw.front() == '\xef') *out++ = '\xef';
      raw.remove_prefix(1);
    }
  }
  text.resize(static_cast<std::size_t>(out - text.data()));
}

}  // namespace dejaboard::engine
