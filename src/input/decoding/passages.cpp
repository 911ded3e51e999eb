#include "input/decoding/passages.hpp"

#include <cstring>
#include <string_view>

#include "base/text.hpp"
#include "input/decoding/decoder.hpp"

namespace dejaboard::engine {
namespace {

/// The length of the run that `text` begins with, in which there is nothing to clean.
std::size_t plain_length(std::string_view text) {
  const auto is_odd = [](char c) {
    return (c == '\r') | (c == '\0') | (c == '\x1a') | (c == '\xef');
  };  // NOLINT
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
  return end > earliest ? end : last_end([&](std::size_t at) { return (text[at] & 0xc0) != 0x80; }) - 1;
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
  for (std::string_view raw = std::string_view(text).substr(start); !raw.empty();) {
    if (const std::size_t plain = plain_length(raw); plain > 0) {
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
