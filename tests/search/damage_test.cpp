#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include "api/forms/listing.hpp"
#include "api/summaries/summarise.hpp"
#include "query/spec/compile.hpp"
#include "search/search_fixture.hpp"
#include "support/random_tree.hpp"

namespace dejaboard::engine {
namespace {

std::string segment_of_random_games(int count) {
  Random random(27);
  TemporaryLibrary temporary;
  temporary.add("games", random_pgns(random, count) + random_trees(random, 15));
  return read_file(temporary.library.snapshot().parts.at(0).segment->name());
}

std::vector<format::SectionEntry> sections_in(const std::string& segment) {
  format::Header header{};
  std::memcpy(&header, segment.data(), sizeof header);
  std::vector<format::SectionEntry> entries(header.sections);
  std::memcpy(entries.data(), &segment[sizeof(format::Header)], entries.size() * sizeof entries.front());
  return entries;
}

Snapshot snapshot_of_bytes(const std::string& segment) {
  return Snapshot({Snapshot::Source{
      {std::make_shared<Segment>("the segment", std::make_shared<BytesInMemory>(segment)), "games"}}});
}

/// The total, the summary, and the hits as JSON and PGN.
std::string whole_answer(const std::string& segment, const Query& query) {
  const Snapshot snapshot = snapshot_of_bytes(segment);
  const Search search(snapshot.parts, query);
  std::string answer = std::to_string(search.total());
  if (query.summary != SummaryDepth::none) answer += summarise({}, query, search.tallies(), {}).json();
  std::vector<GamePlace> places;
  for (const Found& found : search.page()) places.push_back({&snapshot, found.part, found.slot});
  for (const Format format : {Format::json, Format::pgn})
    list_hits(HitReader(search, {}), places, {.format = format}, 0, 0, false,
              [&](std::string_view text) { answer += text; }, {});
  return answer;
}

TEST(Damage, AFlippedBitGivesAnErrorOrTheRightAnswer) {
  const std::string intact = segment_of_random_games(150);
  std::vector queries{
      parse_query("Nf3 pe5", {{"sort", {"rating"}}}),
      parse_query("Pe4", {}),
      parse_query("Pa2 Pb2 Pc2 Pd2 Pe2 Pf2 Pg2 Nf3 pa7 pb7", {}),
      parse_query("Nf3 ke8 pe6", {{"near", {""}}}),
      parse_query("", {{"move", {"Nxe5"}}, {"flip", {""}}}),
      parse_query("", {{"motif", {"fork"}}, {"since", {"1900"}}}),
      parse_query("", {{"material", {"KQR*B*N*P* v KR*B*N*P*"}}, {"result", {"1-0"}}}),
      parse_query("", {{"move", {"*!"}}, {"variations", {""}}}),
      parse_query("", {{"comment", {"pin"}}, {"where", {"clock(white) > 1"}}, {"variations", {""}}}),
      parse_query("Pd4", {})};
  queries.back().summary = SummaryDepth::whole;
  std::vector<std::string> right;
  for (Query& query : queries) {
    query.limit = 2;
    right.push_back(whole_answer(intact, query));
    ASSERT_FALSE(right.back().starts_with('0')) << right.size();
  }

  std::vector<format::SectionEntry> places = sections_in(intact);
  places.push_back({.offset = 0, .size = places.front().offset});
  std::erase_if(places, [](const format::SectionEntry& place) { return place.size == 0; });
  Random random(28);
  int errors = 0;
  for (std::size_t flip = 0; flip < 1000; ++flip) {
    // Half of the flips go to a section chosen evenly, or the small columns would seldom get one.
    const format::SectionEntry place =
        random.one_in(2) ? random.pick(places) : format::SectionEntry{.offset = 0, .size = intact.size()};
    const std::size_t at =
        place.offset + static_cast<std::size_t>(random.below(static_cast<int>(place.size)));
    std::string damaged = intact;
    damaged[at] = static_cast<char>(damaged[at] ^ 1 << random.below(8));
    try {
      ASSERT_EQ(whole_answer(damaged, queries[flip % queries.size()]), right[flip % queries.size()]) << at;
    } catch (const DamagedLibrary& error) {
      ASSERT_THAT(error.what(), HasSubstr("the segment is damaged"));
      ++errors;
    }
  }
  EXPECT_GT(errors, 300);
  EXPECT_LT(errors, 900);
}

TEST(Damage, ASearchVerifiesOnlyThePagesThatItReads) {
  std::string segment = segment_of_random_games(150);
  const auto count = [&](const char* pattern) {
    return Search(snapshot_of_bytes(segment).parts,
                  parse_query(pattern, {{"limit", {"0"}}, {"variant", {"standard"}}}))
        .total();
  };
  const char* const start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
  const std::size_t with_pawn = count("Pe4"), with_start = count(start);
  // The last row belongs to the longest games.
  const format::SectionEntry steps = sections_in(segment).at(format::steps.id);
  segment[steps.offset + steps.size - 1] ^= 1;
  EXPECT_EQ(count("Pe4"), with_pawn);
  EXPECT_EQ(count(start), with_start);
  EXPECT_THROW(count("0e4 0e5"), DamagedLibrary);
}

}  // namespace
}  // namespace dejaboard::engine
