#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "mosaic/grid.hpp"
#include "mosaic/solving/candidates.hpp"

namespace dejaboard::engine {

/// Candidates in their places: the whole grid, or an island.
class Patch {
 public:
  Patch(GridSize size, bool has_border) : size_(size), has_border_(has_border) {}

  GridSize size() const { return size_; }
  bool is_border(Place place, Side side) const { return has_border_ && !size_.contains(place.beside(side)); }

  void add(Place place, Candidate candidate);
  /// An index into `tiles`.
  std::optional<std::size_t> at(Place place) const;

  struct Entry {
    Place place;
    Candidate candidate;
  };
  std::vector<Entry>& tiles() { return tiles_; }
  const std::vector<Entry>& tiles() const { return tiles_; }

 private:
  GridSize size_;
  bool has_border_;
  std::vector<Entry> tiles_;
  std::unordered_map<std::size_t, std::size_t> by_place_;
};

}  // namespace dejaboard::engine
