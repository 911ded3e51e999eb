#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "ingest/importer.hpp"
#include "notation/diagram.hpp"
#include "search/hit.hpp"

// The one JSON form of each thing that programs see. Fields may be added, but never changed or removed.
namespace dejaboard {

using Json = nlohmann::ordered_json;

Json game_json(GamePlace place, const Game& game);
/// A game with `final_fen` and `truncated`.
Json exported_game_json(GamePlace place);
Json hit_json(const Hit& hit);
/// A game with its PGN, its start and each move.
Json replay_json(GamePlace place);
/// Each notation that can hold it, the reasons of those that cannot, and its parts.
Json diagram_json(const Diagram& diagram);
Json import_json(const ImportReport& report);
Json collection_json(const CollectionSummary& collection);

/// One line of valid UTF-8, with its line end.
std::string json_line(const Json& value);

}  // namespace dejaboard
