// What every kind of store must do.
#include <algorithm>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "library/check.hpp"
#include "library/scratch_store.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

enum class StoreKind : std::uint8_t { directory, memory, scratch };

class Stores : public testing::TestWithParam<StoreKind> {
 protected:
  std::shared_ptr<Store> make_store() const {
    if (GetParam() == StoreKind::directory)
      return std::make_shared<DirectoryStore>(temporary.library.directory());
    if (GetParam() == StoreKind::memory) return std::make_shared<MemoryStore>();
    return make_scratch_store(std::filesystem::temp_directory_path());
  }

  ImportReport add(const std::string& collection, const std::string& text) {
    return import_games(reader, collection, {{"games.pgn", {}, text}});
  }

  /// Compares the overlaps that the writers kept up with those that follow from the segments.
  bool stored_overlaps_are_right() {
    const Contents contents = reader.contents();
    std::vector<Overlaps> stored;
    for (const SegmentRow& row : contents.segments) stored.push_back(row.overlaps);
    return !contents.has_stale_overlaps && stored == compute_overlaps(reader.candidates(contents.segments));
  }

  TemporaryLibrary temporary;
  StoreReader reader{make_store()};
};

INSTANTIATE_TEST_SUITE_P(All, Stores,
                         testing::Values(StoreKind::directory, StoreKind::memory, StoreKind::scratch));

TEST_P(Stores, AgreesWithAPlainModelThroughAddsAndRemovals) {
  Random random(4);
  std::map<std::string, std::map<int, int>> model;
  for (int round = 0; round < 60; ++round) {
    const std::string name = random.pick({"a", "b", "c"});
    if (model.contains(name) && random.one_in(8)) {
      StoreWriter(reader).remove(name);
      model.erase(name);
      continue;
    }
    std::string text;
    // A large batch makes a segment that is too big to be merged at once.
    for (int count = random.one_in(6) ? 900 : 1 + random.below(20); count > 0; --count) {
      const int number = random.below(random.one_in(2) ? 30 : 3000);
      const int plies = random.below(2 + round);
      model[name][number] = std::max(model[name][number], plies);
      text += online_game(number, plies);
    }
    add(name, text);
    if (round % 6 == 0) {
      ASSERT_TRUE(stored_overlaps_are_right());
      ASSERT_THAT(check_library(temporary.library).faults, IsEmpty());
    }

    std::vector<std::string> scope{name};
    std::map<int, int> expected = model[name];
    for (const auto& [other, games] : model) {
      if (other == name || random.one_in(3)) continue;
      scope.push_back(other);
      for (const auto& [number, plies] : games) expected[number] = std::max(expected[number], plies);
    }
    const Snapshot snapshot = reader.snapshot(scope);
    ASSERT_EQ(snapshot.games(), expected.size());
    for (const auto& [number, plies] : expected) {
      const GamePlace place = snapshot.find(game_of(online_game(number, 0)).id).value();
      std::vector<std::string> collections;
      for (const auto& [other, games] : model) {
        if (games.contains(number)) collections.push_back(other);
      }
      ASSERT_EQ(place.game().plies, plies);
      ASSERT_EQ(place.collections(), collections);
    }
  }
}

TEST_P(Stores, AFailedCommitLeavesNoGameStateOrBlob) {
  add("a", online_game(1, 4));
  const std::vector<std::string> blobs = reader.store().blobs(BlobKind::segment);
  const auto add_one = [](CollectionWriter& writer) {
    ImportReport report;
    return read_games({{"b.pgn", {}, online_game(2, 4)}}, writer, {}, report) == 1;
  };
  const auto fail = [](const AddedCounts&) { throw InputError("no"); };
  EXPECT_EQ(error_of([&] { StoreWriter(reader).append("a", add_one, {{"month", "3"}}, fail); }), "no");
  EXPECT_EQ(reader.snapshot().games(), 1);
  EXPECT_THAT(reader.sync_state("a"), IsEmpty());
  EXPECT_EQ(reader.store().blobs(BlobKind::segment), blobs);

  EXPECT_EQ(StoreWriter(reader).append("b", add_one, {{"month", "3"}}).added, 1);
  EXPECT_EQ(reader.sync_state("B"), (SyncState{{"month", "3"}}));
}

TEST_P(Stores, MergingAndRemovalDeleteBlobsThatASnapshotCanStillRead) {
  for (int number = 0; number < 5; ++number) add("a", online_game(number, 4));
  EXPECT_EQ(reader.store().blobs(BlobKind::segment).size(), 1);
  const std::shared_ptr<const Snapshot> before = reader.shared_snapshot();
  StoreWriter(reader).remove("A");
  EXPECT_THAT(reader.store().blobs(BlobKind::segment), IsEmpty());
  EXPECT_THAT(reader.store().blobs(BlobKind::index), IsEmpty());
  EXPECT_EQ(reader.shared_snapshot()->games(), 0);
  EXPECT_EQ(before->parts.at(0).segment->game(4).plies, 4);
}

TEST_P(Stores, NamesIgnoreCaseAndAnUnknownOneListsTheOthers) {
  add("Club", online_game(1, 4));
  add("blitz", online_game(2, 4));
  EXPECT_EQ(add("CLUB", online_game(1, 4)).duplicates, 1);
  EXPECT_TRUE(reader.has_collection("club"));
  EXPECT_THAT(error_of([&] {
                reader.snapshot({"club", "rapid"});
              }),
              HasSubstr("named 'rapid'; the library has blitz, Club"));
  EXPECT_EQ(code_of([&] { StoreWriter(reader).remove("rapid"); }), ErrorCode::unknown_collection);
}

TEST_P(Stores, ASecondWriterWaitsAndMayGiveUp) {
  const StoreWriter first(reader);
  const auto give_up = [](const Progress& progress) { throw InputError(progress.waiting_for); };
  EXPECT_THAT(error_of([&] { const StoreWriter second(reader, give_up); }), HasSubstr("waiting for another"));
}

TEST(RecordReader, TellsApartTwoSegmentsAtOneAddress) {
  StoreReader store(std::make_shared<MemoryStore>());
  RecordReader records;
  std::optional<Segment> segment;
  for (const std::string name : {"Ann", "Ben"}) {
    import_games(store, name, {{"games.pgn", {}, "[White \"" + name + "\"]\n\n1. e4 *"}});
    const Blob blob = store.store().open(BlobKind::segment, store.contents({name}).segments.at(0).blob);
    segment.emplace(blob.label, blob.bytes);
    EXPECT_THAT(pgn_of(records.read(*segment, 0), segment->game(0)), HasSubstr(name));
  }
}

}  // namespace

}  // namespace dejaboard::engine
