// Events' names, which every source words in its own way.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// Whether the words of one name are all in the other, as with `Club night` and `Club night, spring`.
bool events_agree(std::string_view a, std::string_view b);

/// Whether a record says when it was played so exactly that its event may be worded freely.
inline bool has_day_and_round(const GameHeader& header) {
  return header.time.day() != 0 && !header.round.empty();
}

/// Hashes of the words of an event's name, by what they say. Each list is sorted.
struct EventWords {
  explicit EventWords(std::string_view event);

  /// The words that say which event it is, such as `Tata`.
  std::vector<std::uint64_t> names;
  /// The words that tell apart the events of one day and place, such as `Blitz` and `Final`.
  std::vector<std::uint64_t> stages;
  /// The numbers other than years. `86th` is 86.
  std::vector<std::uint64_t> numbers;
};

/// Whether two names may be wordings of one event, as `Tata Steel Masters` and `86th Tata Steel GpA` are.
/// They share a name, and have the same stages and, if both have any, the same numbers.
bool may_be_one_event(std::string_view a, std::string_view b);

}  // namespace dejaboard::engine
