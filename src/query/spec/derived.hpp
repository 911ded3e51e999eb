// The requests that lead on from a given one: with a clue fewer, for advice, or one more, for an answer to a
// question or a next move.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "query/spec/search_spec.hpp"

namespace dejaboard::engine {

/// A request with some of its clues left out.
struct Loosened {
  std::vector<SearchClue> dropped;
  SearchSpec spec;
};

/// Leaves out the clue with that number.
SearchSpec without_clue(SearchSpec spec, std::size_t number);

/// Leaves out each square and each zone in turn, and then all that each other option gave.
std::vector<Loosened> loosenings_of(const SearchSpec& spec);

/// Lets either side be the doer, if a drawing made it one side and the request did not.
std::optional<SearchSpec> by_either_side(SearchSpec spec, const Doer& doer);

/// The clues that would keep only the games in which the player that the request names is the doer. There are
/// none if it names nobody, has no clue about the play, or already says who the doer is.
std::vector<SearchClue> clues_for_own_play(const SearchSpec& spec, const Query& query);

/// Spells out who the doer is, if the request left that to be worked out. A clue that tells White from Black
/// can then be added, and a move be dropped, without changing whose the others are.
SearchSpec keeping_doer(SearchSpec spec, const Doer& doer);

/// Adds a clue, and keeps hits that were shown at a motif there.
SearchSpec narrowed(SearchSpec spec, SearchClue added);

/// Keeps the hits in which that side then played a move that meets the condition.
SearchSpec with_next_move(SearchSpec spec, Color mover, std::string_view condition);

/// Asks for a whole board in place of the pattern, and drops what else told its moment.
SearchSpec moved_to(SearchSpec spec, const Board& board, Color turn);

/// The request for the `count` nearest misses, if there is a square or a move to be near to.
std::optional<SearchSpec> nearest_instead(SearchSpec spec, std::size_t count);

}  // namespace dejaboard::engine
