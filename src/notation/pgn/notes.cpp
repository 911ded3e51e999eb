#include "notation/pgn/notes.hpp"

#include "base/text.hpp"

namespace dejaboard::engine {
namespace {

Notes notes_in_comment(std::string_view words) {
  if (words.empty() || is_own_mark(words)) return Notes::none;
  while (consume(words, "[%clk") || consume(words, "[%eval") || consume(words, "[%emt") ||
         consume(words, "[%timestamp")) {
    words = trim(words.substr(words.find(']') + 1));
  }
  return words.empty() ? Notes::automatic : Notes::written;
}

}  // namespace

std::string_view comment_words(std::string_view comment) {
  const bool braced = comment.starts_with('{') && comment.ends_with('}');
  return trim(comment.substr(1, comment.size() - (braced ? 2 : 1)));
}

bool is_own_mark(std::string_view words) {
  return consume(words, own_mark) && (words.starts_with("match") || words.starts_with("near"));
}

Notes notes_in(const PgnToken& token) {
  switch (token.kind) {
    case PgnToken::Kind::comment: return notes_in_comment(comment_words(token.text));
    case PgnToken::Kind::open_variation: return Notes::written;
    case PgnToken::Kind::annotation:
      return contains("$!?", token.text.front()) ? Notes::written : Notes::none;
    case PgnToken::Kind::word: return contains("!?", token.text.back()) ? Notes::written : Notes::none;
    default: return Notes::none;
  }
}

}  // namespace dejaboard::engine
