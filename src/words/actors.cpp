#include "words/actors.hpp"

#include <algorithm>

namespace dejaboard::engine {

ActorTracker::ActorTracker(const WordTerms& terms, const Cast& cast)
    : terms_(terms), cast_(cast), subject_(cast.is_first_person ? Actor::mine : Actor::either) {
  const auto first =
      std::find_if(terms.begin(), terms.end(), [](const WordTerm& term) { return term.is("who:name"); });
  const bool is_faced = first != terms.end() && at(first - terms.begin() - 1).is("against");
  if (cast.has_subject) unnamed_ = is_faced && !cast.is_first_person ? Actor::theirs : Actor::mine;
}

Actor ActorTracker::actor_of(Party party) const {
  const Actor talked_of = subject_ == Actor::either ? unnamed_ : subject_;
  switch (party) {
    case Party::none:
    case Party::anyone: break;
    case Party::mine: return Actor::mine;
    case Party::theirs: return Actor::theirs;
    case Party::white: return Actor::white;
    case Party::black: return Actor::black;
    case Party::winner: return Actor::winner;
    case Party::loser: return Actor::loser;
    case Party::he: return talked_of;
    case Party::him: return other_actor(talked_of);
  }
  return Actor::either;
}

Actor ActorTracker::person_at(std::ptrdiff_t place) const {
  return at(place).is("who|whose") ? actor_of(at(place).party) : Actor::either;
}

bool ActorTracker::is_object(std::ptrdiff_t place) const {
  const WordTerm& before = at(place - 1);
  return before.is(
             "against|to|by|of|over|from|for|on|with|beat|flag|let|dash|who:name|take|hunt|play|suffer") ||
         (before.is("act") && before.is_verb);
}

void ActorTracker::visit(std::ptrdiff_t place) {
  const WordTerm& term = at(place);
  // People who tell of their own game leave out "I": "He sacrificed a rook, won anyway".
  if (term.is(",|.") && cast_.is_first_person) subject_ = Actor::mine;
  if (term.is("act") && term.party != Party::none && term.is_verb && !term.is_suffered)
    subject_ = actor_of(term.party);
  // "A 1400 forked me."
  if (term.is("rating:opponent") && !is_object(place) && !at(place + 1).is(",|.")) subject_ = Actor::theirs;
  if (!term.is("who|whose") || term.party == Party::none) return;
  const Actor actor = actor_of(term.party);
  const bool is_first = subject_ == Actor::either && term.party != Party::anyone;
  const bool has_verb =
      !at(place + 1).is(",|.|game|date|event|opening|speed|length|in|against|and|who|dash|while|colour");
  if (is_object(place)) {
    if (is_first) subject_ = at(place - 1).is("against|beat|to|over") ? other_actor(actor) : actor;
  } else if (is_first || (has_verb && term.is("who"))) {
    subject_ = actor;
  }
}

bool ActorTracker::is_passive(std::ptrdiff_t place) const {
  return at(place).is_verb && at(place - 1).is("be") && at(place).is_participle;
}

Actor ActorTracker::doer_at(std::ptrdiff_t place) const {
  const WordTerm& term = at(place);
  const WordTerm& before = at(place - 1);
  const WordTerm& after = at(place + 1);
  // "My shortest mates", "checkmates that I gave", "won without castling".
  if (before.is("sort|speed|length|nth") && at(place - 2).is("whose") && term.party == Party::none)
    return person_at(place - 2);
  if (const std::ptrdiff_t next = place + (after.is("while") ? 2 : 1); !term.is_verb && at(next).is("who") &&
                                                                       at(next + 1).is("play|give") &&
                                                                       at(next + 2).is(".|,|in|against|date"))
    return person_at(next);
  if (before.is("not") && at(place - 2).is("won|lost|draw")) return subject_;
  const auto as_said = [&](Actor actor) { return term.is_suffered ? other_actor(actor) : actor; };
  if (term.party != Party::none) return as_said(actor_of(term.party));
  const std::ptrdiff_t agent =
      place + (after.is("play|give|game") || (after.is(",") && at(place + 2).is("by")) ? 2 : 1);
  if (at(agent).is("by|of|from") && person_at(agent + 1) != Actor::either) return person_at(agent + 1);
  if (is_passive(place) || before.is("suffer") || (before.is("against|beat") && !term.is_verb))
    return other_actor(subject_);
  if (term.is_verb && after.is("who") && person_at(place + 1) != Actor::either &&
      !at(place + 2).is("act|won|lost|be|have|play"))
    return other_actor(person_at(place + 1));
  // In "Kasparov Topalov rook sacrifice", either may have made it.
  const bool follows_two_names =
      before.is("who:name") && at(place - 2).is("who:name|against|dash|and") && !term.is_verb;
  const bool is_beside_doer = before.is("who") && !before.is("who:anyone") && !follows_two_names &&
                              (!is_object(place - 1) || at(place - 2).is("let"));
  if (before.is("whose") || is_beside_doer) return as_said(person_at(place - 1));
  const bool has_verb = term.is_verb || before.is("play|have|be|give|open|answer|go") ||
                        (before.is("with") && at(place - 2).is("who|won|finish|beat")) ||
                        (before.is("then") && !at(place - 2).is(".|,"));
  const Actor victim = after.is("against|on") ? person_at(place + 2) : Actor::either;
  if (victim != Actor::either && (!has_verb || subject_ == Actor::either))
    return as_said(other_actor(victim));
  // "Hit me with Qe2" and "beat him with a fork" are the subject's too, but "against Tal with b3" need not
  // be.
  if (before.is("with") && at(place - 2).is("who") && at(place - 3).is("against|with")) return Actor::either;
  return has_verb && !follows_two_names ? as_said(subject_) : Actor::either;
}

Actor ActorTracker::player_at(std::ptrdiff_t place) const {
  const std::ptrdiff_t link = place + (at(place + 1).is("game|ended") ? 2 : 1);
  const Actor other = person_at(link + 1);
  if (other != Actor::either && at(link).is("by|for|of")) return other;
  if (other != Actor::either && at(link).is("against|over|to|on")) return other_actor(other);
  if (at(place - 1).is("whose")) return person_at(place - 1);
  if (at(place - 1).is("who:anyone")) return Actor::either;
  return actor_of(Party::he);
}

Actor ActorTracker::chooser_at(std::ptrdiff_t place) const {
  const WordTerm& before = at(place - 1);
  if (before.is("whose")) return at(place - 2).is("against|beat|to") ? person_at(place - 1) : Actor::either;
  const bool is_met = before.is("against|beat|answer") || (before.is("to") && at(place - 2).is("lost"));
  if (is_met) return other_actor(actor_of(Party::he));
  const bool is_used =
      before.is("play|open") || (before.is("with") && (at(place - 2).is("won|lost|draw") ||
                                                       at(place - 3).is("beat") || at(place - 4).is("lost")));
  return is_used ? actor_of(Party::he) : Actor::either;
}

Actor ActorTracker::wearer_at(std::ptrdiff_t place) const {
  const bool is_beside_name =
      at(place - 1).is("whose") ||
      (at(place - 1).is("who") &&
       (!is_object(place - 1) || (at(place - 2).is("with") && !cast_.is_first_person)));
  const Actor actor = is_beside_name ? person_at(place - 1) : actor_of(Party::he);
  return needs_subject(actor) || !cast_.has_subject ? actor : Actor::mine;
}

}  // namespace dejaboard::engine
