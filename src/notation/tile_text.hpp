#pragma once

#include <string>
#include <string_view>

#include "chess/tile.hpp"

// LEFEN and LEON. Whatever reads here throws `InputError`, naming the field or the square.
namespace dejaboard::engine {

/// A letter of `GgRr`, or a name such as `lightGray` or `dark-red`.
Fill parse_fill(std::string_view text);
char letter_of(Fill fill);
std::string_view name_of(Fill fill);

/// `-1`, or up to four hex digits.
std::optional<QrCells> parse_qr(std::string_view text);
std::string to_string(std::optional<QrCells> qr);

/// Whether the text looks like a LEFEN or a LEON, valid or not.
bool is_tile_text(std::string_view text);
/// Reads either notation.
Tile parse_tile(std::string_view text);

std::string to_lefen(const Tile& tile);
/// Throws `InputError` for a piece that LEON has no place for.
std::string to_leon(const Tile& tile);

}  // namespace dejaboard::engine
