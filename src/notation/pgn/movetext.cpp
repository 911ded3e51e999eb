#include "notation/pgn/movetext.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "notation/game_terms.hpp"
#include "notation/pgn/languages.hpp"
#include "notation/pgn/notes.hpp"
#include "notation/pgn/reader.hpp"
#include "notation/pgn/wrapping.hpp"
#include "notation/played_san.hpp"
#include "notation/results.hpp"
#include "notation/san.hpp"

namespace dejaboard::engine {
namespace {

using Token = PgnToken::Kind;

/// The languages of a game's text. They are not stored, so they are worked out again when first needed.
class TextLanguages {
 public:
  TextLanguages(std::string_view text, const Game& game) : text_(text), game_(game) {}

  const Language& of_main_line() { return *read().language; }
  const Language& of_variations() {
    if (variations_ == nullptr) variations_ = &language_of_variations(text_, game_, of_main_line());
    return *variations_;
  }
  /// Whether the game was cut short because its language is unclear.
  bool are_unclear() {
    if (!game_.truncated) return false;
    const std::optional<RecordProblem>& problem = read().problem;
    return problem && problem->kind == RecordProblem::Kind::foreign_letters;
  }

 private:
  const ReadGame& read() { return read_ ? *read_ : read_.emplace(read_pgn_game(text_)); }

  std::string_view text_;
  const Game& game_;
  std::optional<ReadGame> read_;
  const Language* variations_ = nullptr;
};

class MovetextEditor {
 public:
  MovetextEditor(std::string_view text, const Game& game, std::optional<PgnMark> mark)
      : text_(text), lexer_(text), game_(game), lines_(game), languages_(text, game), mark_(mark) {}

  TidyMovetext edit() && {
    out_.reserve(text_.size());
    if (mark_ && mark_->place.ply == 0) append_comment(mark_->comment);
    for (PgnToken token = lexer_.next(); token.kind != Token::end; token = lexer_.next()) {
      const std::size_t offset = lexer_.offset_of(token);
      const std::string_view gap = text_.substr(copied_, offset - copied_);
      if (token.kind == Token::tag) {
        tags_.push_back(lexer_.tag());
      } else if (is_ending(token)) {
        ending_ = token.text;
        ending_gap_ = gap;
      } else if (is_trailing_prose(token)) {
        append_gap("\n");
        append_comment(text_.substr(offset));
        break;
      } else if (!is_dropped(token)) {
        append_gap(gap);
        append_token(token);
      } else if (contains(gap, '\n')) {
        append_gap(gap);
      }
      copied_ = offset + token.text.size();
    }
    return {finish(), std::move(tags_), ending_};
  }

 private:
  /// A move number that has been copied, and whose move is yet to come.
  struct WrittenNumber {
    /// Where in `out_` it begins and ends, with its dots.
    std::size_t begin;
    std::size_t end;
    std::optional<int> value;
  };

  /// Whether the token is the game's result. It is held back, and `finish` writes it after any comments that
  /// follow it.
  bool is_ending(const PgnToken& token) const {
    if (token.kind == Token::result || lines_.depth() > 0 || lines_.has_main_line_moves())
      return token.kind == Token::result && lines_.depth() == 0;
    const auto repeats_the_tag = [&](const PgnTag& tag) {
      return tag.name == "Result" && tag.escaped_value == token.text;
    };
    return ((is_double_zero(token.text) && !game_.truncated) ||
            std::any_of(tags_.begin(), tags_.end(), repeats_the_tag)) &&
           lexer_.is_past_the_moves();
  }

  /// Whether the token begins words after the last move of a complete game.
  bool is_trailing_prose(const PgnToken& token) const {
    return token.kind == Token::word && lines_.depth() == 0 && !lines_.has_main_line_moves() &&
           !game_.truncated;
  }

  /// The standard has no place for `e.p.`, a comma, or a bracket that closes nothing. A new mark takes the
  /// place of an earlier export's.
  bool is_dropped(const PgnToken& token) const {
    if (token.kind == Token::comment) return mark_ && is_own_mark(comment_words(token.text));
    if (token.kind == Token::close_variation) return lines_.depth() == 0;
    return token.kind == Token::annotation &&
           (token.text.starts_with('e') || token.text == "," || token.text == "}");
  }

  void append_gap(std::string_view gap) {
    if (out_.empty() || (gap.empty() && copied_ > 0)) return;
    if (is_space(out_.back())) out_.pop_back();
    out_ += in_line_comment_ || (gap != " " && contains(gap, '\n')) ? '\n' : ' ';
  }

  void separate() {
    if (!out_.empty() && !is_space(out_.back()) && out_.back() != '(') out_ += ' ';
  }

  void append_comment(std::string_view words) {
    std::string plain(words);
    std::erase_if(plain, [](char c) { return c == '{' || c == '}'; });
    out_.append("{").append(plain).append("}");
    needs_number_ = true;
    in_line_comment_ = false;
  }

  /// Removes a number that a comment or a sign parts from its move. The move then gets it back.
  void take_back_number() {
    if (!number_) return;
    out_.resize(number_->begin);
    number_.reset();
    needs_number_ = true;
  }

  void append_token(const PgnToken& token) {
    in_line_comment_ = false;
    switch (token.kind) {
      case Token::word: return append_word(token.text);
      case Token::annotation: return append_annotation(token.text);
      case Token::move_number:
        number_ = {out_.size(), out_.size() + token.text.size(), parse_number(token.text)};
        out_ += token.text;
        return;
      // Other programs would end the game at a result, even in a variation.
      case Token::result: take_back_number(); return append_comment(token.text);
      case Token::open_variation: lines_.open_variation(); break;
      case Token::close_variation: lines_.close_variation(); break;
      default: break;
    }
    take_back_number();
    // A comment that lacks its `}` was found out by the next number, which must stay the next.
    needs_number_ = !game_.truncated || !contains(token.text.substr(1), '{');
    if (token.text.starts_with(';') && !fits_line(token.text) &&
        token.text.find_first_of("{}") == std::string_view::npos) {
      // Only a comment in braces can go on in the next line.
      return append_comment(comment_words(token.text));
    }
    out_ += token.text;
    if (token.kind == Token::unclosed_comment) out_ += '}';
    in_line_comment_ = token.text.starts_with(';');
  }

  bool fits_line(std::string_view more) const {
    const std::string_view recent =
        std::string_view(out_).substr(out_.size() - std::min(out_.size(), longest_pgn_line + 1));
    return recent.size() - (recent.rfind('\n') + 1) + more.size() <= longest_pgn_line;
  }

  void append_annotation(std::string_view sign) {
    if (sign == "." || sign == "…") {
      // Dots without a number, as in `(...Nf6`, get the number when their move comes.
      if (!number_) number_ = {out_.size(), 0, std::nullopt};
      out_ += '.';
      if (sign != ".") out_ += "..";
      number_->end = out_.size();
      return;
    }
    // Some programs write a null move so.
    if (sign == "---" && lines_.depth() > 0) return append_word("--");
    take_back_number();
    if (sign.starts_with('[')) return append_comment(sign);
    const std::string_view nag = nag_of(sign);
    if (!nag.empty()) separate();
    out_ += nag.empty() ? sign : nag;
    in_line_comment_ = sign.starts_with('%');
  }

  void append_word(std::string_view word) {
    const bool in_variation = lines_.depth() > 0;
    if (in_variation && !looks_like_move(word)) {
      take_back_number();
      return append_comment(word);
    }
    const std::optional<Move> move = lines_.play(word, in_variation ? languages_.of_variations() : english());
    if (move) append_number(lines_.before().position);
    if (languages_.are_unclear()) {
      // English letters in a part of the game would change how the rest is read when it is imported again.
      out_ += word;
    } else if (move) {
      append_move(*move, word);
    } else {
      const Language& language = in_variation ? languages_.of_variations() : languages_.of_main_line();
      const std::string english_word = in_english(word, language).value_or(std::string(word));
      // The unread words of the main line are a part of the game's id, so they keep their spelling.
      out_ += in_variation ? plainly_spelled(english_word) : english_word;
    }
    number_.reset();
    needs_number_ = false;
    if (move && mark_ && mark_->place == lines_.after().place) {
      separate();
      append_comment(mark_->comment);
    }
  }

  /// White's moves need a number with one dot. Black's need one with three, at the start of a line and after
  /// a comment or a variation.
  void append_number(const Position& position) {
    const bool is_white = position.turn() == Color::white;
    if (!number_ && !is_white && !needs_number_) return;
    const int counted = position.setup().move_number;
    if (!number_shift_) {
      // A game from a position may begin with another number than its FEN has.
      constexpr int highest = 100'000;
      const int written = number_ && !game_.origin.is_usual() ? number_->value.value_or(counted) : counted;
      number_shift_ = written < highest ? written - counted : 0;
    }
    const std::string_view dots = is_white ? "." : "...";
    if (is_written_as(counted + *number_shift_, dots)) return;
    const std::string label = std::to_string(counted + *number_shift_).append(dots);
    if (number_ && number_->value) {
      out_.replace(number_->begin, number_->end - number_->begin, label);
      return;
    }
    if (number_) out_.resize(number_->begin);
    separate();
    out_.append(label) += ' ';
  }

  /// Whether the number that has been copied is already this one, as it nearly always is.
  bool is_written_as(int value, std::string_view dots) const {
    if (!number_ || number_->value != value) return false;
    std::string_view written = std::string_view(out_).substr(number_->begin, number_->end - number_->begin);
    while (!written.empty() && is_digit(written.front())) written.remove_prefix(1);
    return written == dots;
  }

  void append_move(Move move, std::string_view written) {
    const Position& position = lines_.before().position;
    if (position.variant() == Variant::atomic && lines_.depth() == 0) {
      // A capture that promotes and explodes leaves no trace of its promotion in the steps.
      const ParsedMove parsed =
          parse_san(position, in_english(written, languages_.of_main_line()).value_or(""));
      if (parsed.ok()) move = parsed.move;
    }
    // A comma may have been all that stood before the move.
    if (!out_.empty() && is_alphanumeric(out_.back())) out_ += ' ';
    out_ += to_san(position, move, lines_.after().position);
    std::string_view evaluation = glued_evaluation(written);
    written.remove_suffix(evaluation.size());
    // In `Qh5+=` the plus is the check.
    if (evaluation == "+=" && out_.ends_with('+') && !contains(written, '+')) evaluation = "=";
    if (written.ends_with('!') || written.ends_with('?'))
      out_ += written.substr(written.find_last_not_of("!?") + 1);
    if (!evaluation.empty()) out_.append(" ").append(nag_of(evaluation));
  }

  std::string finish() {
    if (in_line_comment_ && !out_.ends_with('\n')) out_ += '\n';
    out_.append(lines_.depth(), ')');
    if (!out_.empty() && !is_space(out_.back())) out_ += contains(ending_gap_, '\n') ? '\n' : ' ';
    out_ += to_string(game_.header.result);
    return wrap_movetext(std::string(trim(out_)));
  }

  std::string_view text_;
  PgnLexer lexer_;
  const Game& game_;
  LineFollower lines_;
  TextLanguages languages_;
  std::optional<PgnMark> mark_;
  std::vector<PgnTag> tags_;
  std::string out_;
  std::size_t copied_ = 0;
  std::optional<WrittenNumber> number_;
  std::optional<int> number_shift_;
  std::string_view ending_;
  std::string_view ending_gap_;
  bool needs_number_ = true;
  bool in_line_comment_ = false;
};

}  // namespace

TidyMovetext tidy_movetext(std::string_view pgn, const Game& game, std::optional<PgnMark> mark) {
  return MovetextEditor(pgn, game, mark).edit();
}

}  // namespace dejaboard::engine
