#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "notation/game.hpp"

namespace dejaboard {

/// A game on chess.com or Lichess.
struct SiteGame {
  Site site = Site::none;
  /// `live/ID`, `daily/ID` or a UUID on chess.com; the eight-character id on Lichess.
  std::string key;

  std::string url() const;
  GameId id() const;
};

/// Removes the scheme and `www.`, then `host` and a slash, from the front of `url` if it is on that host.
bool consume_host(std::string_view& url, std::string_view host);

/// Recognises the address of a game, in any of the forms that the two sites have used.
std::optional<SiteGame> recognise_game_url(std::string_view url);

/// The address that opens a game on its site at `position`, which comes after `ply` half-moves.
std::optional<std::string> link_to_move(const GameHeader& header, const Position& position, std::size_t ply);

}  // namespace dejaboard
