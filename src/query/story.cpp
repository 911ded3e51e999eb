#include "query/story.hpp"

#include <utility>

#include "query/language/lowering.hpp"
#include "query/language/parser.hpp"

namespace dejaboard::engine {
namespace {

Condition seated(Color color, bool is_mine) { return {Seated{is_mine ? color : opposite(color)}}; }

/// The condition that the move just played was the player's, or else the opponent's.
Condition moved_by(bool is_mine) {
  AnyOf either;
  for (const Color color : both_colors)
    either.parts.push_back({AllOf{{seated(color, is_mine), {ToMove{opposite(color)}}}}});
  return {std::move(either)};
}

}  // namespace

void add_story(Story story, const Motifs& motifs, Query& query) {
  // With nothing else to show, a hit is shown at its first motif and not at its start.
  if (story.motif == nullptr && query.position.parts.empty() && !story.others.empty()) {
    story.motif = story.others.front();
    story.others.erase(story.others.begin());
  }
  const bool has_motifs = story.motif != nullptr || !story.others.empty();
  const bool is_colourless = !query.has_colours();
  // Otherwise each motif may be either side's, whatever the rest of the query says.
  const bool doer_is_white = story.is_mine || (story.won_by && has_motifs && is_colourless);

  if (story.motif != nullptr) {
    query.motif = alternatives_of({.position = parse_condition(story.motif->condition, motifs),
                                   .flip = !doer_is_white,
                                   .mirror = story.motif->either_wing});
  }
  for (const Motif* motif : story.others) {
    Condition form = white_motif(*motif, motifs);
    if (!doer_is_white) form = disjunction_of(form, transformed({{form}}, Transform::flip()).parts.front());
    query.position.add({Stated{"with", {within(Within::Direction::either, std::move(form))}}});
  }
  if (story.won_by) query.position.add({Stated{"won_by", {{HasResult::win_for(*story.won_by)}}}});

  if (story.is_mine && is_colourless && query.stated("move") != nullptr && !has_motifs && !story.won_by) {
    // Nothing is drawn as White, so the side is that of the move.
    query.position.add({Stated{"side", {moved_by(*story.is_mine)}}});
    return;
  }
  if (story.is_mine) query.position.add({Stated{"side", {seated(Color::white, *story.is_mine)}}});
  query.flip = query.flip || doer_is_white;
}

}  // namespace dejaboard::engine
