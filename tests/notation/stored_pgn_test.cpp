// The two shorter forms in which a dump's games are stored.
#include <fmt/format.h>

#include <string>

#include "notation/pgn/lean.hpp"
#include "notation/pgn/reader.hpp"
#include "notation/record.hpp"
#include "notation/san.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

/// As Lichess writes a game, with now and then something that it would not.
std::string random_clocked_pgn(Random& random) {
  const std::string plain = random_pgn(random, random.below(200));
  const Game game = game_of(plain);
  std::string pgn = plain.substr(0, plain.rfind("\"]\n") + 3) + "\n";
  Position position = game.start();
  int seconds = random.below(36'000);
  for (std::span<const Step> steps = game.steps; std::optional<Move> move = take_move(position, steps);) {
    seconds = random.one_in(20) ? random.below(36'000) : std::max(0, seconds + 5 - random.below(30));
    const std::string clock =
        fmt::format("[%clk {}:{:02}:{:02}]", seconds / 3600, seconds / 60 % 60, seconds % 60);
    pgn += move_number_label(position) + " " + to_san(position, *move);
    pgn += random.one_in(30) ? random.pick<std::string>({"?! { [%eval -1.5] " + clock + " } ", " ", " {} ",
                                                         " { A fine move. } ", " { [%clk 0:61:00] } ",
                                                         " { " + clock + " }\n", " { " + clock + " } $2 "})
                             : " { " + clock + " } ";
    position.play(*move);
  }
  return pgn + std::string(to_string(game.header.result));
}

TEST(ClockedPgn, IsReadAsThePlainPathReadsItAndUnfoldsToTheSameBytes) {
  Random random(3);
  std::size_t trail_bytes = 0;
  for (int round = 0; round < 600; ++round) {
    const std::string pgn = random_clocked_pgn(random);
    const ReadGame read = read_pgn_game(pgn);
    ASSERT_EQ(read.game, read_pgn_game(pgn, ReadingPath::plain).game) << pgn;
    std::string folded;
    fold_pgn(pgn, read.fold, folded);
    ASSERT_EQ(unfold_pgn(folded, read.game.value(), !read.fold.trails.empty()), pgn);
    trail_bytes += read.fold.trails.size();
  }
  EXPECT_GT(trail_bytes, 5'000);
}

TEST(LeanPgn, KeepsEveryTagAndTheMainLine) {
  Random random(4);
  for (int round = 0; round < 600; ++round) {
    const std::string pgn = random_clocked_pgn(random);
    Game game = game_of(pgn);
    if (game.truncated) continue;
    std::string lean;
    make_lean(pgn, game, lean);
    const std::string kept = pgn_of_lean(lean, game);
    ASSERT_EQ(kept.substr(0, kept.find("\n\n")), pgn.substr(0, pgn.find("\n\n")));
    game.notes = Notes::none;
    ASSERT_EQ(game_of(kept), game) << pgn;
  }
}

}  // namespace
}  // namespace dejaboard::engine
