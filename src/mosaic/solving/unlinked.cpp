#include "mosaic/solving/unlinked.hpp"

#include <algorithm>
#include <map>

#include "mosaic/solving/islands.hpp"

namespace dejaboard::engine {
namespace {

constexpr int most_unlinked_typos = 7;

/// The tiles that have a place, to be found by their rings.
class Settled {
 public:
  explicit Settled(StopMeter& meter) : meter_(meter) {}

  void add(Patch& patch) {
    for (Patch::Entry& tile : patch.tiles()) {
      meter_.add();
      index_.add(tile.candidate.ring, tiles_.size());
      tiles_.push_back(&tile.candidate);
    }
  }

  struct Match {
    Candidate* tile;
    Turn turn;
  };
  std::optional<Match> nearest(const Candidate& loose) const {
    std::optional<Match> best;
    int least = most_unlinked_typos + 1;
    for (Turn turn; turn.number < Turn::count; ++turn.number) {
      meter_.add();
      const Board ring = turn(loose.ring);
      for (const Side side : all_sides) {
        for (const std::size_t number : index_.sharing(side, edge_of(ring, side))) {
          meter_.add();
          const int distance = ring_distance(ring, tiles_[number]->ring);
          if (distance < least) best = Match{tiles_[number], turn};
          least = std::min(least, distance);
        }
      }
    }
    return best;
  }

  /// If the candidate matches a placed tile, adds its witnesses to that tile and returns true.
  bool absorb(const Candidate& loose) const {
    const std::optional<Match> match = nearest(loose);
    if (!match) return false;
    for (const Witness& witness : loose.turned(match->turn).witnesses)
      match->tile->witnesses.push_back(witness);
    return true;
  }

 private:
  StopMeter& meter_;
  RingIndex index_;
  std::vector<Candidate*> tiles_;
};

void absorb_unlinked(std::vector<const Candidate*>& unlinked, std::vector<Patch>& patches, StopMeter& meter) {
  Settled settled(meter);
  settled.add(patches.front());
  const auto repeats_the_grid = [&](const Patch& island) {
    const auto repeats = [&](const Patch::Entry& tile) {
      return settled.nearest(tile.candidate).has_value();
    };
    if (!std::all_of(island.tiles().begin(), island.tiles().end(), repeats)) return false;
    for (const Patch::Entry& tile : island.tiles()) settled.absorb(tile.candidate);
    return true;
  };
  patches.erase(std::remove_if(patches.begin() + 1, patches.end(), repeats_the_grid), patches.end());
  for (std::size_t island = 1; island < patches.size(); ++island) settled.add(patches[island]);
  std::erase_if(unlinked, [&](const Candidate* loose) { return settled.absorb(*loose); });
}

/// The evidence that the candidate belongs at a place. Returns nothing unless at least two of its sides have
/// a neighbour or the border there.
std::optional<double> fit_of(const Candidate& candidate, Place place, const Patch& grid, const Seams& seams) {
  double evidence = 0;
  int sides = 0;
  for (const Side side : all_sides) {
    const std::optional<std::size_t> neighbour = grid.at(place.beside(side));
    if (neighbour) evidence += seams.evidence(candidate, side, grid.tiles()[*neighbour].candidate);
    if (grid.is_border(place, side)) evidence += seams.border_evidence(candidate, side);
    sides += static_cast<int>(neighbour || grid.is_border(place, side));
  }
  return sides >= 2 ? std::optional(evidence) : std::nullopt;
}

bool fill_holes(std::vector<const Candidate*>& unlinked, const Seams& seams, Patch& grid, StopMeter& meter) {
  // The tiles that have a hole beside them.
  RingIndex beside_holes;
  for (std::size_t number = 0; number < grid.tiles().size(); ++number) {
    meter.add();
    const Patch::Entry& tile = grid.tiles()[number];
    const auto is_open = [&](Side side) {
      return !grid.is_border(tile.place, side) && !grid.at(tile.place.beside(side));
    };
    if (std::any_of(all_sides.begin(), all_sides.end(), is_open))
      beside_holes.add(tile.candidate.ring, number);
  }
  const auto try_to_place = [&](const Candidate* loose) {
    std::map<std::pair<Place, int>, double> fits;
    for (Turn turn; turn.number < Turn::count; ++turn.number) {
      meter.add();
      const Board ring = turn(loose->ring);
      for (const Side side : all_sides) {
        for (const std::size_t neighbour : beside_holes.sharing(opposite(side), edge_of(ring, side))) {
          meter.add(loose->witnesses.size());
          const Place place = grid.tiles()[neighbour].place.beside(opposite(side));
          if (!grid.size().contains(place) || grid.at(place)) continue;
          if (const auto fit = fit_of(loose->turned(turn), place, grid, seams))
            fits[{place, turn.number}] = *fit;
        }
      }
    }
    const auto best = std::max_element(fits.begin(), fits.end(),
                                       [](const auto& a, const auto& b) { return a.second < b.second; });
    // Ask for more evidence than usual: few boards are turned, and this one has already failed to link.
    if (best == fits.end() || best->second < std::max(seams.doubt(), 0.0) + 4 * sure_enough) return false;
    const auto is_close = [&](const auto& other) { return other.second > best->second - sure_enough; };
    if (std::count_if(fits.begin(), fits.end(), is_close) > 1) return false;
    grid.add(best->first.first, loose->turned(Turn{best->first.second}));
    return true;
  };
  return std::erase_if(unlinked, try_to_place) > 0;
}

}  // namespace

void place_unlinked(std::vector<const Candidate*> unlinked, const Seams& seams, std::vector<Patch>& patches,
                    StopMeter& meter) {
  constexpr int most_rounds = 4;
  absorb_unlinked(unlinked, patches, meter);
  for (int round = 0; round < most_rounds && fill_holes(unlinked, seams, patches.front(), meter); ++round)
    absorb_unlinked(unlinked, patches, meter);
}

}  // namespace dejaboard::engine
