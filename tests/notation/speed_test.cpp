#include <fmt/core.h>

#include <initializer_list>
#include <string>
#include <string_view>

#include "notation/game_terms.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

/// The speed of a finished game between two named players.
std::string_view speed_with_tags(const std::string& tags) {
  return to_string(
      game_of("[White \"A\"][Black \"B\"][Date \"2020.01.01\"]" + tags + "\n\n1. e4 1-0").header.speed);
}

void expect_speed(std::string_view speed, const std::string& tag, std::initializer_list<const char*> values,
                  const std::string& more = "") {
  for (const char* value : values)
    EXPECT_EQ(speed_with_tags(fmt::format("{}[{} \"{}\"]", more, tag, value)), speed) << value;
}

TEST(GameSpeed, FollowsTheClockHoweverItIsWritten) {
  expect_speed("classical", "TimeControl",
               {"5400/40+30",
                "5400+30/40",
                "40/5400+30:1800+30",
                "40/7200:20/3600:900+30",
                "5400:1800",
                "90+30",
                "90/40+30",
                "60+30",
                "40/120, SD/30",
                "40/2, SD/1",
                "G/90;d5",
                "G90 inc30",
                "1:30:00+30",
                "1:30",
                "1h30",
                "1,5 Std",
                "90'/40+30'+30''",
                "90 Min/40 Züge + 30 Min + 30 Sek/Zug",
                "40 moves in 2 hours",
                "90 minutes for 40 moves",
                "90 мин + 30 сек",
                "2700+15",
                "Classical"});
  expect_speed("rapid", "TimeControl",
               {"1500+10", "1800", "600", "25+10", "15+10", "15 10", "G/25 d/5", "G/45", "15'+10''",
                "15 min. + 10 s. per move", "0:25:00", "25:00+10", "10|0", "30 s/move", "1/30", "Rapid"});
  expect_speed(
      "blitz", "TimeControl",
      {"180+2", "180", "300+5", "3+2", "5+0", "5", "3|2", "G/5 d0", "5:00", "3m+2s", "3 min + 2 sec"});
  expect_speed("bullet", "TimeControl", {"60+0", "120+1", "1+1", "60+0.6", "40/60"});
  expect_speed("ultraBullet", "TimeControl", {"10+0.1"});
  expect_speed("correspondence", "TimeControl",
               {"1/86400", "1/259200", "3 days", "10/50d", "10 moves in 50 days", "10/4320000"});
  expect_speed("", "TimeControl", {"*180", "?", "-", "0+0", "+"});
}

TEST(GameSpeed, ASiteKeepsItsOwnRule) {
  const std::string lichess = "[Site \"https://lichess.org/abcdEFGH\"]";
  expect_speed("classical", "TimeControl", {"1800+0"}, lichess);
  expect_speed("ultraBullet", "TimeControl", {"15+0"}, lichess);
  expect_speed("correspondence", "TimeControl", {"-"}, lichess);
  expect_speed("rapid", "TimeControl", {"3600"}, "[Link \"https://www.chess.com/game/live/7\"]");
  expect_speed("bullet", "TimeControl", {"90+1", "15+2"}, "[Site \"FICS freechess.org\"]");
}

TEST(GameSpeed, TheEventSettlesOnlyTheUnitOfAClock) {
  expect_speed("rapid", "TimeControl", {"30+0"}, "[Event \"Club Rapid\"]");
  expect_speed("blitz", "TimeControl", {"180+2"}, "[Event \"Club Rapid\"][BroadcastName \"Club\"]");
}

TEST(GameSpeed, FollowsTheEventsName) {
  expect_speed("blitz", "Event",
               {"City Blitz 2019", "Vereinsblitzturnier", "Titled Tue 3rd Jan", "Town Armageddon",
                "Town op 5'", "Cup g/5", "Speed 3m+1spm 2017", "Torneo Relámpago", "Чемпионат по блицу",
                "Rapid & Blitz 2024 - Blitz", "Titled Arena Blitz", "Grand Rapids Blitz"});
  expect_speed(
      "rapid", "Event",
      {"Town Rapidplay", "Town rapid45", "Town Superrapid", "Open rapide", "Schnellschach-Open",
       "Cup g/25+10", "Match 25m + 10s", "Amber Blindfold", "Chess Classic Rapid", "Быстрые шахматы"});
  expect_speed("bullet", "Event", {"Bullet Brawl", "Speed 1m+1spm 2017", "Club (1+1)"});
  expect_speed("correspondence", "Event", {"corr.", "Town corr 1950", "Fernschach-Olympiade", "ICCF Cup"});
  expect_speed("correspondence", "Site", {"corr", "ICCF email"}, "[Event \"Cup\"]");
  expect_speed("rapid", "EventType", {"swiss (rapid)"}, "[Event \"Cup\"]");
}

TEST(GameSpeed, ATournamentOverTheBoardIsClassicalUnlessItSaysOtherwise) {
  expect_speed(
      "classical", "Event",
      {"Town Open", "Grand Rapids Open", "Rapid City Open", "BUL-ch", "ARM-ch", "Corsica op",
       "Seniors 50+ 2019", "Town 94'", "Town Int", "Example.com Masters", "Town Classic", "Cup g/90"});
  expect_speed(
      "", "Event",
      {"?", "Town Rapid & Blitz", "Town sim", "Casual game", "Masters TB", "Town playoff", "Online Cup"});
  expect_speed("", "Site", {"chess.com INT", "Tornelo INT", "ICC"}, "[Event \"Town Open\"]");
  expect_speed("classical", "Round", {"3.2"}, "[Event \"World Cup\"]");
  expect_speed("", "Round", {"3.3"}, "[Event \"World Cup\"]");
}

}  // namespace
}  // namespace dejaboard::engine
