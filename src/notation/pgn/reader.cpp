#include "notation/pgn/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "notation/openings.hpp"
#include "notation/pgn/clocks.hpp"
#include "notation/pgn/header.hpp"
#include "notation/pgn/lexer.hpp"
#include "notation/pgn/notes.hpp"
#include "notation/pgn/plain_moves.hpp"
#include "notation/results.hpp"
#include "notation/san.hpp"

namespace dejaboard::engine {
namespace {

using Token = PgnToken::Kind;
using Problem = RecordProblem::Kind;

/// Follows the main line from the first token after the tags.
class MainLineReader {
 public:
  MainLineReader(std::string_view text, PgnLexer& lexer, const PgnHeader& header, Game& game)
      : text_(text), lexer_(lexer), header_(header), position_(header.describe(game)), game_(game) {}

  void read(PgnToken token, ReadingPath path) {
    const bool tuned = path == ReadingPath::tuned && takes_plain_moves(position_);
    if (tuned && token.kind == Token::move_number && lexer_.offset_of(token) > 0) token = fold_moves(token);
    for (; token.kind != Token::end; token = lexer_.next()) {
      if (notes_ != Notes::written) notes_ = std::max(notes_, notes_in(token));
      if (token.kind == Token::word) {
        if (depth_ == 0 && is_double_forfeit(token)) break;
        if (depth_ == 0) read_move(token);
      } else if (token.kind != Token::move_number || swallowing_comment_) {
        read_other(token);
      }
      if (tuned && depth_ == 0 && !problem_ && !swallowing_comment_) {
        lexer_.skip(read_plain_moves(lexer_.rest(), position_, game_, nullptr).length);
      }
    }
    if (depth_ > 0)
      fail(Problem::unclosed_bracket, outer_variation_, "a variation opens with ( and is never closed");
    if (is_trailing_prose()) {
      problem_.reset();
      unread_.clear();
    }
    game_.truncated = problem_.has_value();
    if (game_.header.opening.empty()) game_.header.opening = opening_by_moves(game_);
    game_.ends_in_mate = position_.is_checkmate();
    game_.header.ending = ending_of(game_, position_, header_.termination());
  }

  const std::optional<RecordProblem>& problem() const { return problem_; }
  const std::string& unread() const { return unread_; }
  Fold& fold() { return fold_; }
  Notes notes() const { return notes_; }

 private:
  /// Reads the first run of ordinary moves, from the blank before `first`, and returns the token after it.
  PgnToken fold_moves(const PgnToken& first) {
    fold_.begin = lexer_.offset_of(first) - 1;
    fold_.spellings.reserve(game_.steps.capacity());
    const PlainRun run = read_plain_moves(text_.substr(fold_.begin), position_, game_, &fold_.spellings);
    fold_.length = run.spelt_length;
    if (run.length == 0) return first;
    lexer_.skip(run.length - 1 - first.text.size());
    return lexer_.next();
  }

  void fail(Problem kind, const PgnToken& token, std::string message) {
    if (!problem_) problem_ = RecordProblem{kind, lexer_.offset_of(token), std::move(message)};
  }

  /// Whether a final `0-0` is the result of a double forfeit and not castling. It is if the `Result` tag says
  /// so, or if no result is known and castling is illegal.
  bool is_double_forfeit(const PgnToken& token) const {
    if (!is_double_zero(token.text) || !lexer_.is_past_the_moves()) return false;
    if (trim(text_.substr(0, lexer_.offset_of(token))).ends_with('.')) return false;
    return header_.says_double_forfeit() ||
           (game_.header.result == Result::unknown && !parse_san(position_, token.text).ok());
  }

  void read_move(const PgnToken& token) {
    if (!problem_) {
      const ParsedMove parsed = parse_san(position_, token.text);
      if (parsed.ok() && game_.plies < max_plies) {
        append_steps(position_, parsed.move, game_.steps);
        position_.play(parsed.move);
        ++game_.plies;
        return;
      }
      reject_move(token, parsed.fault);
    }
    unread_.append(token.text).append(" ");
    unread_moves_ += static_cast<int>(looks_like_move(token.text));
    // Look at the later moves too. R is the king in French and Spanish, so the first move that fails may not
    // show that the letters are foreign.
    if (problem_ && problem_->kind != Problem::foreign_letters && has_foreign_piece_letter(token.text)) {
      problem_->kind = Problem::foreign_letters;
      problem_->message = fmt::format(
          "{} has another language's piece letter; export the games again with English letters (K, Q, R, B, "
          "N)",
          excerpt(token.text));
    }
  }

  void reject_move(const PgnToken& token, MoveFault fault) {
    if (fault == MoveFault::none) {
      fail(Problem::too_large, token,
           fmt::format("the game is longer than {} half-moves", with_commas(max_plies)));
      return;
    }
    const Problem kind = fault == MoveFault::malformed ? Problem::unreadable_move
                         : fault == MoveFault::illegal ? Problem::illegal_move
                                                       : Problem::ambiguous_move;
    fail(kind, token, explain_fault(position_, token.text));
  }

  void read_other(const PgnToken& token) {
    switch (token.kind) {
      case Token::open_variation:
        game_.has_sidelines = true;
        if (depth_++ == 0) outer_variation_ = token;
        break;
      case Token::close_variation: depth_ -= static_cast<int>(depth_ > 0); break;
      case Token::comment:
        if (depth_ == 0 && token.text.front() == '{' && contains(token.text.substr(1), '{')) {
          swallowing_comment_ = token;
        }
        break;
      case Token::move_number:
        if (depth_ == 0) check_number_after_comment(token);
        break;
      case Token::unclosed_comment:
        fail(Problem::unclosed_bracket, token, "a comment opens with { and is never closed");
        break;
      case Token::result:
        if (const auto word = leading_result(token.text); word && depth_ == 0) {
          has_result_ = true;
          if (game_.header.result == Result::unknown) game_.header.result = word->result;
        }
        break;
      default: break;
    }
  }

  /// A comment that lacks its `}` swallows the moves up to the end of the next comment. The moves after that
  /// could be legal by chance, so check that their number follows on.
  void check_number_after_comment(const PgnToken& token) {
    const auto number = parse_number(token.text);
    if (swallowing_comment_ && number != position_.setup().move_number) {
      fail(Problem::unclosed_bracket, *swallowing_comment_, "a comment opens with { and is never closed");
    }
    swallowing_comment_.reset();
  }

  /// Whether the unreadable words are prose on lines of their own after a game without a result. That is text
  /// between games, and does not make the game truncated.
  bool is_trailing_prose() const {
    if (!problem_ || problem_->kind != Problem::unreadable_move || has_result_ || unread_moves_ > 0)
      return false;
    const std::size_t before = text_.substr(0, problem_->offset).find_last_not_of(" \t-=#*");
    return before != std::string_view::npos && text_[before] == '\n';
  }

  std::string_view text_;
  PgnLexer& lexer_;
  const PgnHeader& header_;
  Position position_;
  Game& game_;
  int depth_ = 0;
  PgnToken outer_variation_;
  std::optional<PgnToken> swallowing_comment_;
  bool has_result_ = false;
  std::optional<RecordProblem> problem_;
  std::string unread_;
  Fold fold_;
  Notes notes_ = Notes::none;
  int unread_moves_ = 0;
};

ReadGame skip(Problem kind, std::string message) {
  return {std::nullopt, RecordProblem{kind, 0, std::move(message)}};
}

ReadGame read_as_it_stands(std::string_view text, ReadingPath path) {
  PgnLexer lexer(text);
  PgnHeader header;
  if (path == ReadingPath::tuned) lexer.take_tag_lines([&](const PgnTag& tag) { header.add(tag); });
  Notes opening_notes = Notes::none;
  PgnToken token = lexer.next();
  for (; token.kind == Token::tag || token.kind == Token::comment || token.kind == Token::annotation;
       token = lexer.next()) {
    if (token.kind == Token::tag) header.add(lexer.tag());
    opening_notes = std::max(opening_notes, notes_in(token));
  }
  if (token.kind == Token::end && !lexer.tag().closed)
    return skip(Problem::cut_off, "the game breaks off in its tags");

  Game game;
  try {
    MainLineReader reader(text, lexer, header, game);
    game.steps.reserve(std::min<std::size_t>(text.size() / 6, 256));
    reader.read(token, path);
    game.id = identify(game, reader.unread());
    game.notes = std::max(opening_notes, reader.notes());
    return {std::move(game), reader.problem(), std::move(reader.fold())};
  } catch (const InputError& error) {
    return skip(Problem::bad_header, error.what());
  }
}

/// The fast path for a game with a clock after each move. Returns nothing unless the main line is valid and
/// every removed comment followed one of its ordinary moves.
std::optional<ReadGame> read_without_clocks(std::string_view text) {
  std::optional<Unclocked> unclocked = without_clocks(text);
  if (!unclocked) return std::nullopt;
  ReadGame read = read_as_it_stands(unclocked->text, ReadingPath::tuned);
  if (!read.game || read.problem || read.fold.begin + 1 != unclocked->moves_begin ||
      read.fold.spellings.size() < unclocked->plies || !read.game->origin.is_usual()) {
    return std::nullopt;
  }
  read.game->notes = std::max(read.game->notes, unclocked->notes);
  read.fold.length += text.size() - unclocked->text.size();
  read.fold.trails = std::move(unclocked->trails);
  return read;
}

}  // namespace

ReadGame read_pgn_game(std::string_view text, ReadingPath path) {
  std::optional<ReadGame> read = path == ReadingPath::tuned ? read_without_clocks(text) : std::nullopt;
  return read ? std::move(*read) : read_as_it_stands(text, path);
}

}  // namespace dejaboard::engine
