#include <string>

#include "service/service_fixture.hpp"

namespace dejaboard {
namespace {

using testing::HasSubstr;

class SharingAGame : public ServiceTest {
 protected:
  Json share(const Json& request) const { return call("share", {.body = request.dump()}); }
  Json replay(const Json& pgn) const { return call("replay", {.body = Json{{"pgn", pgn}}.dump()}); }
  Json field_at_fault(std::string_view operation, const Json& request) const {
    const auto [status, error] = failure(operation, {.body = request.dump()});
    EXPECT_EQ(status, 400) << request;
    return error["field"];
  }

  std::string annotated = R"([Event "Club \"night\""]
[Site "https://lichess.org/abcdefghWXYZ"]
[Date "2024.03.01"]
[White "Ann"]
[Black "Ben"]
[Annotator "Secret"]
[Result "1-0"]

1. e4 {Secret} e5 (1... c5 2. Nf3 (2. c3 d5)) (1... e6) 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0)";
};

TEST_F(SharingAGame, EveryExampleComesBackFromItsShortPgn) {
  add("classics", classics);
  const Json hits = search({{"pattern", ""}, {"browse", true}})["hits"];
  ASSERT_EQ(hits.size(), 16);
  for (const Json& hit : hits) {
    const Json kept = call("game", {.id = hit["id"]});
    const Json sent = replay(share({{"id", hit["id"]}, {"in", {"classics"}}})["short_pgn"]);
    for (const char* field : {"white", "black", "white_elo", "date", "event", "result", "plies", "final_fen"})
      EXPECT_EQ(sent[field], kept[field]) << field;
  }
  EXPECT_EQ(call("collections")["collections"].size(), 1);
}

TEST_F(SharingAGame, OnlyTheChosenVariationAndThePublicTagsAreSent) {
  const Json sharing =
      share({{"pgn", annotated}, {"ply", 3}, {"branch", 1}, {"variation", "c5 c3 d5"}, {"side", "black"}});
  EXPECT_EQ(sharing["short_pgn"], R"([White "Ann"]
[Black "Ben"]
[Event "Club \"night\""]
[Date "2024.03.01"]
[Site "https://lichess.org/abcdefgh"]

e4 e5 (1...c5 c3 d5) Qh5 Nc6 Bc4 Nf6 Qxf7 1-0)");
  EXPECT_EQ(sharing["link"], "https://lichess.org/abcdefgh#1");
  EXPECT_EQ(sharing["analysis"], "https://lichess.org/analysis/pgn/e4_c5_c3_d5?color=black#3");
  EXPECT_EQ(replay(sharing["short_pgn"])["variations"][0]["moves"].size(), 3);

  for (const std::string tag : {R"([ChapterURL "https://lichess.org/study/aaaaaaaa/bbbbbbbb"])",
                                R"([Site "https://example.org/game?token=secret"])"})
    EXPECT_EQ(share({{"pgn", tag + "\n\n1. e4 *"}})["short_pgn"], "\ne4 *");
}

TEST_F(SharingAGame, AVariationMayFollowTheLastMove) {
  const Json sharing = share({{"pgn", "1. e4 e5 *"}, {"ply", 3}, {"branch", 2}, {"variation", "Nf3 Nc6"}});
  EXPECT_EQ(sharing["short_pgn"], "\ne4 e5 (1...e5 Nf3 Nc6) *");
  const Json added = replay(sharing["short_pgn"])["variations"][0]["moves"][1];
  EXPECT_EQ(added["ply"], 3);
  EXPECT_EQ(added["san"], "Nf3");
}

TEST_F(SharingAGame, TheSitesOpenAtTheMove) {
  EXPECT_EQ(share({{"pgn", annotated}, {"ply", 7}})["link"], "https://lichess.org/abcdefgh#7");
  const std::string online = "[Link \"https://www.chess.com/game/live/7\"]\n\n1. e4 e5 *";
  EXPECT_EQ(share({{"pgn", online}, {"ply", 2}})["link"],
            "https://www.chess.com/analysis/game/live/7?tab=analysis&move=1");
}

TEST_F(SharingAGame, LichessGetsAPositionIfItCannotFollowTheMoves) {
  const std::string ending = "[FEN \"7k/P7/8/8/8/8/8/K7 w - - 0 50\"]\n\n50. a8=Q+ *";
  const Json sharing = share({{"pgn", ending}, {"ply", 1}});
  EXPECT_EQ(sharing["analysis"],
            "https://lichess.org/analysis/standard/Q6k/8/8/8/8/8/8/K7_b_-_-_0_50?color=white");
  EXPECT_EQ(replay(sharing["short_pgn"])["final_fen"], "Q6k/8/8/8/8/8/8/K7 b - - 0 50");
  const auto analysis = [&](const std::string& pgn) { return share({{"pgn", pgn}})["analysis"].dump(); };
  EXPECT_THAT(analysis("1. e4 -- 2. d4 *"), HasSubstr("/analysis/standard/rnbqkbnr/"));
  EXPECT_THAT(analysis("[Variant \"Atomic\"]\n\n1. e4 *"), HasSubstr("/analysis/atomic/rnbqkbnr/"));
  EXPECT_EQ(analysis("[Variant \"Crazyhouse\"]\n\n1. e4 *"), "null");
}

TEST_F(SharingAGame, ABadRequestNamesItsField) {
  EXPECT_EQ(field_at_fault("share", {{"pgn", annotated}, {"ply", 8}}), "ply");
  EXPECT_EQ(field_at_fault("share", {{"pgn", annotated}, {"ply", -1}}), "ply");
  EXPECT_EQ(field_at_fault("share", {{"pgn", annotated}, {"branch", 8}, {"variation", "e4"}}), "branch");
  EXPECT_EQ(field_at_fault("share", {{"pgn", annotated}, {"variation", "e5"}}), "variation");
  EXPECT_EQ(field_at_fault("share", {{"pgn", "no game"}}), "pgn");
  for (const std::string& text : {std::string(), std::string("no game"), classics})
    EXPECT_EQ(field_at_fault("replay", {{"pgn", text}}), "pgn");
  EXPECT_EQ(failure("share", {.body = R"({"id": "0123456789abcdef"})"}).first, 404);
}

TEST_F(SharingAGame, NearMissesCanBeAskedForAfterTheExactHits) {
  add("classics", classics);
  for (const bool flip : {false, true}) {
    Json request{{"pattern", "Pe4 pe5 Nf3"}, {"flip", flip}, {"advice", true}};
    const Json exact = search(request);
    request.merge_patch(exact["near_changes"]);
    request["offset"] = exact["total"].get<int>() - 1;
    const Json near = search(request)["hits"];
    EXPECT_EQ(near[0]["score"], 1);
    EXPECT_LT(near[1]["score"], 1);
  }
  EXPECT_FALSE(search({{"pattern", ""}, {"mate", true}, {"advice", true}}).contains("near_changes"));
}

}  // namespace
}  // namespace dejaboard
