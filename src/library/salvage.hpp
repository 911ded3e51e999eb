#pragma once

#include <functional>
#include <string>

#include "library/library.hpp"

namespace dejaboard {

struct Salvaged {
  std::size_t games = 0;
  /// What could not be read, by file.
  std::vector<std::string> losses;
  /// False if something other than damage, such as a lack of permission, kept a file from being read.
  bool tried_every_file = true;
};

/// Gives `visit` the PGN of every game that can be shown to be sound, and changes nothing. It trusts no
/// index, so a game in several collections comes several times. With no names it needs no
/// catalogue. Throws `UnknownCollection`.
Salvaged salvage(Library& library, const std::vector<std::string>& names,
                 const std::function<void(const std::string& pgn, const Game& game)>& visit);

}  // namespace dejaboard
