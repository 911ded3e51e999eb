#pragma once

#include "report/json.hpp"
#include "search/hit.hpp"

namespace dejaboard {

Json game_json(GamePlace place, const Game& game);
/// A game with `final_fen` and `truncated`.
Json exported_game_json(GamePlace place);
Json hit_json(const Hit& hit);
/// A game with its PGN, its start and each move.
Json replay_json(GamePlace place);

}  // namespace dejaboard
