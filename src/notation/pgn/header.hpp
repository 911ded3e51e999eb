#pragma once

#include <optional>
#include <string>

#include "chess/game.hpp"
#include "notation/pgn/lexer.hpp"

namespace dejaboard::engine {

/// Gathers the tags that Dejaboard understands. It points into the game's text, which must outlive it.
class PgnHeader {
 public:
  void add(const PgnTag& tag);

  /// Fills in the game's header and start, and gives the start position.
  /// Throws `InputError` for a bad FEN or a variant whose rules are unknown.
  Position describe(Game& game) const;

  /// The id of a game that `describe` has seen and whose steps are in place.
  /// `unread` tells apart games that differ only after an unreadable move.
  GameId identify(const Game& game, std::string_view unread) const;

 private:
  PlayTime play_time() const;
  void describe_source(GameHeader& header) const;
  Position describe_start(Game& game) const;

  PgnTag event_, site_, date_, round_, white_, black_, result_, white_elo_, black_elo_, eco_, fen_, variant_,
      link_, utc_date_, utc_time_, time_, time_control_;
};

}  // namespace dejaboard::engine
