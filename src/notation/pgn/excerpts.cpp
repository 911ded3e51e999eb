#include "notation/pgn/excerpts.hpp"

#include <algorithm>
#include <vector>

#include "notation/game_terms.hpp"
#include "notation/pgn/languages.hpp"
#include "notation/pgn/lexer.hpp"
#include "notation/pgn/notes.hpp"
#include "notation/pgn/reader.hpp"
#include "notation/pgn/writer.hpp"
#include "notation/pockets.hpp"

namespace dejaboard::engine {
namespace {

/// Returns whether the token was a move that could be played.
bool follow_token(const PgnToken& token, LineFollower& lines) {
  if (token.kind == PgnToken::Kind::open_variation) lines.open_variation();
  if (token.kind == PgnToken::Kind::close_variation) lines.close_variation();
  return token.kind == PgnToken::Kind::word && lines.play(token.text, english()).has_value();
}

class PgnCutter {
 public:
  PgnCutter(std::string_view pgn, const Game& game) : pgn_(pgn), game_(game), lexer_(pgn), lines_(game) {}

  /// Returns nothing if the text has no such position.
  std::optional<std::string> cut_at(LinePlace start) && {
    const std::optional<Position> position = go_to(start);
    if (!position) return std::nullopt;
    const bool is_played = lines_.depth() == 0;
    const std::size_t begin = offset();
    while (!ends_line()) skip_item();
    return tags_for(*position, is_played) + "\n" + comments_ +
           std::string(pgn_.substr(begin, offset() - begin)) + " " +
           std::string(to_string(is_played ? game_.header.result : Result::unknown));
  }

 private:
  using Kind = PgnToken::Kind;

  std::size_t offset() const { return token_.kind == Kind::end ? pgn_.size() : lexer_.offset_of(token_); }
  bool ends_line() const {
    return token_.kind == Kind::end || token_.kind == Kind::result || token_.kind == Kind::close_variation;
  }

  /// Goes past the current token, or the whole variation that it opens.
  void skip_item() {
    std::size_t depth = 0;
    do {
      if (token_.kind == Kind::open_variation) ++depth;
      if (token_.kind == Kind::close_variation) --depth;
      token_ = lexer_.next();
    } while (depth > 0 && token_.kind != Kind::end);
  }

  void keep_comment() {
    if (token_.kind == Kind::comment)
      comments_.append(token_.text) += token_.text.starts_with(';') ? '\n' : ' ';
  }

  /// Stops at the move after `start`, or at the end of its line, with the comments that come before that.
  std::optional<Position> go_to(LinePlace start) {
    for (token_ = lexer_.next(); token_.kind != Kind::end; token_ = lexer_.next()) {
      if (token_.kind == Kind::tag) tags_.push_back(lexer_.tag());
      if (token_.kind == Kind::open_variation) comments_.clear();
      keep_comment();
      if (!follow_token(token_, lines_)) continue;
      if (lines_.after().place == LinePlace{start.line, start.ply + 1}) return lines_.before().position;
      comments_.clear();
      if (lines_.after().place != start) continue;
      // The variations that stand here replace the move that led to the position, so they are left out.
      for (skip_item(); !ends_line() && token_.kind != Kind::word; skip_item()) keep_comment();
      return lines_.after().position;
    }
    return std::nullopt;
  }

  std::string tags_for(const Position& start, bool is_played) const {
    std::vector<std::string_view> dropped{"FEN", "SetUp", "PlyCount"};
    if (!is_played)
      dropped.insert(dropped.end(), {"Result", "OriginalResult", "Termination", "CurrentPosition"});
    std::string text;
    for (const PgnTag& tag : tags_) {
      if (std::find(dropped.begin(), dropped.end(), tag.name) == dropped.end())
        append_tag(text, tag.name, tag.value());
    }
    append_tag(text, "FEN", to_fen_with_pockets(start));
    return text;
  }

  std::string_view pgn_;
  const Game& game_;
  PgnLexer lexer_;
  LineFollower lines_;
  PgnToken token_;
  std::vector<PgnTag> tags_;
  std::string comments_;
};

}  // namespace

std::optional<LinePlace> marked_place(std::string_view pgn, const Game& game) {
  PgnLexer lexer(pgn);
  LineFollower lines(game);
  for (PgnToken token = lexer.next(); token.kind != PgnToken::Kind::end; token = lexer.next()) {
    follow_token(token, lines);
    if (token.kind == PgnToken::Kind::comment && is_own_mark(comment_words(token.text)) &&
        lines.now() != nullptr)
      return lines.now()->place;
  }
  return std::nullopt;
}

std::string pgn_from(std::string_view pgn, const Game& game, LinePlace start) {
  const std::optional<std::string> text =
      start == LinePlace() ? std::nullopt : PgnCutter(pgn, game).cut_at(start);
  const std::optional<Game> rest = text ? read_pgn_game(*text).game : std::nullopt;
  return text && rest ? tidy_pgn(*text, *rest) : std::string(pgn);
}

}  // namespace dejaboard::engine
