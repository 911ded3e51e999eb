#include "notation/endings.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "base/text.hpp"

namespace dejaboard::engine {

std::string_view to_string(Ending ending) {
  const auto number = static_cast<std::size_t>(ending);
  return number < ending_names.size() ? ending_names[number] : "";
}

std::optional<Ending> parse_ending(std::string_view name) {
  std::string word = to_lower(trim(name));
  replace_all(word, "_", "-");
  if (word == "checkmate") return Ending::mate;
  if (word == "timeout") return Ending::time;
  const auto found = std::find(ending_names.begin() + 1, ending_names.end(), word);
  return found == ending_names.end() ? std::nullopt
                                     : std::optional(static_cast<Ending>(found - ending_names.begin()));
}

Termination parse_termination(std::string_view text) {
  // The first match wins, so "timeout vs insufficient material" counts as an ending on time.
  static constexpr std::array<std::pair<std::string_view, Ending>, 13> signs{{
      {"time", Ending::time},
      {"abandon", Ending::abandoned},
      {"disconnect", Ending::abandoned},
      {"resign", Ending::resignation},
      {"agree", Ending::agreement},
      {"repetition", Ending::repetition},
      {"threefold", Ending::repetition},
      {"insufficient", Ending::material},
      {"50", Ending::fifty_moves},
      {"fifty", Ending::fifty_moves},
      {"stalemate", Ending::stalemate},
      {"material", Ending::material},
      {"mate", Ending::mate},
  }};
  if (text.empty()) return {};
  // chess.com begins with the winner's name, which may be anything.
  const std::string lower = to_lower(text.substr(contains(text, " won ") ? text.rfind(" won ") : 0));
  for (const auto& [sign, ending] : signs) {
    if (contains(lower, sign)) return {ending};
  }
  return {Ending::unknown, lower == "normal"};
}

}  // namespace dejaboard::engine
