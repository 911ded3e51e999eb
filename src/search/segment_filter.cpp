#include "search/segment_filter.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <variant>

#include "base/unicode.hpp"
#include "query/event_query.hpp"
#include "query/openings/matcher.hpp"
#include "search/name_keys.hpp"
#include "search/name_set.hpp"
#include "segment/lines.hpp"

namespace dejaboard::engine {
namespace {

using Test = SegmentFilter::Test;

template <typename Passes>
Test slot_by_slot(Passes passes) {
  return [passes = std::move(passes)](std::size_t block, LaneMask lanes) {
    return lanes_that(lanes, [&](std::size_t lane) { return passes(slot_of(block, lane)); });
  };
}

template <typename Value>
Test one_of(std::vector<Value> wanted, std::span<const Value> column) {
  return slot_by_slot([wanted = std::move(wanted), column](Slot slot) {
    return std::find(wanted.begin(), wanted.end(), column[slot]) != wanted.end();
  });
}

/// Makes each kind of `GameTest` into a test of one segment's lanes.
class TestCompiler {
 public:
  explicit TestCompiler(const Segment& segment) : segment_(segment) {}

  Test operator()(const NameHas& test) {
    return named(test.name)(test.of == NameHas::Of::white ? Color::white : Color::black);
  }

  Test operator()(const EventIs& test) {
    name_bytes += test.text.size();
    const auto matcher = std::make_shared<const EventMatcher>(test.text, test.whole_words);
    const Segment::NameColumn events = segment_.names(format::events);
    const Segment::NameColumn places = segment_.names(format::places);
    const NameCache<EventMatcher::Evidence> in_event(
        events, [matcher](std::string_view name) { return matcher->in_event(name); });
    const NameCache<EventMatcher::Evidence> in_place(
        places, [matcher](std::string_view name) { return matcher->in_place(name); });
    return slot_by_slot(
        [=, times = segment_[format::times], keys = &segment_.derived<EventKeys>()](Slot slot) {
          if (!matcher->may_fit((*keys)[events.numbers[slot]], (*keys)[places.numbers[slot]])) return false;
          return matcher->fits(in_event[events.numbers[slot]] | in_place[places.numbers[slot]],
                               PlayTime(times[slot]).year());
        });
  }

  Test operator()(const OpeningIs& test) {
    name_bytes += test.text.size();
    const auto matcher = std::make_shared<const OpeningMatcher>(test.text, test.whole_words);
    const Segment::NameColumn column = segment_.openings();
    const NameSet fitting(column, [matcher](std::string_view stored) {
      return matcher->fits(OpeningNames(std::string(stored)));
    });
    return slot_by_slot(
        [fitting, numbers = column.numbers](Slot slot) { return fitting.contains(numbers[slot]); });
  }

  Test operator()(const RoundIs& test) const {
    const Segment::NameColumn column = segment_.rounds();
    const NameSet rounds(column,
                         [wanted = test.round](std::string_view round) { return wanted.fits(round); });
    return slot_by_slot(
        [rounds, numbers = column.numbers](Slot slot) { return rounds.contains(numbers[slot]); });
  }

  Test operator()(const LengthIn& test) const {
    return slot_by_slot([moves = test.moves, plies = segment_[format::plies]](Slot slot) {
      return moves.contains((plies[slot] + 1) / 2);
    });
  }

  Test operator()(const Lacks& test) const {
    if (test.what == Lacks::What::speed) return (*this)(SpeedIn{{Speed::unknown}});
    if (test.what == Lacks::What::ending) return (*this)(EndedIn{{Ending::unknown}});
    const Test has = test.what == Lacks::What::date ? (*this)(PlayedIn()) : (*this)(RatedIn());
    return [has](std::size_t block, LaneMask lanes) { return lanes & ~has(block, lanes); };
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

  Test operator()(const SideRated& test) const {
    const auto elos = segment_[test.color == Color::white ? format::white_elos : format::black_elos];
    return slot_by_slot(
        [elo = test.elo, elos](Slot slot) { return elos[slot] != 0 && elo.contains(elos[slot]); });
  }

  Test operator()(const IdIs& test) const {
    SlotSet slots;
    for (const Slot slot : segment_.slots_with(test.id)) slots.insert(slot);
    return [slots](std::size_t block, LaneMask lanes) { return lanes & slots.in_block(block); };
  }

  Test operator()(const Fails& test) {
    const auto filter = std::make_shared<const SegmentFilter>(test.filter, segment_);
    name_bytes += 8 * filter->passes();
    return [filter](std::size_t block, LaneMask lanes) { return lanes & ~filter->apply(block, lanes); };
  }

  Test operator()(const EcoIn& test) const {
    return slot_by_slot([ranges = test.ranges, ecos = segment_[format::ecos]](Slot slot) {
      return std::any_of(ranges.begin(), ranges.end(),
                         [&](Range<Eco> range) { return range.contains(ecos[slot]); });
    });
  }

  Test operator()(const EndedIn& test) const { return one_of(test.endings, segment_.endings()); }

  Test operator()(const PlayedBy& test) {
    const TestBySide player = test.player.empty() ? owned_by(test.accounts) : named(test.player);
    const TestBySide opponent = test.opponent.empty() ? nullptr : named(test.opponent);
    for (const Color side : both_colors)
      seats[index(side)] = seat(test, side, player(side), opponent ? opponent(opposite(side)) : nullptr);
    return [both = seats](std::size_t block, LaneMask lanes) {
      return both[0](block, lanes) | both[1](block, lanes);
    };
  }

  /// By colour, the last `PlayedBy` test with its player in that colour.
  std::array<Test, 2> seats;
  /// The total length of the names asked for.
  std::size_t name_bytes = 0;

 private:
  /// Makes the test of the name of that side's player.
  using TestBySide = std::function<Test(Color)>;

  std::span<const std::uint32_t> players_with(Color side) const {
    return segment_[side == Color::white ? format::whites : format::blacks];
  }

  /// `opponent` may be null.
  Test seat(const PlayedBy& test, Color side, Test player, Test opponent) const {
    if (test.color.value_or(side) != side) return [](std::size_t, LaneMask) { return LaneMask{0}; };
    const bool white_wins = (side == Color::white) == (test.outcome == PlayedBy::Outcome::win);
    Test result =
        test.outcome ? (*this)(ResultIs{white_wins ? Result::white_wins : Result::black_wins}) : nullptr;
    Test rated = test.opponent_elo ? (*this)(SideRated{opposite(side), *test.opponent_elo}) : nullptr;
    return [player = std::move(player), opponent = std::move(opponent), result = std::move(result),
            rated = std::move(rated)](std::size_t block, LaneMask lanes) {
      lanes = player(block, lanes);
      if (lanes != 0 && rated) lanes = rated(block, lanes);
      if (lanes != 0 && opponent) lanes = opponent(block, lanes);
      return lanes != 0 && result ? result(block, lanes) : lanes;
    };
  }

  TestBySide named(const NameQuery& query) {
    name_bytes += query.text.size();
    if (query.empty()) return [](Color) { return [](std::size_t, LaneMask lanes) { return lanes; }; };
    std::bitset<SurnamePrefilter::key_count> wanted;
    for (const std::string& spelling : query.spellings) wanted.set(SurnamePrefilter::key_of(spelling));
    const std::vector<SurnamePrefilter::Key>& keys = segment_.derived<PlayerKeys>().keys;
    const Segment::NameColumn column = segment_.names(format::whites);
    const NameMatcher matcher(query);
    // One more stands for the numbers that only a damaged segment has.
    const auto fitting = std::make_shared<std::vector<std::uint8_t>>(keys.size() + 1);
    for (std::uint32_t number = 0; number < keys.size(); ++number) {
      if (wanted[keys[number]] && matcher.fits(column.name_at(number))) (*fitting)[number] = 1;
    }
    return [this, fitting](Color side) {
      return slot_by_slot([fitting, fits = std::span(*fitting), numbers = players_with(side)](Slot slot) {
        return fits[std::min<std::size_t>(numbers[slot], fits.size() - 1)];
      });
    };
  }

  TestBySide owned_by(const std::vector<Account>& accounts) const {
    const std::vector by_site{owners_on(Site::none, accounts), owners_on(Site::chess_com, accounts),
                              owners_on(Site::lichess, accounts)};
    return [this, by_site](Color side) {
      return slot_by_slot(
          [by_site, numbers = players_with(side), sites = segment_[format::sites]](Slot slot) {
            const auto site = static_cast<std::size_t>(sites[slot]);
            return by_site[site < by_site.size() ? site : 0].contains(numbers[slot]);
          });
    };
  }

  /// The names of the accounts on a site. A game from no site may belong to any of the accounts.
  NameSet owners_on(Site site, const std::vector<Account>& accounts) const {
    std::set<std::string> users;
    for (const Account& account : accounts) {
      if (site == Site::none || site == account.site) users.insert(account.user);
    }
    return {segment_.names(format::whites),
            [users](std::string_view name) { return users.contains(fold(name)); }};
  }

  const Segment& segment_;
};

/// Makes a test of games into one of a segment's lanes, which may be their lines.
Test through_games(Test test, const Segment& segment, const SlotSet* exempt) {
  return slot_by_slot([test = std::move(test), &segment, exempt](Slot slot) {
    const Slot game = line_in(segment, slot).slot;
    return (exempt != nullptr && exempt->contains(game)) ||
           test(game / block_lanes, lane_bit(game % block_lanes)) != 0;
  });
}

}  // namespace

SegmentFilter::SegmentFilter(const GameFilter& filter, const Segment& segment, const SlotSet* exempt)
    : segment_(segment) {
  TestCompiler compiler(segment.owner());
  for (const GameTest& test : filter) tests_.push_back(std::visit(compiler, test));
  seats_ = std::move(compiler.seats);
  passes_ = compiler.name_bytes / 8;
  if (!segment.is_of_lines() && exempt == nullptr) return;
  for (Test& test : tests_) test = through_games(std::move(test), segment, exempt);
  for (Test& seat : seats_) {
    if (seat) seat = through_games(std::move(seat), segment, nullptr);
  }
}

}  // namespace dejaboard::engine
