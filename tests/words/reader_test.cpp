#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "query/language/parser.hpp"
#include "query/nicknames.hpp"
#include "query/spec/compile.hpp"
#include "query/spec/printing.hpp"
#include "query/word_test.hpp"
#include "support/support.hpp"
#include "words/reader.hpp"

namespace dejaboard::engine {
namespace {

using Readings = std::vector<std::pair<std::string, std::string>>;

LibraryView library_of(const std::vector<LibraryView::Name>& players,
                       const std::vector<LibraryView::Name>& events) {
  LibraryView view{.today = PlayTime(2024, 11, 20), .games = 1000};
  view.names_with = [=](NameQuery::Kind kind, const std::string& words) {
    std::vector<LibraryView::Name> names = kind == NameQuery::Kind::player ? players : events;
    std::erase_if(names, [has_word = WordTest(words)](const auto& name) { return !has_word(name.text); });
    return names;
  };
  return view;
}

LibraryView masters() {
  return library_of({{"Bai Jinshi", 90}, {"Oakeshott, Ida", 60}, {"Bond, J", 2}}, {{"Horgen", 55}});
}

LibraryView own_games() {
  LibraryView view = library_of({{"anna", 1000}, {"penguin_77", 40}, {"RedDragon99", 9}}, {});
  view.owners = {"anna"};
  view.has_only_accounts = true;
  view.count = [](const SearchSpec& spec) { return spec.subject() == "anna" ? 1000U : 100U; };
  return view;
}

UnderstoodWords read(const std::string& words, const LibraryView& library, OptionValues options = {}) {
  options["words"] = {words};
  return read_words(read_spec("", options), library);
}

/// The options, as `name=value` with commas between them, and then each ignored phrase after a `?`.
std::string reading_of(const UnderstoodWords& understood) {
  std::vector<std::string> parts;
  for (const auto& [name, values] : options_of(understood.spec)) {
    for (const std::string& value : values) {
      if (name == "fuzzy" || (name == "pattern" && value.empty())) continue;
      parts.push_back(value.empty() ? std::string(name) : fmt::format("{}={}", name, value));
    }
  }
  for (const std::string& phrase : understood.ignored) parts.push_back("?" + phrase);
  return fmt::to_string(fmt::join(parts, ", "));
}

void expect_readings(const LibraryView& library, const Readings& readings) {
  for (const auto& [words, expected] : readings)
    EXPECT_EQ(reading_of(read(words, library)), expected) << words;
}

TEST(Words, NameThePlayersAndWhoBeatWhom) {
  expect_readings(
      masters(),
      {{"Magnus Carlsen", "player=Magnus Carlsen"},
       {"kasparov karpov", "player=Kasparov, opponent=Karpov"},
       {"Karpov beaten by Ivanchuk", "player=Karpov, result=loss, opponent=Ivanchuk"},
       {"who beat Capablanka?", "player=Capablanca, result=loss"},
       {"Anand vs Aronian, Vishy won with black", "player=Anand, result=win, color=black, opponent=Aronian"},
       {"Short's wins against Bai Jinshi", "player=Short, result=win, opponent=Bai Jinshi"},
       {"short wins by oakeshot", "player=Oakeshott, length=0-30, result=win, unsure=length"},
       {"Tal, from the Bond film", "player=Tal, ?Bond film"},
       {"Tal against Zzyzx", "player=Tal, opponent=Zzyzx"},
       {"Tal or Fischer", "player=Tal, ?Fischer"},
       {"Carlsen,M wins", "player=Carlsen,M, result=win"},
       {"Tal against anyone but Botvinnik", "player=Tal, except=opponent=Botvinnik"},
       {"Kasparov 0-1 Karpov", "player=Kasparov, result=0-1, color=white, opponent=Karpov, unsure=color"},
       {"Tal's wins and draws", "player=Tal, except=result=loss"},
       {"Fischer, not against Spassky", "player=Fischer, except=opponent=Spassky"}});
}

TEST(Words, TellOpeningsFromPlayersAndPlaces) {
  expect_readings(
      masters(),
      {{"Sicilian Najdorf", "opening=Sicilian Najdorf"},
       {"Najdorf beat Reti", "player=Najdorf, result=win, opponent=Reti"},
       {"Tal Sicilian", "player=Tal, opening=Sicilian"},
       {"Fischer in the Alekhine", "player=Fischer, opening=Alekhine"},
       {"sicillian or French", "opening=Sicilian or French"},
       {"the London", "opening=London"},
       {"Fischer against the Sicilian", "player=Fischer, color=white, opening=Sicilian, unsure=color"},
       {"Fischer playing the Najdorf", "player=Fischer, color=black, opening=Najdorf, unsure=color"},
       {"Tal won with the Evans Gambit",
        "player=Tal, result=win, color=white, opening=Evans Gambit, unsure=color"},
       {"London 1851", "event=London, since=1851, until=1851"},
       {"French championship, round 3", "event=French championship, round=3"},
       {"Tal Memorial at Horgen", "event=Tal memorial, Horgen"},
       {"B90-B99 blitz or rapid", "eco=B90-B99, speed=blitz, speed=rapid"}});
}

TEST(Words, ReadDatesAgainstToday) {
  expect_readings(own_games(), {{"last spring", "since=2024-03, until=2024-05"},
                                {"last November", "since=2023-11, until=2023-11"},
                                {"last winter", "since=2023-12, until=2024-02"},
                                {"yesterday", "since=2024-11-19, until=2024-11-19"},
                                {"last week", "since=2024-11-11, until=2024-11-17"},
                                {"last year", "since=2023, until=2023"},
                                {"in the last 10 days", "since=2024-11-10"},
                                {"Sept 21", "since=2021-09, until=2021-09"},
                                {"from November to February 2022", "since=2021-11, until=2022-02"}});
  expect_readings(masters(), {{"early 70s", "since=1970, until=1974"},
                              {"before 1950", "until=1949"},
                              {"after 2017", "since=2018"},
                              {"up to 1950", "until=1950"},
                              {"not before 1896", "since=1896"},
                              {"1984-85", "since=1984, until=1985"},
                              {"11 May 1997", "since=1997-05-11, until=1997-05-11"},
                              {"19th century", "since=1800, until=1899"},
                              {"around 1930", "since=1928, until=1932, unsure=since, unsure=until"},
                              {"Zurich 53", "event=Zurich, since=1953, until=1953"}});
}

TEST(Words, TellLengthsMoveNumbersAndRatingsApart) {
  expect_readings(own_games(), {{"under twenty five moves", "length=0-24"},
                                {"100 moves or more", "length=100-"},
                                {"90 something moves", "length=90-99"},
                                {"games that went past move 60", "length=61-"},
                                {"mate by move 12", "moves=0-12, mate"},
                                {"resigned on move 13", "ended=resignation, length=13, result=loss"},
                                {"against a 1900", "opponent_elo=1850-1999"},
                                {"both over 2000", "min_elo=2000"},
                                {"blitz when I was rated over 2000", "speed=blitz, ?rated over 2000"},
                                {"3+2", "speed=blitz"}});
}

TEST(Words, GiveEachDeedToItsDoer) {
  expect_readings(
      own_games(),
      {{"I sacked my queen on h7", "move=Qh7, motif=queen-sacrifice, side=mine"},
       {"got back ranked", "motif=back-rank-mate, side=theirs"},
       {"he forked my king and queen with Ne7+", "move=Ne7+, motif=royal-fork, side=theirs"},
       {"I hung a rook", "motif=hung-rook, side=mine"},
       {"I won his queen", "motif=hung-queen, side=theirs"},
       {"penguin mated me with a knight", "motif=knight-mate, side=theirs, opponent=penguin"},
       {"my king got mated", "mate, side=theirs"},
       {"I hung a rook and the king gets mated", "anytime=mine: hung-rook, anytime=mate"},
       {"my shortest mates", "mate, side=mine, sort=shortest"},
       {"my resignations", "ended=resignation, result=loss"},
       {"I won without castling", "never=mine: king-castling, result=win"},
       {"I won a piece with a fork", "motif=fork, side=mine"},
       {"won a pawn down", "anytime=mine: lead -1, result=win"},
       {"I flagged", "ended=time, result=loss"},
       {"I flagged him a rook down", "motif=rook-down, ended=time, side=mine, result=win"},
       {"I gave up the exchange and he mated me", "anytime=mine: exchange-sacrifice, anytime=theirs: mate"},
       {"anna lost with white", "result=loss, color=white"},
       {"he beat my Sicilian", "result=loss, color=black, opening=Sicilian, unsure=color"}});
  expect_readings(
      masters(),
      {{"Petrosian exchange sacs", "motif=exchange-sacrifice, side=mine, player=Petrosian"},
       {"double check in a game Shirov lost", "motif=double-check, player=Shirov, result=loss"},
       {"Karpov playing against an IQP", "motif=isolated-queens-pawn, side=theirs, player=Karpov"},
       {"someone sacrificed a rook against Karpov", "motif=rook-sacrifice, side=theirs, player=Karpov"},
       {"the white king gets hunted", "motif=king-hunt, by=black"},
       {"queen sacrifices that lost", "anytime=loser: queen-sacrifice"},
       {"a queen sac and a smothered mate", "with=queen-sacrifice, with=smothered-mate"}});
}

TEST(Words, ReadPiecesMovesAndMaterial) {
  expect_readings(
      masters(),
      {{"knight on f7", "pattern=[Nn]f7"},
       {"Nd7 kb8 pb7 Morphy won", "pattern=Nd7 kb8 pb7, player=Morphy, result=win"},
       {"white knight on f5 and black king on g8", "pattern=Nf5 kg8"},
       {"white rook on the seventh, no black pawn on the c file", "anytime=white: pieces R@7 !p@c"},
       {"queen takes g seven check", "move=Qxg7+"},
       {"with nxf7+!!", "move=Nxf7+"},
       {"promotes to a knight with check", "move=*=N+"},
       {"white plays Nc6 and then e5", "anytime=white: move Nc6, anytime=then white: move e5"},
       {"rook and pawn against rook", "material=KRP v KR, flip"},
       {"mate after Nf5", "anytime=move Nf5, anytime=then mate"},
       {"both sides castled long", "anytime=white: move O-O-O, anytime=black: move O-O-O"},
       {"Sicilian with Nf5 or Nd5", "move=Nf5, opening=Sicilian, ?Nd5"},
       {"R+B vs R", "material=KRB v KR, flip"},
       {"two bishops against two knights", "material=KBBP* v KNNP*, flip"},
       {"king and pawn endings", "motif=pawn-endgame"},
       {"white has three queens", "anytime=white: has QQQ"}});
}

/// An account whose games have clocks, and no marks.
LibraryView games_with_clocks() {
  LibraryView view = own_games();
  view.count = [](const SearchSpec& spec) {
    const auto* anytime = spec.find<clue::Anytime>();
    return anytime == nullptr || anytime->moment.clock ? 100U : 0U;
  };
  return view;
}

TEST(Words, GiveAClockToItsPlayerAndItsMoment) {
  expect_readings(
      games_with_clocks(),
      {{"I mated him with two seconds left", "anytime=mine: mate; clock 0-2"},
       {"I got mated with two seconds left", "anytime=theirs: mate; other-clock 0-2"},
       {"I mated him when he had 0.3 seconds on his clock", "anytime=mine: mate; other-clock 0-0.5"},
       {"with 30s left, I sacrificed my queen", "anytime=mine: queen-sacrifice; clock 23-36"},
       {"won with 1 second left", "anytime=mine: final; clock 0-1, result=win"},
       {"I had 5 seconds on my clock", "anytime=mine: clock 0-6"},
       {"0.3 seconds", "anytime=mine: clock 0-0.5"},
       {"he had less than a minute", "anytime=theirs: clock 0-59"},
       {"we both had seconds left", "anytime=clock 0-9; other-clock 0-9"},
       {"he hung a rook in time trouble", "anytime=theirs: hung-rook; clock 0-29"},
       {"bullet, I wasn't in time trouble", "never=mine: clock 0-9, speed=bullet"},
       {"I thought for five minutes and played Qg3", "anytime=mine: move Qg3; thought 210-450"},
       {"I took 90 seconds on move 15", "anytime=mine: thought 63-135; moves 15"},
       {"I only had 20 seconds against his 2 minutes", "anytime=mine: clock 0-24; other-clock 90-144"},
       {"I had a minute and he had 2 seconds", "anytime=mine: clock 45-72; other-clock 0-2"},
       {"after thinking for a minute he played Bxh3", "anytime=theirs: move Bxh3; thought 42-90"},
       {"he spent three minutes on one move", "anytime=theirs: thought 126-270"},
       {"en passant with 2 secs on my clock", "anytime=mine: en-passant; clock 0-2"},
       {"I thought for an hour", "anytime=mine: thought 2520-5400"},
       {"he had half an hour left", "anytime=theirs: clock 1320-2400"},
       {"I won with two seconds left for him", "anytime=theirs: final; clock 0-2, result=win"},
       {"I was ahead on the clock", "anytime=mine: where clock(white) - clock(black) >= 30"},
       {"I was a minute down on time and won",
        "anytime=mine: where clock(black) - clock(white) >= 45, result=win"},
       {"he was up 20 seconds", "anytime=theirs: where clock(white) - clock(black) >= 15"},
       {"a five minute game", "speed=blitz"}});
  expect_readings(masters(),
                  {{"Tal mated with seconds left", "mate, side=mine, player=Tal, ?with seconds left"}});
}

TEST(Words, AskForAMarkOnlyIfTheySaySo) {
  expect_readings(games_with_clocks(),
                  {{"my brilliant move", "anytime=mine: judged brilliant"},
                   {"I played a brilliancy", "anytime=mine: judged brilliant"},
                   {"my second blunder", "anytime=mine: judged blunder, ?second"},
                   {"his blunder", "anytime=theirs: judged blunder"},
                   {"I blundered with 2 seconds left", "anytime=mine: judged blunder; clock 0-2"},
                   {"he blundered his queen", "motif=hung-queen, side=theirs"},
                   {"I blundered a fork", "motif=fork, side=theirs"},
                   {"I blundered and he mated me", "mate, side=theirs, ?blundered"},
                   {"my brilliant move Qg3!!", "move=Qg3, side=mine"},
                   {"a dubious move in the Sicilian", "opening=Sicilian, ?dubious move"},
                   {"a dubious move", "anytime=judged dubious"},
                   {"my queen sacrifice marked !!", "anytime=mine: queen-sacrifice; move *!!"},
                   {"I was up a queen !!", "anytime=mine: lead 9"}});
  expect_readings(masters(), {{"a brilliant game by Tal", "player=Tal"},
                              {"Tal's brilliancies", "player=Tal"},
                              {"23...Qg3!!", "pattern=23...Qg3"},
                              {"Nf7!", "move=Nf7"},
                              {"N*!!", "pattern=N*!!"}});
}

TEST(Words, OfACommentAreNoClues) {
  expect_readings(masters(),
                  {{"a comment about the bishop pair in a Sicilian", "comment=bishop pair, opening=Sicilian"},
                   {"where I wrote 'don't castle', 1990", "comment=\"don't castle\", since=1990, until=1990"},
                   {"the comment says White is lost", "comment=White lost"},
                   {"Nf3 with a comment about mate", "anytime=move Nf3; comment mate"},
                   {"\"never again\" in my notes", "comment=\"never again\", variations"},
                   {"Nf5 in the sidelines", "move=Nf5, variations"},
                   {"Nf5 only in the sidelines", "move=Nf5, variations, ?only"},
                   {"Nf5 in the main line", "move=Nf5"},
                   {"Nf5 in the main line of the Sicilian", "move=Nf5, opening=Sicilian, ?main line"},
                   {"in the Dragon variation", "opening=Dragon variation"}});
}

TEST(Words, HeedDenialsDoubtsAndCorrections) {
  expect_readings(masters(), {{"Tal didn't lose", "player=Tal, except=result=loss"},
                              {"white never castled", "never=white: king-castling"},
                              {"Tal, not a Sicilian", "player=Tal, except=opening=Sicilian"},
                              {"a Sicilian, 1985 I think",
                               "since=1985, until=1985, opening=Sicilian, unsure=since, unsure=until"},
                              {"maybe a fork, and Qh7", "anytime=maybe fork, anytime=move Qh7"},
                              {"a Sicilian, no wait, a French", "opening=French, ?Sicilian"},
                              {"Tal missed a fork", "player=Tal, ?missed a fork"}});
}

TEST(Words, ReportEveryPhraseThatGaveNoClue) {
  expect_readings(masters(),
                  {{"please show me Tal's beautiful queen sacrifice",
                    "motif=queen-sacrifice, side=mine, player=Tal, ?beautiful"},
                   {"Tal forked a rook with a knight", "motif=knight-fork, side=mine, player=Tal, ?rook"},
                   {"Tal in zugzwang, 1960, 1970", "player=Tal, since=1960, until=1960, ?zugzwang, ?1970"},
                   {"I won in 1990", "since=1990, until=1990, ?I won"}});
  EXPECT_THAT([] { read("lorem ipsum", masters()); },
              testing::ThrowsMessage<InputError>(HasSubstr("nothing in 'lorem ipsum' was understood")));
}

TEST(Words, ThatAreANotationAreReadAsOne) {
  for (const auto& [words, pattern] :
       Readings{{"Nf7 kh8", "Nf7 kh8"},
                {"e4 e5 Nf3", "1.e4 e5 2.Nf3"},
                {"Qxg7+", "Qxg7+"},
                {"1. e4 {best by test} e5 2. Nf3 (2. f4) Nc6", "1.e4 e5 2.Nf3 Nc6"},
                {"8/8/8/8/8/8/8/K6k w", "8/8/8/8/8/8/8/K6k w"}}) {
    const UnderstoodWords understood = read(words, masters());
    EXPECT_TRUE(understood.is_notation) << words;
    EXPECT_EQ(options_of(understood.spec).front(), options_of(read_spec(pattern, {})).front()) << words;
  }
  for (const auto& [words, fault] : Readings{{"Nf7 kh9", "'kh9'"},
                                             {"Nf7 b4", "a square needs its piece"},
                                             {"1.e4 e5 2.Nf6", "Nf6"},
                                             {"8/8/8/8/8/8/K6k", "rank"}}) {
    const auto reading = [text = words] { read(text, masters()); };
    EXPECT_THAT(reading, testing::ThrowsMessage<InputError>(HasSubstr(fault)));
  }
}

TEST(Words, LeaveTheOtherOptionsOfTheirRequestAlone) {
  EXPECT_EQ(
      reading_of(read("I beat Tal in 1960", masters(), {{"player", {"Botvinnik"}}, {"since", {"1961"}}})),
      "player=Botvinnik, result=win, opponent=Tal, since=1961, ?1960");
}

TEST(Words, KnowEveryNicknameAndEveryMotifByItsName) {
  for (const NamedGame& game : named_games()) {
    for (const std::string_view nickname : game.nicknames) {
      const UnderstoodWords understood = read(fmt::format("the {}", nickname), masters());
      const auto* white = understood.spec.find<clue::Name<clue::NameOf::white>>();
      EXPECT_TRUE(white != nullptr && white->text == game.white && understood.ignored.empty()) << nickname;
    }
  }
  const Motifs motifs = extended(Motifs::built_in(), {"motifs.txt", "octopus-knight: Deep\n    Nd6\n"});
  LibraryView library = own_games();
  library.motifs = &motifs;
  for (const Motif& motif : motifs.definitions()) {
    // Alone, these words mean an opening, a place or an ending.
    if (motif.is_word || contains("carlsbad stonewall philidor stalemate", motif.name)) continue;
    std::string words = motif.name;
    std::replace(words.begin(), words.end(), '-', ' ');
    const UnderstoodWords understood = read(words, library);
    const auto* found = understood.spec.find<clue::AtMotif>();
    EXPECT_TRUE(found != nullptr && found->name == motif.name) << words << ": " << reading_of(understood);
  }
}

TEST(Words, InAnyOrderGiveARequestThatCompilesOrAnError) {
  const std::vector<std::string_view> words = split_words(
      "I he my his white black Tal Karpov's not no wait , . ? then and or with on to by in of against "
      "between "
      "queen rook knights pawns king piece exchange sacrificed takes mated forked hung chased walked left "
      "promoted check mate e4 f7 Nf3 Bxh7+ 1.e4 ...a6 O-O c file seventh rank two 5 30 1985 2400 99999 70s "
      "moves move round under over about before last may spring early ago won lost draw flagged Sicilian "
      "London "
      "championship ending each up down maybe finished KRP v seconds minute 0.3 clock thought had both "
      "marked !! "
      "blundered brilliancy comment says wrote ' \" notes scramble");
  Random random(29);
  int understood = 0;
  for (int round = 0; round < 1500; ++round) {
    std::string sentence;
    for (int count = 1 + random.below(12); count > 0; --count)
      sentence.append(random.pick(words)).append(" ");
    SCOPED_TRACE(sentence);
    SearchSpec spec;
    try {
      spec = read(sentence, round % 2 == 0 ? masters() : own_games()).spec;
    } catch (const InputError&) {
      continue;
    }
    ++understood;
    OptionValues printed;
    for (auto& [name, values] : options_of(spec)) printed[std::string(name)] = values;
    const std::string pattern = printed.extract("pattern").mapped().front();
    ASSERT_EQ(options_of(read_spec(pattern, printed)), options_of(spec));
    spec.limit = round % 10 == 0 ? 1 : 0;
    ASSERT_NO_THROW(compile(spec, Motifs::built_in()));
  }
  EXPECT_GT(understood, 1000);
}

TEST(Words, PastTheLimitAreRefused) {
  EXPECT_NO_THROW(read("Tal" + std::string(longest_words - 3, '!'), masters()));
  EXPECT_THAT([] { read(std::string(longest_words + 1, 'x'), masters()); },
              testing::ThrowsMessage<InputError>(HasSubstr("up to 1,000")));
}

}  // namespace
}  // namespace dejaboard::engine
