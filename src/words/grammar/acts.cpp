#include "words/grammar/acts.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "dejaboard/error.hpp"
#include "notation/diagram.hpp"

namespace dejaboard::engine {

char role_letter(const WordTerm& group) { return group.is("group") ? group.value.front() : some_piece; }

std::string move_by(char role, bool captures, std::string_view square) {
  // A pawn's letter can be left out only before a square.
  std::string move = role == some_piece                            ? "*"
                     : role == 'P' && !captures && !square.empty() ? ""
                                                                   : std::string{role};
  if (captures) move += 'x';
  if (square.empty() && move == "*") return move;
  return move.append(square.empty() ? "*" : square);
}

bool set_act(WordTerm& act, Moment moment, char role) {
  act.moments = {std::move(moment)};
  act.value = {role};
  return true;
}

void set_victim(WordTerm& act, Party party) {
  act.party = party;
  act.is_suffered = true;
}

bool leave_out(const WordTerm& part, WordTerm& act) {
  act.left_out.push_back({part.begin, part.end});
  return true;
}

bool is_an_opening(const std::string& moves) {
  try {
    parse_diagram(moves.starts_with("1.") ? moves : "1. " + moves);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

bool is_bare_mate(const WordTerm& act) {
  return act.moments.size() == 1 && act.moments[0].mate && act.moments[0].parts() == 1;
}

bool is_plain_move(const WordTerm& act) {
  return act.moments.size() == 1 && !act.moments[0].move.empty() && act.moments[0].parts() == 1;
}

bool is_done_by_a_move(const WordTerm& act) {
  return !act.moments.empty() && is_done_by_a_move(act.moments.back());
}

bool is_done_by_a_move(const Moment& moment) {
  if (moment.mate || !moment.move.empty() || !moment.takes.empty() || !moment.judged.empty()) return true;
  const auto is_in_name = [&](std::string_view word) { return contains(moment.motif, word); };
  const std::vector<std::string_view> words = split_words(
      "sacrifice -mate fork pin skewer deflection -check promotion hung- en-passant trapped greek "
      "king-castling");
  return std::any_of(words.begin(), words.end(), is_in_name) && moment.motif != "perpetual-check";
}

bool set_square(WordTerm& act, std::string_view square) {
  if (!is_done_by_a_move(act)) return false;
  std::string& move = act.moments.back().move;
  if (move.empty()) move = move_by(act.value.front(), false, "");
  if (contains(move, ' ') || std::any_of(move.begin(), move.end(), is_digit) || contains(move, "O-O"))
    return false;
  const std::size_t marks = std::min(move.find_first_of("=+#"), move.size());
  const char role = move.front() == '*' ? some_piece : move.front();
  move = move_by(role, contains(move, 'x'), square) + move.substr(marks);
  return true;
}

bool set_role(WordTerm& act, char role) {
  if (!is_done_by_a_move(act) || act.value.front() != some_piece || role == some_piece) return false;
  Moment& moment = act.moments.back();
  act.value = {role};
  // These motifs also have a discovered mate, and are what a list of such games should hold.
  if (moment.mate && moment.parts() == 1 && (role == 'N' || role == 'P')) {
    moment = {.motif = role == 'N' ? "knight-mate" : "pawn-mate"};
  } else if (moment.motif == "fork" && role == 'N') {
    moment.motif = "knight-fork";
  } else if (moment.move.empty()) {
    moment.move = move_by(role, false, "");
  } else if (moment.move.front() == '*' && !contains(moment.move, '=')) {
    moment.move =
        role + (moment.move.find_first_of("*abcdefgh", 1) == std::string::npos ? moment.move
                                                                               : moment.move.substr(1));
  }
  return true;
}

}  // namespace dejaboard::engine
