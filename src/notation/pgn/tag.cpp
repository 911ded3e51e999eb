#include "notation/pgn/tag.hpp"

#include "base/text.hpp"
#include "notation/pgn/byte_window.hpp"

namespace dejaboard::engine {
namespace {

std::size_t skip_blanks(std::string_view text, std::size_t at) {
  while (at < text.size() && (text[at] == ' ' || text[at] == '\t')) ++at;
  return at;
}

struct ValueEnd {
  std::size_t value;
  std::size_t tag;
  bool closed;
};

/// Where the value ends if it is written by the standard.
std::optional<ValueEnd> strict_end(std::string_view rest) {
  for (std::size_t at = 0; at < rest.size() && rest[at] != '\n'; ++at) {
    if (rest[at] == '\\' && at + 1 < rest.size() && rest[at + 1] != '\n') {
      ++at;
    } else if (rest[at] == '"') {
      const std::size_t bracket = skip_blanks(rest, at + 1);
      if (!rest.substr(bracket).starts_with(']')) break;
      return ValueEnd{at, bracket + 1, true};
    }
  }
  return std::nullopt;
}

/// Ends the value at the first quote and bracket that another tag follows, or else at the line's last.
ValueEnd lenient_end(std::string_view rest) {
  std::optional<ValueEnd> end;
  std::optional<ValueEnd> unquoted;
  std::size_t at = 0;
  for (; at < rest.size() && rest[at] != '\n'; ++at) {
    if (rest[at] != ']') continue;
    std::string_view value = rest.substr(0, at);
    while (value.ends_with(' ')) value.remove_suffix(1);
    unquoted = ValueEnd{value.size(), at + 1, true};
    for (const std::string_view quote : {"\"", "”", "“"}) {
      if (value.ends_with(quote)) end = ValueEnd{value.size() - quote.size(), at + 1, true};
    }
    if (end && rest.substr(skip_blanks(rest, at + 1)).starts_with('[')) break;
  }
  if (end) return *end;
  return unquoted.value_or(ValueEnd{at - (rest.substr(0, at).ends_with('"') ? 1 : 0), at, false});
}

std::optional<PgnTag> any_tag(std::string_view text, bool among_tags) {
  const std::size_t name_start = skip_blanks(text, 1);
  std::size_t name_end = name_start;
  while (name_end < text.size() &&
         (is_alphanumeric(text[name_end]) || text[name_end] == '_' || text[name_end] == '-')) {
    ++name_end;
  }
  if (name_end == name_start) return std::nullopt;

  std::string_view rest = text.substr(skip_blanks(text, name_end));
  const bool quoted = consume(rest, "\"") || consume(rest, "“") || consume(rest, "„") || consume(rest, "”");
  if (!quoted && !among_tags) return std::nullopt;
  const std::optional<ValueEnd> strict = strict_end(rest);
  const ValueEnd end = strict ? *strict : lenient_end(rest);
  return PgnTag{text.substr(name_start, name_end - name_start), rest.substr(0, end.value),
                text.size() - rest.size() + end.tag, end.closed};
}

/// Nearly every tag is `[Name "value"]` with no escapes, which a few masks see without a loop.
/// Gives where its two quotes are, or zeros.
std::pair<std::size_t, std::size_t> tidy_quotes(std::string_view text) {
  if (text.size() < 2 * ByteWindow::size || text.front() != '[') return {};
  const ByteWindow front(text.data());
  const ByteWindow back(text.data() + ByteWindow::size);
  const std::uint64_t stops = front.any_of<'"', '\\', '\n'>() | std::uint64_t{back.any_of<'"', '\\', '\n'>()}
                                                                    << ByteWindow::size;
  const auto name_length = static_cast<std::size_t>(std::countr_one(front.letters() >> 1U));
  const std::size_t open = name_length + 2;
  const auto close = static_cast<std::size_t>(std::countr_zero(stops & (stops - 1)));
  if (name_length == 0 || close + 1 >= 2 * ByteWindow::size || text[open - 1] != ' ' || text[open] != '"' ||
      text[close] != '"' || text[close + 1] != ']') {
    return {};
  }
  return {open, close};
}

}  // namespace

std::string PgnTag::value() const {
  const std::string_view raw = trim(escaped_value);
  if (!contains(raw, '\\')) return std::string(raw);
  std::string text;
  for (std::size_t at = 0; at < raw.size(); ++at) {
    if (raw[at] == '\\' && at + 1 < raw.size() && (raw[at + 1] == '"' || raw[at + 1] == '\\')) ++at;
    text += raw[at];
  }
  return text;
}

std::optional<PgnTag> leading_tag(std::string_view text, bool among_tags, ReadingPath path) {
  // Filled in place: copying a struct that was just written field by field stalls the processor.
  std::optional<PgnTag> tag;
  if (const auto [open, close] =
          path == ReadingPath::tuned ? tidy_quotes(text) : std::pair<std::size_t, std::size_t>();
      open != 0) {
    tag.emplace().name = {text.data() + 1, open - 2};
    tag->escaped_value = {text.data() + open + 1, close - open - 1};
    tag->length = close + 2;
    tag->closed = true;
  } else if (text.starts_with('[')) {
    tag = any_tag(text, among_tags);
  }
  return tag;
}

void append_tag(std::string& out, std::string_view name, std::string_view value) {
  out.append("[").append(name).append(" \"");
  for (const char c : value) {
    if (c == '"' || c == '\\') out += '\\';
    out += is_space(c) ? ' ' : c;
  }
  out += "\"]\n";
}

}  // namespace dejaboard::engine
