#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <vector>

#include "dejaboard/dejaboard.hpp"
#include "support/support.hpp"

namespace dejaboard {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string classics = engine::source_directory / "examples/classics.pgn";

class Api : public testing::Test {
 protected:
  Api() { library.import_files({classics}); }

  engine::TemporaryLibrary temporary;
  Library library{temporary.library.directory()};
};

/// The error that `work` throws.
Error error_from(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error;
  }
  return {ErrorCode::cancelled, "nothing was thrown"};
}

TEST_F(Api, AHitOutlivesItsResultsItsLibraryAndTheFiles) {
  const Hit hit = Library(library.directory()).find("Nd7 kb8 rc8 pb7").hit(0);
  library.remove("classics");
  std::filesystem::remove_all(library.directory());
  EXPECT_EQ(hit.move, "24.Nd7#");
  EXPECT_EQ(hit.ply, 47);
  EXPECT_EQ(hit.game().white, "Morphy, Paul");
  EXPECT_THAT(hit.game().collections(), ElementsAre("classics"));
  EXPECT_THAT(hit.game().pgn(), HasSubstr("Nd7#"));
}

TEST_F(Api, OptionsTakeFlagsNumbersTextsAndLists) {
  EXPECT_EQ(library.find("nd2 Kb1 Rc1 Pb2", {{"flip", false}}).total(), 0);
  EXPECT_EQ(library.find("nd2 Kb1 Rc1 Pb2", {{"flip", true}}).total(), 1);
  EXPECT_EQ(library.find("", {{"limit", 3}, {"timeout", 600.5}}).size(), 3);
  EXPECT_EQ(library.find("").size(), 16);
  EXPECT_EQ(library.find("Nd7", {{"white", "morphy"}, {"then", {"Rd8", "Pa8"}}}).total(), 0);
  EXPECT_EQ(library.find("Pe4", {{"white", "morphy"}, {"then", {"Nd7", "kb8"}}}).total(), 1);
  EXPECT_THAT(error_from([] { Query("", {{"flop", true}}); }).what(), HasSubstr("'flop' is not an option"));
}

TEST_F(Api, AnErrorHasACodeAndAFieldThatEachFrontEndWordsItsOwnWay) {
  const Error rating = error_from([] { Query("", {{"min-elo", "high"}}); });
  EXPECT_EQ(rating.code(), ErrorCode::bad_input);
  EXPECT_EQ(rating.field(), "min_elo");
  EXPECT_STREQ(rating.what(), "min_elo: 'high' is not a whole number of 0 or more");
  const Error clash = error_from([&] { library.find("Nf3", {{"near", true}, {"shift", true}}); });
  EXPECT_EQ(clash.field(), "near");
  EXPECT_EQ(clash.message([](const Field& field) { return "<" + field.name + ">"; }),
            "<near> cannot be combined with <shift>");
  EXPECT_EQ(error_from([] { Query("Zf3"); }).field(), "pattern");
  EXPECT_EQ(error_from([] { convert("Nf3", "ppn", {.fill = "blue"}); }).field(), "fill");
  EXPECT_EQ(error_from([] { convert("Nf3", "fen"); }).code(), ErrorCode::unknown_square);
  EXPECT_EQ(error_from([&] { library.games({"nothing"}); }).code(), ErrorCode::unknown_collection);
  EXPECT_EQ(error_from([&] { library.sync("nobody"); }).field(), "account");
}

TEST_F(Api, AdviceNamesTheClueThatSpoilsTheSearch) {
  const Advice advice = library.find("Rd8 ke8 nb8 Bh4").advice(3);
  ASSERT_EQ(advice.without.size(), 1);
  EXPECT_EQ(advice.without[0].clue, "Bh4");
  EXPECT_EQ(advice.without[0].games, 1);
  EXPECT_TRUE(advice.is_complete);
  EXPECT_EQ(advice.nearest.value().hit(0).game().white, "Morphy, Paul");
  EXPECT_EQ(library.find("Rd8 ke8 nb8 Bg5", {{"moves", "1-3"}}).advice().without.at(0).field, "moves");
}

TEST_F(Api, AdviceEndsWithItsBudgetButACancellationIsAnError) {
  const Results results = library.find("Rd8 ke8 nb8 Bh4");
  const Advice advice = results.advice(3, {}, Seconds(-1));
  EXPECT_FALSE(advice.is_complete || advice.nearest || advice.needs_several_changes);
  EXPECT_THAT(error_from([&] { results.advice(3, {.is_abandoned = [] { return true; }}); }).what(),
              HasSubstr("was stopped"));
}

TEST_F(Api, EachLibraryHasItsOwnMotifs) {
  engine::TemporaryLibrary other_place;
  const Library other(other_place.library.directory());
  other.import_files({classics});
  std::ofstream(library.directory() / "motifs.txt") << "own: A knight on d7 mates\n  mate and Nd7\n";
  std::ofstream(other.directory() / "motifs.txt") << "fork: Nothing is one\n  mate and not mate\n";
  const auto count = [](const Library& searched, const char* motif) {
    return searched.games().find(Query("", {{"motif", motif}})).total();
  };
  EXPECT_EQ(count(other, "fork"), 0);
  EXPECT_GT(count(library, "fork"), 0);
  EXPECT_EQ(library.find("", {{"where", "motif(own)"}}).total(), 1);
  EXPECT_EQ(error_from([&] { count(other, "own"); }).field(), "motif");
  EXPECT_EQ(library.motifs().size(), known_motifs().size() + 1);
}

TEST(Queries, PrintAsOptionsJsonAndEnglish) {
  const Query query("kh8 Nf7", {{"flip", true}, {"where", {"check", "Q"}}, {"min-elo", 2000}});
  EXPECT_EQ(query.json(), R"({"pattern":"kh8 Nf7","where":["check","Q"],"min_elo":"2000","flip":true})"
                          "\n");
  EXPECT_EQ(query.text(),
            "White knight on f7; black king on h8; Condition: check; Condition: Q; "
            "Rated at least 2000; either colour");
  const std::vector<Option> options = query.options();
  EXPECT_EQ(Query(options.front().values.front(), {options.begin() + 1, options.end()}).json(), query.json());
}

/// 1 if a search has changed the handler of SIGBUS, 2 if asking for it has not.
int check_handlers() {
  const auto handler = [] {
    struct sigaction action {};
    ::sigaction(SIGBUS, nullptr, &action);
    return action.sa_sigaction;
  };
  const auto before = handler();
  engine::TemporaryLibrary temporary;
  const Library library(temporary.library.directory());
  library.import_files({classics});
  library.find("Pe4");
  if (handler() != before) return 1;
  survive_cut_files();
  return handler() == before ? 2 : 0;
}

TEST(ApiDeathTest, ASignalHandlerIsInstalledOnlyWhenAsked) {
  // A fresh process, since other tests ask.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(std::_Exit(check_handlers()), testing::ExitedWithCode(0), "");
}

}  // namespace

}  // namespace dejaboard
