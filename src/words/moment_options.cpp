#include "words/moment_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "query/fuzzy/note_clues.hpp"
#include "query/move_range.hpp"
#include "query/options.hpp"

namespace dejaboard::engine {
namespace {

/// `white` for `mine`, if the request says that the subject had White.
Actor by_colour(Actor actor, const SearchSpec& spec) {
  const auto* played_as = spec.find<clue::PlayedAs>();
  if (played_as == nullptr || !needs_subject(actor)) return actor;
  return (played_as->color == Color::white) == (actor == Actor::mine) ? Actor::white : Actor::black;
}

/// A piece list in which capitals are the pieces of `actor`. A piece of unknown colour may be of either.
std::string piece_list_for(Actor actor, const StatedFact& fact, const SearchSpec& spec) {
  std::vector<std::string> terms;
  for (const auto& [owner, piece] : fact.pieces) {
    const char own = piece.role;
    const Actor colour = by_colour(owner, spec);
    const std::string letters = own == '-' || (colour == actor && actor != Actor::either) ? std::string{own}
                                : colour == other_actor(actor) && actor != Actor::either
                                    ? std::string{to_lower(own)}
                                    : std::string{'[', own, to_lower(own), ']'};
    const bool is_square = !piece.place.starts_with('@');
    terms.push_back(piece.is_absent && is_square
                        ? fmt::format("!{}@{}", letters, piece.place)
                        : fmt::format("{}{}{}", piece.is_absent ? "!" : "", letters, piece.place));
  }
  return fmt::to_string(fmt::join(terms, " "));
}

Moment moment_of_fact(const StatedFact& fact, const SearchSpec& spec) {
  Moment moment = fact.moment;
  moment.is_unsure = fact.is_unsure;
  if (fact.pieces.empty()) return moment;
  const auto owned = std::find_if(fact.pieces.begin(), fact.pieces.end(),
                                  [](const StatedFact::Piece& each) { return each.owner != Actor::either; });
  moment.actor = owned != fact.pieces.end() ? by_colour(owned->owner, spec) : Actor::either;
  moment.pieces = piece_list_for(moment.actor, fact, spec);
  // One piece of either colour is quicker to look up for each side in turn.
  if (moment.actor == Actor::either && fact.pieces.size() == 1 && moment.pieces.starts_with('['))
    moment.pieces = fact.pieces[0].piece.role + fact.pieces[0].piece.place;
  return moment;
}

/// Pieces that can be drawn on the board, since their colours do not depend on who the subject was.
bool add_as_pattern(const StatedFact& fact, const Moment& moment, const SetOption& set,
                    const SearchSpec& spec) {
  if (fact.pieces.empty() || moment.parts() > 1 || contains(moment.pieces, '!') ||
      needs_subject(moment.actor))
    return false;
  return set("pattern", piece_list_for(Actor::white, fact, spec), fact.is_unsure);
}

void set_doer(Actor actor, const SetOption& set) {
  if (needs_subject(actor)) set("side", actor == Actor::mine ? "mine" : "theirs", false);
  if (actor == Actor::white || actor == Actor::black)
    set("by", actor == Actor::white ? "white" : "black", false);
}

/// The only moment of a sentence, as the options that a user of `find` would give.
bool add_as_options(const Moment& moment, const SetOption& set, SearchSpec& spec) {
  const Actor actor = moment.actor;
  const bool is_unsure = moment.is_unsure;
  if (moment.move.starts_with("1.") && !contains(moment.move.substr(0, 3), "..") && moment.parts() == 1 &&
      set("pattern", moment.move, is_unsure)) {
    if (needs_subject(actor) && spec.find<clue::PlayedAs>() == nullptr && !contains(moment.move, ' '))
      set("color", actor == Actor::mine ? "white" : "black", is_unsure);
    return true;
  }
  if (moment.parts() == 1 && !moment.comment.empty() && moment.comment != "*")
    return set("comment", moment.comment, is_unsure);
  if (!moment.judged.empty() || without_notes(moment) != moment) return false;
  const bool is_material = !moment.material.empty() && moment.parts() == 1 && actor != Actor::black;
  const bool is_play = (!moment.motif.empty() || !moment.move.empty() || moment.mate) &&
                       moment.material.empty() && moment.where.empty() && moment.pieces.empty() &&
                       moment.has.empty() && moment.lacks.empty() && moment.takes.empty() &&
                       moment.lead == 0 && !moment.final &&
                       (!contains(moment.move, '.') || (actor == Actor::either && moment.parts() == 1));
  if ((!is_material && !is_play) || actor == Actor::winner || actor == Actor::loser) return false;
  if (is_material && !set("material", moment.material, is_unsure)) return false;
  if (!moment.move.empty() && !set("move", moment.move, is_unsure)) return false;
  if (!moment.motif.empty()) set("motif", moment.motif, is_unsure);
  if (moment.mate) set("mate", "", is_unsure);

  if (moment.moves) set("moves", move_range_text(*moment.moves), is_unsure);
  if (is_material && actor == Actor::either) spec.flip = true;
  if (!is_material || needs_subject(actor)) set_doer(actor, set);
  return true;
}

/// Several motifs of one side, in any order, are what the option `with` asks for.
bool add_as_motifs(std::span<const StatedFact* const> facts, const SetOption& set) {
  const Actor actor = facts.front()->moment.actor;
  const bool are_motifs = std::all_of(facts.begin(), facts.end(), [&](const StatedFact* fact) {
    const Moment& moment = fact->moment;
    return !moment.motif.empty() && moment.parts() == 1 && moment.actor == actor && !moment.is_later &&
           !fact->is_negated && !fact->is_unsure;
  });
  if (!are_motifs || facts.size() > most_of_a_kind || actor == Actor::winner || actor == Actor::loser)
    return false;
  for (const StatedFact* fact : facts) set("with", fact->moment.motif, false);
  set_doer(actor, set);
  return true;
}

}  // namespace

std::vector<const StatedFact*> add_moments(std::span<const StatedFact* const> facts, const SetOption& set,
                                           SearchSpec& spec) {
  const bool has_own_play = spec.describes_position() || spec.find<clue::Side>() != nullptr ||
                            spec.find<clue::By>() != nullptr || spec.flip || spec.mirror || spec.shift;
  const auto wanted =
      std::count_if(facts.begin(), facts.end(), [](const StatedFact* fact) { return !fact->is_negated; });
  if (!has_own_play && wanted > 1 && add_as_motifs(facts, set)) return {facts.begin(), facts.end()};
  std::vector<const StatedFact*> added;
  std::vector<std::string> texts;
  bool may_draw = !has_own_play;
  for (std::size_t number = 0; number < facts.size(); ++number) {
    const StatedFact& fact = *facts[number];
    const Moment moment = moment_of_fact(fact, spec);
    const bool is_in_sequence =
        moment.is_later || (number + 1 < facts.size() && facts[number + 1]->moment.is_later);
    const std::string text = to_string(moment);
    bool is_added = !moment.is_later && std::find(texts.begin(), texts.end(), text) != texts.end();
    texts.push_back(text);
    if (!is_added && !fact.is_negated && may_draw && !is_in_sequence) {
      is_added =
          add_as_pattern(fact, moment, set, spec) || (wanted == 1 && add_as_options(moment, set, spec));
      may_draw = !is_added;
    }
    if (is_added || set(fact.is_negated ? "never" : "anytime", text, false)) added.push_back(&fact);
  }
  return added;
}

}  // namespace dejaboard::engine
