#include "search/game_filter.hpp"

#include <algorithm>

#include "notation/account.hpp"
#include "notation/input_error.hpp"
#include "notation/text.hpp"
#include "notation/unicode.hpp"

namespace dejaboard {
namespace {

constexpr unsigned as_player = 1, as_white = 2, as_black = 4, as_event = 8, as_opponent = 16;

/// A game with no site may be any owner's.
constexpr unsigned as_owner_on(Site site) {
  return site == Site::chess_com ? 32 : site == Site::lichess ? 64 : 32 + 64;
}

template <typename Value>
bool allows(const std::vector<Value>& values, Value value) {
  return values.empty() || std::find(values.begin(), values.end(), value) != values.end();
}

}  // namespace

std::vector<Owner> owners_for(const GameFilter& filter, const Snapshot& snapshot) {
  std::vector<Owner> owners;
  if (!filter.takes_a_side() || !filter.player.empty()) return owners;
  for (const SnapshotPart& part : snapshot.parts) {
    if (const auto account = Account::of_collection(part.collection))
      owners.push_back({account->site, account->user});
  }
  if (owners.empty() && !snapshot.parts.empty()) {
    throw InputError(
        "win, loss, color and opponent need to know whose side to take: name a player, or search a "
        "chess.com or Lichess account");
  }
  return owners;
}

SegmentFilter::SegmentFilter(const GameFilter& filter, const std::vector<Owner>& owners,
                             const Segment& segment)
    : filter_(filter), segment_(segment), active_(filter != GameFilter()) {
  const std::array<std::pair<std::string_view, unsigned>, 5> parts{{{filter.player, as_player},
                                                                    {filter.white, as_white},
                                                                    {filter.black, as_black},
                                                                    {filter.event, as_event},
                                                                    {filter.opponent, as_opponent}}};
  if (owners.empty() &&
      std::all_of(parts.begin(), parts.end(), [](const auto& part) { return part.first.empty(); })) {
    return;
  }
  roles_.resize(segment.name_count());
  for (std::uint32_t number = 0; number < roles_.size(); ++number) {
    const std::string name = fold(segment.name(number));
    unsigned roles = 0;
    for (const auto& [part, role] : parts) roles |= !part.empty() && contains(name, part) ? role : 0;
    for (const Owner& owner : owners) roles |= name == owner.name ? as_owner_on(owner.site) : 0;
    roles_[number] = static_cast<std::uint8_t>(roles);
  }
}

bool SegmentFilter::name_is(format::Section<std::uint32_t> column, Slot slot, unsigned role) const {
  const std::uint32_t number = segment_[column][slot];
  return number < roles_.size() && (roles_[number] & role) != 0;
}

bool SegmentFilter::passes_for_side(Slot slot, Color side) const {
  const bool white = side == Color::white;
  const unsigned role = filter_.player.empty() ? as_owner_on(segment_[format::sites][slot]) : as_player;
  if (filter_.color.value_or(side) != side || !name_is(white ? format::whites : format::blacks, slot, role)) {
    return false;
  }
  if (!filter_.opponent.empty() && !name_is(white ? format::blacks : format::whites, slot, as_opponent))
    return false;
  const bool white_should_win = white == (filter_.outcome == GameFilter::Outcome::win);
  return !filter_.outcome ||
         segment_[format::results][slot] == (white_should_win ? Result::white_wins : Result::black_wins);
}

bool SegmentFilter::passes(Slot slot) const {
  if ((!filter_.white.empty() && !name_is(format::whites, slot, as_white)) ||
      (!filter_.black.empty() && !name_is(format::blacks, slot, as_black)) ||
      (!filter_.event.empty() && !name_is(format::events, slot, as_event)) ||
      (filter_.result && segment_[format::results][slot] != *filter_.result) ||
      (filter_.time && !is_within(PlayTime(segment_[format::times][slot]), *filter_.time))) {
    return false;
  }
  if (filter_.elo && !(filter_.elo->contains(segment_[format::white_elos][slot]) &&
                       filter_.elo->contains(segment_[format::black_elos][slot]))) {
    return false;
  }
  const auto has_eco = [&](const Range<Eco>& range) { return range.contains(segment_[format::ecos][slot]); };
  if ((!filter_.ecos.empty() && std::none_of(filter_.ecos.begin(), filter_.ecos.end(), has_eco)) ||
      !allows(filter_.speeds, segment_[format::speeds][slot]) ||
      !allows(filter_.variants, segment_[format::variants][slot])) {
    return false;
  }
  return (filter_.player.empty() && !filter_.takes_a_side()) || passes_for_side(slot, Color::white) ||
         passes_for_side(slot, Color::black);
}

LaneMask SegmentFilter::apply(std::size_t block, LaneMask lanes) const {
  if (!active_) return lanes;
  LaneMask passing = 0;
  for_each_lane(lanes, [&](std::size_t lane) {
    passing |= static_cast<LaneMask>(passes(slot_of(block, lane))) << lane;
  });
  return passing;
}

}  // namespace dejaboard
