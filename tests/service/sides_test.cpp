// Whose the pieces, the move, the mate, the motifs and the score are.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "service/service_fixture.hpp"

namespace dejaboard {
namespace {

class Sides : public ServiceTest {
 protected:
  using Counts = std::map<std::string, int>;
  using Events = std::vector<std::string>;

  Sides() {
    const auto game = [](const char* event, const char* white, const char* black, const char* moves) {
      return fmt::format("[Event \"{}\"]\n[White \"{}\"]\n[Black \"{}\"]\n\n{}\n\n", event, white, black,
                         moves);
    };
    const char* by_white = "1. e4 c6 2. d4 d5 3. Nc3 dxe4 4. Nxe4 Nd7 5. Qe2 Ngf6 6. Nd6# 1-0";
    const char* by_black = "1. e4 e5 2. Ne2 Nc6 3. Nbc3 Nd4 4. g3 Nf3# 0-1";
    const char* exchange = "1. d4 d5 2. c4 e6 3. cxd5 exd5 4. e3 c6 5. Nf3 Nf6 6. Bd3 Bd6 ";
    add("lichess/me",
        game("I mate as White", "me", "Ada", by_white) + game("I mate as Black", "Ben", "me", by_black) +
            game("mated as White", "me", "Cy", by_black) +
            game("my b5", "me", "Di", (exchange + std::string("7. b4 O-O 8. b5 Re8 9. h3 h6 1-0")).c_str()) +
            game("their b5", "me", "Ed", (exchange + std::string("7. O-O b5 8. h3 h6 1/2-1/2")).c_str()) +
            game("queen", "Fay", "me",
                 "1. Nf3 d6 2. h3 h6 3. g4 a6 4. Bg2 a5 5. Kf1 b6 6. Kg1 c6 7. Kh2 e6 8. Qe1 f6 9. Qg1 1-0"));
  }

  Events events(const Json& request) const {
    Events found;
    const Json answer = search(request);
    for (const Json& hit : answer["hits"]) {
      if (hit.value("score", 1.0) == 1) found.push_back(hit["event"]);
    }
    std::sort(found.begin(), found.end());
    return found;
  }

  /// Also checks that the same games are the exact ones among the near misses.
  Events also_near(Json request) const {
    Events exact = events(request);
    request["near"] = true;
    EXPECT_EQ(events(request), exact) << request;
    return exact;
  }

  Json summary(Json request) const {
    request["summary"] = true;
    return search(request)["summary"];
  }

  static Json score(const char* name, int wins, int draws, int losses) {
    return {{"name", name}, {"wins", wins}, {"draws", draws}, {"losses", losses}};
  }
};

TEST_F(Sides, AMateIsTheDoers) {
  EXPECT_EQ(events({{"mate", true}}).size(), 3);
  EXPECT_EQ(events({{"mate", true}, {"side", "mine"}}), (Events{"I mate as Black", "I mate as White"}));
  EXPECT_EQ(events({{"mate", true}, {"side", "theirs"}}), Events{"mated as White"});

  EXPECT_EQ(also_near({{"pattern", "Pa2"}, {"mate", true}}), Events{"I mate as White"});
  EXPECT_EQ(also_near({{"pattern", "Pa2"}, {"mate", true}, {"by", "either"}}).size(), 3);
}

TEST_F(Sides, AMoveAndAMotifAreOneSidesUnlessTheMoveNamesTheOther) {
  EXPECT_EQ(also_near({{"move", "b5"}}), (Events{"my b5", "their b5"}));
  EXPECT_EQ(also_near({{"move", "b5"}, {"motif", "carlsbad"}}), Events{"my b5"});
  EXPECT_EQ(also_near({{"move", "b5"}, {"with", "carlsbad"}, {"side", "mine"}}), Events{"my b5"});
  EXPECT_EQ(also_near({{"move", "b5"}, {"pattern", "Pd4"}}), Events{"my b5"});
  EXPECT_EQ(also_near({{"move", "...b5"}, {"motif", "carlsbad"}}), Events{"their b5"});
  EXPECT_EQ(also_near({{"move", "b5"}, {"side", "theirs"}}), Events{"their b5"});
}

TEST_F(Sides, TheOtherSidesMoveIsANearMiss) {
  const Json hits =
      search({{"pattern", "Pd4 Kg1 pd5"}, {"move", "b5"}, {"opponent", "Ed"}, {"near", true}})["hits"];
  EXPECT_EQ(hits.at(0)["move_difference"], "the other side played that move");
}

TEST_F(Sides, OppositeCastlingIsBothSides) {
  add("lichess/me",
      "[Event \"wings\"]\n[White \"me\"]\n[FEN \"r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1\"]\n\n1. O-O O-O-O *\n");
  for (const char* side : {"mine", "theirs"})
    EXPECT_EQ(events({{"with", "opposite-castling"}, {"side", side}}), Events{"wings"});
}

TEST_F(Sides, AMotifLeavesAMovesSquareAsItIs) {
  EXPECT_EQ(also_near({{"move", "Nf3"}, {"motif", "smothered-mate"}, {"side", "mine"}}),
            Events{"I mate as Black"});
}

TEST_F(Sides, TheDoerIsBlackIfTheDrawingRulesOutWhite) {
  const Events by_black{"I mate as Black", "mated as White"};
  EXPECT_EQ(also_near({{"pattern", "nf3"}, {"move", "Nf3"}, {"with", "knight-mate"}}), by_black);
  EXPECT_EQ(also_near({{"pattern", "nf3 Ke1 ke8"}, {"motif", "smothered-mate"}}), by_black);
  EXPECT_EQ(also_near({{"pattern", "Ke1 Qd1"}, {"mate", true}}), by_black);
  EXPECT_EQ(events({{"turn", "white"}, {"motif", "knight-mate"}}), by_black);
  EXPECT_EQ(events({{"move", "4...Nf3"}, {"motif", "knight-mate"}}), by_black);
  EXPECT_EQ(also_near({{"pattern", "nf3 Ke1"}, {"mate", true}, {"side", "mine"}}), Events{"I mate as Black"});
}

TEST_F(Sides, PiecesThatAreSaidToBeMineStayMine) {
  const Json as_black{{"pattern", "nf3 Ke1"}, {"side", "mine"}, {"by", "black"}};
  const Json as_white{{"pattern", "nf3 Ke1"}, {"side", "mine"}, {"by", "white"}};
  for (const Json& more :
       {Json::object(), Json{{"mate", true}}, Json{{"motif", "knight-mate"}}, Json{{"move", "Nf3"}}}) {
    const auto with_more = [&](Json request) {
      request.update(more);
      return also_near(request);
    };
    EXPECT_EQ(with_more(as_black), Events{"I mate as Black"}) << more;
    EXPECT_EQ(with_more(as_white), Events{"mated as White"}) << more;
  }
}

TEST_F(Sides, AdviceOffersTheOtherSidesMotif) {
  const Json answer = search({{"pattern", "Pg3"}, {"with", "knight-mate"}, {"advice", true}});
  const auto by = std::find_if(answer["without"].begin(), answer["without"].end(),
                               [](const Json& each) { return each["field"] == "by"; });
  ASSERT_NE(by, answer["without"].end());
  EXPECT_EQ((*by)["games"], 2);
  EXPECT_EQ((*by)["changes"], (Json{{"by", "either"}}));
}

TEST_F(Sides, TwoSquaresFindThatSidesCastlingAndOtherPiecesMoves) {
  EXPECT_EQ(also_near({{"move", "e1g1"}}), (Events{"queen", "their b5"}));
  for (const char* move : {"Ke1g1", "e1h1", "Ke1-h1"})
    EXPECT_EQ(also_near({{"move", move}}), Events{"their b5"});
  EXPECT_EQ(also_near({{"move", "Qe1g1"}}), Events{"queen"});
  EXPECT_EQ(also_near({{"move", "e8g8"}, {"pattern", "Pd4"}}), Events{"my b5"});
  EXPECT_EQ(also_near({{"move", "O-O"}, {"pattern", "kg8"}}), Events{"my b5"});
  EXPECT_EQ(also_near({{"move", "Ke1c1"}}), Events());
  EXPECT_EQ(also_near({{"move", "Ke1c1"}, {"mirror", true}, {"flip", true}}), (Events{"my b5", "their b5"}));
}

TEST_F(Sides, TheScoreIsTheSubjectsOrElseTheDoers) {
  EXPECT_EQ(summary({{"pattern", ""}})["score"], score("me", 3, 1, 2));
  EXPECT_EQ(summary({{"player", "ben"}})["score"], score("Ben", 0, 0, 1));
  EXPECT_EQ(summary({{"move", "b5"}, {"side", "theirs"}})["score"], score("me", 0, 1, 0));

  add("other", "[White \"Gil\"]\n[Black \"Hal\"]\n\n1. a3 b5 0-1\n");
  EXPECT_EQ(summary({{"pattern", ""}})["score"], score("White", 3, 1, 3));
  EXPECT_EQ(summary({{"move", "b5"}})["score"], score("The side that played b5", 2, 1, 0));
  EXPECT_EQ(summary({{"pattern", "pb5"}, {"move", "b5"}})["score"], score("Black", 1, 1, 0));
  EXPECT_EQ(summary({{"motif", "smothered-mate"}})["score"],
            score("The side with “Smothered mate”", 3, 0, 0));
}

TEST_F(Sides, ASummarySaysIfItsSearchReadsTheResult) {
  for (const Json& request :
       {Json{{"motif", "smothered-mate"}}, Json{{"with", "perpetual-check"}}, Json{{"result", "win"}},
        Json{{"where", "later(won(white))"}}, Json{{"ended", "mate"}}})
    EXPECT_EQ(summary(request)["selects_by_result"], true) << request;
  for (const Json& request : {Json{{"motif", "carlsbad"}}, Json{{"move", "b5"}, {"side", "mine"}}})
    EXPECT_EQ(summary(request)["selects_by_result"], false) << request;
}

TEST_F(Sides, ANextBoardCountsTheGamesThatTransposeToIt) {
  add("other", "1. Nf3 d5 2. d4 1-0\n\n1. d4 d5 2. Nf3 0-1\n");
  const Json moves = summary({{"pattern", "1.d4 d5"}})["next_moves"];
  ASSERT_EQ(moves.size(), 2);
  EXPECT_EQ(moves[1]["move"], "Nf3");
  EXPECT_EQ(moves[1]["played"], 1);
  EXPECT_EQ(moves[1]["games"], 2);
  EXPECT_EQ(moves[1]["score"], score("White", 1, 0, 1));
}

TEST_F(Sides, WithoutAPositionTheNextMovesAreTheFirstAndNoQuestionIsAboutOne) {
  add("other",
      "[White \"me\"]\n[SetUp \"1\"]\n[FEN \"4k3/8/8/8/8/8/4P3/4K3 b - - 0 40\"]\n\n40... Kd7 41. e4 *\n");
  for (const bool browses : {false, true}) {
    Json request{{"player", "me"}};
    if (browses) request["browse"] = true;
    const auto total_after = [&](const Json& choice) {
      Json chosen = request;
      chosen.merge_patch(choice["changes"]);
      return search(chosen)["total"];
    };
    const Json whole = summary(request);
    Counts moves;
    for (const Json& next : whole["next_moves"]) {
      moves[next["move"].get<std::string>()] = next["games"].get<int>();
      EXPECT_EQ(total_after(next), next["games"]) << next;
    }
    const Counts first{{"e4", 3}, {"d4", 2}, {"Nf3", 1}, {"Kd7", 1}};
    EXPECT_EQ(moves, browses ? Counts() : first);
  }
}

TEST_F(Sides, WithoutAPositionAQuestionAsksForTheLength) {
  std::string shuffle;
  for (int round = 0; round < 10; ++round) shuffle += "Nf3 Nf6 Ng1 Ng8 ";
  add("other", "[White \"Gil\"]\n\n" + shuffle + "*\n\n[White \"Gil\"]\n\ne4 d5 exd5 Qxd5 Qf3 Qxf3 *\n");
  for (const Json& request : {Json{{"white", "Gil"}}, Json{{"white", "Gil"}, {"browse", true}}}) {
    const Json questions = summary(request)["questions"];
    ASSERT_EQ(questions.size(), 1);
    EXPECT_EQ(questions[0]["text"], "How long was the game?");
    for (const Json& answer : questions[0]["answers"]) {
      Json chosen = request;
      chosen.merge_patch(answer["changes"]);
      EXPECT_EQ(search(chosen)["total"], answer["games"]);
    }
  }
}

TEST_F(Sides, NextMovesAreTheRealOnesOrSayHowToReadThem) {
  add("lichess/me",
      "[White \"Ida\"]\n[Black \"me\"]\n\n1. h3 d5 2. h4 d4 3. e4 dxe3 4. Ke2 *\n\n"
      "[White \"me\"]\n[Black \"Jo\"]\n\n1. e4 h6 2. e5 d5 3. exd6 Nf6 *\n");
  Json request{{"motif", "en-passant"}, {"side", "mine"}};
  EXPECT_EQ(summary(request)["next_moves_note"], "These moves are written as if me always had White.");
  request["color"] = "black";
  const Json as_black = summary(request);
  EXPECT_EQ(as_black["next_moves_note"], "");
  const Json& reply = as_black["next_moves"].at(0);
  EXPECT_EQ(reply["move"], "Ke2");
  EXPECT_EQ(reply["color"], "white");
  request.merge_patch(reply["changes"]);
  EXPECT_EQ(search(request)["total"], 1);

  EXPECT_TRUE(summary({{"move", "b5"}})["next_moves_note"].get<std::string>().starts_with("Either colour"));
  EXPECT_EQ(summary({{"pattern", "Pd4"}})["next_moves_note"], "");
}

TEST_F(Sides, ANoteSaysHowOftenThePlayerWasTheDoer) {
  const auto notes = [&](Json request) {
    request["advice"] = true;
    return search(request)["notes"];
  };
  EXPECT_EQ(notes({{"player", "me"}, {"motif", "knight-mate"}}),
            Json::array({"me did this in 2 of the 3 games, and the opponent in the rest. For only those, add "
                         "--side mine."}));
  EXPECT_EQ(notes({{"player", "me"}, {"pattern", "nf3"}, {"move", "Nf3"}}),
            Json::array({"me did this in 1 of the 2 games, and the opponent in the rest. For only that one, "
                         "add --color black."}));
  EXPECT_EQ(notes({{"player", "Ada"}, {"mate", true}}),
            Json::array({"It was always the opponent who did this, and never Ada."}));
  EXPECT_EQ(notes({{"player", "me"}, {"mate", true}, {"side", "mine"}}), Json::array());
  EXPECT_EQ(notes({{"player", "me"}, {"pattern", "Pd4"}}), Json::array());
}

TEST_F(Sides, TheScoreNamesThePlayerOfItsColour) {
  add("other", "[White \"Gil\"]\n[Black \"Hal\"]\n\n1. a3 b5 0-1\n");
  EXPECT_EQ(summary({{"white", "Gil"}, {"black", "Hal"}})["score"], score("Gil", 0, 0, 1));
  EXPECT_EQ(summary({{"black", "Hal"}})["score"], score("Hal", 1, 0, 0));
  EXPECT_EQ(summary({{"white", "Gil"}, {"black", "Hal"}, {"move", "b5"}})["score"], score("Hal", 1, 0, 0));
  EXPECT_EQ(summary({{"black", "Hal"}, {"move", "a3"}})["score"], score("White", 0, 0, 1));
}

TEST_F(Sides, AColourForMyPiecesIsNoClueWithoutADrawing) {
  const Json answer = search({{"with", "knight-mate"}, {"side", "mine"}, {"by", "white"}, {"advice", true}});
  EXPECT_EQ(answer["has_drawing"], false);
  ASSERT_EQ(answer["clues"].size(), 2);
  EXPECT_EQ(answer["clues"][1]["changes"], (Json{{"side", nullptr}, {"by", nullptr}}));
}

}  // namespace
}  // namespace dejaboard
