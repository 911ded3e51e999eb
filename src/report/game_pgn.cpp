#include "report/game_pgn.hpp"

#include <fmt/format.h>

#include "notation/pgn_writer.hpp"

namespace dejaboard {

std::string game_pgn(GamePlace place, RecordReader& records) {
  const Game game = place.game();
  return tidy_pgn(pgn_of(records.read(*place.part->segment, place.slot), game), game);
}

std::string hit_pgn(const Hit& hit, RecordReader& records) {
  const std::vector<std::string> reasons = hit.explanations();
  std::string comment = hit.score.value_or(1) == 1 ? "Dejaboard match" : "Dejaboard near match";
  if (!reasons.empty()) comment += fmt::format(": {}", fmt::join(reasons, "; "));
  return tidy_pgn(pgn_of(records.read(*hit.place.part->segment, hit.place.slot), hit.game), hit.game,
                  PgnMark{hit.ply, comment});
}

}  // namespace dejaboard
