#include <sstream>

#include "base/text.hpp"
#include "notation/fen.hpp"
#include "notation/san.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

/// Also checks, at every node above the leaves, that steps and text say the same as the move.
std::uint64_t perft(const Position& position, int depth) {
  const std::vector<Move> moves = position.legal_moves();
  if (depth == 1) return moves.size();
  std::uint64_t nodes = 0;
  for (const Move move : moves) {
    Position after = position;
    after.play(move);
    std::vector<Step> steps;
    append_steps(position, move, steps);
    Board stepped = position.board();
    for (const Step step : steps) step.apply(stepped);
    std::span<const Step> rest = steps;
    Position replayed = position;
    replayed.play(take_move(position, rest).value());
    if (stepped != after.board() || replayed.setup() != after.setup() || !rest.empty() ||
        parse_san(position, to_san(position, move)).move != move) {
      ADD_FAILURE() << to_san(position, move) << " in " << to_fen(position);
    }
    nodes += perft(after, depth - 1);
  }
  return nodes;
}

std::uint64_t perft(std::string_view fen, int depth) { return perft(Position(parse_fen(fen)), depth); }
std::uint64_t perft(Variant variant, int depth) {
  return perft(Position(Setup::initial(variant), variant), depth);
}

TEST(Perft, MatchesPublishedCounts) {
  EXPECT_EQ(perft(Position(), 4), 197'281);
  EXPECT_EQ(perft("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 3), 97'862);
  EXPECT_EQ(perft("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5), 674'624);
  EXPECT_EQ(perft("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4), 422'333);
  EXPECT_EQ(perft("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 3), 62'379);
}

TEST(Perft, Chess960RightsMayBeSpelledEitherWay) {
  EXPECT_EQ(perft("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf -", 4), 326'672);
  EXPECT_EQ(perft("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w KQkq -", 4), 326'672);
}

TEST(Perft, MatchesPublishedCountsOfVariants) {
  EXPECT_EQ(perft(Variant::antichess, 4), 153'299);
  EXPECT_EQ(perft(Variant::atomic, 4), 197'326);
  EXPECT_EQ(perft(Variant::horde, 5), 265'223);
  EXPECT_EQ(perft(Variant::racing_kings, 4), 296'242);
  EXPECT_EQ(perft(Position(parse_fen("2k5/8/8/8/8/8/8/4K3[QRBNPqrbnp] w - -"), Variant::crazyhouse), 2),
            75'353);
}

TEST(Perft, MatchesTheSharedSuites) {
  if (!std::filesystem::exists(shared_data / "perft")) GTEST_SKIP() << "no " << shared_data;
  int checked = 0;
  for (const char* suite : {"chess960.perft", "tricky.perft"}) {
    std::istringstream lines(read_file(shared_data / "perft" / suite));
    std::string fen;
    for (std::string line; std::getline(lines, line);) {
      const std::vector<std::string_view> words = split_words(line);
      if (line.starts_with("epd ")) fen = line.substr(4);
      if (!line.starts_with("perft ") || std::stoull(std::string(words[2])) > 30'000) continue;
      EXPECT_EQ(perft(fen, parse_number(words[1]).value()), std::stoull(std::string(words[2]))) << fen;
      ++checked;
    }
  }
  EXPECT_GT(checked, 2'000);
}

TEST(Position, AnAtomicCaptureSparesOnlyPawns) {
  const Game game = game_of("[Variant \"Atomic\"] 1. Nf3 a6 2. Ne5 a5 3. Nxd7");
  EXPECT_EQ(to_fen(game.position_at(5)), "rn3bnr/1pp1pppp/8/p7/8/8/PPPPPPPP/RNBQKB1R b KQ - 0 3");
}

TEST(Position, ACrazyhouseDropNeedsThePieceInHand) {
  const std::string moves = "1. e4 d5 2. exd5 Qxd5 3. N@e4";
  EXPECT_EQ(game_of("[Variant \"Crazyhouse\"] " + moves).plies, 4);
  EXPECT_EQ(game_of("[Variant \"Bughouse\"] " + moves).plies, 5);
}

TEST(Position, ACheckThatADropCanBlockIsNoMate) {
  const auto setup = parse_fen("R5k1/5ppp/8/8/8/8/8/6K1[n] b");
  EXPECT_TRUE(Position(setup).is_checkmate());
  EXPECT_FALSE(Position(setup, Variant::crazyhouse).is_checkmate());
}

TEST(Position, DropsRightsThatTheBoardCannotHave) {
  EXPECT_EQ(to_fen(Position(parse_fen("4k3/8/8/8/8/8/8/4K2R w KQkq e6 3 9"))),
            "4k3/8/8/8/8/8/8/4K2R w K - 3 9");
}

}  // namespace
}  // namespace dejaboard::engine
