// Two acts that are one moment: `a fork with Ne7+`, `won a piece with a pin`.
#include <algorithm>
#include <array>
#include <string>

#include "base/text.hpp"
#include "words/grammar/acts.hpp"
#include "words/grammar/grammar.hpp"
#include "words/grammar/rules.hpp"

namespace dejaboard::engine {
namespace {

/// `a fork with Ne7+`, `Qg7 mate`, `the Rxc3 exchange sacrifice`.
bool join_move_to_act(const WordTerm& move, T made) {
  if (!is_plain_move(move) || !is_done_by_a_move(made)) return false;
  std::string& own = made.moments.back().move;
  const bool is_vague =
      std::none_of(own.begin(), own.end(), is_digit) && !contains(own, "O-O") && !contains(own, '=');
  if (!is_vague || (made.value.front() != some_piece && made.value != move.value)) return false;
  own = move.moments[0].move;
  made.value = move.value;
  return true;
}

/// `won a piece with a fork`, `lost my rook to a pin`. The tactic is the winner's, and says that something
/// was won.
bool make_winning_tactic(M m, T made) {
  const std::vector<Moment>& tactic = m['m'].moments;
  const bool is_a_loss =
      made.moments.size() == 1 && (made.moments[0].motif.starts_with("hung-") || made.moments[0].lead < 0);
  if (!is_a_loss || tactic.size() != 1 ||
      !(tactic[0].motif.ends_with("fork") || contains(" pin skewer ", " " + tactic[0].motif + " ")))
    return false;
  if (made.value.front() != some_piece) leave_out(m['x'], made);
  made.moments = tactic;
  made.is_suffered = !made.is_suffered;
  return true;
}

constexpr auto joining_rules = std::to_array<WordRule>({
    {"x=act with|to|by|in m=act", "act", make_winning_tactic},
    {"x=act with? m=act", "act",
     [](M m, T made) {
       if (!is_bare_mate(m['m']) || m['m'].is_verb || !is_done_by_a_move(made) ||
           !made.moments.back().judged.empty() || made.moments.back().motif.ends_with("sacrifice"))
         return false;
       Moment& moment = made.moments.back();
       moment.mate = !moment.motif.ends_with("-mate");
       return true;
     }},
    {"x=act o=who? with|by|,|:? m=act", "act",
     [](M m, T made) {
       if (m.has('o') && !made.is_verb) return false;
       if (m.has('o')) set_victim(made, m['o'].party);
       return !m['m'].is_verb && join_move_to_act(m['m'], made);
     }},
    {"m=act x=act", "act",
     [](M m, T made) {
       const bool is_done_by_it = !m['x'].is_verb || made.moments.empty() || !made.moments[0].mate;
       made.is_verb = m['m'].is_verb;
       made.party = m['m'].party;
       made.is_suffered = m['m'].is_suffered;
       return is_done_by_it && join_move_to_act(m['m'], made);
     }},
});

}  // namespace

void join_acts(const LibraryView& library, WordTerms& terms) { apply_rules(joining_rules, library, terms); }

}  // namespace dejaboard::engine
