// Makes a search's pattern from its picture.
#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "dejaboard/error.hpp"
#include "dejaboard/games.hpp"
#include "notation/diagram.hpp"
#include "query/spec/search_spec.hpp"

namespace dejaboard {
namespace {

std::vector<ScannedBoard> boards_for(const engine::SearchSpec& spec, const Stop& stop) {
  std::vector<ScannedBoard> boards;
  try {
    boards = scan(*spec.picture, {}, stop);
  } catch (const InputError& error) {
    throw error.under("picture");
  }
  if (spec.picture_board > boards.size())
    throw InputError(fmt::format("the picture has only {}", counted(boards.size(), "board")))
        .under("picture_board");
  return boards;
}

engine::SearchSpec with_board(engine::SearchSpec spec, const ScannedBoard& board) {
  engine::Sketch sketch = engine::parse_diagram(board.pattern, false).sketch;
  const auto is_empty = [&](engine::Square square) {
    return sketch.pattern[square].contains(engine::Piece::none);
  };
  if (std::all_of(engine::all_squares.begin(), engine::all_squares.end(), is_empty))
    throw InputError("the board in it has no pieces").under("picture");
  for (const engine::Square square : engine::all_squares) {
    if (spec.pieces_only && is_empty(square)) sketch.pattern[square] = engine::PieceSet::anything();
  }
  spec.picture.reset();
  spec.picture_board.reset();
  spec.is_pictured = true;
  spec.add_pattern(sketch);
  return spec;
}

}  // namespace

Understanding Games::understand_picture(const Query& query, const Stop& stop) const {
  const std::vector<ScannedBoard> boards = boards_for(*query.spec_, stop);
  const auto reading_of = [&](const ScannedBoard& board) {
    Understanding understood = understand(Query(with_board(*query.spec_, board)), stop);
    understood.board = board;
    understood.boards = boards.size();
    return understood;
  };
  const auto has_games = [&](const Understanding& understood) {
    engine::SearchSpec exact = *understood.query.spec_;
    std::erase_if(exact.clues, engine::is_one_of<engine::clue::Around>);
    exact.near = exact.summary = false;
    const Results counted = find(Query(std::move(exact)).only_counting(), stop);
    return counted.total() + counted.in_variations() > 0;
  };

  const ScannedBoard& board = boards[query.spec_->picture_board.value_or(1) - 1];
  Understanding chosen = reading_of(board);
  bool is_found = has_games(chosen);
  if (!is_found && !board.is_bottom_sure) {
    Understanding other = reading_of(board.turned_round());
    is_found = has_games(other);
    if (is_found) chosen = std::move(other);
  }
  engine::SearchSpec spec = *chosen.query.spec_;
  spec.as_sent = query.spec_;
  // A square may have been misread with confidence, so the nearest games stand in for the exact ones.
  if (!is_found && !spec.near && !spec.summary) spec.fuzzy = true;
  chosen.query = Query(std::move(spec));
  return chosen;
}

}  // namespace dejaboard
