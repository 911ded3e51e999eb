#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "query/options.hpp"
#include "search/search.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

/// A position with its side to move, then perhaps moves and a result.
using Examples = std::vector<std::pair<std::string, std::string>>;

const Examples textbook{{"smothered-mate", "6rk/5Npp/8/8/8/8/8/K7 b"},
                        {"back-rank-mate", "8/8/k7/8/8/8/PPP5/1K2r3 w"},
                        {"anastasia-mate", "8/4N1pk/8/8/8/7R/8/K7 b"},
                        {"arabian-mate", "8/8/8/k7/8/2n5/r7/K7 w"},
                        {"hook-mate", "4R3/4kp2/5N2/4P3/8/8/8/K2R4 b"},
                        {"dovetail-mate", "8/8/5p2/5kp1/4Q3/3P4/8/K7 b"},
                        {"dovetail-mate", "8/8/5q2/5kp1/4Q3/3K4/8/8 b"},
                        {"opera-mate", "1n1Rkb1r/p4ppp/4q3/4p1B1/4P3/8/PPP2PPP/2K5 b"},
                        {"boden-mate", "2kr4/3n4/B7/8/5B2/8/8/K7 b"},
                        {"double-bishop-mate", "7k/7p/8/8/8/1B6/1B6/K7 b"},
                        {"epaulette-mate", "3rkr2/8/4Q3/8/8/8/8/K7 b"},
                        {"knight-mate", "6rk/5Npp/8/8/8/8/8/K7 b"},
                        {"pawn-mate", "7k/5KPp/8/8/8/8/8/8 b"},
                        {"fork", "8/8/2r1r2k/8/3P4/2P1P3/B7/K7 w; d5 Red6 dxc6"},
                        {"knight-fork", "r3k3/8/8/3N4/8/8/8/7K w; Nc7+ Kd7 Nxa8"},
                        {"pin", "4k3/8/2n5/8/8/8/8/K4B2 w; Bb5"},
                        {"skewer", "q7/8/8/k7/8/8/8/1R4K1 w; Ra1+ Kb5 Rxa8"},
                        {"discovered-check", "4k3/8/8/8/4N3/8/8/K3R3 w; Nc3+"},
                        {"double-check", "4k3/8/8/8/4N3/8/8/K3R3 w; Nf6+"},
                        {"windmill", "6k1/pppn1pR1/5B2/8/8/8/8/K7 b; Kh8 Rxf7+ Kg8 Rg7+ Kh8 Rxd7+"},
                        {"perpetual-check", "6k1/6p1/8/7Q/8/8/rr6/7K w; Qe8+ Kh7 Qh5+ Kg8 Qe8+ Kh7 1/2-1/2"},
                        {"sacrifice", "5rk1/5ppp/8/8/8/3B1N2/8/K7 w; Bxh7+ Kxh7 Ng5+"},
                        {"queen-sacrifice", "5r1k/6pp/7N/3Q4/8/8/8/K7 w; Qg8+ Rxg8 Nf7#"},
                        {"rook-sacrifice", "7k/6pp/8/8/8/8/8/K2Q3R w; Rxh7+ Kxh7 Qh5+"},
                        {"exchange-sacrifice", "2r3k1/p7/8/8/8/2N5/1P6/6K1 b; Rxc3 bxc3 a5 Kf2 a4"},
                        {"greek-gift", "5rk1/5ppp/8/8/8/3B1N2/8/K7 w; Bxh7+ Kxh7 Ng5+"},
                        {"promotion", "8/P6k/8/8/8/8/8/K7 w; a8=Q"},
                        {"underpromotion", "8/7K/8/8/8/8/p7/7k b; a1=N"},
                        {"en-passant", "k7/3p4/8/4P3/8/8/8/K7 b; d5 exd6"},
                        {"stalemate", "7k/5Q2/8/8/8/8/8/K7 b"},
                        {"king-walk", "rr1q3k/8/8/8/6K1/8/8/8 w; Kf5"},
                        {"opposite-castling", "4k2r/8/8/8/8/8/8/R3K3 w Qk; O-O-O O-O"},
                        {"piece-down", "k7/8/8/8/8/8/8/K6n w"},
                        {"rook-down", "k6r/8/8/8/8/8/8/K7 w"},
                        {"queen-down", "k7/8/8/8/8/8/7Q/K7 w"},
                        {"isolated-queens-pawn", "kr5r/8/8/3p4/8/8/8/K7 w"},
                        {"hanging-pawns", "k7/8/8/8/2PP4/8/8/K7 w"},
                        {"carlsbad", "k7/8/2p5/3p4/3P4/4P3/8/K7 w"},
                        {"maroczy-bind", "k7/4p3/3p4/8/2P1P3/8/8/K7 w"},
                        {"stonewall", "k7/8/2p1p3/3p1p2/8/8/8/K7 w"},
                        {"pawn-endgame", "k7/p7/8/8/8/8/8/K7 w"},
                        {"knight-endgame", "kn6/p7/8/8/8/8/8/KN6 w"},
                        {"bishop-endgame", "kb6/p7/8/8/8/8/8/K1B5 w"},
                        {"bishop-versus-knight", "kb6/p7/8/8/8/8/8/KN6 w"},
                        {"rook-endgame", "kr6/p7/8/8/8/8/8/KR6 w"},
                        {"queen-endgame", "kq6/p7/8/8/8/8/8/KQ6 w"},
                        {"opposite-bishops", "kb6/p7/8/8/8/8/8/KB6 w"},
                        {"lucena", "1K6/1P1k4/8/8/8/8/r7/2R5 w"},
                        {"philidor", "4k3/R7/1r6/3KP3/8/8/8/8 w"}};

const Examples lookalikes{// The king that is hemmed in is the winner's.
                          {"smothered-mate", "6rk/5Npp/8/8/8/1b6/2q5/2K5 w"},
                          {"back-rank-mate", "R3k3/1R6/8/8/8/8/8/K7 b"},
                          {"fork", "r3k3/8/1b6/3N4/8/8/8/7K w; Nc7+ Bxc7 Kg2"},
                          {"skewer", "r7/1b6/8/k7/8/8/8/1R4K1 w; Ra1+ Kb5 Rxa8 Bxa8"},
                          {"sacrifice", "3qk3/8/8/8/8/8/8/3QK3 w; Qxd8+ Kxd8 Ke2"},
                          {"sacrifice", "k7/8/8/8/8/2n5/8/R5K1 w; Ra2+ Nxa2 Kf2 0-1"},
                          {"queen-sacrifice", "k3r3/1p6/1b6/8/8/4Q3/8/6K1 w; Qxb6 Re1+ Kf2"},
                          {"exchange-sacrifice", "k7/8/8/8/8/8/2p5/2b1RK2 w; Rxc1 Kb7 Rxc2"},
                          {"greek-gift", "5rk1/5ppp/8/8/8/3B1N2/8/K7 w; Bxh7+ Kh8 Ng5"},
                          {"discovered-check", "5k2/8/8/8/8/8/8/4K2R w K; O-O+"},
                          {"underpromotion", "8/P6k/8/8/8/8/8/K7 w; a8=Q"},
                          {"isolated-queens-pawn", "kr5r/8/8/3p4/4P3/5P2/8/K7 b; dxe4 fxe4 Ka7 Ka2"},
                          {"opposite-bishops", "kb6/p7/8/8/8/8/8/K1B5 w"}};

void expect_found(const Examples& examples, std::size_t times) {
  std::string text;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    const std::string& example = examples[i].second;
    const std::size_t end = std::min(example.find(';'), example.size());
    text += fmt::format("[Event \"<{}>\"]\n[FEN \"{}\"]\n\n{}\n\n", i, example.substr(0, end),
                        end < example.size() ? example.substr(end + 1) : "*");
  }
  TemporaryLibrary temporary;
  const ImportReport report = temporary.add("a", text);
  ASSERT_THAT(report.warnings.lines(), IsEmpty());
  for (std::size_t i = 0; i < examples.size(); ++i) {
    const Query query =
        parse_query("", {{"motif", {examples[i].first}}, {"event", {fmt::format("<{}>", i)}}});
    EXPECT_EQ(Search(temporary.library.snapshot().parts, query).total(), times) << examples[i].first;
  }
}

TEST(Motifs, EachFindsItsTextbookExample) {
  expect_found(textbook, 1);
  for (const Motif& motif : Motifs::built_in().definitions()) {
    if (!motif.is_word) {
      EXPECT_THAT(textbook, testing::Contains(testing::Key(motif.name)));
    }
  }
}

TEST(Motifs, WhatOnlyLooksAlikeIsNotFound) { expect_found(lookalikes, 0); }

TEST(Motifs, OnlyAnUnambiguousBeginningNamesAMotif) {
  for (const auto& [typed, name] : Examples{{"s", ""},
                                            {"ba", "back-rank-mate"},
                                            {"h", ""},
                                            {"p", ""},
                                            {"phi", "philidor"},
                                            {"IQP", "isolated-queens-pawn"},
                                            {"Queen sac", "queen-sacrifice"}}) {
    std::string found;
    error_of([&, &typed = typed] { found = Motifs::built_in().find(typed).name; });
    EXPECT_EQ(found, name);
  }
  EXPECT_THAT(error_of([] { Motifs::built_in().find("h"); }),
              HasSubstr("could be hook-mate, hanging-pawns;"));
}

}  // namespace

}  // namespace dejaboard::engine
