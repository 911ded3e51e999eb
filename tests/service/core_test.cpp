// The service on games in memory, in a program that links only the core.
#include <fstream>
#include <string>

#include "service/service_fixture.hpp"

namespace dejaboard {
namespace {

using testing::HasSubstr;

/// Applies `changes` as the app does.
Json changed(Json request, const Json& changes) {
  request.merge_patch(changes);
  return request;
}

TEST(TheCore, LoadsNoneOfTheNativeLibraries) {
  std::ifstream maps("/proc/self/maps");
  const std::string loaded{std::istreambuf_iterator<char>(maps), {}};
  ASSERT_THAT(loaded, HasSubstr("libc."));
  for (const char* name : {"libsqlite", "libSQLiteCpp", "libtbb", "libcurl", "libcairo", "libarchive"})
    EXPECT_THAT(loaded, testing::Not(HasSubstr(name)));
}

TEST_F(ServiceTest, APgnHasNearMissesOnlyIfNoGameFitsOrALimitAsksForThem) {
  add("classics", classics);
  const auto games_in = [&](Json request) {
    request["format"] = "pgn";
    const std::string pgn = service.call("search", {.body = request.dump()}, *games, {}).stream({});
    std::size_t count = 0;
    for (std::size_t at = 0; (at = pgn.find("[White ", at)) != std::string::npos; ++at) ++count;
    return count;
  };
  EXPECT_EQ(games_in({{"words", "Morphy mated with a rook in 1858"}}), 1U);
  EXPECT_EQ(games_in({{"words", "Morphy mated with a rook in 1858"}, {"limit", 2}}), 2U);
  EXPECT_GT(games_in({{"words", "Morphy mated with a rook in 1958"}}), 1U);
}

TEST_F(ServiceTest, ImportsDeduplicatesSearchesAndRemoves) {
  const Json first = add("classics", classics);
  EXPECT_EQ(first["state"], "done");
  EXPECT_EQ(first["outcome"]["added"], 16);
  EXPECT_EQ(call("job", {.id = first["id"]}), first);
  const Json again = add("classics", classics)["outcome"];
  EXPECT_EQ(again["added"], 0);
  EXPECT_EQ(again["duplicates"], 16);
  add("more", classics + "\n[White \"Anna\"]\n[Black \"Ben\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n");

  EXPECT_EQ(search({{"pattern", ""}})["total"], 17);
  const Json found = search({{"pattern", "Nd7 kb8 rc8 pb7"}});
  ASSERT_EQ(found["total"], 1);
  EXPECT_EQ(found["hits"][0]["move"], "24.Nd7#");
  EXPECT_EQ(found["hits"][0]["collections"], Json({"classics", "more"}));
  EXPECT_THAT(call("game", {.id = found["hits"][0]["id"]})["pgn"].get<std::string>(), HasSubstr("Nd7#"));

  call("remove_collection", {.parameters = {{"name", "classics"}}});
  EXPECT_EQ(search({{"pattern", "Nd7 kb8 rc8 pb7"}})["hits"][0]["collections"], Json({"more"}));
  call("remove_collection", {.parameters = {{"name", "more"}}});
  EXPECT_EQ(search({{"pattern", ""}})["total"], 0);
  EXPECT_EQ(call("collections")["collections"].size(), 0);
}

TEST_F(ServiceTest, AnErrorHasAStatusACodeAndAField) {
  const auto [status, error] = failure("search", {.body = R"({"since": "soon"})"});
  EXPECT_EQ(status, 400);
  EXPECT_EQ(error["field"], "since");
  EXPECT_EQ(failure("search", {.body = R"({"pattern": "", "in": "x"})"}).second["code"],
            "unknown_collection");
  EXPECT_EQ(failure("sync", {.body = R"({"account": "lichess/anna"})"}).first, 403);
  EXPECT_EQ(failure("fly", {}).first, 404);
  EXPECT_EQ(add("notes", "no game is here")["state"], "failed");
}

TEST_F(ServiceTest, EachClueAndEachPieceOfAdviceComesWithTheChangesThatDropIt) {
  add("classics", classics);
  const Json request{
      {"pattern", "Rd8 ke8 nb8 Bh4"}, {"player", "morphy"}, {"with", "sacrifice"}, {"advice", true}};
  const Json answer = search(request);
  EXPECT_EQ(answer["clues"], Json::parse(R"([
    {"field": "with", "text": "Sacrifice", "of_position": false, "value": "sacrifice", "unsure": false,
     "changes": {"with": null}},
    {"field": "player", "text": "Player: morphy", "of_position": false, "value": "morphy", "unsure": false,
     "changes": {"player": null}}])"));
  ASSERT_EQ(answer["without"].size(), 1);
  EXPECT_EQ(answer["without"][0]["text"], "white bishop on h4");
  EXPECT_EQ(search(changed(request, answer["without"][0]["changes"]))["total"], 1);
}

TEST_F(ServiceTest, NearMissesComeOnlyWhenTooFewGamesMatch) {
  add("classics", classics);
  const Json request{{"pattern", "Rd8 ke8 nb8 Bh4"}, {"sort", "oldest"}, {"shift", true}, {"nearest", 3}};
  const Json nearest = search(request)["nearest"];
  EXPECT_EQ(nearest["hits"].size(), 3);
  EXPECT_EQ(nearest["hits"][0]["white"], "Morphy, Paul");
  EXPECT_EQ(search(changed(request, nearest["changes"]))["hits"], nearest["hits"]);
  EXPECT_FALSE(search({{"pattern", "Pe4"}, {"nearest", 3}}).contains("nearest"));
  EXPECT_FALSE(search({{"pattern", "Q@a8:b8 q@a1:b1"}, {"nearest", 3}}).contains("nearest"));
}

TEST_F(ServiceTest, BrowsingShowsEachGameAtItsEndAndItsAnswersKeepTheirCounts) {
  add("classics", classics);
  const Json request{{"pattern", ""}, {"browse", true}, {"summary", true}};
  const Json answer = search(request);
  EXPECT_EQ(answer["browsing"], true);
  EXPECT_EQ(answer["hits"][0]["ply"], answer["hits"][0]["plies"]);
  ASSERT_GT(answer["summary"]["questions"].size(), 1);
  for (const Json& question : answer["summary"]["questions"]) {
    for (const Json& choice : question["answers"])
      EXPECT_EQ(search(changed(request, choice["changes"]))["total"], choice["games"]) << choice;
  }
  EXPECT_FALSE(search({{"pattern", "Pe4"}, {"browse", true}}).contains("browsing"));
}

TEST_F(ServiceTest, ANextMoveIsPlayedOnAWholeBoardAndIsAConditionOnPartOfOne) {
  add("classics", classics);
  for (const char* pattern : {"1.e4 e5", "Nd7 kb8"}) {
    const Json request{{"pattern", pattern}, {"summary", true}};
    const Json moves = search(request)["summary"]["next_moves"];
    for (const Json& next : moves) {
      EXPECT_EQ(next["changes"].contains("pattern"), !next["fen"].is_null());
      EXPECT_EQ(search(changed(request, next["changes"]))["total"], next["games"]) << next;
    }
    EXPECT_FALSE(moves.empty()) << pattern;
  }
}

}  // namespace
}  // namespace dejaboard
