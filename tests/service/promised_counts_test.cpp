// Each count that the service shows beside a choice is the total of the search that the choice leads to.
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "notation/ppn.hpp"
#include "search/random_language.hpp"
#include "search/search_fixture.hpp"
#include "service/service_fixture.hpp"
#include "support/random_tree.hpp"

namespace dejaboard {
namespace {

using engine::Random;

class PromisedCounts : public ServiceTest {
 protected:
  struct Promise {
    std::string kind;
    Json choice;
  };

  /// With all that the app asks for.
  Json ask(Json request) const {
    request.update({{"summary", true}, {"advice", true}, {"limit", 0}});
    return search(request);
  }

  static std::string random_pattern(Random& random) {
    const engine::Position& position = engine::RandomGames::shared().pick_position(random);
    switch (random.below(8)) {
      case 0: return random.pick({"1.e4", "1.e4 e5", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"});
      case 1: return random.pick({"Ke1 ke8", "Kg1", "kg8", "Pe4 pe5", "0d4", "N@5"});
      case 2:
      case 3: return to_ppn(pattern_from(position.board(), 1 + random.below(2), random));
      default: return "";
    }
  }

  static Json random_request(Random& random) {
    const std::vector<std::pair<const char*, Json>> often{
        {"move", random.one_in(3) ? random.pick({"b5", "Nf3", "e1g1", "*x*"}) : random_move_text(random)},
        {"motif", random.pick({"promotion", "discovered-check", "en-passant", "piece-down"})},
        {"with", random.pick({"promotion", "underpromotion,promotion", "queen-down"})},
        {"side", random.pick({"mine", "theirs"})},
        {"flip", true}};
    const std::vector<std::pair<const char*, Json>> seldom{
        {"by", random.pick({"white", "black", "either"})},
        {"player", random.pick({"anna", "bob", "*a*"})},
        {"mirror", true},
        {"mate", true},
        {"where", random.pick({"check", "doubled", "turn(white)", "count(N) > 1"})},
        {"then", random.pick({"Ke2", "q@4"})},
        {"won_by", random.pick({"white", "black"})},
        {"color", "black"},
        {"since", "1985-06"},
        {"in", "lichess/anna"}};
    Json request{{"pattern", random_pattern(random)}};
    for (const auto& [name, value] : often) {
      if (random.one_in(4)) request[name] = value;
    }
    for (const auto& [name, value] : seldom) {
      if (random.one_in(9)) request[name] = value;
    }
    // The app browses, and the command does not.
    if (!random.one_in(3)) request["browse"] = true;
    if (random.one_in(20)) request["shift"] = true;
    return request;
  }

  static std::vector<Promise> promises_in(const Json& answer, Random& random) {
    std::vector<Promise> promises;
    for (const Json& dropped : answer["without"]) promises.push_back({"advice", dropped});
    for (const Json& question : answer["summary"]["questions"]) {
      for (const Json& choice : question["answers"]) promises.push_back({"answer", choice});
    }
    const Json& moves = answer["summary"]["next_moves"];
    for (int picks = 0; picks < 6 && !moves.empty(); ++picks)
      promises.push_back({"move", random.pick(moves)});
    return promises;
  }

  void follow_promises(Random& random, int rounds, bool variations) {
    for (int round = 0; round < rounds; ++round) {
      Json request = random_request(random);
      if (variations) request["variations"] = true;
      // A user goes on from one choice to the next.
      for (int step = 0; step < 2; ++step) {
        const std::vector<Promise> promises = promises_in(ask(request), random);
        if (promises.empty()) break;
        for (const auto& [kind, choice] : promises) {
          Json chosen = request;
          chosen.merge_patch(choice["changes"]);
          chosen.update({{"count", true}});
          ASSERT_EQ(search(chosen)["total"], choice["games"]) << request << " and then " << choice;
          ++kept[kind];
        }
        request.merge_patch(random.pick(promises).choice["changes"]);
      }
    }
  }

  /// How many promises of each kind were kept.
  std::map<std::string, int> kept;
};

TEST_F(PromisedCounts, AreTheTotalsAfterChoosingThem) {
  Random random(31);
  add("lichess/anna", random_pgns(random, 100));
  add("other", random_pgns(random, 40) + classics);
  follow_promises(random, 150, false);
  EXPECT_GT(kept["advice"], 30);
  EXPECT_GT(kept["answer"], 500);
  EXPECT_GT(kept["move"], 500);
}

TEST_F(PromisedCounts, AreTheTotalsWithVariationsToo) {
  Random random(32);
  add("lichess/anna", random_trees(random, 60));
  follow_promises(random, 40, true);
  EXPECT_GT(kept["answer"], 100);
  EXPECT_GT(kept["move"], 100);
}

}  // namespace
}  // namespace dejaboard
