#include "mosaic/solving/seams.hpp"

#include <algorithm>
#include <numeric>
#include <random>

namespace dejaboard::engine {
namespace {

/// One edge can be garbled whole, so no seam alone counts for more against a join than this.
constexpr double worst_evidence = -10;
constexpr double piece_kinds = all_pieces.size();

bool can_link(Edge edge) { return edge_distance(edge, border_edge) > 1 && edge_distance(edge, 0) >= 4; }

std::optional<Fill> fill_of(const Candidate& candidate) {
  return candidate.witnesses.front().submission->fill;
}

/// Whether nearly all neighbours differ in shade, and about one in eight in colour.
bool are_chequered(const std::array<Confusion<fill_count>::Counts, 2>& met) {
  static_assert(index(Fill::dark_grey) == 1 && index(Fill::light_red) == 2);
  std::array<double, fill_count> by_difference{};
  for (const auto& counts : met) {
    for (std::size_t first = 0; first < fill_count; ++first) {
      for (std::size_t second = 0; second < fill_count; ++second)
        by_difference[first ^ second] += counts[first][second];
    }
  }
  const double other_shade = by_difference[1] + by_difference[3];
  const double other_colour = by_difference[3] / std::max(other_shade, 1.0);
  return other_shade > 100 + 4 * (by_difference[0] + by_difference[2]) && other_colour > 0.09 &&
         other_colour < 0.2;
}

struct KeyedEdge {
  Edge key;
  bool is_second;
  Edge edge;
  std::uint32_t candidate;

  auto operator<=>(const KeyedEdge&) const = default;
};

}  // namespace

Seams::Seams(const Candidates& candidates, std::size_t places, StopMeter& meter)
    : candidates_(candidates), meter_(meter) {
  const auto count = static_cast<double>(candidates.all.size());
  const double all_places = std::max(static_cast<double>(places), count);
  doubt_ = doubt_among(places);
  const std::array across = find_links(Side::right);
  const std::array down = find_links(Side::bottom);
  learn_chance({across[0] + down[0], across[1] + down[1]}, all_places);
  learn_fills(all_places);
  for (Link& link : links_)
    link.evidence = evidence(candidates.all[link.first], link.side, candidates.all[link.second]);
  find_loops(all_places);
  std::stable_sort(links_.begin(), links_.end(), meter_.counting([](const Link& a, const Link& b) {
    return a.evidence + a.support > b.evidence + b.support;
  }));
}

PieceConfusion::Odds Seams::probabilities(const Candidate& candidate, Square square) const {
  meter_.add(candidate.witnesses.size());
  return candidate.probabilities(square, candidates_.typing);
}

double Seams::doubt_among(std::size_t places) const {
  const auto count = static_cast<double>(candidates_.all.size());
  const double all_places = std::max(static_cast<double>(places), count);
  // A wrong join needs both true neighbours to be absent.
  const double absent = std::max(1 - count / all_places, 0.05);
  return std::log(all_places * absent * absent);
}

std::array<double, 2> Seams::find_links(Side side) {
  constexpr std::size_t most_alike = 64;
  std::vector<KeyedEdge> edges;
  for (std::uint32_t number = 0; number < candidates_.all.size(); ++number) {
    meter_.add();
    for (const bool is_second : {false, true}) {
      const Edge edge = edge_of(candidates_.all[number].ring, is_second ? opposite(side) : side);
      if (can_link(edge)) edges.push_back({0, is_second, edge, number});
    }
  }
  // Edges that differ on one square sort together once that square is hidden.
  std::array<double, 2> close_pairs{};
  for (unsigned hidden = 0; hidden < 8; ++hidden) {
    for (KeyedEdge& edge : edges) edge.key = edge.edge & ~(0xfU << (4 * hidden));
    std::sort(edges.begin(), edges.end(), meter_.counting());
    for (std::size_t a = 0; a < edges.size(); ++a) {
      for (std::size_t b = a + 1; b < std::min(edges.size(), a + most_alike) && edges[b].key == edges[a].key;
           ++b) {
        meter_.add();
        const bool equal = edges[a].edge == edges[b].edge;
        if ((equal && hidden > 0) || edges[a].candidate == edges[b].candidate) continue;
        if (edges[a].is_second == edges[b].is_second) {
          ++close_pairs[equal ? 0 : 1];
        } else {
          links_.push_back({edges[a].candidate, edges[b].candidate, side});
        }
      }
    }
  }
  return close_pairs;
}

void Seams::learn_chance(const std::array<double, 2>& close_pairs, double places) {
  const std::vector<Candidate>& all = candidates_.all;
  const auto count = static_cast<double>(all.size());
  std::array<double, 9> seen{};
  double sampled = 0;
  std::minstd_rand pick;
  for (; sampled < std::min(count * (count - 1), 100'000.0); ++sampled) {
    const Side side = all_sides[pick() % 4];
    const Edge a = edge_of(all[pick() % all.size()].ring, side);
    const Edge b = edge_of(all[pick() % all.size()].ring, side);
    if (can_link(a) && can_link(b)) ++seen[static_cast<std::size_t>(edge_distance(a, b))];
  }
  double ways = 1;
  for (std::size_t differing = 0; differing <= 8; ++differing) {
    const auto k = static_cast<double>(differing);
    const double if_random = ways * std::pow(1 / piece_kinds, 8 - k) * std::pow(1 - 1 / piece_kinds, k);
    // Until the input shows otherwise, an edge is taken to be shared by few of the puzzle's tiles.
    const double assumed_pairs = places / (differing == 0 ? 0.02 : 0.5);
    const double observed = differing < 2
                                ? (close_pairs[differing] + 1) / (2 * count * (count - 1) + assumed_pairs)
                                : (seen[differing] + 1) / (sampled + assumed_pairs);
    agreement_[differing] =
        (8 - k) * std::log(piece_kinds) + std::log(if_random / std::max(observed, if_random));
    ways *= (8 - k) / (k + 1);
  }
}

void Seams::learn_fills(double places) {
  constexpr double assumed_seams = 40;
  std::array<Confusion<fill_count>::Counts, 2> met{};
  for (const Link& link : links_) {
    meter_.add();
    const Candidate& first = candidates_.all[link.first];
    const Candidate& second = candidates_.all[link.second];
    if (fill_of(first) && fill_of(second) &&
        edge_of(first.ring, link.side) == edge_of(second.ring, opposite(link.side))) {
      ++met[link.side == Side::bottom ? 1 : 0][index(*fill_of(first))][index(*fill_of(second))];
    }
  }
  // `Phases` takes 2 kB a candidate, which is too much for a larger input.
  constexpr double most_with_phases = 20'000;
  has_phases_ = static_cast<double>(candidates_.all.size()) < std::min(0.95 * places, most_with_phases) &&
                are_chequered(met);
  for (std::size_t down = 0; down < 2; ++down) {
    std::array<double, fill_count> common{1, 1, 1, 1};
    for (const auto& row : met[down])
      std::transform(row.begin(), row.end(), common.begin(), common.begin(), std::plus());
    common = normalised(common);
    for (std::size_t first = 0; first < fill_count; ++first) {
      const auto& row = met[down][first];
      const double total = std::accumulate(row.begin(), row.end(), assumed_seams);
      for (std::size_t second = 0; second < fill_count; ++second) {
        fill_evidence_[down][first][second] =
            std::log((row[second] / common[second] + assumed_seams) / total);
      }
    }
  }
}

void Seams::find_loops(double places) {
  constexpr std::size_t most_followed = 12;
  std::stable_sort(links_.begin(), links_.end(),
                   meter_.counting([](const Link& a, const Link& b) { return a.evidence > b.evidence; }));
  std::vector<std::vector<std::size_t>> right(candidates_.all.size());
  std::vector<std::vector<std::size_t>> below(candidates_.all.size());
  for (std::size_t number = 0; number < links_.size(); ++number) {
    meter_.add();
    std::vector<std::size_t>& from =
        (links_[number].side == Side::right ? right : below)[links_[number].first];
    if (from.size() < most_followed) from.push_back(number);
  }
  // A link can be part of a loop of four on each of its two sides. Keep the best for each.
  std::vector<std::array<double, 2>> best(links_.size());
  const auto credit = [&](const std::array<std::size_t, 4>& loop) {
    double sum = -2 * std::log(places);
    for (const std::size_t link : loop) sum += links_[link].evidence;
    for (std::size_t i = 0; i < loop.size(); ++i) {
      best[loop[i]][i / 2] = std::max(best[loop[i]][i / 2], sum - links_[loop[i]].evidence);
    }
  };
  for (std::size_t corner = 0; corner < right.size(); ++corner) {
    for (const std::size_t top : right[corner]) {
      for (const std::size_t east : below[links_[top].second]) {
        meter_.add();
        for (const std::size_t west : below[corner]) {
          for (const std::size_t bottom : right[links_[west].second]) {
            if (links_[bottom].second == links_[east].second) credit({top, west, bottom, east});
          }
        }
      }
    }
  }
  for (std::size_t number = 0; number < links_.size(); ++number)
    links_[number].support = best[number][0] + best[number][1];
}

double Seams::evidence(const Candidate& a, Side side, const Candidate& b) const {
  if (side == Side::left || side == Side::top) return evidence(b, opposite(side), a);
  meter_.add();
  const Edge edge = edge_of(a.ring, side);
  const Edge facing = edge_of(b.ring, opposite(side));
  if (edge == border_edge || facing == border_edge) return worst_evidence;
  double sum = agreement_[static_cast<std::size_t>(edge_distance(edge, facing))];
  for (int along = 0; along < 8 && edge != facing && sum > worst_evidence; ++along) {
    const Square own = edge_square(side, along);
    const Square other = edge_square(opposite(side), along);
    if (a.ring[own] == b.ring[other]) continue;
    const PieceConfusion::Odds first = probabilities(a, own);
    const PieceConfusion::Odds second = probabilities(b, other);
    // Several people can misread the same piece alike, so no agreement is ruled out.
    constexpr double least_chance = 1e-4;
    sum +=
        std::log(piece_kinds * std::inner_product(first.begin(), first.end(), second.begin(), least_chance));
  }
  return std::max(sum + fill_evidence(a, side, b), worst_evidence);
}

double Seams::fill_evidence(const Candidate& a, Side side, const Candidate& b) const {
  if (side == Side::left || side == Side::top) return fill_evidence(b, opposite(side), a);
  return fill_of(a) && fill_of(b)
             ? fill_evidence_[side == Side::bottom ? 1 : 0][index(*fill_of(a))][index(*fill_of(b))]
             : 0;
}

double Seams::evidence_beside_phases(const Candidate& a, Side side, const Candidate& b) const {
  return evidence(a, side, b) - (has_phases_ ? fill_evidence(a, side, b) : 0);
}

double Seams::corner_evidence(const Candidate& a, Side side, const Candidate& b) const {
  const Place corner = Place().beyond_corner(side);
  const Square own(corner.column > 0 ? 7 : 0, corner.row < 0 ? 7 : 0);
  const Square other(7 - own.file(), 7 - own.rank());
  const PieceConfusion::Odds first = probabilities(a, own);
  const PieceConfusion::Odds second = probabilities(b, other);
  return std::log(piece_kinds * std::inner_product(first.begin(), first.end(), second.begin(), 1e-3));
}

double Seams::border_evidence(const Candidate& candidate, Side side) const {
  // Every tile on the border has the same edge there, so it says far less about a tile's place than a seam
  // does.
  constexpr double best_evidence = 4;
  double sum = 0;
  for (int along = 0; along < 8; ++along) {
    sum += std::log(piece_kinds * probabilities(candidate, edge_square(side, along))[index(border_piece)] +
                    1e-3);
  }
  return std::clamp(sum, worst_evidence, best_evidence);
}

}  // namespace dejaboard::engine
