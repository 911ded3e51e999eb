#include "mosaic/solving/patch.hpp"

namespace dejaboard::engine {

void Patch::add(Place place, Candidate candidate) {
  by_place_[size_.number_of(place)] = tiles_.size();
  tiles_.push_back({place, std::move(candidate)});
}

std::optional<std::size_t> Patch::at(Place place) const {
  const auto found = size_.contains(place) ? by_place_.find(size_.number_of(place)) : by_place_.end();
  return found == by_place_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace dejaboard::engine
