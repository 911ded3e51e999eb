#include "library/overlaps.hpp"

#include <algorithm>

namespace dejaboard::engine {
namespace {

/// Calls `visit` with the slots, in `a` and in `b`, of each id that both have.
template <typename Visit>
void for_each_common_game(const Segment& a, const Segment& b, Visit visit) {
  const auto report = [&](GameId id) {
    const std::optional<Slot> in_a = a.find(id);
    const std::optional<Slot> in_b = b.find(id);
    if (in_a && in_b) visit(*in_a, *in_b);
  };
  const auto few = (a.games() < b.games() ? a : b)[format::sorted_ids];
  const auto many = (a.games() < b.games() ? b : a)[format::sorted_ids];
  if (few.size() * 16 < many.size()) {
    for (const GameId id : few) {
      if (std::binary_search(many.begin(), many.end(), id)) report(id);
    }
    return;
  }
  for (std::size_t i = 0, j = 0; i < few.size() && j < many.size();) {
    const std::uint64_t left = few[i].value;
    const std::uint64_t right = many[j].value;
    if (left == right) report(few[i]);
    i += static_cast<std::size_t>(left <= right);
    j += static_cast<std::size_t>(right <= left);
  }
}

/// Notes the games that segments of two collections share. The longer copy is the one to show, and
/// of equals the older collection's, so that any number of copies agree on one. Gives whether any are.
bool relate(const CollectionSegment& a, SegmentRow& a_row, const CollectionSegment& b, SegmentRow& b_row) {
  bool any = false;
  for_each_common_game(*a.segment, *b.segment, [&](Slot in_a, Slot in_b) {
    if (a.superseded.contains(in_a) || b.superseded.contains(in_b)) return;
    any = true;
    Overlap& from_a = a_row.overlaps[b_row.collection];
    Overlap& from_b = b_row.overlaps[a_row.collection];
    from_a.shared.insert(in_a);
    from_b.shared.insert(in_b);
    if (std::pair((*a.segment)[format::plies][in_a], -a_row.collection) >
        std::pair((*b.segment)[format::plies][in_b], -b_row.collection)) {
      from_b.hidden.insert(in_b);
    } else {
      from_a.hidden.insert(in_a);
    }
  });
  return any;
}

}  // namespace

void record_overlaps(LibraryReader& library, Catalogue& catalogue,
                     const std::vector<CollectionSegment>& fresh, std::vector<SegmentRow>& fresh_rows) {
  if (fresh.empty()) return;
  const CollectionId own = fresh_rows.front().collection;
  for (const CollectionRow& other : catalogue.collections()) {
    if (other.id == own) continue;
    for (SegmentRow& row : catalogue.segments(other.id)) {
      const CollectionSegment theirs{library.open_segment(row.file), row.superseded()};
      bool any = false;
      for (std::size_t i = 0; i < fresh.size(); ++i)
        any = relate(fresh[i], fresh_rows[i], theirs, row) || any;
      if (any) catalogue.set_overlap(row.id, own, row.overlaps[own]);
    }
  }
  for (const SegmentRow& row : fresh_rows) {
    for (const auto& [other, overlap] : row.overlaps) catalogue.set_overlap(row.id, other, overlap);
  }
}

}  // namespace dejaboard::engine
