#pragma once

#include <span>
#include <string>

#include "api/forms/game_forms.hpp"

namespace dejaboard::engine {

/// A PDF that asks for each hit's last move, or for the first move if the hit is at its game's start. A game
/// without moves is left out.
std::string worksheet_of(std::span<const Hit> hits, const Stop& stop);

}  // namespace dejaboard::engine
