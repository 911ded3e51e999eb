#include "notation/pgn/statements.hpp"

#include <xxhash.h>

#include <set>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "notation/pgn/lexer.hpp"
#include "notation/pgn/notes.hpp"

namespace dejaboard::engine {
namespace {

using Kind = PgnToken::Kind;

/// One fact that a record states: a tag's name and value, or a ply's number and a move or note at that ply.
using Statement = std::pair<std::string, std::string>;

/// Comments are compared without white space, since programs wrap the same text differently.
std::string without_spaces(std::string_view text) {
  std::string bare(text);
  std::erase_if(bare, is_space);
  return bare;
}

/// The part of a token that is compared. Move numbers and their dots are left out, so that `1.e4` equals `1.
/// e4`.
std::string content_of(const PgnToken& token) {
  if (token.kind == Kind::move_number || token.text == ".") return "";
  if (token.kind != Kind::comment) return std::string(token.text);
  const std::string_view words = comment_words(token.text);
  return is_own_mark(words) ? "" : without_spaces(words);
}

std::set<Statement> statements_of(std::string_view pgn) {
  std::set<Statement> statements;
  PgnLexer lexer(pgn);
  std::size_t ply = 0;
  int depth = 0;
  std::string note;
  for (PgnToken token = lexer.next(); token.kind != Kind::end; token = lexer.next()) {
    if (token.kind == Kind::tag) {
      const std::string value = lexer.tag().value();
      if (lexer.tag().name != "Result" && value.find_first_not_of("?.-") != std::string::npos)
        statements.emplace(lexer.tag().name, value);
      continue;
    }
    depth += token.kind == Kind::open_variation                 ? 1
             : token.kind == Kind::close_variation && depth > 0 ? -1
                                                                : 0;
    if (depth == 0 && token.kind == Kind::word) {
      // The word itself counts too, since it may be one that could not be read.
      const std::size_t signs = token.text.find_last_not_of("!?") + 1;
      statements.emplace(std::to_string(++ply), token.text.substr(0, signs));
      note = token.text.substr(signs);
    } else if (token.kind != Kind::result) {
      note += content_of(token);
    }
    if (depth == 0 && !note.empty()) statements.emplace(std::to_string(ply), std::exchange(note, ""));
  }
  return statements;
}

}  // namespace

bool says_all_of(std::string_view kept, std::string_view other) {
  if (kept == other) return true;
  const std::set<Statement> known = statements_of(kept);
  const std::set<Statement> offered = statements_of(other);
  return std::includes(known.begin(), known.end(), offered.begin(), offered.end());
}

std::vector<std::uint64_t> statement_hashes(std::string_view pgn) {
  std::vector<std::uint64_t> hashes;
  for (const auto& [subject, text] : statements_of(pgn))
    hashes.push_back(
        XXH3_64bits_withSeed(text.data(), text.size(), XXH3_64bits(subject.data(), subject.size())));
  return hashes;
}

}  // namespace dejaboard::engine
