#include <array>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <numeric>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "collection/duplicates/duplicate_index.hpp"
#include "collection/duplicates/same_game.hpp"
#include "collection/memory_store.hpp"
#include "library/check.hpp"
#include "notation/names.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::string_view italian = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 ";
constexpr std::string_view sequel =
    "4. c3 Nf6 5. d3 d6 6. O-O O-O 7. Re1 a6 8. Bb3 Ba7 9. h3 h6 10. Nbd2 Be6 11. Nf1 Re8 12. Ng3 d5 "
    "13. Qe2 Qd7 14. Be3 Bxe3 15. Qxe3 Rad8 16. Rad1 d4 ";

struct ClubGame {
  std::string white = "Alder, Ana";
  std::string event = "Club night";
  std::string date = "2024.03.09";
  std::string round = "3";
  std::string tags{};
  std::string moves{italian};
  std::string result = "1-0";

  std::string pgn() const {
    return "[Event \"" + event + "\"]\n[Date \"" + date + "\"]\n[Round \"" + round + "\"]\n[White \"" +
           white + "\"]\n[Black \"Birch, Ben\"]\n[Result \"" + result + "\"]\n" + tags + "\n" + moves +
           result + "\n\n";
  }
};

const std::string long_line = std::string(italian) + std::string(sequel);

/// The answer must not depend on the order of import, nor on the collections.
void expect_games(const ClubGame& a, const ClubGame& b, std::size_t count) {
  SCOPED_TRACE(a.pgn() + b.pgn());
  TemporaryLibrary together;
  together.add("a", a.pgn() + b.pgn());
  EXPECT_EQ(together.games().size(), count);
  TemporaryLibrary apart;
  apart.add("b", b.pgn());
  apart.add("a", a.pgn());
  EXPECT_EQ(apart.games().size(), count);
  EXPECT_EQ(together.add("a", b.pgn() + a.pgn()).added, 0);
}

TEST(Duplicates, OneGameFromTwoSourcesIsShownOnce) {
  for (const ClubGame& other : std::vector<ClubGame>{{.white = "Ana Alder"},
                                                     {.white = "ALDER,A."},
                                                     {.event = "Club night, spring"},
                                                     {.round = "3.1"},
                                                     {.round = "?"},
                                                     {.result = "*"},
                                                     {.moves = "1. e4 e5 ", .result = "*"},
                                                     {.moves = "1. e4 {best} e5 2. Nf3! Nc6 3. Bc4 Bc5 "}}) {
    expect_games({}, other, 1);
  }
  expect_games({.moves = long_line},
               {.white = "Alder, A", .event = "Ch", .date = "2024.??.??", .round = "7", .moves = long_line},
               1);
}

TEST(Duplicates, RecordsThatContradictEachOtherStayApart) {
  for (const ClubGame& other : std::vector<ClubGame>{{.white = "Alder, Eve"},
                                                     {.event = "Second match"},
                                                     {.date = "2024.03.16"},
                                                     {.round = "4"},
                                                     {.result = "0-1"},
                                                     {.moves = ""},
                                                     {.moves = long_line}}) {
    expect_games({}, other, 2);
  }
  expect_games({.moves = long_line}, {.date = "2019.03.09", .moves = long_line}, 2);
  expect_games({.moves = long_line}, {.white = "Cedar, Cy", .moves = long_line}, 2);
}

TEST(Duplicates, ANamesakesNumberCountsOnlyAgainstAnother) {
  for (const std::string& moves : {std::string("1. e4 "), long_line}) {
    const auto by = [&](const char* name) { return ClubGame{.white = name, .moves = moves}; };
    expect_games(by("Fedoseev,Vl3"), by("Fedoseev, Vladimir"), 1);
    expect_games(by("Fedoseev,V3 (SLO)"), by("Vladimir Fedoseev"), 1);
    expect_games(by("Fedoseev,Vl3"), by("Fedoseev,Vl1"), 2);
    expect_games(by("player1"), by("player2"), 2);
    expect_games(by("player1"), by("player"), 2);
    expect_games(by("Engine, level 1"), by("Engine, level"), 2);
  }
}

TEST(Duplicates, AnEventMayBeRewordedIfTheDayAndTheRoundAreKnown) {
  const ClubGame masters{.event = "Tata Steel Masters"};
  expect_games(masters, {.event = "86th Tata Steel GpA"}, 1);
  expect_games(masters, {.event = "Tata Steel GpA", .round = "3.2"}, 1);
  expect_games({.event = "Tata Steel Masters 2024"}, {.event = "86th Tata Steel GpA"}, 1);
  expect_games(masters, {.event = "Tata Steel GpA", .result = "*"}, 1);
  expect_games(masters, {.event = "Tata Steel GpA", .round = "?"}, 2);
  expect_games(masters, {.event = "Tata Steel GpA", .date = "2024.03.??"}, 2);
  for (const auto& [event, other] : {std::pair{"Tata Steel Rapid", "Tata Steel Blitz"},
                                     {"Tata Steel Masters", "Tata Steel TB"},
                                     {"Titled Tuesday Early", "Titled Tuesday Late"},
                                     {"Club ladder 1", "Club ladder 2"},
                                     {"Leeds Open", "York Open"}}) {
    expect_games({.event = event}, {.event = other}, 2);
  }
}

TEST(Duplicates, AnEarlySnapshotMayHaveInitialsAfterTheSurname) {
  for (const char* name : {"Alder A", "Alder A.", "Alder A.M."})
    expect_games({.white = name, .result = "*"}, {.moves = long_line}, 1);
  expect_games({.white = "Alder E", .result = "*"}, {.moves = long_line}, 2);
}

TEST(Duplicates, AnAddressAloneIsNotEnough) {
  const std::string site = "[Site \"https://lichess.org/aaaaBBBB\"]\n";
  expect_games({.tags = site}, {.tags = site, .moves = "1. d4 d5 "}, 2);
  expect_games({.tags = site}, {.event = "My analysis", .tags = site, .moves = long_line, .result = "*"}, 2);
  expect_games({.tags = site}, {.tags = "[LichessURL \"https://lichess.org/aaaaBBBB\"]\n", .result = "*"}, 1);
  const auto chapter = [&](const char* name) {
    return ClubGame{.tags = site + "[ChapterURL \"https://lichess.org/study/aaaaaaaa/" + name + "\"]\n"};
  };
  expect_games(chapter("bbbbbbbb"), chapter("cccccccc"), 2);
}

TEST(Duplicates, TheLongestFinishedAndLatestAnnotatedCopyIsShown) {
  const auto noted = [](const char* note) { return ClubGame{.moves = long_line + "{" + note + "} "}.pgn(); };
  TemporaryLibrary temporary;
  const auto shown = [&] {
    const Snapshot snapshot = temporary.library.snapshot();
    const GamePlace place = snapshot.find(temporary.games().at(0).id).value();
    return std::string(pgn_of(RecordReader().read(place.segment(), place.slot), place.game()));
  };
  temporary.add("a", ClubGame{.result = "*"}.pgn());
  const GameId id = temporary.games().at(0).id;
  EXPECT_EQ(temporary.add("a", ClubGame{.moves = long_line, .result = "*"}.pgn()).updated, 1);
  EXPECT_EQ(temporary.add("a", ClubGame{.moves = long_line}.pgn()).updated, 1);
  EXPECT_EQ(temporary.add("a", noted("first thoughts") + noted("second thoughts")).updated, 2);
  EXPECT_EQ(temporary.add("a", noted("first thoughts")).added, 0);
  EXPECT_EQ(temporary.add("a", ClubGame{.moves = "1. e4 {[%clk 0:01:00]} ", .result = "*"}.pgn()).copies, 1);
  EXPECT_THAT(shown(), HasSubstr("second thoughts"));
  ASSERT_EQ(temporary.games().size(), 1);
  EXPECT_EQ(temporary.games()[0].id, id);
  EXPECT_THAT(check_library(temporary.library).faults, IsEmpty());
}

TEST(Duplicates, NamesAreAlikeAcrossSpellingsButNotAcrossPeople) {
  for (const auto& [name, other] : {std::pair{"Kortschnoj, V", "Viktor Korchnoi"},
                                    {"Hübner, Robert", "Huebner,R"},
                                    {"Steinitz, Wilhelm", "Steinitz, William"},
                                    {"Ding Liren", "Ding, Li Ren"},
                                    {"GM Yusupov, Artur (GER)", "Jussupow, Artur"}}) {
    EXPECT_TRUE(are_alike(name, other)) << name;
  }
  for (const auto& [name, other] :
       {std::pair{"Polgar, Judit", "Polgar, Sofia"}, {"EngineA", "EngineB"}, {"player1", "player2"}}) {
    EXPECT_FALSE(are_alike(name, other)) << name;
  }
}

TEST(Duplicates, ARematchWithTheSameShortMateIsAnotherGame) {
  const auto mate = [](const std::string& tags) {
    return ClubGame{.round = "-", .tags = tags + "\n", .moves = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# "};
  };
  for (const auto& [first, second] :
       {std::pair{R"([WhiteElo "618"])", R"([WhiteElo "626"])"},
        {R"([EndTime "14:46:20 GMT+0000"])", R"([EndTime "15:01:02 GMT+0000"])"},
        {R"([StartTime "14:46:20"])", R"([StartTime "15:01:02"])"},
        {R"([TimeControl "60"])", R"([TimeControl "600"])"},
        {R"([TimeControl "180"])", R"([TimeControl "180+2"])"},
        {R"([UTCTime "14:46:20"])", R"([UTCTime "15:01:02"])"}}) {
    expect_games(mate(first), mate(second), 2);
  }
  for (const auto& [first, second] :
       {std::pair{R"([WhiteElo "618"])", R"([BlackElo "626"])"},
        {R"([TimeControl "600"])", R"([TimeControl "10+0"])"},
        {R"([TimeControl "600"])", R"([TimeControl "-"])"},
        {R"([EndTime "14:46:20 GMT+0000"])", R"([EndTime "7:46:20 PDT"])"},
        {R"([EndTime "14:46:20 GMT+0000"])", R"([EndTime "20:16:20 GMT+0530"])"},
        {R"([EndTime "14:46:20 GMT+0000"])",
         R"([Link "https://www.chess.com/game/live/7"] [UTCTime "14:45:00"])"}}) {
    expect_games(mate(first), mate(second), 1);
  }
  // Two databases may rate the players of a tournament game differently.
  expect_games({.tags = "[WhiteElo \"2100\"]\n"}, {.tags = "[WhiteElo \"2115\"]\n"}, 1);
}

/// Returns the first plies of `long_line`, followed by kings' moves.
std::string first_plies(std::size_t count) {
  std::string moves = long_line;
  for (int times = 0; times < 10; ++times) moves += "Kh1 Kh8 Kg1 Kg8 ";
  std::string first;
  std::istringstream words(moves);
  for (std::string word; count > 0 && words >> word; count -= word.ends_with('.') ? 0 : 1)
    first += word + " ";
  return first;
}

std::size_t games_in(StoreReader& store, const std::string& collection, const std::string& text) {
  import_games(store, collection, {{"games.pgn", {}, text}});
  return store.snapshot().games();
}

TEST(Duplicates, TwoLiveGamesOfTheSamePlayersStayTwo) {
  StoreReader store(std::make_shared<MemoryStore>());
  std::string other = "1. d4 ";
  std::size_t first_count = 0;
  // Each game in turn gets more moves while the other stands still.
  for (const std::size_t moves : {1, 1, 3, 10, 12, 17}) {
    for (std::size_t move = 0; move < moves; ++move)
      games_in(store, "live", ClubGame{.moves = first_plies(++first_count), .result = "*"}.pgn());
    for (std::size_t ply = first_count - moves; ply < first_count; ++ply) {
      ASSERT_EQ(games_in(store, "live", ClubGame{.round = "4", .moves = other, .result = "*"}.pgn()), 2)
          << ply;
      other += std::array{"Nf6 ", "Nf3 ", "Ng8 ", "Ng1 "}[ply % 4];
    }
  }
  EXPECT_EQ(games_in(store, "live", ClubGame{.moves = first_plies(45)}.pgn()), 2);
}

TEST(Duplicates, GamesThatShareTheoryOrAllTheirMovesAreEachFoundAgain) {
  StoreReader store(std::make_shared<MemoryStore>());
  const auto games = [](bool with_rounds) {
    std::string text;
    for (int day = 10; day < 29; ++day) {
      for (const std::string& moves :
           {first_plies(44) + "a4 ", first_plies(44) + "h4 ", first_plies(12), std::string()}) {
        text += ClubGame{.white = std::string(6, static_cast<char>('a' + day - 10)) + "son, Ana",
                         .date = std::to_string(1900 + 3 * day) + ".03.09",
                         .round = with_rounds ? "3" : "?",
                         .moves = moves}
                    .pgn();
      }
    }
    return text;
  };
  EXPECT_EQ(games_in(store, "first", games(true)), 76);
  EXPECT_EQ(games_in(store, "second", games(false)), 76);
  EXPECT_EQ(import_games(store, "first", {{"games.pgn", {}, games(false)}}).duplicates, 76);
}

TEST(Duplicates, AGameMayHaveAnyNumberOfCopies) {
  StoreReader store(std::make_shared<MemoryStore>());
  const auto copies = [](const char* space) {
    std::string text;
    for (int number = 0; number < 1100; ++number)
      text += ClubGame{.moves = std::string("1. e4 {note ") + std::to_string(number) + "} " + space}.pgn();
    return text;
  };
  EXPECT_EQ(games_in(store, "notes", copies("")), 1);
  EXPECT_EQ(games_in(store, "notes", copies(" ")), 1);
  EXPECT_EQ(store.all_copies({}).games(), 1100);
}

TEST(DuplicateIndex, AgreesWithAMapThroughMergesRemovalsAndDamage) {
  Random random(8);
  const TemporaryLibrary temporary;
  Store& store = temporary.library.store();
  const std::unique_ptr<WriteLock> lock = store.lock({});
  std::vector<std::string> files;
  std::multimap<DuplicateKey, std::pair<std::string, Slot>> model;
  const auto random_key = [&] { return static_cast<DuplicateKey>(random.below(300)) * 0x9e3779b1U; };
  const auto entries_of = [&](std::size_t segment) {
    std::vector<IndexEntry> entries;
    for (const auto& [key, place] : model) {
      if (place.first == files[segment]) entries.push_back(index_entry(key, 0, place.second));
    }
    return entries;
  };
  for (int round = 0; round < 40; ++round) {
    if (files.size() > 2 && random.one_in(3)) {
      const auto gone = files.begin() + random.below(static_cast<int>(files.size()));
      std::erase_if(model, [&](const auto& entry) { return entry.second.first == *gone; });
      files.erase(gone);
    }
    for (const std::string& blob : store.blobs(BlobKind::index)) {
      if (!random.one_in(2)) continue;
      const std::string path = store.open(BlobKind::index, blob).label;
      std::string bytes = read_file(path);
      bytes[random.below(static_cast<int>(bytes.size()))] ^= static_cast<char>(1 << random.below(8));
      std::ofstream(path, std::ios::binary) << bytes;
    }
    DuplicateIndex index(store, lock->begin(BlobKind::index), files, entries_of);
    index.add_missing_segments();
    files.push_back(std::to_string(round) + ".seg");
    std::vector<Slot> slots(1 + random.below(200));
    std::iota(slots.begin(), slots.end(), 0);
    for (const Slot slot : slots) {
      const DuplicateKey key = random_key();
      index.add(key, {static_cast<std::uint32_t>(files.size() - 1), slot});
      model.emplace(key, std::pair(files.back(), slot));
    }
    index.finish_segment(files.back(), slots);
    for (DuplicateKey number = 0; number < 300; ++number) {
      const DuplicateKey key = number * 0x9e3779b1U;
      std::multiset<std::pair<std::string, Slot>> expected;
      for (auto [entry, end] = model.equal_range(key); entry != end; ++entry) expected.insert(entry->second);
      ASSERT_TRUE(expected.empty() || index.may_have(key));
      std::multiset<std::pair<std::string, Slot>> found;
      index.find(key, [&](CopyPlace place) {
        found.emplace(files.at(place.segment), place.slot);
        return true;
      });
      ASSERT_EQ(found, expected);
    }
    index.commit();
  }
}

}  // namespace

}  // namespace dejaboard::engine
