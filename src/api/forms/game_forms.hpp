#pragma once

#include <string>

#include "base/json.hpp"
#include "collection/corpus.hpp"
#include "dejaboard/diagram.hpp"
#include "dejaboard/options.hpp"
#include "picture/board_picture.hpp"
#include "search/match.hpp"
#include "search/search.hpp"

namespace dejaboard::engine {

/// A match, with its game's place in a snapshot.
struct Hit : Match {
  Hit(Match match, GamePlace where, RecordReader& records) : Match(std::move(match)), place(where) {
    records.complete(game.header, place.segment(), place.slot);
  }

  static Hit found(const Search& search, GamePlace place, RecordReader& records, const Stop& stop) {
    return {search.explain(place.segment(), place.slot, stop), place, records};
  }

  static Hit at(GamePlace place, std::size_t ply) {
    RecordReader records;
    return {Match::at(place.segment(), place.slot, ply), place, records};
  }

  GamePlace place;
};

std::string game_pgn(GamePlace place, RecordReader& records);
/// With a comment after the move that matches.
std::string hit_pgn(const Hit& hit, RecordReader& records);

Json game_json(GamePlace place, const Game& game);
/// A game with `final_fen` and `truncated`.
Json exported_game_json(GamePlace place, RecordReader& records);
Json hit_json(const Hit& hit);
/// A game with its PGN, its start and each move.
Json replay_json(GamePlace place);

std::string csv_header(bool near);
/// Text that a spreadsheet would run as a formula gets an apostrophe in front.
std::string hit_csv(const Hit& hit);

// Games and hits for people to read.
/// A few lines about a hit, under the number `rank`.
std::string hit_text(const Hit& hit, std::size_t rank, bool with_board, TextStyle style);

CaptionedBoard hit_picture(const Match& match, std::optional<std::size_t> rank);
/// Throws `InputError` unless `form` is a picture's.
std::string sheet_of(const std::vector<CaptionedBoard>& boards, Form form);

/// A whole game: who played, the board at the hit's ply, and the record.
std::string game_text(const Hit& hit, Color bottom, TextStyle style);

}  // namespace dejaboard::engine
