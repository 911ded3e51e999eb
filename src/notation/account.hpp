#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "notation/game.hpp"

namespace dejaboard {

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

}  // namespace dejaboard
