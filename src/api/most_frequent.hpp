#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "dejaboard/summary.hpp"
#include "search/collectors/name_counts.hpp"

namespace dejaboard::engine {

/// The `count` names with the most games. Ties are in alphabetical order.
inline std::vector<Counted> most_frequent(const NameCounts& names, std::size_t count) {
  std::vector<Counted> first;
  for (const auto& [name, games] : names.most_frequent(count)) first.push_back({std::string(name), games});
  return first;
}

}  // namespace dejaboard::engine
