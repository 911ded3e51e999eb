// The ways in which what a moment says of a move's notes may be slightly wrong: its mark, comment and clocks.
#pragma once

#include <string>
#include <vector>

#include "query/fuzzy/fuzzy_clue.hpp"
#include "query/moments/moment.hpp"
#include "query/motifs.hpp"

namespace dejaboard::engine {

/// A moment that may be what really happened, and how likely that is. The chances are guesses.
struct LooserMoment {
  Moment moment;
  double chance;
  /// Without words, the two moments are described.
  Discrepancy discrepancy{};
};

Moment without_notes(Moment moment);
/// `play` with the notes of `noted`.
Moment with_notes_of(const Moment& noted, Moment play);

/// The same play with looser notes, and with each kind of note left out.
std::vector<LooserMoment> with_looser_notes(const Moment& given);

/// A guess at the share of games that have the moment's notes, among those that have its play.
double share_of_notes(const Moment& moment);

/// If a condition only limits a clock, as `clock(white) < 10` does, this makes it that clock of the moment.
bool take_as_clock(const std::string& condition, const Motifs& motifs, Moment& moment);

}  // namespace dejaboard::engine
