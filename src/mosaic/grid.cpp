#include "mosaic/grid.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"

namespace dejaboard::engine {

void check_places(GridSize size, std::size_t most) {
  if (size.places() > most)
    throw InputError(fmt::format("here a grid can have up to {} places", with_commas(most)));
}

GridSize parse_grid_size(std::string_view text) {
  std::string plain = to_lower(trim(text));
  replace_all(plain, "×", "x");
  const std::vector<std::string_view> parts = split(plain, 'x');
  const GridSize size{parse_number(trim(parts.front())).value_or(0),
                      parse_number(trim(parts.back())).value_or(0)};
  if (parts.size() != 2 || size.columns < 1 || size.rows < 1) {
    throw InputError(fmt::format("the size '{}' should be COLUMNSxROWS, such as 64x64", excerpt(text)));
  }
  if (std::max(size.columns, size.rows) > longest_grid_side || size.places() > most_grid_places) {
    throw InputError(fmt::format("a grid can have up to {} places, and up to {} on a side",
                                 with_commas(most_grid_places), with_commas(longest_grid_side)));
  }
  return size;
}

}  // namespace dejaboard::engine
