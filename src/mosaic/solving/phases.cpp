#include "mosaic/solving/phases.hpp"

#include <algorithm>
#include <cmath>

namespace dejaboard::engine {
namespace {

Fill usual_fill(Place place) {
  const bool is_light = (place.row + place.column) % 2 == 0;
  if ((place.row / 8 + place.column / 8) % 2 == 0) return is_light ? Fill::light_grey : Fill::dark_grey;
  return is_light ? Fill::light_red : Fill::dark_red;
}

}  // namespace

Phases::Phases() { chances_.fill(1.0 / period.places()); }

Phases::Phases(const Candidate& candidate, GridSize size) {
  constexpr double slip = 0.015;
  const Place last{size.rows - 1, size.columns - 1};
  for (std::size_t number = 0; number < chances_.size(); ++number) {
    const Place place = period.place_of(number);
    const std::optional<Fill> fill = candidate.witnesses.front().submission->fill;
    chances_[number] = !fill || fill == usual_fill(place) ? 1 : slip;
    for (const Side side : all_sides) {
      const int border = std::max(0, last.towards(side));
      if (edge_of(candidate.ring, side) == border_edge && (place.towards(side) - border) % period.rows != 0)
        chances_[number] *= slip * slip;
    }
  }
  normalise();
}

double Phases::chance_at(Place place) const {
  return chances_[period.number_of({place.row & (period.rows - 1), place.column & (period.columns - 1)})];
}

void Phases::normalise() {
  chances_ = normalised(chances_);
  // Never let a chance reach zero, so that later tiles can still outvote ones that were joined wrongly.
  for (double& chance : chances_) chance = std::max(chance, 1e-100);
}

double Phases::evidence(const Phases& other, Place shift) const {
  double together = 0;
  for (std::size_t number = 0; number < chances_.size(); ++number)
    together += chances_[number] * other.chance_at(period.place_of(number) + shift);
  return std::log(together * period.places());
}

void Phases::add(const Phases& other, Place shift) {
  for (std::size_t number = 0; number < chances_.size(); ++number)
    chances_[number] *= other.chance_at(period.place_of(number) + shift);
  normalise();
}

}  // namespace dejaboard::engine
