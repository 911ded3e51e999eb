#include "query/query.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>
#include <variant>

#include "base/text.hpp"
#include "dejaboard/error.hpp"

namespace dejaboard::engine {
namespace {

/// A motif's form with the query's own conditions, unless they want different sides to move.
std::optional<AllOf> form_with(AllOf form, const AllOf& own) {
  const auto* form_turn = form.find<ToMove>();
  const auto* own_turn = own.find<ToMove>();
  if (form_turn != nullptr && own_turn != nullptr && *form_turn != *own_turn) return std::nullopt;
  for (const Condition& part : own.parts) form.add(part);
  return form;
}

/// The transforms that the query allows and that keep the `named` squares on the board, the least shifted
/// first.
std::vector<Transform> transforms_of(const Query& query, Bitboard named) {
  std::vector<Transform> turns{Transform()};
  if (query.flip) turns.push_back(Transform::flip());
  if (query.mirror) turns.push_back(Transform::mirror());
  if (query.flip && query.mirror) turns.push_back(Transform::flip_and_mirror());

  const int reach = query.shift && named.any() ? 7 : 0;
  std::vector<Transform> transforms;
  for (Transform transform : turns) {
    for (transform.ranks = -reach; transform.ranks <= reach; ++transform.ranks) {
      for (transform.files = -reach; transform.files <= reach; ++transform.files) {
        if (transform.fits(named)) transforms.push_back(transform);
      }
    }
  }
  std::stable_sort(transforms.begin(), transforms.end(), [](const Transform& a, const Transform& b) {
    return std::abs(a.files) + std::abs(a.ranks) < std::abs(b.files) + std::abs(b.ranks);
  });

  return transforms;
}

}  // namespace

Pattern Query::pattern() const {
  const auto* squares = position.find<Squares>();
  return squares != nullptr ? squares->pattern : Pattern();
}

NotesRead Query::notes_read() const {
  NotesRead read;
  read.add(position);
  read.add(anytime);
  for (const Alternative& form : motif) read.add(form.condition);
  return read;
}

const Stated* Query::stated(std::string_view field) const {
  for (const Condition& part : position.parts) {
    if (const auto* node = std::get_if<Stated>(&part.node); node != nullptr && node->field == field)
      return node;
  }
  return nullptr;
}

std::vector<Alternative> alternatives_of(const Query& query) {
  constexpr std::size_t most_zones = 25'000;
  constexpr std::size_t most_parts_in_all = 500'000;
  std::size_t zones = 0;
  std::size_t size = 0;
  std::vector<Alternative> alternatives;
  const Extent of_anytime = extent_of(query.anytime);
  // A symmetrical pattern repeats itself. Only alternatives that name the same squares can be equal.
  std::map<std::uint64_t, std::vector<std::size_t>> by_squares;
  const std::vector<Alternative> plain{{{}, {}, {}, query.doer.color}};
  for (const Alternative& form : query.motif.empty() ? plain : query.motif) {
    const std::optional<AllOf> whole = form_with(form.condition, query.position);
    if (!whole) continue;
    const Extent extent = extent_of(*whole);
    for (const Transform& transform : transforms_of(query, extent.squares)) {
      zones += extent.zones + of_anytime.zones;
      size += extent.size + of_anytime.size;
      if (zones > most_zones || size > most_parts_in_all) {
        throw InputError(
            "a search can have up to " +
            (zones > most_zones ? counted(most_zones, "zone") : counted(most_parts_in_all, "part")) +
            ", counting each once for every flip, mirror and shift");
      }
      AllOf condition = transformed(*whole, transform);
      std::vector<std::size_t>& alike = by_squares[extent_of(condition).squares.bits()];
      // A summary needs each transform, because a clue that it offers may tell them apart.
      const auto is_same = [&](std::size_t earlier) {
        return alternatives[earlier].condition == condition &&
               (query.summary == SummaryDepth::none || alternatives[earlier].asked == transform);
      };
      if (std::any_of(alike.begin(), alike.end(), is_same)) continue;
      alike.push_back(alternatives.size());
      // Each shift of a motif would need an index of its own.
      AllOf motif =
          transform.files == 0 && transform.ranks == 0 ? transformed(form.motif, transform) : AllOf();
      alternatives.push_back({transform.after(form.transform), std::move(condition), transform,
                              form.doer ? std::optional(transform.apply(*form.doer)) : std::nullopt,
                              query.is_at_start, std::move(motif)});
    }
  }
  for (Alternative& alternative : alternatives) {
    std::vector<Condition>& parts = alternative.condition.parts;
    parts.insert(parts.end(), query.anytime.parts.begin(), query.anytime.parts.end());
  }
  return alternatives;
}

}  // namespace dejaboard::engine
