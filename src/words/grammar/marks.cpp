// What is said of a move's worth: `a sacrifice marked !!`, `I blundered`.
#include <array>
#include <string>

#include "query/moments/judgements.hpp"
#include "words/grammar/acts.hpp"
#include "words/grammar/grammar.hpp"
#include "words/grammar/rules.hpp"

namespace dejaboard::engine {
namespace {

bool add_mark(M m, T made) {
  if (!is_done_by_a_move(made)) return false;
  Moment& moment = made.moments.back();
  moment.judged.clear();
  moment.move = with_mark(moment.move, m['k'].value);
  return true;
}

/// In `blundered Nf1` the move is the subject's, and in `blundered a fork` the tactic is the other side's.
bool make_bare_blunder(M m, T made) {
  const WordTerm& next = m.after();
  if (next.is("act") && !next.is_verb && is_done_by_a_move(next) && m['x'].article.empty()) {
    made.tag = is_plain_move(next) ? "play" : "suffer";
    return true;
  }
  // The loser may have resigned, and then the board shows nothing.
  if (next.is("common:mate_in_more")) return false;
  made.is_verb = made.is_participle || (m.before().is("who|and") && m['x'].article.empty());
  made.is_participle = false;
  return set_act(made, {.judged = "blunder"});
}

constexpr auto mark_rules = std::to_array<WordRule>({
    {"moves? while? be|give? marked? with|as? x=mark moves?", "mark", [](M m, T) { return m.length() > 1; }},
    {"x=blunder:move common:mate_in_one?", "act", make_bare_blunder},
});

constexpr auto marked_act_rules = std::to_array<WordRule>({
    {"x=act ,? k=mark", "act", add_mark},
    {"k=mark x=act", "act", [](M m, T made) { return !made.is_verb && add_mark(m, made); }},
    {"k=mark", "act", [](M m, T made) { return set_act(made, {.move = with_mark("", m['k'].value)}); }},
});

}  // namespace

void read_marks(const LibraryView& library, WordTerms& terms) {
  apply_rules(mark_rules, library, terms);
  apply_rules(marked_act_rules, library, terms);
}

}  // namespace dejaboard::engine
