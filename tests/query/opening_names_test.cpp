#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "query/openings/matcher.hpp"
#include "query/openings/resolve.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

using OpeningCases = std::initializer_list<std::pair<const char*, const char*>>;

std::string opening_names(const std::vector<Opening>& openings) {
  std::string names;
  for (const Opening opening : openings)
    names.append(names.empty() ? "" : "; ").append(OpeningBook::built_in().name(opening));
  return names;
}

void expect_openings(OpeningCases cases) {
  for (const auto& [typed, meant] : cases)
    EXPECT_EQ(opening_names(resolve_opening(typed).openings), meant) << typed;
}

void expect_opening_fits(bool fits, OpeningCases cases) {
  for (const auto& [typed, name] : cases)
    EXPECT_EQ(OpeningMatcher(typed).fits_name(name), fits) << typed << " | " << name;
}

TEST(OpeningNames, AFamilyIsKnownByItsOtherNamesAndSpellings) {
  expect_openings({{"the French", "French Defense"},
                   {"french defence", "French Defense"},
                   {"Spanish Game", "Ruy Lopez"},
                   {"Ruy López Opening", "Ruy Lopez"},
                   {"Italian Opening", "Italian Game"},
                   {"Russian Game", "Petrov's Defense"},
                   {"Petroff’s Defence", "Petrov's Defense"},
                   {"Centre Counter", "Scandinavian Defense"},
                   {"Alekhine's Defence", "Alekhine Defense"},
                   {"gruenfeld", "Grünfeld Defense"},
                   {"carokann", "Caro-Kann Defense"},
                   {"KID", "King's Indian Defense"},
                   {"kings indian", "King's Indian Defense"},
                   {"King's Indian Attack", "King's Indian Attack"},
                   {"QGD", "Queen's Gambit Declined"},
                   {"English", "English Opening"},
                   {"english defence", "English Defense"},
                   {"Volga Gambit", "Benko Gambit"},
                   {"Tarrasch", "Tarrasch Defense"}});
}

TEST(OpeningNames, AVariationIsKnownWithOrWithoutItsFamily) {
  expect_openings({{"Najdorf", "Sicilian Defense: Najdorf Variation"},
                   {"Sicilian Najdorf", "Sicilian Defense: Najdorf Variation"},
                   {"Open Sicilian", "Sicilian Defense: Open"},
                   {"Exchange French", "French Defense: Exchange Variation"},
                   {"Tarrasch French", "French Defense: Tarrasch Variation"},
                   {"Classical Sicilian", "Sicilian Defense: Classical Variation"},
                   {"Classical Dragon", "Sicilian Defense: Dragon Variation, Classical Variation"},
                   {"Najdorf poisoned pawn", "Sicilian Defense: Najdorf Variation, Poisoned Pawn Variation"},
                   {"Berlin Defence", "Ruy Lopez: Berlin Defense"},
                   {"KID Saemisch", "King's Indian Defense: Sämisch Variation"},
                   {"Sicilian French", "Sicilian Defense: French Variation"},
                   {"Vienna Variation", "Queen's Gambit Declined: Vienna Variation"},
                   {"Spanish Four Knights", "Four Knights Game: Spanish Variation"},
                   {"Evans", "Italian Game: Evans Gambit"},
                   {"fried liver", "Italian Game: Two Knights Defense, Fried Liver Attack"},
                   {"French Dragon", ""},
                   {"the", ""}});
}

TEST(OpeningNames, BeginningsCountOnlyWhenWholeWordsMeanNothing) {
  expect_openings({{"fren", "French Defense"},
                   {"najd", "Sicilian Defense: Najdorf Variation"},
                   {"sic drag yug", "Sicilian Defense: Dragon Variation, Yugoslav Attack"},
                   {"kan", "Sicilian Defense: Kan Variation"}});
  EXPECT_THAT(resolve_opening("najd", true).openings, IsEmpty());
  EXPECT_EQ(resolve_opening("najd").by, ResolvedOpening::By::beginnings);
}

TEST(OpeningNames, EveryNameOfTheBookMeansItselfHoweverItIsWritten) {
  const OpeningBook& book = OpeningBook::built_in();
  for (const Opening opening : book.openings()) {
    const std::string name = to_lower(book.name(opening));
    EXPECT_EQ(opening_names(resolve_opening(name).openings), book.name(opening));
    EXPECT_EQ(book.name(opening_named(name)), book.name(opening));
  }
}

TEST(OpeningNames, AWideNameIncludesTheNarrowerOnes) {
  expect_opening_fits(true, {{"Open Sicilian", "Sicilian Defense: Kan Variation"},
                             {"Open Sicilian", "Sicilian Defense: Najdorf Variation, English Attack"},
                             {"Queen's Gambit", "Slav Defense: Exchange Variation"},
                             {"King's Gambit", "King's Gambit Accepted"},
                             {"London", "Jobava London System"},
                             {"gambit", "Italian Game: Evans Gambit"}});
  expect_opening_fits(false, {{"Open Sicilian", "Sicilian Defense: Alapin Variation"},
                              {"Closed Sicilian", "Sicilian Defense: Grand Prix Attack"},
                              {"Slav", "Semi-Slav Defense"},
                              {"kan", ""}});
}

TEST(OpeningNames, ATagIsReadFamilyFirst) {
  expect_opening_fits(true, {{"italian", "Giuoco Piano Game Main Line"},
                             {"italian", "My Italian"},
                             {"sicilian", "Alapin Sicilian Defense"},
                             {"Open Sicilian", "Sicilian: Najdorf, 6.Be3"},
                             {"slav", "QGD Slav: exchange variation"},
                             {"Larsen's Opening", "Nimzowitsch Larsen Attack Modern Variation"}});
  expect_opening_fits(false, {{"French Defense", "Sicilian Defense French Variation"},
                              {"fren", "Sicilian Defense French Variation"},
                              {"French", "Mongoose Defense: French Variation"},
                              {"KID", "Kings Indian Attack"},
                              {"KID", "French Defense Kings Indian Attack"},
                              {"sicilian", "Reti Opening Sicilian Invitation"},
                              {"Sicilian Dragon", "Sicilian Defense Open Accelerated Dragon"},
                              {"Queen's Gambit", "Queens Pawn Opening Englund Gambit"}});
}

TEST(OpeningNames, ANameThatOnlyATagHasIsFound) {
  expect_opening_fits(true, {{"mongoose", "Mongoose Defense: French Variation"},
                             {"mongo", "Mongoose Defense"},
                             {"French mongoose", "French Defense Advance Mongoose Variation"},
                             {"Gunsberg", "Ruy Lopez: Gunsberg Variation"},
                             {"Сицилианская", "Сицилианская защита"},
                             {"Pirc Defense Mongoose Line", "Pirc Defense Mongoose Line"}});
  expect_opening_fits(false, {{"French mongoose", "Dutch Defense: Mongoose Variation"}});
}

TEST(OpeningNames, AStarStandsForAnyText) {
  expect_opening_fits(true, {{"*dragon*", "Sicilian Defense: Accelerated Dragon"},
                             {"sic*french", "Sicilian Defense: French Variation"},
                             {"*goose", "Mongoose Defense"}});
  expect_opening_fits(false, {{"french*sic", "Sicilian Defense: French Variation"}, {"*", ""}});
}

TEST(OpeningNames, AnUnknownNameHasNeighbours) {
  EXPECT_EQ(opening_names(openings_alike("Sicillian Najdrof")), "Sicilian Defense: Najdorf Variation");
  EXPECT_EQ(opening_names(openings_alike("French Dragon")),
            "French Defense; Sicilian Defense: Dragon Variation");
  EXPECT_THAT(openings_alike("zzzzzz"), IsEmpty());
}

}  // namespace
}  // namespace dejaboard::engine
