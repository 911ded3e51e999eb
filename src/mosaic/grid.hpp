#pragma once

#include <compare>
#include <cstddef>
#include <string_view>

#include "chess/tile.hpp"

namespace dejaboard::engine {

constexpr Side clockwise(Side side) { return all_sides[(index(side) + 1) % 4]; }

/// Rows count downwards and columns to the right.
struct Place {
  int row = 0;
  int column = 0;

  constexpr Place operator+(Place other) const { return {row + other.row, column + other.column}; }
  constexpr Place operator-(Place other) const { return {row - other.row, column - other.column}; }
  constexpr Place beside(Side side) const {
    constexpr std::array<Place, 4> steps{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};
    return *this + steps[index(side)];
  }
  /// The diagonal neighbour between that side and the next one clockwise: `top` gives the top right.
  constexpr Place beyond_corner(Side side) const { return beside(side).beside(clockwise(side)); }
  /// Its coordinate in the direction of that side: the row for `bottom`, minus the row for `top`, and so on.
  constexpr int towards(Side side) const {
    const Place step = Place().beside(side);
    return row * step.row + column * step.column;
  }
  constexpr auto operator<=>(const Place&) const = default;
};

struct GridSize {
  int columns = 64;
  int rows = 64;

  constexpr std::size_t places() const {
    return static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows);
  }
  constexpr bool contains(Place place) const {
    return place.row >= 0 && place.row < rows && place.column >= 0 && place.column < columns;
  }
  /// Places are numbered row by row.
  constexpr std::size_t number_of(Place place) const {
    return static_cast<std::size_t>(place.row) * static_cast<std::size_t>(columns) +
           static_cast<std::size_t>(place.column);
  }
  constexpr Place place_of(std::size_t number) const {
    return {static_cast<int>(number) / columns, static_cast<int>(number) % columns};
  }
  constexpr bool operator==(const GridSize&) const = default;
};

inline constexpr int longest_grid_side = 10'000;
inline constexpr std::size_t most_grid_places = 1'000'000;

/// Throws `InputError` if the grid has more than `most` places.
void check_places(GridSize size, std::size_t most);

/// Reads `COLUMNSxROWS`. Throws `InputError`.
GridSize parse_grid_size(std::string_view text);

}  // namespace dejaboard::engine
