#include "mosaic/solving/islands.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace dejaboard::engine {
namespace {

/// Twenty bits a coordinate is more than any grid that is allowed can span.
std::uint64_t key_of(std::size_t island, Place place) {
  const auto bits = [](int coordinate) { return static_cast<std::uint64_t>(coordinate) & 0xfffffU; };
  return std::uint64_t{island} << 40U | bits(place.row) << 20U | bits(place.column);
}

/// Candidates this alike are two accounts of one tile, and either will do for its place.
constexpr int same_tile_distance = 8;

class Joiner {
 public:
  Joiner(Islands& islands, const Seams& seams, StopMeter& meter)
      : islands_(islands), seams_(seams), meter_(meter), claims_(islands.all().size() * 4) {
    for (const Link& link : seams.links()) {
      if (!islands.join_for(link)) continue;
      open_.push_back(&link);
      claims_[link.first * 4 + index(link.side)].push_back(&link);
      claims_[link.second * 4 + index(opposite(link.side))].push_back(&link);
    }
  }

  /// Returns whether it made any join.
  bool make_joins(double least_score) {
    bool joined = false;
    for (const Link* link : open_) {
      const std::optional<double> own = score(*link);
      if (!own || *own < least_score || is_rivalled(*link, *own)) continue;
      islands_.apply(*islands_.join_for(*link));
      joined = true;
    }
    std::erase_if(open_, [&](const Link* link) { return !islands_.join_for(*link); });
    weighed_.clear();
    return joined;
  }

 private:
  std::optional<double> score(const Link& link) {
    const std::optional<Join> join = islands_.join_for(link);
    if (!join) return std::nullopt;
    const std::optional<double> evidence = weigh(*join);
    return evidence ? std::optional(*evidence + link.support - seams_.doubt()) : std::nullopt;
  }

  /// `Islands::weigh` with a cache, since many links call for the same join of two large islands. The key
  /// includes their total size, which changes whenever either grows.
  std::optional<double> weigh(const Join& join) {
    const std::size_t moved = islands_.all()[join.moved].members.size();
    if (moved < 16) return islands_.weigh(join);
    const auto [known, is_new] =
        weighed_.try_emplace({join, moved + islands_.all()[join.kept].members.size()});
    if (is_new) known->second = islands_.weigh(join);
    return known->second;
  }

  bool is_rivalled(const Link& link, double own) {
    const auto alike = [&](std::size_t a, std::size_t b) {
      return ring_distance(islands_.candidate(a).ring, islands_.candidate(b).ring) <= same_tile_distance;
    };
    for (const std::size_t claim :
         {link.first * 4 + index(link.side), link.second * 4 + index(opposite(link.side))}) {
      for (const Link* rival : claims_[claim]) {
        meter_.add();
        if (alike(rival->first, link.first) && alike(rival->second, link.second)) continue;
        if (score(*rival).value_or(own - sure_enough) > own - sure_enough) return true;
      }
    }
    return false;
  }

  Islands& islands_;
  const Seams& seams_;
  StopMeter& meter_;
  std::vector<const Link*> open_;
  /// By candidate and side.
  std::vector<std::vector<const Link*>> claims_;
  std::map<std::pair<Join, std::size_t>, std::optional<double>> weighed_;
};

}  // namespace

bool Island::fits(GridSize size) const {
  const auto fits_along = [&](Side side, int own_length, int length) {
    return is_closed(side) ? *border[index(side)] + *border[index(opposite(side))] + 1 == length
                           : own_length <= length;
  };
  return fits_along(Side::left, extent().columns, size.columns) &&
         fits_along(Side::top, extent().rows, size.rows);
}

void Island::extend(const Island& other, Place shift) {
  for (const Side side : all_sides) {
    const std::size_t s = index(side);
    reach[s] = std::max(reach[s], other.reach[s] + shift.towards(side));
    if (const std::optional<int> given = other.border[s]) border[s] = *given + shift.towards(side);
  }
}

Islands::Islands(const std::vector<Candidate>& candidates, const Seams& seams, std::optional<GridSize> size,
                 StopMeter& meter)
    : candidates_(candidates),
      seams_(seams),
      meter_(meter),
      size_(size),
      islands_(candidates.size()),
      places_(candidates.size()) {
  occupants_.reserve(candidates.size());
  for (std::size_t number = 0; number < candidates.size(); ++number) {
    meter_.add();
    homes_.push_back(number);
    if (size && seams.has_phases()) phases_.emplace_back(candidates[number], *size);
    islands_[number].members = {number};
    for (const Side side : all_sides) {
      if (edge_of(candidates[number].ring, side) == border_edge) islands_[number].border[index(side)] = 0;
    }
  }
}

std::vector<std::size_t> Islands::by_size() const {
  std::vector<std::size_t> numbers;
  for (std::size_t number = 0; number < islands_.size(); ++number) {
    if (!islands_[number].members.empty()) numbers.push_back(number);
  }
  std::stable_sort(numbers.begin(), numbers.end(), meter_.counting([&](std::size_t a, std::size_t b) {
    return islands_[a].members.size() > islands_[b].members.size();
  }));
  return numbers;
}

std::optional<std::size_t> Islands::at(std::size_t island, Place place) const {
  if (place == Place()) return island;  // the candidate that it started from
  if (islands_[island].members.size() == 1) return std::nullopt;
  const auto found = occupants_.find(key_of(island, place));
  return found == occupants_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Join> Islands::join_for(const Link& link) const {
  meter_.add();
  const std::size_t a = homes_[link.first];
  const std::size_t b = homes_[link.second];
  const Place wanted = places_[link.first].beside(link.side);
  if (a == b || at(a, wanted) || at(b, places_[link.second].beside(opposite(link.side)))) return std::nullopt;
  if (islands_[a].members.size() >= islands_[b].members.size())
    return Join{a, b, wanted - places_[link.second]};
  return Join{b, a, places_[link.second] - wanted};
}

std::optional<double> Islands::weigh(const Join& join) const {
  const Island& kept = islands_[join.kept];
  const Island& moved = islands_[join.moved];
  for (const Side side : all_sides) {
    const std::size_t s = index(side);
    const int shift = join.shift.towards(side);
    const int reach = std::max(kept.reach[s], moved.reach[s] + shift);
    if (kept.border[s] && reach > *kept.border[s]) return std::nullopt;
    if (moved.border[s] && (reach > *moved.border[s] + shift ||
                            (kept.border[s] && *kept.border[s] != *moved.border[s] + shift))) {
      return std::nullopt;
    }
  }
  Island both{{}, kept.reach, kept.border};
  both.extend(moved, join.shift);
  if (size_ && !both.fits(*size_)) return std::nullopt;
  double evidence = 0;
  for (const std::size_t member : moved.members) {
    meter_.add();
    const Place place = places_[member] + join.shift;
    if (at(join.kept, place)) return std::nullopt;
    for (const Side side : all_sides) {
      if (const std::optional<std::size_t> neighbour = at(join.kept, place.beside(side))) {
        evidence += phases_.empty()
                        ? seams_.evidence(candidates_[member], side, candidates_[*neighbour])
                        : seams_.evidence_beside_phases(candidates_[member], side, candidates_[*neighbour]);
      } else if (kept.border[index(side)] == place.towards(side)) {
        evidence += seams_.border_evidence(candidates_[member], side);
      } else if (const auto diagonal = at(join.kept, place.beyond_corner(side));
                 diagonal && touch_only_at_a_corner(join, member, side)) {
        evidence += seams_.corner_evidence(candidates_[member], side, candidates_[*diagonal]);
      }
    }
  }
  return evidence + (phases_.empty() ? 0 : phases_[join.kept].evidence(phases_[join.moved], join.shift));
}

bool Islands::touch_only_at_a_corner(const Join& join, std::size_t member, Side side) const {
  const Place own = places_[member];
  return !at(join.kept, (own + join.shift).beside(clockwise(side))) && !at(join.moved, own.beside(side)) &&
         !at(join.moved, own.beside(clockwise(side)));
}

void Islands::apply(const Join& join) {
  Island& kept = islands_[join.kept];
  for (const std::size_t member : islands_[join.moved].members) {
    meter_.add();
    for (const Side side : all_sides)
      seam_count_ +=
          static_cast<std::size_t>(at(join.kept, (places_[member] + join.shift).beside(side)).has_value());
  }
  if (!phases_.empty()) phases_[join.kept].add(phases_[join.moved], join.shift);
  const Island moved = std::exchange(islands_[join.moved], {});
  for (const std::size_t member : moved.members) {
    meter_.add();
    occupants_.erase(key_of(join.moved, places_[member]));
    places_[member] = places_[member] + join.shift;
    homes_[member] = join.kept;
    occupants_[key_of(join.kept, places_[member])] = member;
    kept.members.push_back(member);
  }
  kept.extend(moved, join.shift);
}

void Islands::frame(std::size_t island, Place top_left, GridSize size) {
  const Place bottom_right = top_left + Place{size.rows - 1, size.columns - 1};
  for (const Side side : all_sides) {
    islands_[island].border[index(side)] = std::max(top_left.towards(side), bottom_right.towards(side));
  }
}

void join_islands(Islands& islands, const Seams& seams, StopMeter& meter) {
  constexpr int most_rounds = 32;
  Joiner joiner(islands, seams, meter);
  for (const double least_score : {8 * sure_enough, 4 * sure_enough, sure_enough}) {
    for (int round = 0; round < most_rounds && joiner.make_joins(least_score);) ++round;
  }
}

}  // namespace dejaboard::engine
