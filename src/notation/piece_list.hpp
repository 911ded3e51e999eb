#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "chess/material.hpp"
#include "chess/pattern.hpp"

namespace dejaboard::engine {

/// Reads terms such as `Nf7`, `-g6`, `[QR]d1`, `R@7`, `Q@f6:h8` and `!P@c`. Throws `InputError`, naming the
/// term.
Sketch parse_piece_list(std::string_view text);

/// The square of the first term like `Nf7`, with one definite piece on one square. `text` must be a valid
/// piece list.
std::optional<Square> first_listed_piece(std::string_view text);

/// Reads what follows a term's piece: `f7`, `@d`, `@7` or `@f6:h8`. Throws `InputError`.
Bitboard parse_place(std::string_view text);

/// Reads `KRP* v KR`. Throws `InputError`.
Material parse_material(std::string_view text);

std::string to_term(PieceSet pieces, Square square);
/// The zone must be a rectangle, as those from `parse_piece_list` are.
std::string to_term(const Zone& zone);
/// White's pieces, Black's, the uncertain squares, the zones, then the empty squares.
std::string to_piece_list(const Sketch& sketch, bool with_empty_squares = true);

}  // namespace dejaboard::engine
