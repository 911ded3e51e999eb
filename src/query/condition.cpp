#include "query/condition.hpp"

#include <utility>

namespace dejaboard::engine {
namespace {

/// Calls `visit` with a node and with each node inside it. `Node` may be const.
template <typename Node, typename Visit>
void for_each_node(Node& node, const Visit& visit) {
  visit(node);
  if constexpr (requires { node.parts; }) {
    for (auto& part : node.parts) std::visit([&](auto& inner) { for_each_node(inner, visit); }, part.node);
  }
}

/// Gives whether `part` could be made one with `known`.
bool join(Condition& known, const Condition& part) {
  if (known.node.index() != part.node.index()) return false;
  if (auto* squares = std::get_if<Squares>(&known.node)) {
    const auto& more = std::get<Squares>(part.node);
    for (const Square square : all_squares)
      squares->pattern[square] = squares->pattern[square] & more.pattern[square];
    squares->zones.insert(squares->zones.end(), more.zones.begin(), more.zones.end());
    return true;
  }
  if (auto* sequence = std::get_if<Then>(&known.node)) {
    const auto& more = std::get<Then>(part.node);
    sequence->parts.insert(sequence->parts.end(), more.parts.begin(), more.parts.end());
    return true;
  }
  return known == part;
}

}  // namespace

void Squares::transform(const Transform& transform) {
  Sketch moved = transform.apply(Sketch{pattern, std::move(zones), {}});
  *this = {moved.pattern, std::move(moved.zones)};
}

bool Then::operator==(const Then& other) const { return parts == other.parts; }

bool AllOf::operator==(const AllOf& other) const { return parts == other.parts; }

AllOf AllOf::of(const Sketch& sketch) {
  AllOf condition;
  if (sketch.constrained().any()) condition.add({Squares{sketch.pattern, sketch.zones}});
  if (sketch.turn) condition.add({ToMove{*sketch.turn}});
  return condition;
}

void AllOf::add(Condition part) {
  auto place = parts.begin();
  for (; place != parts.end() && place->node.index() <= part.node.index(); ++place) {
    if (join(*place, part)) return;
  }
  parts.insert(place, std::move(part));
}

AllOf transformed(AllOf condition, const Transform& transform) {
  for_each_node(condition, [&](auto& node) {
    if constexpr (requires { node.transform(transform); }) node.transform(transform);
  });
  return condition;
}

Extent extent_of(const AllOf& condition) {
  Extent extent;
  for_each_node(condition, [&](const auto& node) {
    if constexpr (requires { node.constrained(); }) extent.squares |= node.constrained();
    if constexpr (requires { node.zones; }) extent.zones += node.zones.size();
  });
  return extent;
}

}  // namespace dejaboard::engine
