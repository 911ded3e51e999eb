#include "words/clock_facts.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <utility>

#include "query/moments/seconds.hpp"
#include "words/grammar/acts.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::string_view result_tags = "won|lost|beat|flag|draw|ended|finish|at_the_end";

/// Finds the place of one clock among the other facts.
class ClockPlacer {
 public:
  ClockPlacer(const WordTerms& terms, std::vector<StatedFact>& facts, StatedFact clock)
      : terms_(terms),
        facts_(facts),
        clock_(std::move(clock)),
        place_(static_cast<std::ptrdiff_t>(clock_.terms.front())),
        term_(term_at(terms, place_)),
        is_of_both_(term_.party == Party::anyone || at(place_ - 1).is("both") ||
                    (at(place_ - 2).is("both") && at(place_ - 1).is("have|be|go"))) {}

  void run() && {
    if (joins_other_clock()) return;
    const std::optional<std::ptrdiff_t> partner = clock_.is_negated ? std::nullopt : find_partner();
    StatedFact* const deed = partner ? deed_at(*partner) : nullptr;
    if (deed != nullptr && join(*deed, *partner)) return;

    Moment& moment = clock_.moment;
    moment.actor = is_of_both_ ? Actor::either : clock_.actor;
    moment.final = partner && ends_game(*partner);
    if (moment.final && term_.value == "with" && !is_of_both_) take_owner_from_result(*partner);
    if (moment.final && at(*partner).is("finish|at_the_end"))
      clock_.terms.push_back(static_cast<std::size_t>(*partner));
    Range<int> time = term_.numbers;
    // A clock that went from 7 seconds to 2 did show 5.
    if (!moment.final && !moment.moves && !is_thought() && time.most < tenths_in_a_minute) time.least = 0;
    (is_thought() ? moment.thought : moment.clock) = time;
    if (is_of_both_ && !is_thought()) moment.other_clock = time;
    clock_.kind = StatedFact::Kind::moment;
    facts_.push_back(std::move(clock_));
  }

 private:
  const WordTerm& at(std::ptrdiff_t place) const { return term_at(terms_, place); }
  bool is_thought() const { return term_.value == "think"; }

  StatedFact* fact_at(std::ptrdiff_t place) const {
    const auto found = std::find_if(facts_.rbegin(), facts_.rend(), [&](const StatedFact& fact) {
      return std::count(fact.terms.begin(), fact.terms.end(), static_cast<std::size_t>(place)) > 0;
    });
    return found == facts_.rend() ? nullptr : &*found;
  }

  /// "Twenty seconds against his two minutes" is one moment, and so is "... and he had two minutes".
  bool joins_other_clock() const {
    std::ptrdiff_t place = place_ - 1;
    while (at(place).is("and|but|,|while|who|whose|have")) --place;
    StatedFact* const other = at(place).is("clock_time:had|clock_time:with") ? fact_at(place) : nullptr;
    return other != nullptr && term_.value == "had" && !other->is_negated && !clock_.is_negated &&
           join(*other, place);
  }

  /// The moment of the term at `place`, if it is one at which a clock can be read. An ending or a structure
  /// lasts too long.
  StatedFact* deed_at(std::ptrdiff_t place) const {
    StatedFact* const fact = at(place).is("act") ? fact_at(place) : nullptr;
    if (fact == nullptr || fact->kind != StatedFact::Kind::moment || fact->is_negated ||
        !fact->pieces.empty())
      return nullptr;
    const Moment& moment = fact->moment;
    return moment.motif == "stalemate" || (is_done_by_a_move(at(place)) && !moment.move.starts_with("1.")) ||
                   (moment.lead != 0 && !is_thought())
               ? fact
               : nullptr;
  }

  bool ends_game(std::ptrdiff_t place) const {
    if (is_thought()) return false;
    const StatedFact* const deed = deed_at(place);
    return deed == nullptr ? at(place).is(result_tags)
                           : deed->moment.mate || deed->moment.final || deed->moment.motif.ends_with("-mate");
  }

  /// The nearest deed or result in one direction, before any term of `barriers`.
  std::optional<std::ptrdiff_t> nearest(std::ptrdiff_t step, std::string_view barriers) const {
    for (std::ptrdiff_t place = place_ + step; !at(place).is(barriers); place += step) {
      if (deed_at(place) != nullptr || ends_game(place)) return place;
    }
    return std::nullopt;
  }

  std::optional<std::ptrdiff_t> find_partner() const {
    if (const auto before = nearest(-1, ".|,|and|but|dash|then")) return before;
    // "When I had two seconds left, I mated him", and "I had two seconds left when I mated him".
    const bool is_at_once = term_.value == "with" || at(place_ + 1).is("while|at_the_end") ||
                            at(place_ - 2).is("while") || at(place_ - 3).is("while");
    if (is_thought() || is_at_once) {
      if (const auto after = nearest(1, is_thought() ? ".|but" : ".|and|but|then")) return after;
    }
    const std::optional<std::ptrdiff_t> before = nearest(-1, ".|then");
    const bool is_afterthought = term_.value != "had" && at(place_ - 1).is(",|dash");
    return before && (ends_game(*before) || is_afterthought) ? before : std::nullopt;
  }

  bool join(StatedFact& deed, std::ptrdiff_t place) const {
    Moment& moment = deed.moment;
    // In "I got mated with two seconds left" the clock is the subject's, and in "his mate with ..." the
    // doer's.
    const bool has_subject = at(place).is_verb || at(place - 1).is("suffer");
    const bool is_unowned = term_.value != "had" && term_.party == Party::none &&
                            (!is_thought() || place < place_ || at(place_ - 1).is(".|,"));
    Actor owner = !is_unowned ? clock_.actor : has_subject ? deed.subject : moment.actor;
    if (owner == Actor::either || is_of_both_) owner = moment.actor;
    if (term_.value != "had" && moment.actor == Actor::either) moment.actor = owner;
    const bool is_doers = owner == moment.actor;
    if (!is_doers && (is_thought() || owner != other_actor(moment.actor))) return false;
    std::optional<Range<int>>& time = is_thought() ? moment.thought
                                      : is_doers   ? moment.clock
                                                   : moment.other_clock;
    if (time) return false;
    time = term_.numbers;
    if (is_of_both_ && !is_thought()) moment.other_clock = time;
    if (!moment.moves) moment.moves = clock_.moment.moves;
    deed.is_unsure = deed.is_unsure || clock_.is_unsure;
    deed.clock_terms.insert(deed.clock_terms.end(), clock_.terms.begin(), clock_.terms.end());
    return true;
  }

  /// `won with two seconds left` is about whoever won, even if nobody is named.
  void take_owner_from_result(std::ptrdiff_t place) {
    Actor& actor = clock_.moment.actor;
    if (const StatedFact* const result = fact_at(place); result != nullptr && term_.party == Party::none)
      actor = result->subject;

    if (actor != Actor::either || !at(place).is("won|beat|lost")) return;
    actor = at(place).is("lost") ? Actor::loser : Actor::winner;
    clock_.terms.push_back(static_cast<std::size_t>(place));
  }

  const WordTerms& terms_;
  std::vector<StatedFact>& facts_;
  StatedFact clock_;
  std::ptrdiff_t place_;
  const WordTerm& term_;
  bool is_of_both_;
};

}  // namespace

void place_clocks(const WordTerms& terms, std::vector<StatedFact>& facts) {
  // Those that stay alone go last, so as not to come between two moments that follow each other.
  const auto first = std::stable_partition(facts.begin(), facts.end(), [](const StatedFact& fact) {
    return fact.kind != StatedFact::Kind::clock;
  });
  std::vector<StatedFact> clocks(std::make_move_iterator(first), std::make_move_iterator(facts.end()));
  facts.erase(first, facts.end());
  for (StatedFact& clock : clocks) ClockPlacer(terms, facts, std::move(clock)).run();
}

}  // namespace dejaboard::engine
