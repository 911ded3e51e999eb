#include "search/query.hpp"

#include <algorithm>
#include <cstdlib>

namespace dejaboard {

Target Target::transformed(const Transform& transform) const {
  Target moved = *this;
  moved.sketch = transform.apply(sketch);
  for (Sketch& later : moved.then) later = transform.apply(later);
  if (material && transform.swap_colors) moved.material = material->with_other_colors();
  return moved;
}

std::vector<Alternative> alternatives_of(const Query& query) {
  std::vector<Transform> turns{Transform()};
  if (query.flip) turns.push_back(Transform::flip());
  if (query.mirror) turns.push_back(Transform::mirror());
  if (query.flip && query.mirror) turns.push_back(Transform::flip_and_mirror());

  Bitboard constrained = query.target.sketch.constrained();
  for (const Sketch& later : query.target.then) constrained |= later.constrained();
  const int reach = query.shift && constrained.any() ? 7 : 0;
  std::vector<Transform> transforms;
  for (Transform transform : turns) {
    for (transform.ranks = -reach; transform.ranks <= reach; ++transform.ranks) {
      for (transform.files = -reach; transform.files <= reach; ++transform.files) {
        if (transform.fits(constrained)) transforms.push_back(transform);
      }
    }
  }
  std::stable_sort(transforms.begin(), transforms.end(), [](const Transform& a, const Transform& b) {
    return std::abs(a.files) + std::abs(a.ranks) < std::abs(b.files) + std::abs(b.ranks);
  });

  std::vector<Alternative> alternatives;
  for (const Transform& transform : transforms) {
    Target target = query.target.transformed(transform);
    const auto same = [&](const Alternative& earlier) { return earlier.target == target; };
    if (std::none_of(alternatives.begin(), alternatives.end(), same))
      alternatives.push_back({transform, std::move(target)});
  }
  return alternatives;
}

}  // namespace dejaboard
