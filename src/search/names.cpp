#include "search/names.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <numeric>
#include <string_view>
#include <vector>

#include "base/parallel.hpp"
#include "base/stop_meter.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "notation/names.hpp"
#include "search/name_set.hpp"

namespace dejaboard::engine {
namespace {

std::string surname_in(std::string_view name) {
  const std::vector<std::string> words = name_words(name.substr(0, name.find(',')));
  return words.empty() ? "" : words.back();
}

using NameTest = std::function<bool(std::string_view)>;

NameTest other_spelling_of(const NameQuery& query) {
  return [is_alike = AlikeNameTest(query.text), surname = sound_of(surname_in(query.text)),
          matcher = NameMatcher(query)](std::string_view name) {
    // The first sound rules out most names quickly.
    const std::string start = sound_of(to_lower(name.substr(0, 4)));
    return !start.empty() && surname.starts_with(start.front()) && sound_of(surname_in(name)) == surname &&
           is_alike(name) && !matcher.fits(name);
  };
}

NameTest completion_of(const std::string& text) {
  return [typed = name_words(text)](std::string_view name) {
    const std::vector<std::string> words = name_words(name);
    return std::all_of(typed.begin(), typed.end(), [&](const std::string& start) {
      return std::any_of(words.begin(), words.end(), [&](const std::string& word) {
        return word.starts_with(start) || (word.size() == 1 && typed.size() > 1 && start.starts_with(word));
      });
    });
  };
}

NameTest test_for(const NameSearch& search) {
  const std::string& text = search.query.text;
  switch (search.test) {
    case NameSearch::Test::is_alike: return AlikeNameTest(text);
    case NameSearch::Test::has_alike_surname:
      return [is_alike = AlikeNameTest(surname_in(text))](std::string_view name) {
        return is_alike(name.substr(0, name.find(',')));
      };
    case NameSearch::Test::is_spelt_otherwise: return other_spelling_of(search.query);
    case NameSearch::Test::completes: return completion_of(text);
    case NameSearch::Test::fits: break;
  }
  return [matcher = NameMatcher(search.query)](std::string_view name) { return matcher.fits(name); };
}

}  // namespace

NameCounts count_names(const NameSearch& search, std::span<const Part> parts, const Stop& stop) {
  constexpr std::size_t bytes_between_checks = 8192;
  const NameQuery::Kind kind = search.query.kind;
  const NameTest fits = test_for(search);
  NameCounts all;
  std::mutex merging;
  parallel_for(parts.size(), [&](std::size_t number) {
    stop.check();
    const Part& part = parts[number];
    const bool of_players = kind == NameQuery::Kind::player;
    const Segment::NameColumn column =
        kind == NameQuery::Kind::opening ? part.segment->openings()
                                         : part.segment->names(of_players ? format::whites : format::events);
    const std::span<const std::uint32_t> others =
        of_players ? (*part.segment)[format::blacks] : column.numbers;
    // A test takes time in proportion to the length of the two names.
    StopMeter meter(stop, bytes_between_checks);
    const NameSet names(column, [&](std::string_view name) {
      meter.add(name.size() + search.query.text.size());
      return fits(name);
    });
    NumberedCounts counts(column);
    for (Slot slot = 0; slot < column.numbers.size(); ++slot) {
      if (part.hidden.contains(slot)) continue;
      if (names.contains(column.numbers[slot])) counts.count(column.numbers[slot]);
      if (others[slot] != column.numbers[slot] && names.contains(others[slot])) counts.count(others[slot]);
    }
    const std::scoped_lock lock(merging);
    stop.check();
    counts.add_to(all);
  });
  return all;
}

bool have_sidelines(std::span<const Part> parts) {
  return std::any_of(parts.begin(), parts.end(), [](const Part& part) {
    const auto flags = (*part.segment)[format::flags];
    return (std::accumulate(flags.begin(), flags.end(), 0U, std::bit_or()) & format::sidelines_flag) != 0;
  });
}

}  // namespace dejaboard::engine
