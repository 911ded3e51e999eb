#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <unordered_map>

#include "chess/move_pattern.hpp"
#include "search/collectors/name_counts.hpp"
#include "search/kernels/traits.hpp"

namespace dejaboard::engine {

/// By `Result`.
using ResultCounts = std::array<std::size_t, 4>;

/// Packs a move into a key for `Tallies::next_moves`, and unpacks it.
std::uint32_t key_of(const PlayedMove& move);
PlayedMove move_of(std::uint32_t key);

/// Counts over all the hits, with colours and squares as the query draws them.
struct Tallies {
  static constexpr std::uint32_t months_a_year = 13;

  ResultCounts results{};
  /// The results with the games' real colours, even where a match was flipped.
  ResultCounts real_results{};
  std::array<std::size_t, trait_count> traits{};
  std::array<std::size_t, 7> speeds{};
  /// By `Ending`.
  std::array<std::size_t, 10> endings{};
  /// By `months_a_year * year + month`, where either is 0 if it is unknown.
  std::map<std::uint32_t, std::size_t> months{};
  std::unordered_map<std::uint32_t, ResultCounts> next_moves{};
  NameCounts players{};
  NameCounts openings{};

  /// Without the games of no known year.
  std::map<std::uint32_t, std::size_t> years() const;
  void merge(const Tallies& other);
  void serialize(auto& archive) {
    archive(results, real_results, traits, speeds, endings, months, next_moves, players, openings);
  }
};

}  // namespace dejaboard::engine
