#include "query/condition.hpp"

#include <type_traits>
#include <utility>

namespace dejaboard::engine {
namespace {

/// Calls `visit` with a node and with each node inside it, and tells it whether a shift applies there. `Node`
/// may be const.
template <typename Node, typename Visit>
void for_each_node(Node& node, const Visit& visit, bool shifts = true) {
  visit(node, shifts);
  if constexpr (requires { node.parts; }) {
    shifts = shifts && !std::is_same_v<std::remove_const_t<Node>, Unshifted>;
    for (auto& part : node.parts)
      std::visit([&](auto& inner) { for_each_node(inner, visit, shifts); }, part.node);
  }
}

/// Merges `part` into `known` if it can, and returns whether it did.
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

bool Within::operator==(const Within& other) const {
  return direction == other.direction && plies == other.plies && parts == other.parts;
}

bool HasMotif::operator==(const HasMotif& other) const { return parts == other.parts; }

bool NamedMotif::operator==(const NamedMotif& other) const { return parts == other.parts; }

bool Ever::operator==(const Ever& other) const { return parts == other.parts; }

bool Lasts::operator==(const Lasts& other) const {
  return positions == other.positions && may_end == other.may_end && parts == other.parts;
}

bool Not::operator==(const Not& other) const { return parts == other.parts; }

bool AnyOf::operator==(const AnyOf& other) const { return parts == other.parts; }

bool Unshifted::operator==(const Unshifted& other) const { return parts == other.parts; }

bool Stated::operator==(const Stated& other) const { return field == other.field && parts == other.parts; }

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
  const Transform in_place{transform.swap_colors, transform.reverse_ranks, transform.reverse_files};
  for_each_node(condition, [&](auto& node, bool shifts) {
    if constexpr (requires { node.transform(transform); }) node.transform(shifts ? transform : in_place);
  });
  return condition;
}

void NotesRead::add(const AllOf& condition) {
  for_each_node(condition, [&]<typename Node>(const Node& node, bool /*shifts*/) {
    marks |= std::is_same_v<Node, Marked>;
    comments |= std::is_same_v<Node, Commented>;
    clocks |= std::is_same_v<Node, Clocked>;
    if constexpr (std::is_same_v<Node, Not>) {
      for_each_node(node, [&]<typename Inner>(const Inner& /*inner*/, bool /*shifts*/) {
        is_negated |= std::is_same_v<Inner, Marked> || std::is_same_v<Inner, Commented> ||
                      std::is_same_v<Inner, Clocked>;
      });
    }
  });
}

Extent extent_of(const AllOf& condition) {
  Extent extent;
  for_each_node(condition, [&](const auto& node, bool shifts) {
    ++extent.size;
    if constexpr (requires { node.term; }) extent.size += node.term.size();
    if constexpr (requires { node.constrained(); })
      extent.squares |= shifts ? node.constrained() : Bitboard();
    if constexpr (requires { node.zones; }) extent.zones += node.zones.size();
  });
  return extent;
}

}  // namespace dejaboard::engine
