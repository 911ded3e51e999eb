#pragma once

#include <functional>
#include <string>

#include "library/library_reader.hpp"

namespace dejaboard::engine {

/// Calls `visit` with each game that can be shown to be undamaged, and changes nothing. It does not look for
/// duplicates, so a game in several collections comes several times. With no names it needs no catalogue.
/// Throws `UnknownCollection`.
Salvaged salvage(LibraryReader& library, const std::vector<std::string>& names,
                 const std::function<void(const std::string& pgn, const Game& game)>& visit);

}  // namespace dejaboard::engine
