// What the rules about the play have in common.
#pragma once

#include <string>
#include <string_view>

#include "words/term.hpp"

namespace dejaboard::engine {

/// A term `group` has a letter for each of its pieces as its value: `RR` for two rooks. This letter stands
/// for a piece whose kind is not said.
inline constexpr char some_piece = 'M';

/// The letter of a group's first piece, or `some_piece` if the term is no group.
char role_letter(const WordTerm& group);

/// A move for the option `move`: `Nxf7`, `Q*`, `e5`. An empty `square` is any.
std::string move_by(char role, bool captures, std::string_view square);

/// Makes the term an act of one moment. The value of an act is the letter of the piece that did it, if that
/// is known, so that a square can be added later.
bool set_act(WordTerm& act, Moment moment, char role = some_piece);

/// These two add to the act's move. They fail if it already says otherwise, or if the act is not a move at
/// all.
bool set_square(WordTerm& act, std::string_view square);
bool set_role(WordTerm& act, char role);

/// Notes that the act was done to `party`, and not by them.
void set_victim(WordTerm& act, Party party);

/// Notes that a part of the act's phrase has no effect on it. It returns true, so that a rule can end with
/// it.
bool leave_out(const WordTerm& part, WordTerm& act);

/// Whether a game can begin with these moves.
bool is_an_opening(const std::string& moves);
/// Whether it is a checkmate, and nothing is said about how.
bool is_bare_mate(const WordTerm& act);
/// Whether the act is one written or spoken move, and nothing else.
bool is_plain_move(const WordTerm& act);
/// Whether it happens with one move, as a fork does and a pawn structure does not.
bool is_done_by_a_move(const Moment& moment);
bool is_done_by_a_move(const WordTerm& act);

}  // namespace dejaboard::engine
