#include "collection/duplicates/event_names.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "base/text.hpp"
#include "collection/duplicates/fingerprints.hpp"
#include "notation/names.hpp"

namespace dejaboard::engine {
namespace {

bool names_a_stage(std::string_view word) {
  static constexpr auto stages = std::to_array<std::string_view>(
      {"bullet",   "blitz",    "rapid",     "armageddon", "blindfold", "simul",     "playoff",
       "playoffs", "tiebreak", "tiebreaks", "tb",         "qualifier", "prelim",    "semifinal",
       "final",    "finals",   "early",     "late",       "morning",   "afternoon", "evening",
       "first",    "second",   "third",     "ii",         "iii"});
  return std::find(stages.begin(), stages.end(), word) != stages.end();
}

bool is_in_any_event(std::string_view word) {
  constexpr std::size_t shortest_name = 3;
  static constexpr auto common =
      std::to_array<std::string_view>({"the", "and", "chess", "game", "match", "open", "cup", "tournament",
                                       "championship", "rated", "casual"});
  return word.size() < shortest_name || std::find(common.begin(), common.end(), word) != common.end();
}

}  // namespace

bool events_agree(std::string_view a, std::string_view b) {
  if (a == b) return true;
  std::vector<std::string> words = name_words(a);
  std::vector<std::string> others = name_words(b);
  if (words.size() > others.size()) words.swap(others);
  std::sort(words.begin(), words.end());
  std::sort(others.begin(), others.end());
  return std::includes(others.begin(), others.end(), words.begin(), words.end());
}

EventWords::EventWords(std::string_view event) {
  for (const std::string& word : name_words(event)) {
    const auto first = std::find_if(word.begin(), word.end(), is_digit);
    const std::string digits(first, std::find_if_not(first, word.end(), is_digit));
    if (!digits.empty()) {
      const bool is_year = digits.size() == 4 && digits >= "1800" && digits < "2100";
      if (!is_year) numbers.push_back(hash_of_text(digits));
    } else if (names_a_stage(word)) {
      stages.push_back(hash_of_text(word));
    } else if (!is_in_any_event(word)) {
      names.push_back(hash_of_text(word));
    }
  }
  for (std::vector<std::uint64_t>* list : {&names, &stages, &numbers}) std::sort(list->begin(), list->end());
}

bool may_be_one_event(std::string_view a, std::string_view b) {
  const EventWords own(a);
  const EventWords other(b);
  const bool numbers_agree = own.numbers.empty() || other.numbers.empty() || own.numbers == other.numbers;
  return share_a_hash(own.names, other.names) && own.stages == other.stages && numbers_agree;
}

}  // namespace dejaboard::engine
