#include "search/names.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <numeric>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "notation/names.hpp"
#include "platform/threads.hpp"
#include "search/name_set.hpp"

namespace dejaboard::engine {
namespace {

std::string surname_in(std::string_view name) {
  const std::vector<std::string> words = name_words(name.substr(0, name.find(',')));
  return words.empty() ? "" : words.back();
}

NameCounts count_names(NameQuery::Kind kind, std::span<const Part> parts,
                       const std::function<bool(std::string_view)>& fits) {
  NameCounts all;
  std::mutex turn;
  parallel_for(parts.size(), [&](std::size_t number) {
    const Part& part = parts[number];
    const bool of_players = kind == NameQuery::Kind::player;
    const Segment::NameColumn column =
        kind == NameQuery::Kind::opening ? part.segment->openings()
                                         : part.segment->names(of_players ? format::whites : format::events);
    const std::span<const std::uint32_t> others =
        of_players ? (*part.segment)[format::blacks] : column.numbers;
    const NameSet names(column, fits);
    NumberedCounts counts(column);
    for (Slot slot = 0; slot < column.numbers.size(); ++slot) {
      if (part.hidden.contains(slot)) continue;
      if (names.contains(column.numbers[slot])) counts.count(column.numbers[slot]);
      if (others[slot] != column.numbers[slot] && names.contains(others[slot])) counts.count(others[slot]);
    }
    const std::scoped_lock lock(turn);
    counts.add_to(all);
  });
  return all;
}

}  // namespace

NameCounts names_fitting(const NameQuery& query, std::span<const Part> parts) {
  return count_names(query.kind, parts,
                     [matcher = NameMatcher(query)](std::string_view name) { return matcher.fits(name); });
}

NameCounts openings_completing(const NameQuery& query, std::size_t count, std::span<const Part> parts) {
  constexpr std::size_t spare_candidates = 40;
  const NameCounts fitting = names_fitting(query, parts);
  const auto all = fitting.most_frequent(fitting.size());
  NameCounts completions;
  for (const auto& candidate : std::span(all).first(std::min(all.size(), count + spare_candidates))) {
    const NameMatcher matcher({NameQuery::Kind::opening, std::string(candidate.first)});
    for (const auto& [name, games] : all) {
      if (matcher.fits(name)) completions.add(candidate.first, games);
    }
  }
  return completions;
}

NameCounts players_alike(const std::string& text, std::span<const Part> parts) {
  const std::string surname = surname_in(text);
  NameCounts whole = count_names(NameQuery::Kind::player, parts,
                                 [&](std::string_view name) { return are_alike(text, name); });
  return !whole.empty() ? whole : count_names(NameQuery::Kind::player, parts, [&](std::string_view name) {
    return are_alike(surname, name.substr(0, name.find(',')));
  });
}

NameCounts other_spellings(const NameQuery& query, std::span<const Part> parts) {
  const std::string surname = sound_of(surname_in(query.text));
  return count_names(
      NameQuery::Kind::player, parts, [&, matcher = NameMatcher(query)](std::string_view name) {
        // The first sound rules out most names quickly.
        const std::string start = sound_of(to_lower(name.substr(0, 4)));
        return !start.empty() && surname.starts_with(start.front()) &&
               sound_of(surname_in(name)) == surname && are_alike(query.text, name) && !matcher.fits(name);
      });
}

NameCounts players_completing(const std::string& text, std::span<const Part> parts) {
  const std::vector<std::string> typed = name_words(text);
  return count_names(NameQuery::Kind::player, parts, [&](std::string_view name) {
    const std::vector<std::string> words = name_words(name);
    return std::all_of(typed.begin(), typed.end(), [&](const std::string& start) {
      return std::any_of(words.begin(), words.end(), [&](const std::string& word) {
        return word.starts_with(start) || (word.size() == 1 && typed.size() > 1 && start.starts_with(word));
      });
    });
  });
}

bool have_sidelines(std::span<const Part> parts) {
  return std::any_of(parts.begin(), parts.end(), [](const Part& part) {
    const auto flags = (*part.segment)[format::flags];
    return (std::accumulate(flags.begin(), flags.end(), 0U, std::bit_or()) & format::sidelines_flag) != 0;
  });
}

}  // namespace dejaboard::engine
