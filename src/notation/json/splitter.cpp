#include <cstdint>

#include "base/text.hpp"
#include "notation/record.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// Returns the offset after the JSON string that opens at `at`. A line end also ends it, so that a truncated
/// NDJSON line does not swallow the next.
std::size_t string_end(std::string_view text, std::size_t at) {
  for (++at; at < text.size(); ++at) {
    if (text[at] == '"') return at + 1;
    if (text[at] == '\n') return at;
    if (text[at] == '\\') ++at;
  }
  return text.size();
}

/// Returns the offset after `: [` if that follows `at`, otherwise `npos`.
std::size_t array_value_start(std::string_view text, std::size_t at) {
  for (const char expected : {':', '['}) {
    at = text.find_first_not_of(" \t\n", at);
    if (at == npos || text[at++] != expected) return npos;
  }
  return at;
}

struct ObjectEnd {
  enum class Kind : std::uint8_t { closed, wraps_games, unfinished };
  Kind kind;
  std::size_t at;
};

ObjectEnd scan_object(std::string_view text, std::size_t start) {
  int depth = 0;
  char last = '\0';
  for (std::size_t at = start; at < text.size();) {
    const char c = text[at];
    if (c == '"') {
      const std::size_t end = string_end(text, at);
      if (end < text.size() && text[end - 1] != '"') return {ObjectEnd::Kind::closed, end};
      const bool names_games = depth == 1 && text.substr(at, end - at) == "\"games\"";
      const std::size_t games = names_games ? array_value_start(text, end) : npos;
      if (games != npos) return {ObjectEnd::Kind::wraps_games, games};
      at = end;
    } else {
      // A `{` that starts a line where no value is expected begins the next record: this one was truncated.
      const bool expects_value = last == ':' || last == '[' || (last == ',' && depth > 1);
      if (c == '{' && at > start && text[at - 1] == '\n' && !expects_value)
        return {ObjectEnd::Kind::closed, at};
      depth += static_cast<int>(c == '{' || c == '[') - static_cast<int>(c == '}' || c == ']');
      ++at;
      if (depth == 0) return {ObjectEnd::Kind::closed, at};
    }
    if (!is_space(c)) last = c;
  }
  return {ObjectEnd::Kind::unfinished, text.size()};
}

}  // namespace

std::optional<RecordSpan> next_json_record(std::string_view text, std::size_t& cursor, bool at_end) {
  while (cursor < text.size()) {
    if (text[cursor] == '"') {
      const std::size_t end = string_end(text, cursor);
      if (end == text.size() && !at_end) break;
      cursor = end;
    } else if (text[cursor] != '{') {
      ++cursor;
    } else {
      const ObjectEnd end = scan_object(text, cursor);
      if (end.kind == ObjectEnd::Kind::unfinished && !at_end) break;
      const RecordSpan span{cursor, end.at, end.kind == ObjectEnd::Kind::closed};
      cursor = end.at;
      if (end.kind != ObjectEnd::Kind::wraps_games) return span;
    }
  }
  return std::nullopt;
}

}  // namespace dejaboard::engine
