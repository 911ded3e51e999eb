#include <algorithm>
#include <map>

#include "mosaic/solving/islands.hpp"

namespace dejaboard::engine {
namespace {

/// Candidates this alike are two accounts of one tile, and either will do for its place.
constexpr int same_tile_distance = 8;

class Joiner {
 public:
  Joiner(Islands& islands, const Seams& seams)
      : islands_(islands), seams_(seams), claims_(islands.all().size() * 4) {
    for (const Link& link : seams.links()) {
      if (!islands.join_for(link)) continue;
      open_.push_back(&link);
      claims_[link.first * 4 + index(link.side)].push_back(&link);
      claims_[link.second * 4 + index(opposite(link.side))].push_back(&link);
    }
  }

  /// Gives whether it made any join.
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

  /// Many links call for the same join of two large islands. Sizes only grow, so they date an answer.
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
        if (alike(rival->first, link.first) && alike(rival->second, link.second)) continue;
        if (score(*rival).value_or(own - sure_enough) > own - sure_enough) return true;
      }
    }
    return false;
  }

  Islands& islands_;
  const Seams& seams_;
  std::vector<const Link*> open_;
  /// By candidate and side.
  std::vector<std::vector<const Link*>> claims_;
  std::map<std::pair<Join, std::size_t>, std::optional<double>> weighed_;
};

}  // namespace

void join_islands(Islands& islands, const Seams& seams) {
  constexpr int most_rounds = 32;
  Joiner joiner(islands, seams);
  for (const double least_score : {8 * sure_enough, 4 * sure_enough, sure_enough}) {
    for (int round = 0; round < most_rounds && joiner.make_joins(least_score);) ++round;
  }
}

}  // namespace dejaboard::engine
