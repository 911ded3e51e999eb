#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "mosaic/grid.hpp"
#include "mosaic/solving/confusion.hpp"
#include "mosaic/solving/ring.hpp"
#include "mosaic/submission.hpp"

namespace dejaboard::engine {

/// A submission, turned the right way up.
struct Witness {
  const Submission* submission = nullptr;
  Board board;
  Turn turn;

  double weight() const { return submission->weight; }
};

using PieceConfusion = Confusion<content_count>;

/// The submissions that seem to describe one tile.
struct Candidate {
  std::vector<Witness> witnesses;
  /// The ring that the witnesses vote for. The inner squares are empty.
  Board ring;

  double weight() const;
  /// The probability of each content of a ring square, judging by these witnesses alone.
  PieceConfusion::Odds probabilities(Square square, const PieceConfusion& typing) const;
  /// Its witnesses must not have been turned before.
  Candidate turned(Turn turn) const;
};

struct Candidates {
  /// Those with the greatest weight first.
  std::vector<Candidate> all;
  /// Which pieces people mistake for which, learned from the candidates with three or more witnesses.
  PieceConfusion typing;
};

/// Groups submissions whose rings are nearly equal. Those with the same frequency may differ on more squares.
/// Nearly blank ones are left out. The result points into `submissions`.
Candidates gather_candidates(std::span<const Submission> submissions, StopMeter& meter);

/// Candidates in their places: the whole grid, or an island.
class Patch {
 public:
  Patch(GridSize size, bool has_border) : size_(size), has_border_(has_border) {}

  GridSize size() const { return size_; }
  bool is_border(Place place, Side side) const { return has_border_ && !size_.contains(place.beside(side)); }

  void add(Place place, Candidate candidate);
  /// An index into `tiles`.
  std::optional<std::size_t> at(Place place) const;

  struct Entry {
    Place place;
    Candidate candidate;
  };
  std::vector<Entry>& tiles() { return tiles_; }
  const std::vector<Entry>& tiles() const { return tiles_; }

  /// Each is a tile, by its index, and a side whose seam alone holds two parts together.
  std::vector<std::pair<std::size_t, Side>> lone_seams;

 private:
  GridSize size_;
  bool has_border_;
  std::vector<Entry> tiles_;
  std::unordered_map<std::size_t, std::size_t> by_place_;
};

}  // namespace dejaboard::engine
