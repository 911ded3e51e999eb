#include "notation/pgn/languages.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "notation/pgn/lexer.hpp"
#include "notation/pgn/lines.hpp"
#include "notation/san.hpp"
#include "notation/symbols.hpp"

namespace dejaboard::engine {

UsedLetters::UsedLetters(std::string_view pgn, Part part) {
  PgnLexer lexer(pgn);
  int depth = 0;
  for (PgnToken token = lexer.next(); token.kind != PgnToken::Kind::end; token = lexer.next()) {
    if (token.kind == PgnToken::Kind::open_variation) ++depth;
    if (token.kind == PgnToken::Kind::close_variation && depth > 0) --depth;
    if (token.kind != PgnToken::Kind::word || !looks_like_move(token.text)) continue;
    has_bare_pawn_move_ |= is_file(token.text.front());
    if ((depth > 0) != (part == Part::variations)) continue;
    const auto [piece, promotion] = letters_of(token.text);
    if (!piece.empty()) ++pieces_[piece];
    if (!promotion.empty()) ++promotions_[promotion];
  }
}

std::size_t UsedLetters::unknown_to(const Language& language) const {
  std::size_t unknown = 0;
  for (const auto& [letter, moves] : pieces_) {
    const bool is_english_pawn = &language == &english() && letter == "P" && !has_bare_pawn_move_;
    if (!language.english_for(letter) && !is_english_pawn) unknown += moves;
  }
  for (const auto& [letter, moves] : promotions_) {
    if (!language.english_for(letter) && !english().english_for(letter)) unknown += moves;
  }
  return unknown;
}

std::string UsedLetters::meanings_in(const Language& language) const {
  std::string meanings;
  for (const auto* letters : {&pieces_, &promotions_}) {
    for (const auto& used : *letters) meanings += language.english_for(used.first).value_or('?');
  }
  return meanings;
}

bool UsedLetters::has_foreign() const { return meanings_in(english()).find('?') != std::string::npos; }

std::vector<const Language*> UsedLetters::foreign_candidates() const {
  // In a French or Spanish pawn ending the only letter is R, for the king.
  const bool may_be_kings =
      pieces_.size() == 1 && pieces_.begin()->first == "R" && pieces_.begin()->second > 1;
  const bool is_foreign = has_foreign();
  if (!is_foreign && !may_be_kings) return {};
  std::vector<const Language*> candidates;
  std::size_t fewest = unknown_to(english());
  for (const Language& language : languages().subspan(1)) {
    const std::size_t unknown = unknown_to(language);
    if (unknown > fewest || (!is_foreign && language.english_for("R") != 'K')) continue;
    if (std::exchange(fewest, unknown) > unknown) candidates.clear();
    const auto reads_alike = [&](const Language* other) {
      return meanings_in(*other) == meanings_in(language);
    };
    if (std::none_of(candidates.begin(), candidates.end(), reads_alike)) candidates.push_back(&language);
  }
  return candidates;
}

std::size_t legal_variation_moves(std::string_view pgn, const Game& game, const Language& language) {
  PgnLexer lexer(pgn);
  LineFollower lines(game);
  std::size_t legal = 0;
  for (PgnToken token = lexer.next(); token.kind != PgnToken::Kind::end; token = lexer.next()) {
    if (token.kind == PgnToken::Kind::open_variation) lines.open_variation();
    if (token.kind == PgnToken::Kind::close_variation) lines.close_variation();
    if (token.kind != PgnToken::Kind::word || (lines.depth() > 0 && !looks_like_move(token.text))) continue;
    if (lines.play(token.text, language) && lines.depth() > 0) ++legal;
  }
  return legal;
}

const Language& language_of_variations(std::string_view pgn, const Game& game, const Language& main_line) {
  const UsedLetters used(pgn, UsedLetters::Part::variations);
  std::vector<const Language*> candidates = used.foreign_candidates();
  if (&main_line != &english()) candidates.push_back(&english());
  if (candidates.empty()) return main_line;

  const auto fit_of = [&](const Language& language) {
    return std::pair(legal_variation_moves(pgn, game, language),
                     std::numeric_limits<std::size_t>::max() - used.unknown_to(language));
  };
  const Language* best = &main_line;
  auto best_fit = fit_of(main_line);
  for (const Language* candidate : candidates) {
    const auto fit = fit_of(*candidate);
    // If two fit equally well, neither is chosen.
    if (fit >= best_fit) best = fit > best_fit && fit.first > 0 ? candidate : &main_line;
    best_fit = std::max(best_fit, fit);
  }
  return *best;
}

}  // namespace dejaboard::engine
