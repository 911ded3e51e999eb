#include "mosaic/solving/labels.hpp"

#include <map>
#include <unordered_set>

#include "mosaic/solving/election.hpp"

namespace dejaboard::engine {
namespace {

Piece centre_of(const Board& board) {
  Odds<content_count> counts{};
  for (const Square square : centre_squares)
    counts[index(board[square])] += board[square] == Piece::none ? 0.3 : 1;
  return static_cast<Piece>(likeliest(counts));
}

struct Claim {
  int frequency;
  MosaicTile* tile;
};

/// Of equally strong claims, grants each that is its tile's only one, unless another such contests it.
/// That may leave other tiles with one claim.
void grant(std::vector<Claim> claims, std::unordered_set<int>& taken) {
  const auto is_settled = [&](const Claim& claim) {
    return claim.tile->frequency || taken.contains(claim.frequency);
  };
  std::erase_if(claims, is_settled);
  do {
    std::unordered_map<const MosaicTile*, int> per_tile;
    for (const Claim& claim : claims) ++per_tile[claim.tile];
    std::unordered_map<int, int> needed_by;
    for (const Claim& claim : claims)
      needed_by[claim.frequency] += static_cast<int>(per_tile[claim.tile] == 1);
    for (const Claim& claim : claims) {
      if (per_tile[claim.tile] > 1 || needed_by[claim.frequency] > 1) continue;
      claim.tile->frequency = claim.frequency;
      taken.insert(claim.frequency);
    }
  } while (std::erase_if(claims, is_settled) > 0);
  for (const Claim& claim : claims) taken.insert(claim.frequency);
}

}  // namespace

void decide_centres(std::span<const Ballot> ballots) {
  const Election<content_count> election(
      ballots, [](const Witness& witness) { return index(centre_of(witness.board)); });
  for (std::size_t number = 0; number < ballots.size(); ++number) {
    const auto centre = static_cast<Piece>(likeliest(election.belief(number)));
    for (const Square square : centre_squares) ballots[number].tile->tile.board[square] = centre;
  }
}

void decide_qr_cells(std::span<const Ballot> ballots) {
  for (const Ballot& ballot : ballots) {
    double with_cells = 0;
    double without = 0;
    std::array<double, 16> white{};
    for (const Witness& witness : ballot.candidate->witnesses) {
      const Submission& submission = *witness.submission;
      if (submission.states_qr) (submission.qr ? with_cells : without) += witness.weight();
      for (int cell = 0; submission.qr && cell < 16; ++cell) {
        if (witness.turn(*submission.qr).is_white(cell / 4, cell % 4))
          white[static_cast<std::size_t>(cell)] += witness.weight();
      }
    }
    ballot.tile->qr_known = with_cells + without > 0;
    // Entering sixteen cells takes an effort that leaving them out does not.
    if (with_cells == 0 || 2 * with_cells < without) continue;
    QrCells& cells = ballot.tile->tile.qr.emplace();
    for (int cell = 0; cell < 16; ++cell) {
      if (2 * white[static_cast<std::size_t>(cell)] > with_cells) cells.whiten(cell / 4, cell % 4);
    }
  }
}

void decide_frequencies(std::span<const Ballot> ballots, GridSize size) {
  std::map<std::pair<double, bool>, std::vector<Claim>, std::greater<>> by_strength;
  for (const Ballot& ballot : ballots) {
    std::map<int, double> votes;
    for (const Witness& witness : ballot.candidate->witnesses) {
      if (witness.submission->frequency) votes[*witness.submission->frequency] += witness.weight();
    }
    for (const auto& [frequency, weight] : votes) {
      const bool in_range = frequency >= 1 && static_cast<std::size_t>(frequency) <= size.places();
      by_strength[{weight, in_range}].push_back({frequency, ballot.tile});
    }
  }
  // Where the frequencies plainly number the places, one beyond them is a typo.
  std::array<std::size_t, 2> by_range{};
  for (const auto& [strength, claims] : by_strength) by_range[strength.second ? 1 : 0] += claims.size();
  if (by_range[1] > 20 * by_range[0])
    std::erase_if(by_strength, [](const auto& entry) { return !entry.first.second; });
  std::unordered_set<int> taken;
  for (auto& [strength, claims] : by_strength) grant(std::move(claims), taken);
}

}  // namespace dejaboard::engine
