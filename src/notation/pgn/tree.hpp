// Reads the variations of a game's text, and the notes of all its moves.
#pragma once

#include <string_view>
#include <vector>

#include "chess/annotations.hpp"
#include "notation/pgn/reader.hpp"

namespace dejaboard::engine {

/// `game` and `main_language` were read from `pgn`. Whatever ends a variation early, or leaves some out, is
/// added to `problems`, in the order of the text.
Annotations read_annotations(std::string_view pgn, const Game& game, const Language& main_language,
                             std::vector<RecordProblem>& problems);

/// Whether a game's clocks can be taken for the time that was left. In chess.com's daily games, they
/// often show a few seconds when hours were left.
bool has_true_clocks(const GameHeader& header);

}  // namespace dejaboard::engine
