#include "search/names.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <numeric>
#include <optional>
#include <string_view>
#include <vector>

#include "base/parallel.hpp"
#include "base/stop_meter.hpp"
#include "notation/names.hpp"
#include "query/people/name_parts.hpp"
#include "query/people/person_search.hpp"
#include "query/word_test.hpp"
#include "search/name_keys.hpp"

namespace dejaboard::engine {
namespace {

std::string surname_in(std::string_view name) {
  const std::vector<std::string> words = name_words(name.substr(0, name.find(',')));
  return words.empty() ? "" : words.back();
}

std::array<format::Section<std::uint32_t>, 2> columns_with(NameQuery::Kind kind) {
  if (kind == NameQuery::Kind::player) return {format::whites, format::blacks};
  if (kind == NameQuery::Kind::event) return {format::events, format::places};
  return {format::openings, format::openings};
}

using NameTest = std::function<bool(std::string_view)>;

NameTest test_for(const NameSearch& search) {
  const std::string& text = search.query.text;
  switch (search.test) {
    case NameSearch::Test::is_alike: return AlikeNameTest(text);
    case NameSearch::Test::has_alike_surname:
      return [is_alike = AlikeNameTest(surname_in(text))](std::string_view name) {
        return is_alike(name.substr(0, name.find(',')));
      };
    case NameSearch::Test::has_part:
      return [parts = NamePartSearch(text)](std::string_view name) {
        return parts.fit(name) != NamePartSearch::Fit::none;
      };
    case NameSearch::Test::has_any_word: return WordTest(text);
    case NameSearch::Test::may_be_person:  // see `candidates_in`
    case NameSearch::Test::fits: break;
  }
  return [matcher = NameMatcher(search.query)](std::string_view name) { return matcher.fits(name); };
}

/// A test takes time in proportion to the length of the two names.
constexpr std::size_t name_bytes_between_checks = 8192;

NameCounts names_passing(const NameTest& fits, const NameQuery& query, const Part& part, const Stop& stop) {
  const auto [first_column, second_column] = columns_with(query.kind);
  const Segment::NameColumn column = part.segment->names(first_column);
  const std::span<const std::uint32_t> others = (*part.segment)[second_column];
  std::vector<std::uint32_t> games(column.count);
  for (std::size_t block = 0; block < part.segment->blocks(); ++block) {
    for_each_lane(part.visible(block), [&](std::size_t lane) {
      const std::uint32_t first = column.numbers[slot_of(block, lane)], second = others[slot_of(block, lane)];
      if (first < games.size()) ++games[first];
      if (second < games.size() && second != first) ++games[second];
    });
  }
  StopMeter meter(stop, name_bytes_between_checks);
  NameCounts passed;
  part.segment->for_each_name([&](std::uint32_t number, std::string_view name) {
    if (games[number] == 0) return;
    meter.add(name.size() + query.text.size());
    if (fits(name)) passed.add(name, games[number]);
  });
  return passed;
}

/// The same for `PersonSearch::is_candidate`. It reads only the names whose keys may pass.
NameCounts candidates_in(const Part& part, const PersonSearch& person, const NameQuery& query,
                         const Stop& stop) {
  const auto& players = part.segment->derived<PlayerKeys>(stop);
  const Segment::NameColumn whites = part.segment->names(format::whites);
  const std::span<const std::uint32_t> blacks = (*part.segment)[format::blacks];
  std::vector<std::uint16_t> games = players.games;
  part.hidden.for_each([&](Slot slot) {
    if (slot >= blacks.size()) return;
    const std::uint32_t white = whites.numbers[slot], black = blacks[slot];
    if (white < games.size()) --games[white];
    if (black < games.size() && black != white) --games[black];
  });
  StopMeter meter(stop, name_bytes_between_checks);
  NameCounts passed;
  for (std::uint32_t number = 0; number < games.size(); ++number) {
    if (!person.prefilter().may_pass(players.keys[number]) || games[number] == 0) continue;
    const std::string_view name = whites.name_at(number);
    meter.add(name.size() + query.text.size());
    if (person.is_candidate(name)) passed.add(name, games[number]);
  }
  return passed;
}

}  // namespace

NameCounts count_names(const NameSearch& search, std::span<const Part> parts, const Stop& stop) {
  std::optional<PersonSearch> person;
  if (search.test == NameSearch::Test::may_be_person) person.emplace(search.query.text, false);
  const NameTest fits = test_for(search);
  NameCounts all;
  std::mutex merging;
  parallel_for(parts.size(), [&](std::size_t number) {
    stop.check();
    const NameCounts passed = person ? candidates_in(parts[number], *person, search.query, stop)
                                     : names_passing(fits, search.query, parts[number], stop);
    const std::scoped_lock lock(merging);
    stop.check();
    all.merge(passed);
  });
  return all;
}

}  // namespace dejaboard::engine
