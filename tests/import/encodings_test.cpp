#include <fmt/core.h>

#include "base/text.hpp"
#include "cluster/import/sharding.hpp"
#include "input/decoding/text_reader.hpp"
#include "library/check.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

using testing::UnorderedElementsAre;

/// The inverse of `Transcoder`, for encodings of one byte a letter.
std::string saved_as(const std::string& encoding, std::string_view text) {
  Transcoder transcoder(encoding);
  std::string bytes;
  for (std::string_view rest = text; !rest.empty();) {
    auto byte = static_cast<unsigned char>(is_ascii(rest.front()) ? rest.front() : '\x80');
    while (!consume(rest, transcoder.convert_all(std::string(1, static_cast<char>(byte))))) {
      if (++byte == 0) throw InputError("no such letter in " + encoding);
    }
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

std::string game_between(std::string_view white, std::string_view black,
                         std::string_view moves = "1. e4 e5 1-0") {
  return fmt::format("[Event \"Club\"]\n[White \"{}\"]\n[Black \"{}\"]\n\n{}\n\n", white, black, moves);
}

std::string decoded(const std::string& bytes, const std::string& encoding = "", std::size_t portion = 4096) {
  TextReader reader(std::make_unique<PeekedSource>(open_text(bytes)), encoding);
  std::string text;
  while (reader.append(text, portion)) continue;
  return text;
}

/// The White of every stored record, whether shown or not.
std::vector<std::string> stored_whites(TemporaryLibrary& temporary, const std::string& collection) {
  std::vector<std::string> names;
  for (const Part& part : temporary.library.all_copies({collection}).parts) {
    for (Slot slot = 0; slot < part.segment->games(); ++slot)
      names.push_back(part.segment->game(slot).header.white);
  }
  return names;
}

TEST(Encodings, OneGameIsEnoughForAGuess) {
  for (const auto& [encoding, white, black] : std::initializer_list<std::array<const char*, 3>>{
           {"windows-1251", "Ольхов, Пётр", "Берёзова, Анна"},
           {"windows-1250", "Dvořák, Jiří", "Šťastný, Zdeněk"},
           {"windows-1250", "Wiśniewski, Paweł", "Dąbrowski, Michał"},
           {"windows-1250", "Szőke, Gergő", "Szűcs, László"},
           {"windows-1253", "Παπαδόπουλος, Νίκος", "Γεωργίου, Ελένη"},
           {"windows-1254", "Yılmaz, Barış", "Doğan, Ayşe"},
       }) {
    const std::string text = game_between(white, black);
    EXPECT_EQ(decoded(saved_as(encoding, text)), text);
  }
}

TEST(Encodings, AWesternNameOrTwoStayWestern) {
  for (const char* name :
       {"Müller, Jörg", "Weiß, A.", "Muñoz, Iñaki", "Ibáñez, José", "Lefèvre, Hélène", "Simões, João",
        "Sørensen, Bjørn", "Næss, Åsa", "Zappalà, Niccolò", "Guðmundsson, Þröstur"}) {
    const std::string text = game_between(name, "Smith", "1. e4 {“Best” – à mon avis} e5 ½-½");
    EXPECT_EQ(decoded(saved_as("windows-1252", text)), text);
    EXPECT_EQ(decoded(saved_as("windows-1252", game_between(name, "Smith"))), game_between(name, "Smith"));
  }
}

TEST(Encodings, Utf8IsNeverTouched) {
  const std::string unicode = game_between("Grünwald", "丁立人");
  const std::string russian = game_between("Ольхов, Пётр", "Дёмина, Анна");
  const std::string mixed = unicode + saved_as("windows-1251", russian) + unicode;
  const std::string right = unicode + russian + unicode;
  for (const char* named : {"", "windows-1251", "utf-16le"}) EXPECT_EQ(decoded(mixed, named), right);
  EXPECT_EQ(decoded("Žáček, " + saved_as("windows-1250", "POSPÍŠIL, Jiří"), "windows-1250"),
            "Žáček, POSPÍŠIL, Jiří");
  EXPECT_EQ(decoded(unicode, "gbk"), unicode);
  EXPECT_EQ(decoded("Grünwald-G\xf3mez, Ren\xe9\n"), "Grünwald-Gómez, René\n");
  EXPECT_EQ(decoded("[White \"Ольхо\xd0\"]\n"), "[White \"ОльхоÐ\"]\n");
}

TEST(Encodings, AChineseNameThatIsValidUtf8ByChanceFollowsItsGame) {
  EXPECT_EQ(decoded(game_between("\xce\xa4", "\xb6\xa1"), "gbk", 7), game_between("韦", "丁"));
}

TEST(Encodings, TheSizeOfAReadChangesNothing) {
  std::string text = game_between("Novák", "Horák");
  for (int i = 0; i < 100; ++i) text += game_between("Smith", "Brown");
  text += game_between("Dvořák, Jiří", "Šťastný, Zdeněk");
  std::string bytes = saved_as("windows-1250", text);
  replace_all(bytes, "\n", "\r\n");
  for (const std::size_t portion : {1U, 2U, 61U, 4096U, 1U << 20U})
    EXPECT_TRUE(decoded(bytes, "", portion) == text) << portion;

  std::string one_line;
  while (one_line.size() < 200'000) one_line += "丁é";
  EXPECT_TRUE(decoded(one_line, "windows-1251", 4099) == one_line);
}

TEST(Encodings, ARangeOfAFileIsReadLikeTheWhole) {
  const std::string first = game_between("Dvořák, Jiří", "Šťastný, Zdeněk");
  const std::string bytes =
      saved_as("windows-1250", first + game_between("Černý", "Brown") + game_between("Bąk", "Brown"));
  const auto read = [&](std::uint64_t offset, std::size_t size) {
    return bytes.substr(std::min<std::size_t>(offset, bytes.size()), size);
  };
  const ImportReport report =
      make_shards("a.pgn", read, {bytes.rfind("1-0\n\n[")}, "a", {}, [](const auto&) {});
  EXPECT_EQ(report.added, 1);
  EXPECT_EQ(report.decoding.sample, "Bąk");
}

TEST(Encodings, TheReportHasTheGuessAndTheMostTellingName) {
  const ImportReport report = TemporaryLibrary().add(
      "a", saved_as("windows-1250", game_between("Novák", "Dvořák, Jiří", "1. e4 {příliš žluťoučký} *")));
  EXPECT_EQ(report.decoding.encoding, "windows-1250");
  EXPECT_EQ(report.decoding.sample, "Dvořák, Jiří");
  EXPECT_THAT(report.warnings.lines(), ElementsAre(HasSubstr("windows-1250, which gives \"Dvořák, Jiří\"")));
}

TEST(Encodings, AnotherEncodingReplacesTheGarbledGamesAndNoOthers) {
  const std::string file = saved_as(
      "windows-1251", game_between("Иванов", "Ann") + game_between("Bob", "Ann", "1. d4 {ход} *") +
                          game_between("Cy", "Ann", "1. e4 e5 2. Кf3 *") + game_between("Dee", "Ann"));
  // This differs from the file's first game only in letters that are not ASCII.
  const std::string other = saved_as("windows-1251", game_between("Петров", "Ann"));
  for (const char* wrong : {"windows-1252", "koi8-r", "gbk", "utf-8"}) {
    for (const bool was_lean : {false, true}) {
      TemporaryLibrary temporary;
      temporary.add("a", other, {.encoding = "windows-1251"});
      temporary.add("a", file, {.encoding = wrong, .lean = was_lean});
      temporary.add("b", file, {.encoding = wrong});
      const std::vector<std::string> elsewhere = stored_whites(temporary, "b");
      const ImportReport report = temporary.add("a", file, {.encoding = "windows-1251", .lean = was_lean});
      EXPECT_THAT(stored_whites(temporary, "a"), UnorderedElementsAre("Петров", "Иванов", "Bob", "Cy", "Dee"))
          << wrong << was_lean;
      EXPECT_EQ(stored_whites(temporary, "b"), elsewhere);
      EXPECT_EQ(report.added, report.updated);
      if (!was_lean) {
        EXPECT_EQ(report.updated, 3) << wrong;
      }
      EXPECT_THAT(check_library(temporary.library).faults, IsEmpty());
    }
  }
}

TEST(Encodings, ALeanImportKeepsTheCommentsOfWhatItReplaces) {
  const std::string file = saved_as("windows-1251", game_between("Иванов", "Ann", "1. d4 {ход} *"));
  TemporaryLibrary temporary;
  temporary.add("a", file, {.encoding = "windows-1252"});
  temporary.add("a", file, {.encoding = "windows-1251", .lean = true});
  EXPECT_THAT(stored_whites(temporary, "a"), ElementsAre("Иванов"));
  EXPECT_EQ(temporary.games().at(0).notes, Notes::written);
}

TEST(Encodings, AGuessOrALossyReadingDoesNotUndoAChoice) {
  const std::string file = saved_as("windows-1257", game_between("Bērziņš, Jānis", "Ann"));
  TemporaryLibrary temporary;
  temporary.add("a", file, {.encoding = "windows-1257"});
  const ImportReport report = temporary.add("a", file);
  EXPECT_EQ(report.duplicates, 1);
  EXPECT_THAT(report.warnings.lines(), ElementsAre(HasSubstr("has 1 game of this file in another encoding")));
  EXPECT_EQ(temporary.add("a", file, {.encoding = "utf-8"}).flaws, 1);
  EXPECT_THAT(stored_whites(temporary, "a"), ElementsAre("Bērziņš, Jānis"));
}

TEST(Encodings, AGuessMendsCyrillicThatWasReadAsWestern) {
  const std::string file = saved_as("windows-1251", game_between("Ольхов, Иван", "Берёзова, Анна"));
  TemporaryLibrary temporary;
  temporary.add("a", file, {.encoding = "windows-1252"});
  EXPECT_EQ(temporary.add("a", file).updated, 1);
  EXPECT_THAT(stored_whites(temporary, "a"), ElementsAre("Ольхов, Иван"));
}

}  // namespace
}  // namespace dejaboard::engine
