#include "notation/pgn/tree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "notation/pgn/comments.hpp"
#include "notation/pgn/languages.hpp"
#include "notation/pgn/lines.hpp"
#include "notation/pgn/notes.hpp"
#include "notation/san.hpp"

namespace dejaboard::engine {
namespace {

class TreeReader {
 public:
  TreeReader(std::string_view pgn, const Game& game, const Language& language,
             std::vector<RecordProblem>& problems)
      : lexer_(pgn),
        game_(game),
        language_(language),
        problems_(problems),
        lines_(game),
        notes_(1, std::vector<MoveNotes>(1)) {}

  Annotations read() && {
    for (PgnToken token = lexer_.next(); token.kind != PgnToken::Kind::end; token = lexer_.next())
      read(token);
    while (!levels_.empty()) close_variation();
    if (!has_true_clocks(game_.header)) {
      for (MoveNotes& notes : notes_.front()) notes.clock = no_clock;
    }
    return {encode_notes(notes_.front()), std::move(variations_)};
  }

 private:
  /// A variation whose text has been opened and not yet closed.
  struct Level {
    /// What came before its first move.
    MoveNotes opening{};
    /// Its place in `variations_`, once it has a move.
    std::optional<std::size_t> variation{};
  };

  void read(const PgnToken& token) {
    switch (token.kind) {
      case PgnToken::Kind::word: return read_word(token);
      case PgnToken::Kind::comment: return note_comment(comment_words(token.text));
      case PgnToken::Kind::annotation: return read_sign(token);
      case PgnToken::Kind::open_variation: return open_variation(token);
      case PgnToken::Kind::close_variation: return close_variation();
      default: return;
    }
  }

  /// Where a note at this point of the text belongs. Null if its line has been lost.
  MoveNotes* current_notes() {
    if (lines_.now() == nullptr || (is_full_ && lines_.depth() > 0)) return nullptr;
    return lines_.is_before_variation() ? &levels_.back().opening : &notes_[levels_.size()].back();
  }

  void note_comment(std::string_view words) {
    if (MoveNotes* const notes = current_notes(); notes != nullptr && !is_own_mark(words))
      add_comment(words, *notes);
  }

  void note_nag(std::string_view sign) {
    if (sign.empty()) return;
    MoveNotes* const notes = current_notes();
    const std::optional<Nag> nag = parse_nag(sign);
    if (notes != nullptr && nag &&
        std::find(notes->nags.begin(), notes->nags.end(), *nag) == notes->nags.end())
      notes->nags.push_back(*nag);
  }

  void read_sign(const PgnToken& token) {
    // Some programs write a null move so.
    if (token.text == "---" && lines_.depth() > 0) return read_word({token.kind, token.text.substr(1)});
    token.text.starts_with('[') ? note_comment(token.text) : note_nag(token.text);
  }

  void read_word(const PgnToken& token) {
    const bool in_variation = lines_.depth() > 0;
    if (in_variation && !looks_like_move(token.text)) return note_comment(token.text);
    if (in_variation && is_full_) return;
    const bool was_followed = lines_.now() != nullptr;
    const std::optional<Move> move = lines_.play(token.text, language_);
    if (!move) {
      if (in_variation && was_followed) reject_move(token);
      return;
    }
    if (in_variation && !add_to_variation(*move, token)) return;
    notes_[levels_.size()].emplace_back();
    std::string_view word = token.text;
    const std::string_view evaluation = glued_evaluation(word);
    word.remove_suffix(evaluation.size());
    note_nag(word.substr(word.find_last_not_of("!?") + 1));
    // In `Qh5+=` the plus is the check.
    note_nag(evaluation == "+=" && !contains(word, '+') && lines_.after().position.in_check() ? "="
                                                                                              : evaluation);
  }

  /// Returns false if the record has reached a limit.
  bool add_to_variation(Move move, const PgnToken& token) {
    Level& level = levels_.back();
    const LineFollower::Node& before = lines_.before();
    plies_in_lines_ += level.variation ? 1 : before.place.ply + 1;
    if (const std::string limit = passed_limit(!level.variation); !limit.empty()) {
      is_full_ = true;
      warn(RecordProblem::Kind::too_many_variations, token,
           fmt::format("a game can have up to {}; its variations from here on are kept, but not searched",
                       limit));
      return false;
    }
    if (!level.variation) {
      level.variation = variations_.size();
      variations_.push_back(
          {static_cast<LineNumber>(before.place.line), static_cast<std::uint16_t>(before.place.ply)});
      notes_.back().push_back(std::move(level.opening));
    }
    Variation& variation = variations_[*level.variation];
    append_steps(before.position, move, variation.steps);
    const Position& after = lines_.after().position;
    variation.ending = after.is_checkmate()   ? Ending::mate
                       : after.is_stalemate() ? Ending::stalemate
                                              : Ending::unknown;
    return true;
  }

  std::string passed_limit(bool begins_variation) const {
    if (begins_variation && variations_.size() == most_variations)
      return counted(most_variations, "variation");
    if (lines_.after().place.ply > max_plies) return counted(max_plies, "half-move") + " in a line";
    if (plies_in_lines_ <= most_plies_in_lines) return "";
    return counted(most_plies_in_lines, "half-move") + " in its variations, counting each from the start";
  }

  void reject_move(const PgnToken& token) {
    const std::string move = in_english(token.text, language_).value_or(std::string(token.text));
    warn(RecordProblem::Kind::faulty_variation, token,
         explain_fault(lines_.before().position, move) + " (only that variation ends there)");
  }

  void warn(RecordProblem::Kind kind, const PgnToken& token, std::string message) {
    constexpr std::size_t most_faults = 20;
    if (kind != RecordProblem::Kind::faulty_variation || problems_.size() < most_faults)
      problems_.push_back({kind, lexer_.offset_of(token), std::move(message)});
  }

  void open_variation(const PgnToken& token) {
    lines_.open_variation();
    if (lines_.depth() <= deepest_variation) {
      levels_.emplace_back();
      notes_.emplace_back();
    } else if (!std::exchange(was_too_deep_, true)) {
      warn(RecordProblem::Kind::too_many_variations, token,
           fmt::format("variations can be nested up to {} deep; deeper ones are kept, but not searched",
                       with_commas(deepest_variation)));
    }
  }

  void close_variation() {
    const bool has_level = lines_.depth() == levels_.size() && !levels_.empty();
    lines_.close_variation();
    if (!has_level) return;
    Level level = std::move(levels_.back());
    if (level.variation) variations_[*level.variation].notes = encode_notes(notes_.back());
    levels_.pop_back();
    notes_.pop_back();
    // Words in brackets, with no move, are a comment on the move before them.
    MoveNotes* const outer = level.variation || level.opening.comment.empty() ? nullptr : current_notes();
    if (outer == nullptr) return;
    if (outer->comment.empty()) return outer->comment.swap(level.opening.comment);
    outer->comment.append(" ").append(level.opening.comment);
  }

  PgnLexer lexer_;
  const Game& game_;
  /// That of the variations.
  const Language& language_;
  std::vector<RecordProblem>& problems_;
  LineFollower lines_;
  std::vector<Variation> variations_;
  std::vector<Level> levels_;
  /// The notes of the main line, and of each of `levels_`.
  std::vector<std::vector<MoveNotes>> notes_;
  std::size_t plies_in_lines_ = 0;
  bool is_full_ = false;
  bool was_too_deep_ = false;
};

}  // namespace

Annotations read_annotations(std::string_view pgn, const Game& game, const Language& main_language,
                             std::vector<RecordProblem>& problems) {
  const Language& language =
      game.has_variations ? language_of_variations(pgn, game, main_language) : main_language;
  return TreeReader(pgn, game, language, problems).read();
}

bool has_true_clocks(const GameHeader& header) {
  return header.site != Site::chess_com || header.speed != Speed::correspondence;
}

}  // namespace dejaboard::engine
