// Searches by opening, and the lists of openings, on games whose tags and moves often disagree.
#include <string>
#include <vector>

#include "notation/opening_book.hpp"
#include "service/service_fixture.hpp"
#include "support/random.hpp"

namespace dejaboard {
namespace {

class OpeningLists : public ServiceTest {
 protected:
  std::size_t total(Json request) const {
    request.update({{"browse", true}, {"limit", 0}});
    return search(request)["total"];
  }
  Json summary_openings(Json request) const {
    request.update({{"browse", true}, {"summary", true}, {"limit", 0}});
    return search(request)["summary"]["openings"];
  }
  Json completions(const std::string& text) const {
    return call("openings", {.parameters = {{"q", text}}})["openings"];
  }
  std::string notes(const std::string& opening) const {
    return search({{"opening", opening}, {"browse", true}, {"advice", true}}).dump();
  }

  /// Games that follow random lines of the book.
  static std::string random_book_games(engine::Random& random, int count) {
    std::vector<std::string> lines;
    std::vector<std::string> stems(1);
    for (const engine::OpeningBook::Line& line : engine::OpeningBook::built_in().lines()) {
      stems.resize(line.depth + 1);
      stems.push_back(lines.emplace_back(stems.back() + std::string(line.moves) + " "));
    }
    std::string pgn;
    for (int number = 0; number < count; ++number) {
      const std::string tag =
          random.pick({"?", "?", "?", "Giuoco Piano Game", "Sicilian Defense French Variation",
                       "Mongoose Defense", "French: Mongoose", "Reti Opening", "QGD Slav"});
      pgn += "[White \"Player " + std::to_string(number) + "\"]\n[Opening \"" + tag + "\"]\n\n1. " +
             lines[random.below(lines.size())] + random.pick({"1-0", "0-1"}) + "\n\n";
    }
    return pgn;
  }
};

TEST_F(OpeningLists, EachCountIsWhatChoosingTheNameFinds) {
  engine::Random random(26);
  add("games", random_book_games(random, 300));
  int checked = 0;
  for (const std::string typed : {"", "sicilian", "exchange", "french", "gambit", "mongoose", "QGD", "naj"}) {
    Json request{{"result", "1-0"}};
    if (!typed.empty()) request["opening"] = typed;
    for (const Json& listed : summary_openings(request)) {
      request["opening"] = listed["value"];
      EXPECT_EQ(total(request), listed["games"]) << typed << ": " << listed;
      ++checked;
    }
    for (const Json& listed : completions(typed)) {
      EXPECT_EQ(total({{"opening", listed["value"]}}), listed["games"]) << typed << ": " << listed;
      ++checked;
    }
  }
  EXPECT_GT(checked, 120);
}

TEST_F(OpeningLists, ASummaryListsFamiliesAndTheVariationsOfTheCommonest) {
  add("games",
      "1. e4 c5 2. c3 1-0\n\n1. e4 c5 2. c3 d5 1-0\n\n1. e4 c5 2. b4 1-0\n\n1. e4 c5 1-0\n\n"
      "1. d4 d5 2. c4 c6 1-0\n\n1. d4 d5 2. c4 c6 3. cxd5 1-0\n\n1. d4 d5 2. c4 dxc4 3. e4 1-0\n");
  EXPECT_EQ(summary_openings(Json::object()), Json::parse(R"([
      {"value": "Sicilian Defense", "games": 4},
      {"value": "Sicilian Defense: Alapin Variation", "games": 2},
      {"value": "Slav Defense", "games": 2},
      {"value": "Queen's Gambit Accepted: Central Variation", "games": 1},
      {"value": "Sicilian Defense: Wing Gambit", "games": 1}])"));
}

TEST_F(OpeningLists, AGameIsFoundByItsMovesItsTagAndItsDerivedCode) {
  add("games", "[Opening \"Reti Opening\"]\n\n1. Nf3 Nc6 2. e4 e5 3. Bb5 1-0\n");
  for (const char* name : {"Spanish", "Réti"}) EXPECT_EQ(total({{"opening", name}}), 1) << name;
  EXPECT_EQ(total({{"opening", "Italian"}}), 0);
  EXPECT_EQ(total({{"eco", "C60"}}), 1);
}

TEST_F(OpeningLists, ANoteSaysWhatAnUnclearNameMeans) {
  using testing::HasSubstr;
  add("games", "1. e4 e6 2. d4 d5 3. exd5 1-0\n\n1. d4 d5 2. c4 c6 3. cxd5 1-0\n");
  EXPECT_THAT(notes("frensh"),
              HasSubstr("No opening's name fits 'frensh'. Did you mean French Defense (1)?"));
  EXPECT_THAT(notes("Dutch"), HasSubstr("None of the games has this opening: Dutch Defense."));
  EXPECT_THAT(notes("B90"), HasSubstr("opening code"));
  EXPECT_THAT(notes("exchange"), HasSubstr("'exchange' fits 2 openings"));
}

}  // namespace
}  // namespace dejaboard
