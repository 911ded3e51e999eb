#include "notation/pgn/writer.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "notation/dates.hpp"
#include "notation/game_terms.hpp"
#include "notation/pgn/lexer.hpp"
#include "notation/pgn/notes.hpp"
#include "notation/pgn/wrapping.hpp"
#include "notation/results.hpp"
#include "notation/san.hpp"

namespace dejaboard::engine {
namespace {

using Token = PgnToken::Kind;

/// Whether writing `result` in place of the `written` one would lose something, as for `1-0 (forfeit)` or
/// `1/2-0`.
bool says_more(std::string_view written, Result result) {
  if (written.find_first_not_of("?*") == std::string_view::npos) return false;
  const std::optional<ResultWord> word = leading_result(written);
  return !word || word->length != written.size() || word->is_irregular || word->result != result;
}

/// Writes the seven standard tags and then the others. `ending` is the result as the movetext had it.
std::string tidy_tags(const std::vector<PgnTag>& tags, const Game& game, std::string_view ending) {
  const auto find = [&](std::string_view name) {
    return std::find_if(tags.begin(), tags.end(), [&](const PgnTag& tag) { return tag.name == name; });
  };
  std::string date = date_text(game.header.time);
  std::replace(date.begin(), date.end(), '-', '.');
  constexpr std::string_view unknown_date = "????.??.??";
  date += unknown_date.substr(std::min(date.size(), unknown_date.size()));
  const auto or_unknown = [](const std::string& text) { return text.empty() ? "?" : std::string_view(text); };
  const std::array<std::pair<std::string_view, std::string_view>, 7> roster{{
      {"Event", or_unknown(game.header.event)},
      {"Site", "?"},
      {"Date", date},
      {"Round", "?"},
      {"White", or_unknown(game.header.white)},
      {"Black", or_unknown(game.header.black)},
      {"Result", to_string(game.header.result)},
  }};

  std::string out;
  std::vector<bool> written(tags.size());
  for (const auto& [name, fallback] : roster) {
    const auto tag = find(name);
    append_tag(out, name, tag == tags.end() || name == "Result" ? std::string(fallback) : tag->value());
    if (tag != tags.end()) written[static_cast<std::size_t>(tag - tags.begin())] = true;
  }
  bool has_set_up = find("SetUp") != tags.end();
  for (std::size_t i = 0; i < tags.size(); ++i) {
    if (tags[i].name == "FEN" && !std::exchange(has_set_up, true)) append_tag(out, "SetUp", "1");
    if (!written[i]) append_tag(out, tags[i].name, tags[i].value());
  }
  const std::string tagged = find("Result") == tags.end() ? "" : find("Result")->value();
  const std::string_view original = says_more(tagged, game.header.result) ? tagged : ending;
  if (says_more(original, game.header.result) && find("OriginalResult") == tags.end())
    append_tag(out, "OriginalResult", original);
  return out;
}

/// Copies the movetext, changing only the tokens that need it, so that its layout survives.
class MovetextEditor {
 public:
  MovetextEditor(std::string_view text, const Game& game, std::optional<PgnMark> mark)
      : text_(text), lexer_(text), game_(game), position_(game.start()), steps_(game.steps), mark_(mark) {}

  std::string edit(std::vector<PgnTag>& tags) {
    if (mark_ && mark_->ply == 0) out_.append("{").append(mark_->comment).append("}");
    for (PgnToken token = lexer_.next(); token.kind != Token::end; token = lexer_.next()) {
      const std::size_t offset = lexer_.offset_of(token);
      if (token.kind == Token::tag) {
        tags.push_back(lexer_.tag());
      } else if (is_ending(token, tags)) {
        ending_ = token.text;
        ending_gap_ = text_.substr(copied_, offset - copied_);
      } else if (!is_trailing_prose(token)) {
        append_gap(text_.substr(copied_, offset - copied_));
        append_token(token);
      }
      copied_ = offset + token.text.size();
      if (in_prose_) return finish();
    }
    return finish();
  }

  std::string_view ending() const { return ending_; }

 private:
  /// Whether the token is the game's result. It is held back, and `finish` writes it after any comments that
  /// follow it.
  bool is_ending(const PgnToken& token, const std::vector<PgnTag>& tags) const {
    if (token.kind == Token::result || depth_ > 0 || !steps_.empty())
      return token.kind == Token::result && depth_ == 0;
    const auto repeats_the_tag = [&](const PgnTag& tag) {
      return tag.name == "Result" && tag.escaped_value == token.text;
    };
    return ((is_double_zero(token.text) && !game_.truncated) ||
            std::any_of(tags.begin(), tags.end(), repeats_the_tag)) &&
           lexer_.is_past_the_moves();
  }

  void append_gap(std::string_view gap) {
    if (out_.empty() || (gap.empty() && copied_ > 0)) return;
    out_ += contains(gap, '\n') ? '\n' : ' ';
  }

  /// If the token begins words after the last move of a complete game, writes the rest of the text as a
  /// comment and returns true.
  bool is_trailing_prose(const PgnToken& token) {
    in_prose_ = token.kind == Token::word && depth_ == 0 && steps_.empty() && !game_.truncated;
    if (in_prose_) {
      std::string prose(text_.substr(lexer_.offset_of(token)));
      std::erase_if(prose, [](char c) { return c == '{' || c == '}'; });
      out_ += "\n{" + prose + "}";
    }
    return in_prose_;
  }

  void append_token(const PgnToken& token) {
    if (token.kind == Token::word && depth_ == 0) {
      if (const std::optional<Move> move = take_move(position_, steps_))
        return append_move(*move, token.text);
    }
    if (token.kind == Token::annotation && token.text.starts_with('e')) return;  // e.p.
    if (token.text.starts_with(';') && !fits_line(token.text) &&
        token.text.find_first_of("{}") == std::string_view::npos) {
      // Only a comment in braces can go on in the next line.
      out_.append("{").append(comment_words(token.text)).append("}");
      return;
    }
    if (token.kind == Token::open_variation) ++depth_;
    if (token.kind == Token::close_variation && depth_ > 0) --depth_;
    out_ += token.text == "…" ? "..." : token.text;
    if (token.kind == Token::unclosed_comment) out_ += '}';
    in_line_comment_ = token.text.starts_with(';') || token.text.starts_with('%');
    if (token.kind == Token::move_number && depth_ == 0) number_end_ = out_.size();
  }

  bool fits_line(std::string_view more) const {
    const std::string_view recent =
        std::string_view(out_).substr(out_.size() - std::min(out_.size(), longest_pgn_line + 1));
    return recent.size() - (recent.rfind('\n') + 1) + more.size() <= longest_pgn_line;
  }

  /// Adds a missing move number or missing dots. White's moves and the game's first move need a number, with
  /// one dot for White and three for Black.
  void complete_move_number() {
    if (number_end_ == 0) {
      if (position_.turn() == Color::black && has_moved_) return;
      if (!out_.empty() && !is_space(out_.back())) out_ += ' ';
      out_ += move_number_label(position_) + " ";
      return;
    }
    const std::size_t end = std::exchange(number_end_, 0);
    const auto dots = static_cast<std::size_t>(
        std::count(out_.begin() + static_cast<std::ptrdiff_t>(end), out_.end(), '.'));
    const std::size_t due = position_.turn() == Color::white ? 1 : 3;
    if (dots < due) out_.insert(end, due - dots, '.');
  }

  void append_move(Move move, std::string_view written) {
    complete_move_number();
    // A capture that promotes and explodes leaves no trace of its promotion in the steps.
    const ParsedMove parsed =
        position_.variant() == Variant::atomic ? parse_san(position_, written) : ParsedMove{move};
    out_ += to_san(position_, parsed.move);
    out_ += written.substr(written.find_last_not_of("!?") + 1);
    position_.play(move);
    has_moved_ = true;
    in_line_comment_ = false;
    if (mark_ && mark_->ply == ++ply_) out_.append(" {").append(mark_->comment).append("}");
  }

  std::string finish() {
    if (in_line_comment_) out_ += '\n';
    out_.append(static_cast<std::size_t>(depth_), ')');
    if (!out_.empty() && !is_space(out_.back())) out_ += contains(ending_gap_, '\n') ? '\n' : ' ';
    out_ += to_string(game_.header.result);
    return wrap_movetext(std::string(trim(out_)));
  }

  std::string_view text_;
  PgnLexer lexer_;
  const Game& game_;
  Position position_;
  std::span<const Step> steps_;
  std::optional<PgnMark> mark_;
  std::string out_;
  std::size_t copied_ = 0;
  std::size_t ply_ = 0;
  int depth_ = 0;
  /// Where in `out_` the number of the coming move ends, or 0.
  std::size_t number_end_ = 0;
  std::string_view ending_;
  std::string_view ending_gap_;
  bool has_moved_ = false;
  bool in_line_comment_ = false;
  bool in_prose_ = false;
};

}  // namespace

std::string tidy_pgn(std::string_view text, const Game& game, std::optional<PgnMark> mark) {
  std::vector<PgnTag> tags;
  MovetextEditor editor(text, game, mark);
  const std::string movetext = editor.edit(tags);
  return tidy_tags(tags, game, editor.ending()) + "\n" + movetext + "\n\n";
}

}  // namespace dejaboard::engine
