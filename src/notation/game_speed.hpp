// A game's speed, from its clock or else from what is said of its event.
#pragma once

#include <string_view>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// The tags that bear on a game's speed and are not kept in its header.
struct SpeedTags {
  std::string_view time_control;
  std::string_view site;
  /// ChessBase's `EventType`, such as `swiss (rapid)`.
  std::string_view event_type;
  /// The standard's `Mode`, such as `OTB` or `EM`.
  std::string_view mode;
  bool is_broadcast = false;
};

/// The clock decides if there is one, and then the event's name. A finished tournament game over the board of
/// which neither says anything is classical. The rest of `header` must be filled in.
Speed game_speed(const GameHeader& header, const SpeedTags& tags);

}  // namespace dejaboard::engine
