#include "support/duplicates_model.hpp"

#include <memory>
#include <string>
#include <vector>

#include "collection/duplicates/crowd.hpp"
#include "collection/memory_store.hpp"
#include "collection/merging.hpp"

namespace dejaboard::engine {
namespace {

std::unique_ptr<StoreReader> empty_store() {
  return std::make_unique<StoreReader>(std::make_shared<MemoryStore>());
}

void add_text(StoreReader& store, const std::string& collection, const std::string& text) {
  import_games(store, collection, {{"games.pgn", {}, text}});
}

/// Repairs the store, and checks that each record is still there and each id still finds a game.
void repair_and_check(StoreReader& store, DuplicatesModel& model) {
  const Snapshot before = store.all_copies({});
  const std::size_t games_before = model.shown().size();
  const RepairReport report = StoreWriter(store).repair();
  ASSERT_EQ(store.snapshot().games() + report.merged, games_before + report.split);
  model.take_over(store.all_copies({}));
  ASSERT_EQ(model.faults(), 0);
  ASSERT_EQ(model.records(), before.games());
  const Snapshot after = store.snapshot();
  for (const auto& [id, text] : shown_in(before)) ASSERT_TRUE(after.find({id})) << text;
  const std::vector<std::string> blobs = store.store().blobs(BlobKind::segment);
  StoreWriter(store).repair();
  ASSERT_EQ(store.store().blobs(BlobKind::segment), blobs);
}

TEST(DuplicatesModel, ALibraryAgreesThroughImportsRemovalsRestoresAndRepairs) {
  for (int seed = 0; seed < 2; ++seed) {
    Random random(seed);
    std::unique_ptr<StoreReader> store = empty_store();
    DuplicatesModel model;
    std::vector<std::string> seen;
    for (int round = 0; round < 24; ++round) {
      SCOPED_TRACE(fmt::format("seed {}, round {}", seed, round));
      const std::string name = random.pick({"a", "b", "c"});
      if (model.has(name) && random.one_in(6)) {
        StoreWriter(*store).remove(name);
        model.remove(name);
      } else if (model.records() > 0 && random.one_in(6)) {
        const std::string backup = backup_of(*store);
        add_text(*store, "again", backup);
        ASSERT_EQ(shown_in(store->snapshot()).size(), model.shown().size());
        store = empty_store();
        add_text(*store, name, backup);
        ASSERT_EQ(shown_in(store->snapshot()), model.shown());
        model.take_over(store->all_copies({}));
      } else if (random.one_in(8)) {
        ASSERT_NO_FATAL_FAILURE(repair_and_check(*store, model));
      } else {
        std::vector<std::string> records;
        for (int count = 1 + random.below(60); count > 0; --count) {
          const bool is_again = !seen.empty() && random.one_in(8);
          records.push_back(is_again ? seen[random.below(static_cast<int>(seen.size()))]
                                     : crowded_record(random));
          model.add(name, seen.emplace_back(records.back()));
        }
        add_text(*store, name, file_of(records));
        ASSERT_EQ(shown_in(store->snapshot({name})), model.shown(name));
      }
      ASSERT_EQ(shown_in(store->snapshot()), model.shown());
      ASSERT_EQ(store->all_copies({}).games(), model.records());
    }
  }
}

TEST(DuplicatesModel, ARepairMendsAnyGroupingAndEveryOldIdFindsItsRecordsGame) {
  Random random(11);
  const std::unique_ptr<StoreReader> store = empty_store();
  add_text(*store, "a", "1. a3 *");
  std::map<std::uint64_t, std::uint64_t> lone_digests;
  {
    const std::unique_ptr<WriteLock> lock = store->store().lock({});
    const std::unique_ptr<Transaction> transaction = lock->begin(BlobKind::segment);
    SegmentRewriter rewriter(*transaction, store->contents().collections.at(0));
    for (std::uint64_t number = 0; number < 240; ++number) {
      const std::string record = crowded_record(random);
      Copy copy{game_of(record), game_of(record).id, digest_of(record)};
      const bool is_alone = random.one_in(2);
      copy.game.id = spare_id({}, is_alone ? 100 + number : random.below(20));
      if (is_alone) lone_digests[copy.game.id.value] = copy.digest;
      rewriter.add(copy, {RecordKind::pgn, record});
    }
    transaction->commit({.saved = {std::move(rewriter).finish().at(0).row}});
  }
  DuplicatesModel model;
  model.take_over(store->all_copies({}));
  ASSERT_GT(model.faults(), 20);
  ASSERT_NO_FATAL_FAILURE(repair_and_check(*store, model));

  // A later change merges the segments, which must keep the aliases.
  add_text(*store, "a", "1. h3 *");
  const Snapshot snapshot = store->snapshot();
  ASSERT_EQ(snapshot.parts.size(), 1);
  const Segment& segment = *snapshot.parts[0].segment;
  for (const auto& [id, digest] : lone_digests) {
    std::vector<std::uint64_t> digests;
    for (const Slot slot : segment.slots_with(snapshot.find({id}).value().game().id))
      digests.push_back(segment.digest(slot));
    EXPECT_THAT(digests, testing::Contains(digest));
  }
}

TEST(Crowd, OffersEveryRecordThatIsCompatibleAndLinked) {
  Random random(5);
  std::vector<Game> games;
  Crowd crowd;
  while (games.size() < 400) {
    const Game game = game_of(crowded_record(random));
    // Records from one source are found under other keys.
    if (!game.header.url.empty() || game.header.chapter != 0) continue;
    std::vector<GameId> ids;
    crowd.find(game, true, ids);
    for (std::uint64_t number = 0; number < games.size(); ++number) {
      ASSERT_EQ(are_compatible(game, games[number]), are_compatible(games[number], game));
      if (!are_compatible(game, games[number]) || !are_linked(game, games[number])) continue;
      ASSERT_THAT(ids, testing::Contains(GameId{number}));
    }
    crowd.add({games.size()}, game);
    games.push_back(game);
  }
}

TEST(Crowd, OffersFewOfTheManyGamesThatHaveTheSameMoves) {
  const std::string mate = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0";
  std::string long_game;
  for (int times = 0; times < 15; ++times) long_game += "Nf3 Nf6 Ng1 Ng8 ";
  long_game += "1-0";
  const std::string players = R"([White "Alder"] [Black "Birch"] [Date "2024.03.09"] )";
  const std::vector<std::function<std::string(int)>> kinds{
      [&](int number) { return players + fmt::format("[Round \"{}\"] ", number) + long_game; },
      [&](int number) { return players + fmt::format("[Round \"1.{}\"] ", number) + mate; },
      [&](int number) { return players + fmt::format("[Event \"Lesson {}\"] ", number) + mate; },
      [&](int number) {
        return players + fmt::format("[Event \"Lesson {}\"] [Round \"1\"] ", number) + mate;
      },
      [&](int number) { return players + fmt::format("[TimeControl \"{}\"] ", 200 + number) + mate; },
      [&](int number) { return players + fmt::format("[WhiteElo \"{}\"] ", 1000 + number) + mate; },
      [&](int number) {
        return players + fmt::format("[EndTime \"{}:{:02}\"] ", number / 60, number % 60) + mate;
      },
      [&](int number) { return fmt::format("[Date \"{}.??.??\"] ", 1700 + number) + mate; },
      [&](int number) {
        return fmt::format("[White \"{}a{}\"] ", "bdfghklmnp"[number % 10], "bdfghklmnprstvz"[number / 10]) +
               long_game;
      }};
  for (const auto& record : kinds) {
    Crowd crowd;
    for (int number = 0; number < 150; ++number)
      crowd.add({static_cast<std::uint64_t>(number)}, game_of(record(number)));
    std::vector<GameId> ids;
    crowd.find(game_of(record(77)), true, ids);
    EXPECT_THAT(ids, testing::AllOf(testing::Not(IsEmpty()), testing::Each(GameId{77}))) << record(77);
  }
}

}  // namespace
}  // namespace dejaboard::engine
