#include "base/text.hpp"
#include "import/chunks.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

const std::string sample_clean =
    "[Event \"Café\"]\n[White \"Žáček\"]\n[Result \"1-0\"]\n\n1. e4 e5\n2. Nf3 1-0\n\n"
    "[Event \"No moves\"]\n[White \"B\"]\n[Result \"0-1\"]\n\n0-1\n\n"
    "[Event \"Last\"]\n[White \"C\"]\n[Result \"1/2-1/2\"]\n\n1. d4 d5 1/2-1/2\n";

std::string with(std::string text, std::string_view from, std::string_view to) {
  replace_all(text, from, to);
  return text;
}

std::vector<Game> games_in(const std::string& text, std::size_t expected_flaws = 0) {
  TemporaryLibrary temporary;
  const ImportReport report = temporary.add("a", text);
  EXPECT_EQ(report.flaws, expected_flaws) << text;
  std::vector<Game> games = temporary.games();
  for (Game& game : games) game.notes = Notes::none;
  return games;
}

TEST(Importer, AFileAsPeopleSaveItReadsLikeACleanOne) {
  const std::vector<Game> expected = games_in(sample_clean);
  ASSERT_EQ(expected.size(), 3);
  const std::string no_results =
      with(with(with(sample_clean, " 1-0\n", "\n"), "\n0-1\n", "\n"), " 1/2-1/2\n", "\n");
  for (const std::string& text : {
           with(sample_clean, "[Event", "\ufeff[Event"),
           with(sample_clean, "\n", "\r\n"),
           with(sample_clean, "\n", "\r"),
           with(sample_clean, "\n", "\n\n"),
           with(sample_clean, "\n\n", "\n"),
           with(sample_clean, "\n\n", ""),
           with(sample_clean, "\n", " "),
           with(sample_clean, "\n", " \n\t  "),
           sample_clean + std::string(5000, '\0') + "\x1a",
           with(with(with(sample_clean, "é", "\xe9"), "Ž", "\x8e"), "á", "\xe1"),
           "My games [2024]:\n1. Introduction\n1. e4 is best\n\n" +
               with(sample_clean, "\n\n[Event", "\n\nGame 2 (next)\n[Event"),
           no_results,
           with(no_results, "\n\n[Event", "\n\n--- Next game ---\n\n[Event"),
           with(sample_clean, "e5\n", "e5 {see\n\n[Event \"Quoted\"]\n[White \"X\"]\n\n1. d4 ( 1-0 }\n"),
           with(sample_clean, "e5\n", "e5 ; [Event \"x\"] { 1-0\n%[Event \"y\"]\n"),
       }) {
    EXPECT_EQ(games_in(text), expected) << text;
  }
}

TEST(Importer, GamesNeedNoTags) {
  EXPECT_EQ(games_in("1. e4 e5 1-0 1. d4 d5\n1. c4 c5 2. g3\n\n1.Nf3 *\nb3 b6 *").size(), 5);
}

TEST(Importer, AnUnclosedCommentCostsOneGame) {
  for (const char* later : {"1. d4 d5", "1. d4 {a comment} d5"}) {
    const std::vector<Game> games =
        games_in(with(with(sample_clean, "e5\n", "e5 {oops\n"), "1. d4 d5", later), 1);
    ASSERT_EQ(games.size(), 3);
    EXPECT_TRUE(games[0].truncated);
    EXPECT_EQ(games[0].plies, 2);
    EXPECT_EQ(games[2].plies, 2);
  }
}

TEST(Importer, WhereTheFileIsSplitMakesNoDifference) {
  Random random(5);
  std::string text;
  for (int i = 0; i < 300; ++i) {
    std::string pgn = random_pgn(random, 4 + random.below(30));
    const std::string aside =
        random.pick({"", " {\n\n[Event \"é\"]\n\n1. e4 e5 1-0\n}", " {open", " Kz9 ", " (1. a3 *)"});
    pgn.insert(pgn.rfind(' '), aside + std::string(static_cast<std::size_t>(random.below(2) * 700), ' '));
    text += with(pgn, "\n", "\r\n");
  }
  TemporaryLibrary whole;
  const ImportReport expected = whole.add("a", text, {.chunk_size = 1 << 22, .warnings_per_kind = 1000});
  for (const std::size_t size : {1, 777, 4099, 20'000}) {
    TemporaryLibrary chunked;
    const ImportReport report = chunked.add("a", text, {.chunk_size = size, .warnings_per_kind = 1000});
    EXPECT_EQ(chunked.games(), whole.games()) << size;
    EXPECT_EQ(report.warnings.lines(), expected.warnings.lines()) << size;
  }
  EXPECT_GT(expected.flaws, 50);
}

TEST(Importer, ReportsFileAndLineAndGoesOn) {
  TemporaryLibrary temporary;
  const ImportReport report = temporary.add("a", with(sample_clean, "Nf3", "Nf4"));
  EXPECT_THAT(report.warnings.lines(),
              ElementsAre(HasSubstr("games.pgn:6: 2.Nf4 is illegal (kept 2 half-moves")));
  EXPECT_EQ(report.added, 3);
  EXPECT_EQ(report.truncated, 1);
}

TEST(Importer, SummarisesWarnings) {
  std::string text;
  for (int round = 0; round < 1010; ++round) text += "[Round \"" + std::to_string(round) + "\"] 1. e5 *\n";
  const std::vector<std::string> lines = TemporaryLibrary().add("a", text).warnings.lines();
  ASSERT_EQ(lines.size(), 11);
  EXPECT_EQ(lines.back(), "and 1,000 more games with an illegal move");
}

TEST(Importer, StrictAddsNothing) {
  TemporaryLibrary temporary;
  EXPECT_EQ(temporary.add("a", with(sample_clean, "Nf3", "Nf4"), {.strict = true}).errors.size(), 1);
  EXPECT_THAT(temporary.library.collections(), IsEmpty());
  EXPECT_TRUE(std::filesystem::is_empty(temporary.library.store().segment_directory()));
}

TEST(Importer, AnOversizedGameCostsOnlyItself) {
  std::string endless = "[Event \"Endless\"]\n1. e4 ";
  while (endless.size() < ChunkReader::largest_record + 5000) endless += "{ and on and on and on }\n";
  TemporaryLibrary temporary;
  const ImportReport report = temporary.add("a", endless + "*\n" + sample_clean);
  EXPECT_EQ(report.skipped, 1);
  EXPECT_EQ(temporary.games().size(), 3);
}

TEST(Importer, FindsJsonGamesInEveryWrapping) {
  const std::string a =
      R"({"url":"https://www.chess.com/game/live/1","tcn":"mC{}","pgn":"[White \"}\"]\n\n1. e4 *"})";
  const std::string b = R"({"id":"abcdEFGH","players":{"white":{},"black":{}},"moves":"d4"})";
  const std::vector<std::string> texts{a + "\n" + b + "\n", "[\n" + a + ",\n" + b + "]",
                                       "{\"n\":2, \"games\" : [" + a + "," + b + "]}",
                                       "{\"games\":[" + a + "]}{\"games\":[]}\n{\"games\":[" + b + "]}"};
  for (const std::string& text : texts) {
    EXPECT_EQ(games_in(text).size(), 2) << text;
  }
  EXPECT_EQ(
      games_in(a.substr(0, 20) + "\n" + b + "\n" + a.substr(0, 43) + "\n" + a + "\n" + a.substr(0, 50), 3)
          .size(),
      2);
}

}  // namespace
}  // namespace dejaboard::engine
