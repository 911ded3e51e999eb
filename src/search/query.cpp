#include "search/query.hpp"

#include <algorithm>
#include <cstdlib>

#include "notation/input_error.hpp"
#include "notation/text.hpp"

namespace dejaboard {

Target Target::transformed(const Transform& transform) const {
  Target moved = *this;
  moved.sketch = transform.apply(sketch);
  for (Sketch& later : moved.then) later = transform.apply(later);
  if (material && transform.swap_colors) moved.material = material->with_other_colors();
  return moved;
}

namespace {

/// Nothing if they want different sides to move.
std::optional<Target> both(Target a, const Target& b) {
  if (a.sketch.turn && b.sketch.turn && a.sketch.turn != b.sketch.turn) return std::nullopt;
  if (b.sketch.turn) a.sketch.turn = b.sketch.turn;
  for (const Square square : all_squares)
    a.sketch.pattern[square] = a.sketch.pattern[square] & b.sketch.pattern[square];
  a.sketch.zones.insert(a.sketch.zones.end(), b.sketch.zones.begin(), b.sketch.zones.end());
  a.then.insert(a.then.begin(), b.then.begin(), b.then.end());
  if (b.material) a.material = a.material.value_or(*b.material).within(*b.material);
  a.mate = a.mate || b.mate;
  a.final = a.final || b.final;
  return a;
}

std::vector<Transform> transforms_of(const Query& query, const Target& target) {
  std::vector<Transform> turns{Transform()};
  if (query.flip) turns.push_back(Transform::flip());
  if (query.mirror) turns.push_back(Transform::mirror());
  if (query.flip && query.mirror) turns.push_back(Transform::flip_and_mirror());

  Bitboard constrained = target.sketch.constrained();
  for (const Sketch& later : target.then) constrained |= later.constrained();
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

  return transforms;
}

}  // namespace

std::vector<Alternative> alternatives_of(const Query& query) {
  constexpr std::size_t most_zones = 25'000;
  std::size_t zones = 0;
  std::vector<Alternative> alternatives;
  for (const Alternative& form : query.motif.empty() ? std::vector<Alternative>(1) : query.motif) {
    const std::optional<Target> whole = both(query.target, form.target);
    if (!whole) continue;
    for (const Transform& transform : transforms_of(query, *whole)) {
      zones += whole->sketch.zones.size();
      for (const Sketch& later : whole->then) zones += later.zones.size();
      if (zones > most_zones) {
        throw InputError("a search can have up to " + counted(most_zones, "zone") +
                         ", counting each once for every flip, mirror and shift");
      }
      Target target = whole->transformed(transform);
      const auto same = [&](const Alternative& earlier) { return earlier.target == target; };
      if (std::none_of(alternatives.begin(), alternatives.end(), same)) {
        alternatives.push_back({transform.after(form.transform), std::move(target)});
      }
    }
  }
  return alternatives;
}

}  // namespace dejaboard
