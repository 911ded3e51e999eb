#pragma once

#include <string>

#include "picture/text_board.hpp"
#include "search/hit.hpp"

// Games and hits for people to read, for other chess programs, and for spreadsheets.
namespace dejaboard {

/// A few lines about a hit, under the number `rank`.
std::string hit_text(const Hit& hit, std::size_t rank, bool with_board, TextStyle style);

/// A whole game: who played, the board at the hit's ply, and the record.
std::string game_text(const Hit& hit, Color bottom, TextStyle style);

std::string game_pgn(GamePlace place, RecordReader& records);
/// With a comment after the move that matches.
std::string hit_pgn(const Hit& hit, RecordReader& records);

std::string csv_header(bool near);
/// Text that a spreadsheet would run as a formula gets an apostrophe in front.
std::string hit_csv(const Hit& hit);

}  // namespace dejaboard
