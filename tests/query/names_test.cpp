#include <string>
#include <utility>
#include <vector>

#include "notation/openings.hpp"
#include "query/name_query.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

using Kind = NameQuery::Kind;
using Pairs = std::vector<std::pair<std::string, std::string>>;

void expect_fit(Kind kind, bool whole_words, bool fits, const Pairs& typed_and_written) {
  for (const auto& [typed, written] : typed_and_written)
    EXPECT_EQ(NameMatcher({kind, typed, whole_words}).fits(written), fits) << typed << " / " << written;
}

TEST(Names, AnOpeningIsFoundByTheWordsThatPlayersUse) {
  expect_fit(Kind::opening, false, true,
             {{"najdorf", "Sicilian Defense: Najdorf Variation"},
              {"Queen’s gambit", "Queens Gambit Declined"},
              {"gruenfeld defence", "Grünfeld Defense"},
              {"caro kann", "Caro-Kann Defense"},
              {"KID", "King's Indian Defense"},
              {"spanish", "Ruy Lopez: Closed"},
              {"petroff", "Petrov's Defense"}});
  expect_fit(Kind::opening, false, false,
             {{"queen's gambit", "Queens Pawn Opening Englund Gambit"},
              {"king's indian", "Queen's Indian Defense"},
              {"kan", ""}});
}

TEST(Openings, AGamesOwnNameComesFirstAndTheMovesMayComeInAnyOrder) {
  const auto opening = [](const char* pgn) { return game_of(pgn).header.opening; };
  EXPECT_EQ(opening("1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 6. Rg1 *"),
            "Sicilian Defense: Najdorf Variation");
  EXPECT_EQ(opening("1. Nf3 Nf6 2. c4 e6 3. Nc3 Bb4 4. d4 *"),
            "Nimzo-Indian Defense: Three Knights Variation");
  EXPECT_EQ(opening("[Opening \"Mine\"][Variation \"own\"] 1. e4 *"), "Mine: own");
  EXPECT_EQ(
      opening(
          "[Opening \"?\"][ECOUrl \"https://www.chess.com/openings/Modern-Defense-with-1-e4-2.d4\"] 1. e4 *"),
      "Modern Defense with 1 e4");
  EXPECT_EQ(opening_in_address("https://www.chess.com/openings/Pirc-Defense...4.Be3-a6"), "Pirc Defense");
  EXPECT_EQ(opening("[Variant \"atomic\"] 1. e4 *"), "");
}

}  // namespace

}  // namespace dejaboard::engine
