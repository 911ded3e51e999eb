#include "search/segment_filter.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <variant>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace dejaboard::engine {
namespace {

using Test = SegmentFilter::Test;

template <typename Passes>
Test slot_by_slot(Passes passes) {
  return [passes = std::move(passes)](std::size_t block, LaneMask lanes) {
    LaneMask passing = 0;
    for_each_lane(lanes, [&](std::size_t lane) {
      passing |= static_cast<LaneMask>(passes(slot_of(block, lane))) << lane;
    });
    return passing;
  };
}

template <typename Value>
Test one_of(std::vector<Value> wanted, std::span<const Value> column) {
  return slot_by_slot([wanted = std::move(wanted), column](Slot slot) {
    return std::find(wanted.begin(), wanted.end(), column[slot]) != wanted.end();
  });
}

/// Some of a segment's names, by their numbers.
struct NameSet {
  std::vector<bool> members;

  bool contains(std::uint32_t number) const { return number < members.size() && members[number]; }
};

/// Makes each kind of `GameTest` into a test of one segment's lanes.
class TestCompiler {
 public:
  explicit TestCompiler(const Segment& segment) : segment_(segment) {}

  Test operator()(const NameHas& test) {
    const auto column = segment_[test.of == NameHas::Of::white   ? format::whites
                                 : test.of == NameHas::Of::black ? format::blacks
                                                                 : format::events];
    return slot_by_slot(
        [names = names_with(test.part), column](Slot slot) { return names.contains(column[slot]); });
  }

  Test operator()(const ResultIs& test) const { return one_of({test.result}, segment_[format::results]); }
  Test operator()(const SpeedIn& test) const { return one_of(test.speeds, segment_[format::speeds]); }
  Test operator()(const VariantIn& test) const { return one_of(test.variants, segment_[format::variants]); }

  Test operator()(const PlayedIn& test) const {
    return slot_by_slot([range = test.time, times = segment_[format::times]](Slot slot) {
      const PlayTime time(times[slot]);
      return time.known() && time.latest() >= range.least && time <= range.most;
    });
  }

  Test operator()(const RatedIn& test) const {
    return slot_by_slot([elo = test.elo, whites = segment_[format::white_elos],
                         blacks = segment_[format::black_elos]](Slot slot) {
      return elo.contains(whites[slot]) && elo.contains(blacks[slot]);
    });
  }

  Test operator()(const EcoIn& test) const {
    return slot_by_slot([ranges = test.ranges, ecos = segment_[format::ecos]](Slot slot) {
      return std::any_of(ranges.begin(), ranges.end(),
                         [&](Range<Eco> range) { return range.contains(ecos[slot]); });
    });
  }

  Test operator()(const PlayedBy& test) {
    const auto player_on = [&](Site site) {
      return test.player.empty() ? owners_on(site, test.accounts) : NameSet();
    };
    return slot_by_slot(
        [&segment = segment_, test, named = test.player.empty() ? NameSet() : names_with(test.player),
         owners = std::array{player_on(Site::none), player_on(Site::chess_com), player_on(Site::lichess)},
         opponents = test.opponent.empty() ? NameSet() : names_with(test.opponent)](Slot slot) {
          const auto site = static_cast<std::size_t>(segment[format::sites][slot]);
          const NameSet& players = test.player.empty() ? owners[site < owners.size() ? site : 0] : named;
          const std::array names{segment[format::whites][slot], segment[format::blacks][slot]};
          return std::any_of(both_colors.begin(), both_colors.end(), [&](Color side) {
            const bool white_wins = (side == Color::white) == (test.outcome == PlayedBy::Outcome::win);
            return players.contains(names[index(side)]) && test.color.value_or(side) == side &&
                   (test.opponent.empty() || opponents.contains(names[index(opposite(side))])) &&
                   (!test.outcome ||
                    segment[format::results][slot] == (white_wins ? Result::white_wins : Result::black_wins));
          });
        });
  }

 private:
  /// Each name is folded once, not once a game.
  template <typename Fits>
  NameSet names_that(const Fits& fits) {
    for (auto number = static_cast<std::uint32_t>(folded_.size()); number < segment_.name_count(); ++number)
      folded_.push_back(fold(segment_.name_at(number)));
    NameSet names;
    for (const std::string& name : folded_) names.members.push_back(fits(name));
    return names;
  }

  NameSet names_with(const std::string& part) {
    return names_that([&](const std::string& name) { return contains(name, part); });
  }

  /// A game from no site may be any owner's.
  NameSet owners_on(Site site, const std::vector<Account>& accounts) {
    std::set<std::string> users;
    for (const Account& account : accounts) {
      if (site == Site::none || site == account.site) users.insert(account.user);
    }
    return names_that([&](const std::string& name) { return users.contains(name); });
  }

  const Segment& segment_;
  std::vector<std::string> folded_;
};

}  // namespace

SegmentFilter::SegmentFilter(const GameFilter& filter, const Segment& segment) {
  TestCompiler compiler(segment);
  for (const GameTest& test : filter) tests_.push_back(std::visit(compiler, test));
}

}  // namespace dejaboard::engine
