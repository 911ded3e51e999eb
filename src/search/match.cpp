#include "search/match.hpp"

#include <span>
#include <utility>

#include "notation/addresses.hpp"
#include "notation/san.hpp"
#include "segment/lines.hpp"

namespace dejaboard::engine {
namespace {

std::string numbered(const Position& position, Move move) {
  return move_number_label(position) + to_san(position, move);
}

/// Fills in what is different about a match in a segment of lines. So far its game is the line.
void place_in_variation(Match& match, const Segment& lines, Slot slot) {
  MatchedVariation& variation = match.variation.emplace();
  for (LineWalk walk(lines, slot); const std::optional<LineSection> section = walk.next();) {
    if (match.ply > section->first_ply && match.ply <= section->last_ply) match.line = section->number;
    if (section->number == 0) variation.first_ply = section->last_ply;
  }
  Position position = match.game.start();
  std::span<const Step> steps = match.game.steps;
  for (std::size_t ply = 0; ply < match.ply || ply <= variation.first_ply; ++ply) {
    const std::optional<Move> move = take_move(position, steps);
    if (!move) lines.damaged("a variation's moves make no sense");
    if (ply >= variation.first_ply) {
      const std::string san = to_san(position, *move);
      const bool needs_number = variation.text.empty() || position.turn() == Color::white;
      variation.text +=
          (variation.text.empty() ? "" : " ") + (needs_number ? move_number_label(position) : "") + san;
      if (ply < match.ply) variation.moves.push_back(san);
    }
    position.play(*move);
  }
  match.game = lines.owner().game(line_in(lines, slot).slot);
}

}  // namespace

Match Match::at(const Segment& segment, Slot slot, std::size_t ply) {
  Game game = segment.game(slot);
  Position position = game.start();
  std::string last_move;
  std::span<const Step> steps = game.steps;
  for (std::size_t played = 1; played <= ply; ++played) {
    const std::optional<Move> move = take_move(position, steps);
    if (!move) segment.damaged("a game's moves make no sense");
    if (played == ply) last_move = numbered(position, *move);
    position.play(*move);
  }
  const std::optional<Move> next = take_move(position, steps);
  Match match{std::move(game), ply, position, std::move(last_move), next ? numbered(position, *next) : ""};
  if (segment.is_of_lines()) place_in_variation(match, segment, slot);
  return match;
}

std::optional<std::string> Match::link() const {
  if (!variation || ply <= variation->first_ply) return link_to_move(game.header, position, ply);
  // The sites' addresses can only name a move of the main line.
  return link_to_move(game.header, game.position_at(variation->first_ply), variation->first_ply);
}

std::vector<std::string> Match::mistakes() const {
  std::vector<std::string> lines;
  if (!move_difference.empty()) lines.push_back(move_difference);
  for (const Difference& difference : differences) lines.push_back(difference.text);
  for (const WrongClue& clue : wrong_clues) lines.push_back(clue.text);
  return lines;
}

std::vector<std::string> Match::explanations() const {
  std::vector<std::string> lines = is_drawn ? transform.descriptions() : std::vector<std::string>();
  for (std::string& mistake : mistakes()) lines.push_back(std::move(mistake));
  return lines;
}

}  // namespace dejaboard::engine
