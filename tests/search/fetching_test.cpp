// What a search fetches of a segment that is in an object store.
#include <algorithm>
#include <cstring>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "query/options.hpp"
#include "search/search_fixture.hpp"
#include "segment/builder.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::size_t chunk_size = std::size_t{128} << 10U;

/// Zeros, until they are fetched.
class RemoteBytes : public Bytes {
 public:
  struct Tally {
    std::size_t bytes = 0;
    std::size_t requests = 0;
  };

  explicit RemoteBytes(std::string bytes) : stored(std::move(bytes)), local_(stored.size(), '\0') {}

  std::string_view view() const override { return local_; }
  Fetching fetching() const override { return Fetching::by_section; }
  void fetch(std::size_t offset, std::size_t size) const override {
    stored.copy(&local_[offset], size, offset);
    fetches_.emplace_back(offset, offset + size);
  }

  format::SectionEntry section(std::size_t id) const {
    format::SectionEntry entry{};
    for (std::size_t at = sizeof(format::Header); at == sizeof(format::Header) || entry.id != id;
         at += sizeof entry)
      std::memcpy(&entry, &stored[at], sizeof entry);
    return entry;
  }
  Tally fetched_of(std::size_t id) const {
    const format::SectionEntry entry = section(id);
    Tally tally;
    for (const auto& [begin, end] : fetches_) {
      if (begin >= entry.offset + entry.size || end <= entry.offset) continue;
      tally.bytes +=
          std::min<std::size_t>(end, entry.offset + entry.size) - std::max<std::size_t>(begin, entry.offset);
      ++tally.requests;
    }
    return tally;
  }

  std::string stored;

 private:
  mutable std::string local_;
  mutable std::vector<std::pair<std::size_t, std::size_t>> fetches_;
};

/// Copies of some random games, so that the moves and each of their indexes take several chunks.
const std::string& large_segment() {
  static const std::string bytes = [] {
    Random random(283);
    std::vector<Game> games;
    while (games.size() < 40) games.push_back(game_of(random_pgn(random, 100)));
    games.push_back(game_of("1. e4 e5 2. Ke2 Ke7 3. Ke3 Ke6 4. Qg4+ f5 5. Qxg7 *"));
    SegmentBuilder builder;
    for (std::size_t number = 0; number < 12'000; ++number) {
      Game game = number == 0 ? games.back() : games[number % 40];
      const GameId id = game.id = {number * 0x9e3779b97f4a7c15};
      builder.add({std::move(game), id}, {RecordKind::pgn, "*"});
    }
    std::string written;
    builder.write([&](std::string_view part) { written += part; }, "games");
    return written;
  }();
  return bytes;
}

class Fetching : public testing::Test {
 protected:
  /// Returns the total, which must be that of the segment in memory.
  std::size_t count(const Query& query) const {
    const std::vector<Part> local{
        {std::make_shared<Segment>("a", std::make_shared<BytesInMemory>(large_segment()))}};
    const std::size_t total = Search(parts, query).total();
    EXPECT_EQ(total, Search(local, query).total());
    return total;
  }

  std::shared_ptr<RemoteBytes> bytes = std::make_shared<RemoteBytes>(large_segment());
  std::vector<Part> parts{{std::make_shared<Segment>("a", bytes)}};
};

TEST_F(Fetching, APatternOfPiecesTakesAChunkOfEachIndexForEachPiece) {
  EXPECT_GT(count(parse_query("Ke3 ke6", {})), 0);
  for (const std::size_t id : {format::visits.id, format::stay_times.id}) {
    ASSERT_GT(bytes->section(id).size, 6 * chunk_size);
    EXPECT_GT(bytes->fetched_of(id).bytes, 0);
    EXPECT_LE(bytes->fetched_of(id).bytes, 3 * chunk_size);
  }
  EXPECT_EQ(bytes->fetched_of(format::steps.id).bytes, 0);
  EXPECT_EQ(bytes->fetched_of(format::marks.id).bytes, 0);
}

TEST_F(Fetching, AGameTakesOneChunkOfTheMovesAndOfTheirMarks) {
  EXPECT_EQ(parts.at(0).segment->game(0).plies, 9);
  EXPECT_EQ(parts.at(0).segment->marks(0)[7].checks & 1U, 1);
  for (const std::size_t id : {format::steps.id, format::marks.id}) {
    ASSERT_GT(bytes->section(id).size, 2 * chunk_size);
    EXPECT_EQ(bytes->fetched_of(id).bytes, chunk_size);
  }
}

TEST_F(Fetching, AScanTakesEachMoveOnceInFewRequests) {
  const Segment& segment = *parts.at(0).segment;
  for (std::size_t block = 0; block < segment.blocks(); ++block) segment.unverified_rows(block);
  const std::size_t size = bytes->section(format::steps.id).size;
  ASSERT_GT(size, 16 * chunk_size);
  EXPECT_EQ(bytes->fetched_of(format::steps.id).bytes, size);
  EXPECT_LE(bytes->fetched_of(format::steps.id).requests, 6);
}

TEST_F(Fetching, SearchesThatReadTheMovesGiveTheSameAnswers) {
  EXPECT_GT(count(parse_query("", {{"move", {"Qxg7"}}})), 0);
  EXPECT_GT(count(parse_query("0e2 0e7", {})), 0);
  EXPECT_LE(bytes->fetched_of(format::steps.id).bytes, bytes->section(format::steps.id).size);
}

TEST_F(Fetching, ADamagedChunkIsAnErrorAndIsFetchedAgain) {
  char& byte = bytes->stored[bytes->section(format::steps.id).offset + 1];
  byte ^= 1;
  EXPECT_THROW(parts.at(0).segment->game(0), DamagedLibrary);
  byte ^= 1;
  EXPECT_EQ(parts.at(0).segment->game(0).plies, 9);
}

}  // namespace
}  // namespace dejaboard::engine
