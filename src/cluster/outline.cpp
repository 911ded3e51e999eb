#include "cluster/outline.hpp"

#include <algorithm>
#include <variant>

namespace dejaboard::engine {
namespace {

constexpr unsigned speed_bit(Speed speed) { return 1U << static_cast<unsigned>(speed); }

}  // namespace

ShardOutline ShardOutline::of(const Segment& segment) {
  ShardOutline outline{.games = segment.games(), .bytes = segment.file_size()};
  for (Slot slot = 0; slot < segment.games(); ++slot) {
    if (const PlayTime time(segment[format::times][slot]); time.known()) {
      outline.earliest = std::min(outline.earliest, time.key());
      outline.latest = std::max(outline.latest, time.latest().key());
    } else {
      outline.has_undated = true;
    }
    if (const auto [weaker, stronger] =
            std::minmax<int>({segment[format::white_elos][slot], segment[format::black_elos][slot]});
        weaker != 0) {
      outline.best_weaker = std::max(outline.best_weaker, weaker);
      outline.worst_stronger = std::min(outline.worst_stronger, stronger);
    }
    outline.speeds |= speed_bit(segment[format::speeds][slot]);
    outline.has_sidelines |= (segment[format::flags][slot] & format::variations_flag) != 0;
  }
  return outline;
}

bool ShardOutline::may_pass(const GameFilter& filter) const {
  return std::all_of(filter.begin(), filter.end(), [&](const GameTest& test) {
    if (const auto* played = std::get_if<PlayedIn>(&test))
      return latest >= played->time.least.key() && earliest <= played->time.most.key();
    if (const auto* rated = std::get_if<RatedIn>(&test))
      return best_weaker >= rated->elo.least && worst_stronger <= rated->elo.most;
    const auto* paced = std::get_if<SpeedIn>(&test);
    return paced == nullptr || std::any_of(paced->speeds.begin(), paced->speeds.end(),
                                           [&](Speed speed) { return (speeds & speed_bit(speed)) != 0; });
  });
}

bool ShardOutline::may_share_a_game_with(const ShardOutline& other) const {
  const auto ends_long_before = [](const ShardOutline& first, const ShardOutline& second) {
    return PlayTime(first.latest).year() + 1 < PlayTime(second.earliest).year();
  };
  return has_undated || other.has_undated ||
         !(ends_long_before(*this, other) || ends_long_before(other, *this));
}

}  // namespace dejaboard::engine
