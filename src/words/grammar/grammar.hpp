// The passes of the grammar, in the order in which they run. Each joins terms into larger ones.
#pragma once

#include "words/library_view.hpp"
#include "words/term.hpp"

namespace dejaboard::engine {

/// Makes the terms `length`, `move_number`, `rating` and `round`.
void read_numbers(const LibraryView& library, WordTerms& terms);
/// Makes the terms `clock_time`, and a `speed` of `five minute`. It is a step of `read_numbers`.
void read_clocks(const LibraryView& library, WordTerms& terms);
/// Makes the terms `date`.
void read_dates(const LibraryView& library, WordTerms& terms);
/// Makes the terms `group`, `on_file` and `deed`, and joins the moves of a sequence.
void read_groups(const LibraryView& library, WordTerms& terms);
/// Makes a term `act` of each move, tactic and piece on a square.
void read_play(const LibraryView& library, WordTerms& terms);
/// Joins two terms `act` that describe one moment.
void join_acts(const LibraryView& library, WordTerms& terms);
/// Adds marks such as `!!` to the terms `act`, and makes one of a blunder that is not described.
void read_marks(const LibraryView& library, WordTerms& terms);
/// Makes a term `act` of what is said about material, from the pieces that are left.
void read_material(const LibraryView& library, WordTerms& terms);
/// Joins events, openings and lists of choices, and makes the terms `colour`.
void read_headers(const LibraryView& library, WordTerms& terms);

}  // namespace dejaboard::engine
