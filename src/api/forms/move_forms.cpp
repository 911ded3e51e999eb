#include "api/forms/move_forms.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "base/parallel.hpp"
#include "collection/game_tree.hpp"
#include "notation/fen.hpp"
#include "notation/game_terms.hpp"
#include "notation/pgn/notes.hpp"
#include "notation/played_san.hpp"
#include "notation/san.hpp"
#include "notation/symbols.hpp"

namespace dejaboard::engine {
namespace {

struct ReplayedMove {
  std::size_t ply;
  const Position& before;
  std::string san;
  std::string fen;
  const MoveNotes& notes;

  double seconds_left() const { return notes.clock / 10.0; }
  /// The mark of the move itself comes before any evaluation.
  std::vector<std::string> marks() const {
    std::vector<Nag> nags = notes.nags;
    std::stable_partition(nags.begin(), nags.end(), [](Nag nag) { return nag <= last_move_mark; });
    std::vector<std::string> signs(nags.size());
    std::transform(nags.begin(), nags.end(), signs.begin(), sign_of);
    return signs;
  }
};

template <typename Visit>
void replay_line(const GameTree& tree, const GameTree::Line& line, const Stop& stop, const Visit& visit) {
  Position position = tree.start_of(line);
  std::span<const Step> steps = line.steps;
  for (std::size_t played = 1; const std::optional<Move> move = take_move(position, steps); ++played) {
    stop.check();
    const Position before = position;
    position.play(*move);
    visit(ReplayedMove{line.first_ply + played, before, to_san(before, *move, position), to_fen(position),
                       line.notes.at(played)});
  }
}

void add_comment_json(const MoveNotes& notes, Json& json) {
  json["comment"] = notes.comment.empty() ? Json() : Json(notes.comment);
  for (const DrawnArrow& arrow : notes.arrows) {
    const char* color = arrow.color == 'R'   ? "red"
                        : arrow.color == 'B' ? "blue"
                        : arrow.color == 'Y' ? "yellow"
                                             : "green";
    if (arrow.from == arrow.to) {
      json["circles"].push_back({{"square", name_of(arrow.to)}, {"color", color}});
    } else {
      json["arrows"].push_back({{"from", name_of(arrow.from)}, {"to", name_of(arrow.to)}, {"color", color}});
    }
  }
}

void add_line_json(const GameTree& tree, const GameTree::Line& line, Json& json, const Stop& stop) {
  add_comment_json(line.notes.front(), json);
  Json moves = Json::array();
  replay_line(tree, line, stop, [&](const ReplayedMove& move) {
    Json& own = moves.emplace_back(Json::object());
    // Growing an ordered object copies its members.
    own.get_ref<Json::object_t&>().reserve(9);
    own["ply"] = move.ply;
    own["number"] = move_number_label(move.before);
    own["san"] = move.san;
    own["fen"] = move.fen;
    own["clock"] = move.notes.clock == no_clock ? Json() : Json(move.seconds_left());
    own["marks"] = move.marks();
    add_comment_json(move.notes, own);
  });
  json["moves"] = std::move(moves);
}

constexpr std::array<TableField, 11> fields_of_a_move{{{"id", CellType::text},
                                                       {"variation", CellType::whole},
                                                       {"parent", CellType::whole},
                                                       {"ply", CellType::whole},
                                                       {"move_number", CellType::whole},
                                                       {"color", CellType::text},
                                                       {"san", CellType::text},
                                                       {"fen", CellType::text},
                                                       {"clock", CellType::real},
                                                       {"marks", CellType::text},
                                                       {"comment", CellType::text}}};

void add_move_rows(GamePlace place, bool with_variations, std::vector<Column>& table, const Stop& stop) {
  const GameTree tree(place);
  const std::string id = to_string(tree.game.id);
  for (std::size_t number = 0; number < (with_variations ? tree.lines.size() : 1); ++number) {
    replay_line(tree, tree.lines[number], stop, [&](const ReplayedMove& move) {
      auto column = table.begin();
      // Variations are numbered from 0, as in JSON, and the main line is null.
      const auto add_line = [&](std::size_t line) {
        line == 0 ? column++->add("") : column++->add_number(static_cast<std::int32_t>(line - 1));
      };
      column++->add(id);
      add_line(number);
      add_line(tree.lines[number].parent);
      column++->add_number(static_cast<std::int32_t>(move.ply));
      column++->add_number(std::int32_t{move.before.setup().move_number});
      column++->add(name_of(move.before.turn()));
      column++->add(move.san);
      column++->add(move.fen);
      move.notes.clock == no_clock ? column++->add("") : column++->add_number(move.seconds_left());
      column++->add(fmt::to_string(fmt::join(move.marks(), " ")));
      column->add(move.notes.comment);
    });
  }
}

}  // namespace

std::string json_line_with_moves(GamePlace place, Json game, const Stop& stop) {
  const GameTree tree(place);
  game["start_fen"] = to_fen(tree.game.start());
  add_line_json(tree, tree.lines.front(), game, stop);
  // A large repertoire would take a gigabyte as one value, so its variations are written one by one.
  std::vector<std::string> variations(tree.lines.size() - 1);
  constexpr std::size_t share = 256;
  parallel_for((variations.size() + share - 1) / share, [&](std::size_t task) {
    for (std::size_t number = task * share; number < std::min(variations.size(), (task + 1) * share);
         ++number) {
      const GameTree::Line& line = tree.lines[number + 1];
      Json variation{{"parent", line.parent == 0 ? Json() : Json(line.parent - 1)}};
      add_line_json(tree, line, variation, stop);
      (variations[number] = json_line(variation)).pop_back();
    }
  });
  const std::string others = json_line(game);
  return fmt::format("{},\"variations\":[{}]}}\n", others.substr(0, others.rfind('}')),
                     fmt::join(variations, ","));
}

std::vector<TableField> move_fields() { return {fields_of_a_move.begin(), fields_of_a_move.end()}; }

std::vector<Column> move_columns(std::span<const GamePlace> places, bool with_variations, const Stop& stop) {
  constexpr std::size_t share = 64;
  std::vector<std::vector<Column>> shares((places.size() + share - 1) / share,
                                          std::vector<Column>(fields_of_a_move.size()));
  parallel_for(shares.size(), [&](std::size_t number) {
    for (const GamePlace place :
         places.subspan(number * share, std::min(share, places.size() - number * share)))
      add_move_rows(place, with_variations, shares[number], stop);
  });
  std::vector<Column> table(fields_of_a_move.size());
  parallel_for(table.size(), [&](std::size_t column) {
    for (const std::vector<Column>& made : shares) {
      for (std::size_t row = 0; row < made[column].size(); ++row) table[column].add(made[column][row]);
    }
  });
  return table;
}

}  // namespace dejaboard::engine
