#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// A game on chess.com or Lichess.
struct SiteGame {
  Site site = Site::none;
  /// `live/ID`, `daily/ID`, `coach/ID` or a UUID on chess.com; the eight-character id on Lichess.
  std::string key;

  std::string url() const;
  GameId id() const;
};

/// Removes the scheme and `www.`, then `host` and a slash, from the front of `url` if it is on that host.
bool consume_host(std::string_view& url, std::string_view host);

/// Whether `address` is a page on Lichess whose path begins with `path`.
bool is_on_lichess(std::string_view address, std::string_view path);

/// Recognises the address of a game, in any of the forms that the two sites have used.
std::optional<SiteGame> recognise_game_url(std::string_view url);

/// The web page that shows a record's moves: its study's chapter if it is one, and otherwise its game.
std::string_view page_of(const GameHeader& header);

/// The address that opens a game on its site at `position`, which comes after `ply` half-moves.
std::optional<std::string> link_to_move(const GameHeader& header, const Position& position, std::size_t ply);

/// A player's account on chess.com or Lichess.
struct Account {
  Site site = Site::chess_com;
  /// Lower case letters, digits, `_` and `-`, and so safe in a URL.
  std::string user;

  /// Reads `chess.com/USER`, `lichess/USER` or a profile's address, in any case. Throws `InputError`.
  static Account parse(std::string_view text);
  /// The account that a collection is named after, if any.
  static std::optional<Account> of_collection(std::string_view name);

  std::string collection() const { return (site == Site::lichess ? "lichess/" : "chess.com/") + user; }
  std::string_view site_name() const { return site == Site::lichess ? "Lichess" : "chess.com"; }
  bool operator==(const Account&) const = default;
};

}  // namespace dejaboard::engine
