// A request as the options that would be read into it again.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "query/spec/search_spec.hpp"

namespace dejaboard::engine {

/// An option, or the `pattern`, with its values as they would be typed. A flag has one, which is empty.
struct PrintedOption {
  std::string_view name;
  std::vector<std::string> values;

  bool operator==(const PrintedOption&) const = default;
};
using PrintedOptions = std::vector<PrintedOption>;

/// The values that give a clue: `Nf7` for a square, `20-35` for move numbers, `blitz` and `rapid` for speeds.
std::vector<std::string> values_of(const SearchClue& each);

/// The pattern, which may be empty, then the other clues, then the settings.
PrintedOptions options_of(const SearchSpec& spec);

/// The options that turn one request into another. Each takes the place of any of the same name, and one
/// without values removes it.
PrintedOptions changes_between(const PrintedOptions& from, const PrintedOptions& to);

}  // namespace dejaboard::engine
