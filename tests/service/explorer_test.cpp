// What an opening explorer asks of the service: lines with their legal moves, and the table of next moves.
#include <string>

#include "service/service_fixture.hpp"

namespace dejaboard {
namespace {

class Explorer : public ServiceTest {
 protected:
  Json line(const std::string& board, const std::string& ahead = "") const {
    return call("line", {.body = Json{{"board", board}, {"ahead", ahead}}.dump()});
  }
  /// The position after a move, or null if that is not legal.
  Json after(const std::string& board, const std::string& san) const {
    const Json legal = line(board)["legal"];
    for (const Json& position : legal) {
      if (position["move"]["san"] == san) return position;
    }
    return {};
  }
  Json next_move(Json request, const std::string& san) const {
    request["summary"] = true;
    const Json moves = search(request)["summary"]["next_moves"];
    for (const Json& next : moves) {
      if (next["move"] == san) return next;
    }
    return {};
  }
};

TEST_F(Explorer, ALineHasItsPositionsAndTheirOpenings) {
  const Json sicilian = line("1. e4 c5", "2.Nf3 d6");
  EXPECT_EQ(sicilian["ply"], 2);
  EXPECT_EQ(sicilian["legal"].size(), 30);
  const Json& positions = sicilian["positions"];
  ASSERT_EQ(positions.size(), 5);
  EXPECT_EQ(positions[0]["opening"], Json());
  EXPECT_EQ(positions[2]["opening"], "Sicilian Defense");
  EXPECT_EQ(positions[2]["eco"], "B20");
  EXPECT_EQ(positions[4]["pattern"], "1.e4 c5 2.Nf3 d6");
  EXPECT_EQ(line("e4 c5", "Nf3 d6"), sicilian);
  EXPECT_EQ(after(positions[0]["pattern"], "e4")["pattern"], "1.e4");
  EXPECT_EQ(after("1.f3 e5 2.g4", "Qh4#")["check"], "e1");
  EXPECT_EQ(line("1.f3 e5 2.g4 Qh4#")["legal"], Json::array());
}

TEST_F(Explorer, CastlingAndEnPassantDependOnTheMovesBefore) {
  const std::string ready = "1.e4 e5 2.Nf3 Nf6 3.Bc4 Bc5";
  const Json castling = after(ready, "O-O")["move"];
  EXPECT_EQ(castling["to"], "g1");
  EXPECT_EQ(castling["rook"], "h1");
  EXPECT_EQ(after(ready + " 4.Ke2 Ke7 5.Ke1 Ke8", "O-O"), Json());
  EXPECT_NE(after("1.e4 a6 2.e5 d5", "exd6"), Json());
  EXPECT_EQ(after("1.e4 d5 2.e5 a6", "exd6"), Json());
  EXPECT_NE(after("4k3/8/8/8/8/8/8/4K2R w", "O-O"), Json());
  EXPECT_EQ(after("4k3/8/8/8/8/8/8/4K2R w -", "O-O"), Json());
  EXPECT_EQ(after("4k3/8/8/8/8/8/8/3K3R w", "O-O"), Json());
}

TEST_F(Explorer, EveryLegalMovesPatternLeadsToItsPosition) {
  for (const char* board : {"r3k3/1P6/8/8/8/8/6p1/4K2R", "r3k3/1P6/8/8/4Pp2/8/8/4K3 b q e3 0 31", "1.d4",
                            R"([Variant "Chess960"] [FEN "1k6/8/8/8/8/8/8/RK4R1 w GA - 0 1"])"}) {
    const Json legal = line(board)["legal"];
    ASSERT_FALSE(legal.empty());
    for (const Json& position : legal) {
      const Json followed = line(position["pattern"]);
      EXPECT_EQ(followed["positions"].back(), position);
      EXPECT_NE(after(followed["positions"][0]["pattern"], followed["positions"][1]["move"]["san"]), Json());
    }
  }
}

TEST_F(Explorer, EitherSideMovesOnABoardWithoutATurnUnlessOneIsInCheck) {
  const std::string rooks = "r6k/8/8/8/8/8/8/R5K1";
  EXPECT_EQ(line(rooks, "Ra4")["positions"][1]["move"]["from"], "a1");
  EXPECT_EQ(line(rooks, "1...Ra4")["positions"][1]["move"]["from"], "a8");
  EXPECT_EQ(after("R6k/8/8/8/8/8/8/6K1", "Kg2"), Json());
  EXPECT_NE(after("R6k/8/8/8/8/8/8/6K1", "Kg7"), Json());
}

TEST_F(Explorer, ALineThatCannotBePlayedNamesItsField) {
  const auto field_of = [&](const Json& body) {
    return failure("line", {.body = body.dump()}).second["field"];
  };
  for (const char* board : {"Nf7 kh8", "1.e5", R"([Variant "Atomic"] 1.e4)"})
    EXPECT_EQ(field_of({{"board", board}}), "board") << board;
  std::string endless;
  for (int round = 0; round < 150; ++round) endless += "Nf6 Nf3 Ng8 Ng1 ";
  for (const std::string& ahead : {std::string("e4"), std::string("1."), endless})
    EXPECT_EQ(field_of({{"board", "1.e4"}, {"ahead", ahead}}), "ahead");
}

TEST_F(Explorer, ANextMoveHasTheAverageRatingAndLastDateOfTheGamesThatPlayedIt) {
  add("club", R"([White "A"] [Date "2020.05.06"] [WhiteElo "2000"] [BlackElo "2100"]

1. d4 d5 2. Nf3 1-0

[White "B"] [Date "2021.03.??"] [WhiteElo "2402"]

1. Nf3 d5 2. d4 0-1

[White "C"] [Date "2024.01.01"] [WhiteElo "1000"]

1. d4 d5 2. c4 (2. Nf3) (2. e3) 1-0

[White "D"]

1. d4 d5 2. Bf4 1-0
)");
  const auto facts = [&](const std::string& pattern, const std::string& san) {
    const Json next = next_move({{"pattern", pattern}, {"variations", true}}, san);
    return Json::array({next.at("average_rating"), next.at("last_played")});
  };
  EXPECT_EQ(facts("1.d4 d5", "Nf3"), Json::array({2167, "2021-03"}));
  for (const char* pattern : {"1.d4 d5", "Pd4 pd5"}) {
    EXPECT_EQ(facts(pattern, "c4"), Json::array({1000, "2024-01-01"}));
    EXPECT_EQ(facts(pattern, "e3"), Json::array({nullptr, nullptr}));
    EXPECT_EQ(facts(pattern, "Bf4"), Json::array({nullptr, nullptr}));
  }
  EXPECT_EQ(facts("Pd4 pd5", "Nf3"), Json::array({2050, "2020-05-06"}));
}

TEST_F(Explorer, ANextMoveThatIsAlreadyAskedForChangesNothing) {
  add("classics", classics);
  Json request{{"pattern", "Pe4 pe5"}};
  request.merge_patch(next_move(request, "Nf3").at("changes"));
  EXPECT_EQ(next_move(request, "Nf3").at("changes"), Json::object());
}

}  // namespace
}  // namespace dejaboard
