#include "notation/pgn/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "notation/endings.hpp"
#include "notation/openings.hpp"
#include "notation/pgn/clocks.hpp"
#include "notation/pgn/comments.hpp"
#include "notation/pgn/header.hpp"
#include "notation/pgn/languages.hpp"
#include "notation/pgn/lexer.hpp"
#include "notation/pgn/notes.hpp"
#include "notation/pgn/plain_moves.hpp"
#include "notation/results.hpp"
#include "notation/san.hpp"

namespace dejaboard::engine {
namespace {

using Token = PgnToken::Kind;
using Problem = RecordProblem::Kind;

/// How to read a game's text.
struct ReadingPlan {
  ReadingPath path = ReadingPath::plain;
  const Language* language = &english();
  /// The ply before which to stop because two languages disagree, and what each makes of that move.
  std::optional<std::size_t> ambiguous_ply{};
  std::string_view choices{};
  /// What the text was made from, if its clocks have been removed.
  const Unclocked* unclocked = nullptr;
};

/// Follows the main line from the first token after the tags.
class MainLineReader {
 public:
  MainLineReader(std::string_view text, PgnLexer& lexer, const PgnHeader& header, const ReadingPlan& plan,
                 Game& game)
      : text_(text),
        lexer_(lexer),
        header_(header),
        plan_(plan),
        position_(header.describe(game)),
        game_(game) {}

  void read(PgnToken token) {
    const bool tuned = plan_.path == ReadingPath::tuned && takes_plain_moves(position_);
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
    name_opening(game_);
    game_.ends_in_mate = position_.is_checkmate();
    game_.header.ending = ending_of(game_, position_, termination());
    game_.header.speed = header_.speed(game_.header);
  }

  const std::optional<RecordProblem>& problem() const { return problem_; }
  const std::string& unread() const { return unread_; }
  Fold& fold() { return fold_; }
  Notes notes() const { return notes_; }
  std::vector<Tenths>& clocks() { return clocks_; }
  bool has_letter_p() const { return has_letter_p_; }

 private:
  /// What the `Termination` tag says, or else the comments after the last move.
  Termination termination() const {
    Termination said = header_.termination(game_.header);
    if (said.ending != Ending::unknown) return said;
    std::string comments = closing_ply_ == game_.plies ? closing_comments_ : "";
    if (plan_.unclocked != nullptr && plan_.unclocked->plies == game_.plies &&
        !plan_.unclocked->last_trail.empty()) {
      const std::string_view trail = plan_.unclocked->last_trail;
      comments.insert(0, std::string(comment_words(trail.substr(trail.find('{')))) + " ");
    }
    if (!comments.empty()) said.ending = ending_in_comment(comments, game_.header);
    return said;
  }

  void note_clock(const PgnToken& token) {
    const Tenths clock = depth_ == 0 && !problem_ && game_.plies > 0 ? clock_in(token.text) : no_clock;
    if (clock == no_clock) return;
    clocks_.resize(game_.plies, no_clock);
    clocks_.back() = clock;
  }

  void note_comment(const PgnToken& token) {
    if (std::exchange(closing_ply_, game_.plies) != game_.plies) closing_comments_.clear();
    if (const std::string_view words = comment_words(token.text); !is_own_mark(words))
      closing_comments_.append(words) += ' ';
  }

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
    has_letter_p_ |= token.text.starts_with('P');
    const std::optional<std::string> move = in_english(token.text, *plan_.language);
    if (!problem_) {
      const ParsedMove parsed =
          move ? parse_san(position_, *move) : ParsedMove{Move::null(), MoveFault::malformed};
      if (parsed.ok() && game_.plies < max_plies && game_.plies != plan_.ambiguous_ply) {
        append_steps(position_, parsed.move, game_.steps);
        position_.play(parsed.move);
        ++game_.plies;
        return;
      }
      reject_move(token, move.value_or(""), parsed.fault);
    }
    // An export has these words with English letters, and must get the same id.
    unread_.append(move ? std::string_view(*move) : token.text).append(" ");
    if (looks_like_move(token.text)) {
      ++unread_moves_;
      closing_comments_.clear();
    }
  }

  /// `move` is the token with English letters.
  void reject_move(const PgnToken& token, std::string_view move, MoveFault fault) {
    const std::string written = move_number_label(position_) + excerpt(token.text);
    if (game_.plies == plan_.ambiguous_ply) {
      fail(Problem::foreign_letters, token,
           fmt::format("{} could be {}; write the game with English letters (K, Q, R, B, N)", written,
                       plan_.choices));
    } else if (fault == MoveFault::none) {
      fail(Problem::too_large, token,
           fmt::format("the game is longer than {} half-moves", with_commas(max_plies)));
    } else if (fault == MoveFault::malformed && looks_like_move(token.text)) {
      fail(Problem::foreign_letters, token,
           fmt::format("{} has a piece letter that is not {}, and no other language fits the whole game",
                       written, plan_.language->name));
    } else if (fault == MoveFault::malformed) {
      fail(Problem::unreadable_move, token, explain_fault(position_, token.text));
    } else {
      const std::string original =
          move == token.text ? ""
                             : fmt::format(", reading {} as {}", excerpt(token.text), plan_.language->name);
      fail(fault == MoveFault::illegal ? Problem::illegal_move : Problem::ambiguous_move, token,
           explain_fault(position_, move) + original);
    }
  }

  void read_other(const PgnToken& token) {
    switch (token.kind) {
      case Token::open_variation:
        game_.has_variations = true;
        if (depth_++ == 0) outer_variation_ = token;
        break;
      case Token::close_variation: depth_ -= static_cast<int>(depth_ > 0); break;
      case Token::annotation: note_clock(token); break;
      case Token::comment:
        note_clock(token);
        if (depth_ == 0) note_comment(token);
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
  const ReadingPlan& plan_;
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
  std::vector<Tenths> clocks_;
  int unread_moves_ = 0;
  bool has_letter_p_ = false;
  /// The comments after the latest move that has any, and that move's ply.
  std::string closing_comments_;
  std::size_t closing_ply_ = 0;
};

bool has_faulty_move(const ReadGame& read) {
  return read.game && read.problem && read.problem->kind != Problem::unclosed_bracket &&
         read.problem->kind != Problem::too_large;
}

ReadGame skip(Problem kind, std::string message) {
  return {std::nullopt, RecordProblem{kind, 0, std::move(message)}};
}

ReadGame read_as_it_stands(std::string_view text, const ReadingPlan& plan) {
  PgnLexer lexer(text);
  PgnHeader header;
  if (plan.path == ReadingPath::tuned) lexer.take_tag_lines([&](const PgnTag& tag) { header.add(tag); });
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
    MainLineReader reader(text, lexer, header, plan, game);
    game.steps.reserve(std::min<std::size_t>(text.size() / 6, 256));
    reader.read(token);
    game.id = identify(game, reader.unread());
    game.notes = std::max(opening_notes, reader.notes());
    return {std::move(game), reader.problem(),      std::move(reader.fold()),
            plan.language,   reader.has_letter_p(), std::move(reader.clocks())};
  } catch (const InputError& error) {
    return skip(Problem::bad_header, error.what());
  }
}

/// The fast path for a game with a clock after each move. Returns nothing unless the main line is valid and
/// every removed comment followed one of its ordinary moves.
std::optional<ReadGame> read_without_clocks(std::string_view text) {
  std::optional<Unclocked> unclocked = without_clocks(text);
  if (!unclocked) return std::nullopt;
  ReadGame read = read_as_it_stands(unclocked->text, {.path = ReadingPath::tuned, .unclocked = &*unclocked});
  if (!read.game || read.problem || read.fold.begin + 1 != unclocked->moves_begin ||
      read.fold.spellings.size() < unclocked->plies || !read.game->origin.is_usual()) {
    return std::nullopt;
  }
  read.game->notes = std::max(read.game->notes, unclocked->notes);
  read.fold.length += text.size() - unclocked->text.size();
  read.fold.trails = std::move(unclocked->trails);
  return read;
}

/// The first ply that two readings of one text do not share.
std::size_t first_difference(const Game& a, const Game& b) {
  const auto end = std::mismatch(a.steps.begin(), a.steps.end(), b.steps.begin(), b.steps.end()).first;
  return plies_in({a.steps.begin(), end});
}

/// "Ne2 in German".
std::string choice_at(const ReadGame& read, std::size_t ply) {
  const Game& game = read.game.value();
  Position position = game.start();
  std::span<const Step> steps = game.steps;
  for (std::size_t played = 0; played < ply; ++played) position.play(take_move(position, steps).value());
  return fmt::format("{} in {}", to_san(position, take_move(position, steps).value()), read.language->name);
}

/// Tries the languages that the letters suggest. The best reading has a main line that is all legal, then the
/// fewest unknown letters, then the most legal moves. If the best disagree, the game ends where they begin
/// to.
ReadGame read_in_best_language(std::string_view text, ReadGame in_english_letters) {
  const UsedLetters used(text, UsedLetters::Part::main_line);
  const std::vector<const Language*> candidates = used.foreign_candidates();
  if (candidates.empty()) return in_english_letters;

  const auto fit_of = [&](const ReadGame& read) {
    const Game& game = read.game.value();
    return std::tuple(!has_faulty_move(read), -static_cast<std::ptrdiff_t>(used.unknown_to(*read.language)),
                      game.plies,
                      game.has_variations ? legal_variation_moves(text, game, *read.language) : 0);
  };
  auto best_fit = fit_of(in_english_letters);
  std::vector<ReadGame> best;
  best.push_back(std::move(in_english_letters));
  for (const Language* language : candidates) {
    ReadGame read = read_as_it_stands(text, {.language = language});
    const auto fit = fit_of(read);
    if (fit < best_fit) continue;
    if (std::exchange(best_fit, fit) < fit) best.clear();
    best.push_back(std::move(read));
  }

  const auto agreed_plies = [&](const ReadGame& read) {
    return first_difference(best.front().game.value(), read.game.value());
  };
  const ReadGame& rival = *std::min_element(
      best.begin(), best.end(),
      [&](const ReadGame& a, const ReadGame& b) { return agreed_plies(a) < agreed_plies(b); });
  if (&rival == &best.front()) return std::move(best.front());
  const std::size_t ply = agreed_plies(rival);
  const std::string choices = choice_at(best.front(), ply) + " or " + choice_at(rival, ply);
  return read_as_it_stands(text,
                           {.language = best.front().language, .ambiguous_ply = ply, .choices = choices});
}

}  // namespace

ReadGame read_pgn_game(std::string_view text, ReadingPath path) {
  std::optional<ReadGame> unclocked = path == ReadingPath::tuned ? read_without_clocks(text) : std::nullopt;
  ReadGame read = unclocked ? std::move(*unclocked) : read_as_it_stands(text, {.path = path});
  // P is a knight in Dutch, and its move is often legal for a pawn too.
  if (has_faulty_move(read) || read.has_letter_p) read = read_in_best_language(text, std::move(read));
  return read;
}

std::vector<Tenths> main_line_clocks(const ReadGame& read) {
  if (read.fold.trails.empty()) return read.clocks;
  std::vector<Tenths> clocks(read.game.value().plies, no_clock);
  TrailReader(read.fold.trails).read_clocks(clocks);
  // A further comment after the last trail has the last word.
  for (std::size_t ply = 0; ply < read.clocks.size(); ++ply) {
    if (read.clocks[ply] != no_clock) clocks[ply] = read.clocks[ply];
  }
  return clocks;
}

}  // namespace dejaboard::engine
