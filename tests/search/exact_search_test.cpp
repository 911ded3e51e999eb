#include <tbb/global_control.h>

#include "notation/game_terms.hpp"
#include "notation/ppn.hpp"
#include "notation/symbols.hpp"
#include "search/query_options.hpp"
#include "search/search_fixture.hpp"

namespace dejaboard {
namespace {

std::string line_for(GameId id, std::size_t ply, const Transform& transform) {
  return to_string(id) + " at " + std::to_string(ply) + " " +
         testing::PrintToString(transform.descriptions());
}

/// Gives how many games matched, so that a test can show that it compared something.
std::size_t compare_with_reference(const Query& query) {
  const RandomGames& random_games = RandomGames::shared();
  const std::vector<Owner> owners = owners_for(query.filter, random_games.snapshot);
  std::vector<std::string> expected;
  for (const Game& game : random_games.games) {
    if (!reference::passes_filter(game.header, query.filter, owners)) continue;
    if (const auto match = reference::first_match(game, query))
      expected.push_back(line_for(game.id, match->ply, match->transform));
  }
  for (const Kernel& kernel : available_kernels()) {
    const Search search(random_games.snapshot, query, kernel);
    std::vector<std::string> found;
    for (const Found& each : search.page()) {
      const Hit hit = search.hit(each);
      found.push_back(line_for(hit.game.id, hit.ply, hit.transform));
    }
    EXPECT_EQ(found, expected) << kernel.name << " " << to_ppn(query.target.sketch.pattern);
    EXPECT_EQ(search.total(), expected.size());
  }
  return expected.size();
}

Zone zone_from(const Board& board, Random& random) {
  const Square square(random.below(64));
  const Bitboard file = Bitboard::file(square.file());
  const Bitboard rank = Bitboard::rank(square.rank());
  const Bitboard squares =
      random.pick({file, rank, file | rank, reach(Role::king, square).with(square), Bitboard::all()});
  return {PieceSet(board[square]) | PieceSet(random.pick(all_pieces)), squares};
}

Material material_from(const Board& board, Random& random) {
  Material material;
  for (const Square square : all_squares) ++material.least[index(board[square])];
  material.most = material.least;
  for (const Piece piece : all_pieces) {
    if (random.one_in(2)) material.most[index(piece)] = Material::unlimited;
    if (random.one_in(2)) material.least[index(piece)] = 0;
  }
  return material;
}

TEST(ExactSearch, TheRandomGamesHaveEveryKindOfMove) {
  std::map<std::string, int> seen;
  for (const Game& game : RandomGames::shared().games) {
    Position position = game.start();
    seen["black first"] += position.turn() == Color::black;
    seen["no moves"] += game.plies == 0;
    seen["600 plies"] += game.plies == 600;
    seen["mate"] += game.ends_in_mate;
    std::span<const Step> steps = game.steps;
    while (const std::optional<Move> move = take_move(position, steps)) {
      ++seen["kind " + std::to_string(static_cast<int>(move->kind))];
      seen["promotion"] += move->kind == Move::Kind::normal && move->new_role;
      seen["rook onto king"] += move->kind == Move::Kind::castle && move->castled_rook() == move->from;
      seen["explosion"] += game.header.variant == Variant::atomic && position.is_capture(*move);
      position.play(*move);
    }
  }
  EXPECT_EQ(seen.size(), 12);
  EXPECT_THAT(seen, testing::Each(testing::Pair(testing::_, testing::Gt(0))));
}

TEST(ExactSearch, EveryKernelAgreesWithTheReferenceOnPatternsOfEverySize) {
  Random random(7);
  for (int round = 0; round < 195; ++round) {
    Query query;
    const int squares = round < 65 ? round : random.below(6);
    query.target.sketch.pattern =
        pattern_from(RandomGames::shared().pick_position(random).board(), squares, random);
    EXPECT_GT(compare_with_reference(query), 0);
  }
}

TEST(ExactSearch, HalfBuiltPositionsNeverMatch) {
  TemporaryLibrary temporary;
  temporary.add("a", "1. e4 Nf6 2. e5 d5 3. exd6 e6 4. Nf3 Be7 5. Be2 O-O *");
  const Snapshot snapshot = temporary.library.snapshot();
  const auto count = [&](const char* ppn) { return Search(snapshot, parse_query(ppn, {})).total(); };
  EXPECT_EQ(count("????kr??/????????/????????/????????/????????/????????/????????/????????"), 0);
  EXPECT_EQ(count("????????/???-????/???-????/???-P???/????????/????????/????????/????????"), 0);
  EXPECT_EQ(count("????????/????????/????????/????????/????????/????????/????????/-???????"), 0);
  EXPECT_EQ(count("????-rk-/????????/???P????/???--???/????????/????????/????????/????????"), 1);
}

TEST(ExactSearch, ConditionsAndTransformsAgreeWithTheReference) {
  Random random(8);
  int answered = 0;
  for (int round = 0; round < 250; ++round) {
    const Position& position = RandomGames::shared().pick_position(random);
    Query query{.flip = random.one_in(3), .mirror = random.one_in(3), .shift = random.one_in(12)};
    Target& target = query.target;
    target.sketch.pattern = pattern_from(position.board(), random.below(4), random);
    while (random.one_in(3)) target.sketch.zones.push_back(zone_from(position.board(), random));
    if (random.one_in(3)) target.sketch.turn = position.turn();
    if (random.one_in(3)) target.material = material_from(position.board(), random);
    if (random.one_in(4))
      target.moves = {position.setup().move_number - random.below(4), position.setup().move_number};
    target.mate = random.one_in(12);
    target.final = random.one_in(8);
    while (random.one_in(4)) {
      const Position& later = RandomGames::shared().pick_position(random);
      target.then.push_back({pattern_from(later.board(), random.below(3), random), {}, {}});
      if (random.one_in(3)) target.then.back().turn = later.turn();
      if (random.one_in(3)) target.then.back().zones.push_back(zone_from(later.board(), random));
    }
    answered += compare_with_reference(query) > 0;
  }
  EXPECT_GT(answered, 170);
}

TEST(ExactSearch, FiltersAgreeWithTheReference) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> choices{
      {"player", {"ann", "RETI", "stahl"}},
      {"white", {"bob", "a"}},
      {"black", {"Anna", "é"}},
      {"event", {"zurich"}},
      {"opponent", {"b", "anna"}},
      {"color", {"white", "black"}},
      {"since", {"1985-06-16", "1985"}},
      {"until", {"1985-07", "2001"}},
      {"min-elo", {"2000"}},
      {"max-elo", {"2000"}},
      {"eco", {"B9", "A-B90,E99"}},
      {"speed", {"blitz,daily"}},
      {"variant", {"chess960,standard"}},
      {"result", {"win", "loss", "draw", "0-1"}}};
  Random random(9);
  int answered = 0;
  for (int round = 0; round < 200; ++round) {
    OptionValues values;
    for (const auto& [name, texts] : choices) {
      if (random.one_in(7)) values[name] = {random.pick(texts)};
    }
    answered += compare_with_reference(parse_query("", values)) > 0;
  }
  EXPECT_GT(answered, 120);
}

TEST(ExactSearch, PagesAreSlicesOfOneOrderWhateverTheThreads) {
  std::string text;
  for (int round = 0; round < 20'000; ++round) {
    text += "[Round \"" + std::to_string(round) + "\"][Date \"" + std::to_string(1990 + round % 7) +
            "\"] 1. e4 *\n";
  }
  TemporaryLibrary temporary;
  temporary.add("a", text);
  const Snapshot snapshot = temporary.library.snapshot();
  const auto slots = [&](const Query& query, std::size_t threads) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    std::vector<Slot> found;
    for (const Search search(snapshot, query); const Found& each : search.page())
      found.push_back(each.place.slot);
    return found;
  };
  const std::vector<Slot> all = slots({}, 1);
  ASSERT_EQ(all.size(), 20'000);
  EXPECT_EQ(slots({.offset = 30, .limit = 50}, 4), std::vector(all.begin() + 30, all.begin() + 80));
  EXPECT_EQ(slots({.offset = 19'990}, 4), std::vector(all.end() - 10, all.end()));
}

}  // namespace
}  // namespace dejaboard
