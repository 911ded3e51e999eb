#include "mosaic/solving/candidates.hpp"

#include <algorithm>
#include <utility>

namespace dejaboard::engine {
namespace {

constexpr int fewest_ring_pieces = 10;
// Two true tiles can share two edges and be close on the others.
constexpr int most_typos = 4;
constexpr int most_typos_under_one_frequency = 9;

Board ring_of(const Board& board) {
  Board ring;
  for (const Square square : ring_squares) ring[square] = board[square];
  return ring;
}

void sort_by_weight(std::vector<Candidate>& candidates, StopMeter& meter) {
  std::stable_sort(candidates.begin(), candidates.end(), [&](const Candidate& a, const Candidate& b) {
    meter.add(1 + (a.witnesses.size() + b.witnesses.size()) / 64);
    return a.weight() > b.weight();
  });
}

std::vector<Candidate> group_equal_rings(std::span<const Submission> submissions, StopMeter& meter) {
  std::vector<std::pair<Board, const Submission*>> rings;
  for (const Submission& submission : submissions) {
    meter.add();
    if (ring_distance(submission.board, Board()) >= fewest_ring_pieces)
      rings.emplace_back(ring_of(submission.board), &submission);
  }
  std::sort(rings.begin(), rings.end(), meter.counting());
  std::vector<Candidate> groups;
  for (const auto& [ring, submission] : rings) {
    meter.add();
    if (groups.empty() || groups.back().ring != ring) groups.push_back({{}, ring});
    groups.back().witnesses.push_back({submission, submission->board});
  }
  sort_by_weight(groups, meter);
  return groups;
}

/// Each group joins the nearest of the heavier ones, if any is near enough.
class Clusters {
 public:
  explicit Clusters(StopMeter& meter) : meter_(meter) {}

  void add(const Candidate& group) {
    const std::size_t number = nearest(group).value_or(clusters_.size());
    if (number == clusters_.size()) {
      index_.add(group.ring, number);
      clusters_.push_back({{}, group.ring});
    }
    for (const Witness& witness : group.witnesses) {
      meter_.add();
      clusters_[number].witnesses.push_back(witness);
      if (!witness.submission->frequency) continue;
      constexpr std::size_t most_under_one_frequency = 32;
      std::vector<std::size_t>& named = by_frequency_[*witness.submission->frequency];
      if (named.size() < most_under_one_frequency && (named.empty() || named.back() != number))
        named.push_back(number);
    }
  }

  std::vector<Candidate> take() { return std::move(clusters_); }

 private:
  std::optional<std::size_t> nearest(const Candidate& group) {
    std::optional<std::pair<int, std::size_t>> best;
    const auto consider = [&](const std::vector<std::size_t>& numbers, int limit) {
      meter_.add(1 + numbers.size() / 8);
      for (const std::size_t number : numbers) {
        const std::pair found(ring_distance(group.ring, clusters_[number].ring), number);
        if (found.first <= limit && (!best || found < *best)) best = found;
      }
    };
    for (const Side side : all_sides) consider(index_.sharing(side, edge_of(group.ring, side)), most_typos);
    for (const Witness& witness : group.witnesses) {
      if (witness.submission->frequency)
        consider(by_frequency_[*witness.submission->frequency], most_typos_under_one_frequency);
    }
    return best ? std::optional(best->second) : std::nullopt;
  }

  StopMeter& meter_;
  std::vector<Candidate> clusters_;
  RingIndex index_;
  std::unordered_map<int, std::vector<std::size_t>> by_frequency_;
};

void vote_on_ring(Candidate& candidate, const PieceConfusion& typing, StopMeter& meter) {
  Bitboard disputed;
  for (const Witness& witness : candidate.witnesses) {
    meter.add();
    for (const Square square : ring_squares) {
      if (witness.board[square] != candidate.ring[square]) disputed |= Bitboard(square);
    }
  }
  for (const Square square : disputed) {
    meter.add(candidate.witnesses.size());
    candidate.ring[square] = static_cast<Piece>(likeliest(candidate.probabilities(square, typing)));
  }
}

}  // namespace

double Candidate::weight() const {
  double sum = 0;
  for (const Witness& witness : witnesses) sum += witness.weight();
  return sum;
}

PieceConfusion::Odds Candidate::probabilities(Square square, const PieceConfusion& typing) const {
  PieceConfusion::Odds belief = typing.log_prior();
  // A square left empty was skipped, and says nothing.
  for (const Witness& witness : witnesses) {
    if (witness.board[square] != Piece::none)
      typing.observe(index(witness.board[square]), witness.weight(), belief);
  }
  return probabilities_of(belief);
}

Candidate Candidate::turned(Turn turn) const {
  Candidate result{{}, turn(ring)};
  for (const Witness& witness : witnesses)
    result.witnesses.push_back({witness.submission, turn(witness.board), turn});
  return result;
}

Candidates gather_candidates(std::span<const Submission> submissions, StopMeter& meter) {
  Clusters clusters(meter);
  for (const Candidate& group : group_equal_rings(submissions, meter)) clusters.add(group);
  Candidates candidates{clusters.take(), PieceConfusion()};
  PieceConfusion::Counts counts{};
  for (Candidate& candidate : candidates.all) {
    vote_on_ring(candidate, candidates.typing, meter);
    if (candidate.witnesses.size() < 3) continue;
    for (const Witness& witness : candidate.witnesses) {
      for (const Square square : ring_squares)
        ++counts[index(candidate.ring[square])][index(witness.board[square])];
    }
  }
  candidates.typing = PieceConfusion(counts);
  for (Candidate& candidate : candidates.all) vote_on_ring(candidate, candidates.typing, meter);
  sort_by_weight(candidates.all, meter);
  return candidates;
}

void Patch::add(Place place, Candidate candidate) {
  by_place_[size_.number_of(place)] = tiles_.size();
  tiles_.push_back({place, std::move(candidate)});
}

std::optional<std::size_t> Patch::at(Place place) const {
  const auto found = size_.contains(place) ? by_place_.find(size_.number_of(place)) : by_place_.end();
  return found == by_place_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace dejaboard::engine
