#include "support/random_tree.hpp"

#include <fmt/core.h>

#include <array>
#include <optional>
#include <utility>

#include "notation/results.hpp"
#include "notation/san.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

/// A line as far as it has been written.
struct Path {
  Game game;
  Position position;
  std::vector<MoveNotes> notes;
};

class TreeWriter {
 public:
  TreeWriter(Random& random, RandomTree& tree) : random_(random), tree_(tree) {}

  void write_main_line(const Game& game) {
    Path path{game, game.start(), {MoveNotes()}};
    path.game.steps.clear();
    tree_.lines.push_back({reference::ReplayedGame(game)});
    has_clocks_ = random_.one_in(2);
    for (std::span<const Step> steps = game.steps;
         const std::optional<Move> move = take_move(path.position, steps);)
      write_move(path, *move, 0, path.notes.size() - 1);
    tree_.lines.front().replayed.notes = path.notes;
  }

 private:
  void write_move(Path& path, Move move, int depth, std::size_t shared_plies) {
    const Path before = path;
    tree_.pgn += move_number_label(path.position) + " " + to_san(path.position, move);
    append_steps(path.position, move, path.game.steps);
    path.position.play(move);
    path.notes.push_back(write_notes(depth, move != Move::null()));
    while (depth < 3 && random_.one_in(depth == 0 ? 12 : 6)) write_variation(before, depth + 1, shared_plies);
  }

  MoveNotes write_notes(int depth, bool takes_sign) {
    MoveNotes notes;
    if (random_.one_in(15)) {
      const auto mark = static_cast<Nag>(1 + random_.below(6));
      notes.nags.push_back(mark);
      tree_.pgn += takes_sign && random_.one_in(2)
                       ? std::array{"!", "?", "!!", "??", "!?", "?!"}.at(mark - 1U)
                       : fmt::format(" ${}", mark);
    }
    if (random_.one_in(20)) notes.comment = random_.pick({"A pin", "Zugzwang!", "Tempo, and a Réti pin"});
    std::string comment = notes.comment;
    if (has_clocks_ && !random_.one_in(depth == 0 ? 30 : 2)) {
      notes.clock = random_.below(1200);
      comment +=
          fmt::format(" [%clk 0:{:02}:{:02}.{}]", notes.clock / 600, notes.clock / 10 % 60, notes.clock % 10);
    }
    tree_.pgn += comment.empty() ? " " : " {" + comment + "} ";
    return notes;
  }

  void write_variation(Path path, int depth, std::size_t shared_plies) {
    const std::size_t number = tree_.lines.size();
    tree_.lines.push_back({reference::ReplayedGame(path.game), shared_plies});
    tree_.pgn += "(";
    for (int plies = 1 + random_.below(8); plies > 0; --plies) {
      const std::vector<Move> moves = path.position.legal_moves();
      if (moves.empty()) break;
      write_move(path, random_.one_in(25) && !path.position.in_check() ? Move::null() : random_.pick(moves),
                 depth, shared_plies);
    }
    tree_.pgn += random_.one_in(10) ? "Na1a2 e4 {A pin}) " : ") ";
    tree_.lines[number].replayed = reference::ReplayedGame(path.game);
    tree_.lines[number].replayed.notes = path.notes;
  }

  Random& random_;
  RandomTree& tree_;
  bool has_clocks_ = false;
};

}  // namespace

RandomTree::RandomTree(Random& random, const Game& game, const std::string& tags) : pgn(tags + "\n") {
  TreeWriter(random, *this).write_main_line(game);
  pgn.append(to_string(game.header.result)).append("\n\n");
}

std::string random_trees(Random& random, int count) {
  std::string text;
  for (int number = 0; number < count; ++number) {
    const std::string bare = random_pgn(random, random.below(40));
    text += RandomTree(random, game_of(bare), bare.substr(0, bare.rfind("]\n") + 2)).pgn;
  }
  return text;
}

}  // namespace dejaboard::engine
