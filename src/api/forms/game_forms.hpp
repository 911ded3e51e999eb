#pragma once

#include <string>

#include "api/forms/columns.hpp"
#include "base/json.hpp"
#include "collection/corpus.hpp"
#include "dejaboard/diagram.hpp"
#include "dejaboard/games.hpp"
#include "dejaboard/options.hpp"
#include "picture/board_picture.hpp"
#include "search/match.hpp"
#include "search/search.hpp"

namespace dejaboard::engine {

/// A match, with its game's place in a snapshot.
struct Hit : Match {
  Hit(Match match, GamePlace where) : Match(std::move(match)), place(where) {}
  static Hit found(const Search& search, GamePlace place, const Stop& stop) {
    return {search.explain(place.snapshot->parts, place.part, place.slot, stop), place};
  }
  static Hit at(GamePlace place, std::size_t ply) {
    return {Match::at(place.segment(), place.slot, ply), place};
  }

  /// The copy whose variation or notes match. It is usually the one at `place`, which is shown.
  GamePlace matching_copy() const;
  Row row() const { return {place, game, this}; }
  RowKind kind() const { return score ? RowKind::near_miss : RowKind::hit; }

  GamePlace place;
};

std::string game_pgn(GamePlace place, RecordReader& records);
/// The copy that matches, with a comment after the move.
std::string hit_pgn(const Hit& hit, RecordReader& records, PgnStart start = PgnStart::first_move);

/// A game with `final_fen` and `truncated`.
Json exported_game_json(GamePlace place);
Json hit_json(const Hit& hit);
/// A game with its PGN, its start, each move and its variations.
std::string replay_json_line(GamePlace place, const Stop& stop);

// Games and hits for people to read.
/// A few lines about a hit, under the number `rank`.
std::string hit_text(const Hit& hit, std::size_t rank, bool with_board, TextStyle style,
                     bool with_round = false);

CaptionedBoard hit_picture(const Match& match, std::optional<std::size_t> rank);
/// Throws `InputError` unless `form` is a picture's.
std::string sheet_of(const std::vector<CaptionedBoard>& boards, Form form, const Stop& stop = {});

/// A whole game: who played, the board at the hit's ply, and the record.
std::string game_text(const Hit& hit, Color bottom, TextStyle style);

}  // namespace dejaboard::engine
