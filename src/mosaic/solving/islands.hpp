#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "mosaic/grid.hpp"
#include "mosaic/solving/phases.hpp"
#include "mosaic/solving/seams.hpp"

namespace dejaboard::engine {

/// Candidates that are fixed relative to each other, in coordinates of its own.
struct Island {
  std::vector<std::size_t> members;
  /// By side, as `Place::towards` measures: how far the members reach, and whether that is the border.
  std::array<int, 4> reach{};
  std::array<std::optional<int>, 4> border{};

  GridSize extent() const {
    return {reach[index(Side::left)] + reach[index(Side::right)] + 1,
            reach[index(Side::top)] + reach[index(Side::bottom)] + 1};
  }
  bool is_closed(Side side) const { return border[index(side)] && border[index(opposite(side))]; }
  bool fits(GridSize size) const;
  /// Adds the reach and the borders of another island, but not its members.
  void extend(const Island& other, Place shift);
  Place top_left() const { return {-reach[index(Side::top)], -reach[index(Side::left)]}; }
};

/// "Island `moved`, shifted by `shift`, becomes part of island `kept`."
struct Join {
  std::size_t kept;
  std::size_t moved;
  Place shift;

  auto operator<=>(const Join&) const = default;
};

/// Starts with each candidate as an island, under its own number.
class Islands {
 public:
  /// The references must outlive it. If a size is given, no join is made whose result would not fit it.
  Islands(const std::vector<Candidate>& candidates, const Seams& seams, std::optional<GridSize> size,
          StopMeter& meter);

  const std::vector<Island>& all() const { return islands_; }
  /// The numbers of the islands that have members, the largest first.
  std::vector<std::size_t> by_size() const;
  const Candidate& candidate(std::size_t number) const { return candidates_[number]; }
  Place place_of(std::size_t candidate) const { return places_[candidate]; }
  std::size_t island_of(std::size_t candidate) const { return homes_[candidate]; }

  /// How many pairs of neighbours the joins have made.
  std::size_t seam_count() const { return seam_count_; }

  /// The join that a link calls for, unless its tiles are in one island or have other neighbours there.
  std::optional<Join> join_for(const Link& link) const;
  /// The evidence of every seam that the join would make; nothing if tiles would overlap or cross the border.
  std::optional<double> weigh(const Join& join) const;
  void apply(const Join& join);
  /// Says where all four borders of an island are.
  void frame(std::size_t island, Place top_left, GridSize size);

 private:
  std::optional<std::size_t> at(std::size_t island, Place place) const;
  /// Whether a moved member, which has no neighbour on that side, touches its diagonal neighbour only at the
  /// corner, so that no seam has already counted that square.
  bool touch_only_at_a_corner(const Join& join, std::size_t member, Side side) const;

  const std::vector<Candidate>& candidates_;
  const Seams& seams_;
  StopMeter& meter_;
  std::optional<GridSize> size_;
  std::vector<Island> islands_;
  /// By island. Empty if phases are not used.
  std::vector<Phases> phases_;
  std::size_t seam_count_ = 0;
  std::vector<std::size_t> homes_;
  std::vector<Place> places_;
  /// By island and place, except for islands of one.
  std::unordered_map<std::uint64_t, std::size_t> occupants_;
};

/// Makes the surest joins first, and none that a rival link makes doubtful.
void join_islands(Islands& islands, const Seams& seams, StopMeter& meter);

/// The natural logarithm of the odds that a join must have, and must have over any rival.
inline constexpr double sure_enough = 3;

}  // namespace dejaboard::engine
