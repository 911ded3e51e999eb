#include "notation/record.hpp"

#include "base/text.hpp"
#include "dejaboard/error.hpp"
#include "notation/json/site_game.hpp"
#include "notation/pgn/lean.hpp"
#include "notation/pgn/tree.hpp"

namespace dejaboard::engine {
namespace {

void add_annotations(std::string_view pgn, ReadGame& read) {
  if (!read.game) return;
  if (read.game->notes == Notes::written) {
    read.annotations = read_annotations(pgn, *read.game, *read.language, read.variation_problems);
  } else if (read.game->notes == Notes::automatic && has_true_clocks(read.game->header)) {
    // Most online games have only clocks, which need no second pass.
    read.annotations.notes = encode_clocks(main_line_clocks(read));
  }
}

}  // namespace

RecordKind kind_of_text(std::string_view text) {
  text = trim(text);
  if (consume(text, "[")) text = trim(text);
  if (!consume(text, "{")) return RecordKind::pgn;
  // A PGN comment may open with a quotation, but no colon follows it.
  text = trim(text);
  if (!consume(text, "\"")) return RecordKind::pgn;
  return trim(text.substr(text.find('"') + 1)).starts_with(':') ? RecordKind::json : RecordKind::pgn;
}

RecordSplitter splitter_for(RecordKind kind) {
  return kind == RecordKind::json ? next_json_record : next_pgn_record;
}

ReadGame read_record(Record record, RecordPart part) {
  if (record.kind == RecordKind::pgn) {
    ReadGame read = read_pgn_game(record.text);
    if (part == RecordPart::whole) add_annotations(record.text, read);
    return read;
  }
  ServiceGame service_game;
  try {
    service_game = parse_service_game(record.text);
  } catch (const InputError& error) {
    return {std::nullopt, RecordProblem{RecordProblem::Kind::not_a_game, 0, error.what()}};
  }
  ReadGame read = read_pgn_game(service_game.pgn);
  if (read.game && service_game.speed) read.game->header.speed = *service_game.speed;
  if (read.game && service_game.ending != Ending::unknown && !read.game->ends_in_mate)
    read.game->header.ending = service_game.ending;
  if (part == RecordPart::whole) add_annotations(service_game.pgn, read);
  read.fold = {};
  // A month from chess.com is one long line, so the address is what locates the game.
  const auto locate = [&](RecordProblem& problem) {
    problem.offset = 0;
    if (!service_game.url.empty()) problem.message += " in " + service_game.url;
  };
  if (read.problem) locate(*read.problem);
  for (RecordProblem& problem : read.variation_problems) locate(problem);
  return read;
}

std::string pgn_of(Record record, const Game& game) {
  if (record.kind == RecordKind::lean) return pgn_of_lean(record.text, game);
  if (record.rests_on_game()) return unfold_pgn(record.text, game, record.kind == RecordKind::clocked_pgn);
  return record.kind == RecordKind::pgn ? std::string(record.text) : parse_service_game(record.text).pgn;
}

}  // namespace dejaboard::engine
