#include "mosaic/solving/strays.hpp"

#include <algorithm>
#include <map>

#include "mosaic/solving/islands.hpp"

namespace dejaboard::engine {
namespace {

constexpr int most_stray_typos = 7;

/// The tiles that have a place, to be found by their rings.
class Settled {
 public:
  void add(Patch& patch) {
    for (Patch::Entry& tile : patch.tiles()) {
      index_.add(tile.candidate.ring, tiles_.size());
      tiles_.push_back(&tile.candidate);
    }
  }

  struct Match {
    Candidate* tile;
    Turn turn;
  };
  std::optional<Match> nearest(const Candidate& stray) const {
    std::optional<Match> best;
    int least = most_stray_typos + 1;
    for (Turn turn; turn.number < Turn::count; ++turn.number) {
      const Board ring = turn(stray.ring);
      for (const Side side : all_sides) {
        for (const std::size_t number : index_.sharing(side, edge_of(ring, side))) {
          const int distance = ring_distance(ring, tiles_[number]->ring);
          if (distance < least) best = Match{tiles_[number], turn};
          least = std::min(least, distance);
        }
      }
    }
    return best;
  }

  /// Gives whether the stray has become further witnesses of a tile.
  bool absorb(const Candidate& stray) const {
    const std::optional<Match> match = nearest(stray);
    if (!match) return false;
    for (const Witness& witness : stray.turned(match->turn).witnesses)
      match->tile->witnesses.push_back(witness);
    return true;
  }

 private:
  RingIndex index_;
  std::vector<Candidate*> tiles_;
};

void absorb_strays(std::vector<const Candidate*>& strays, std::vector<Patch>& patches) {
  Settled settled;
  settled.add(patches.front());
  const auto is_echo = [&](const Patch& island) {
    const auto repeats = [&](const Patch::Entry& tile) {
      return settled.nearest(tile.candidate).has_value();
    };
    if (!std::all_of(island.tiles().begin(), island.tiles().end(), repeats)) return false;
    for (const Patch::Entry& tile : island.tiles()) settled.absorb(tile.candidate);
    return true;
  };
  patches.erase(std::remove_if(patches.begin() + 1, patches.end(), is_echo), patches.end());
  for (std::size_t island = 1; island < patches.size(); ++island) settled.add(patches[island]);
  std::erase_if(strays, [&](const Candidate* stray) { return settled.absorb(*stray); });
}

/// Nothing unless at least two sides can speak for the place.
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

bool fill_holes(std::vector<const Candidate*>& strays, const Seams& seams, Patch& grid) {
  RingIndex shores;
  for (std::size_t number = 0; number < grid.tiles().size(); ++number) {
    const Patch::Entry& tile = grid.tiles()[number];
    const auto is_open = [&](Side side) {
      return !grid.is_border(tile.place, side) && !grid.at(tile.place.beside(side));
    };
    if (std::any_of(all_sides.begin(), all_sides.end(), is_open)) shores.add(tile.candidate.ring, number);
  }
  const auto place_stray = [&](const Candidate* stray) {
    std::map<std::pair<Place, int>, double> fits;
    for (Turn turn; turn.number < Turn::count; ++turn.number) {
      const Board ring = turn(stray->ring);
      for (const Side side : all_sides) {
        for (const std::size_t shore : shores.sharing(opposite(side), edge_of(ring, side))) {
          const Place place = grid.tiles()[shore].place.beside(opposite(side));
          if (!grid.size().contains(place) || grid.at(place)) continue;
          if (const auto fit = fit_of(stray->turned(turn), place, grid, seams))
            fits[{place, turn.number}] = *fit;
        }
      }
    }
    const auto best = std::max_element(fits.begin(), fits.end(),
                                       [](const auto& a, const auto& b) { return a.second < b.second; });
    // Few boards are turned, and a stray has already failed once.
    if (best == fits.end() || best->second < std::max(seams.doubt(), 0.0) + 4 * sure_enough) return false;
    const auto is_close = [&](const auto& other) { return other.second > best->second - sure_enough; };
    if (std::count_if(fits.begin(), fits.end(), is_close) > 1) return false;
    grid.add(best->first.first, stray->turned(Turn{best->first.second}));
    return true;
  };
  return std::erase_if(strays, place_stray) > 0;
}

}  // namespace

void settle_strays(std::vector<const Candidate*> strays, const Seams& seams, std::vector<Patch>& patches) {
  constexpr int most_rounds = 4;
  absorb_strays(strays, patches);
  for (int round = 0; round < most_rounds && fill_holes(strays, seams, patches.front()); ++round)
    absorb_strays(strays, patches);
}

}  // namespace dejaboard::engine
