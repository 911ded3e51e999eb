#include "words/clauses.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "notation/symbols.hpp"
#include "query/move_range.hpp"
#include "query/openings/chooser.hpp"
#include "words/actors.hpp"
#include "words/clock_facts.hpp"
#include "words/grammar/acts.hpp"

namespace dejaboard::engine {
namespace {

using FactKind = StatedFact::Kind;

/// Everything that a range leaves out, if that is a range too.
std::optional<Range<int>> complement_of(Range<int> range) {
  if (range.most == unbounded) return Range<int>{0, std::max(0, range.least - 1)};
  return range.least == 0 ? std::optional(Range<int>{range.most + 1, unbounded}) : std::nullopt;
}

class ClauseReader {
 public:
  ClauseReader(const WordTerms& terms, const Cast& cast) : terms_(terms), cast_(cast), actors_(terms, cast) {}

  std::vector<StatedFact> run() && {
    for (; place_ < std::ssize(terms_); ++place_) {
      actors_.visit(place_);
      read(at(0));
    }
    end_clause();
    place_clocks(terms_, facts_);
    for (const auto& [place, actor] : outcomes_) give_outcome(place, actor);
    return std::move(facts_);
  }

 private:
  const WordTerm& at(std::ptrdiff_t distance) const { return term_at(terms_, place_ + distance); }
  std::size_t here() const { return static_cast<std::size_t>(place_); }

  void read(const WordTerm& term) {
    if (term.is(",|.|but|dash")) {
      // "June 2021?" is a doubt, but a whole question is not.
      if (term.is(".:?") && has_had_clause_) hedges_.push_back(here());
      end_clause();
    } else if (term.is("hedge")) {
      hedges_.push_back(here());
    } else if (term.is("correction")) {
      correct();
    } else if (term.is("not")) {
      negation_ = here();
    } else if (term.is("unreal")) {
      is_unreal_ = true;
    } else if (term.is("then")) {
      sequel_ = here();
    } else if (term.is("finish")) {
      finish_ = here();
    } else if (term.is("at_the_end")) {
      if (StatedFact* fact = last_moment(); fact != nullptr && can_be_final(fact->moment)) {
        fact->moment.final = true;
        fact->terms.push_back(here());
      }
    } else if (term.is("unknown|common|group")) {
      negation_.reset();
    } else if (term.is("and|while|who:white|who:black|who:name|who:he")) {
      is_unreal_ = false;
    } else if (term.is("act")) {
      read_act(term);
    } else if (term.is("clock_time")) {
      const bool is_owned = term.party != Party::none && term.party != Party::anyone;
      with_pending_number(
          add({.kind = FactKind::clock, .actor = actors_.actor_of(is_owned ? term.party : Party::he)}));
    } else if (term.is("comment")) {
      read_comment(term);
    } else if (term.is("won|lost|beat|flag|draw|score|ended|decisive|unbeaten")) {
      read_result(term);
    } else {
      read_header(term);
    }
  }

  /// Adds a fact of the present term, unless it is something that only might have happened.
  StatedFact* add(StatedFact fact) {
    if (at(1).is("unreal_after") ||
        (is_unreal_ && (fact.kind == FactKind::moment || fact.kind == FactKind::winner)))
      return nullptr;
    fact.terms = {here()};
    fact.subject = actors_.actor_of(Party::he);
    fact.is_unsure = fact.is_unsure || at(0).is_unsure;
    if (negation_) fact.terms.push_back(*negation_);
    fact.is_negated = negation_.has_value();
    // "No draws or losses" denies both.
    if (!at(1).is("or")) negation_.reset();
    return &facts_.emplace_back(std::move(fact));
  }
  StatedFact* add_option(std::string option, std::string value) {
    return add({.option = std::move(option), .value = std::move(value)});
  }

  void end_clause() {
    // A hedge that stands alone is about the clause before it.
    if (clause_start_ < facts_.size()) hedged_from_ = std::exchange(clause_start_, facts_.size());
    if (!hedges_.empty() && hedged_from_ < facts_.size()) {
      for (std::size_t number = hedged_from_; number < facts_.size(); ++number)
        facts_[number].is_unsure = true;
      facts_.back().terms.insert(facts_.back().terms.end(), hedges_.begin(), hedges_.end());
    }
    hedges_.clear();
    has_had_clause_ = !facts_.empty();
    negation_.reset();
    finish_.reset();
    pending_number_.reset();
    is_unreal_ = false;
  }

  /// In "queen sacrifices that lost" nobody is named, so the loser is whoever did the nearest thing.
  void give_outcome(std::size_t place, Actor actor) {
    StatedFact* nearest = nullptr;
    for (StatedFact& fact : facts_) {
      const bool is_open = fact.kind == FactKind::moment && !fact.is_negated &&
                           fact.moment.actor == Actor::either && fact.pieces.empty();
      if (is_open && (nearest == nullptr || fact.terms.front() < place)) nearest = &fact;
    }
    if (nearest == nullptr) return;
    nearest->moment.actor = actor;
    nearest->terms.push_back(place);
  }

  void correct() {
    if (facts_.empty()) return;
    facts_.pop_back();
    clause_start_ = std::min(clause_start_, facts_.size());
  }

  /// The latest moment, if it is in this clause.
  StatedFact* last_moment() {
    for (std::size_t number = facts_.size(); number-- > clause_start_;) {
      if (facts_[number].kind == FactKind::moment) return &facts_[number];
    }
    return nullptr;
  }

  static bool can_be_final(const Moment& moment) {
    return !moment.move.empty() && !moment.mate && !moment.motif.ends_with("-mate") &&
           !moment.move.ends_with('#');
  }

  /// Pieces that are listed together stand on the board together.
  StatedFact* position_being_listed(const WordTerm& act) {
    const auto is_position = [](const Moment& moment) {
      return moment.parts() == (moment.has.empty() ? 0 : 1);
    };
    if (facts_.empty() || sequel_ || negation_ || (!act.moments.empty() && !is_position(act.moments[0])))
      return nullptr;
    StatedFact& last = facts_.back();
    if (last.kind != FactKind::moment || last.is_negated || !is_position(last.moment)) return nullptr;
    for (std::size_t between = last.terms.back() + 1; between < here(); ++between) {
      if (!terms_[between].is("and|,|with|while|have|be|who|both|glue|against")) return nullptr;
    }
    return !last.pieces.empty() || !act.pieces.empty() ? &last : nullptr;
  }

  void read_act(const WordTerm& act) {
    // No option asks for one of two moments, so the second is reported.
    if (at(-1).is("or") && at(-2).is("act") && !negation_) return;
    if ((at(-1).is("both") || (at(-2).is("both") && at(-1).is("have|play"))) && act.moments.size() == 1 &&
        act.party == Party::none && act.moments[0].has.empty()) {
      for (const Actor side : {Actor::white, Actor::black}) add_moment(act.moments[0], side);
      return;
    }
    const bool follows_resignation = at(-1).is("after") && at(-2).is("lost:resignation");
    Actor actor = actors_.doer_at(place_);
    if (follows_resignation && actor == Actor::either) actor = other_actor(actors_.player_at(place_ - 2));
    StatedFact* fact = position_being_listed(act);
    if (fact != nullptr) {
      fact->terms.push_back(here());
      if (!act.moments.empty()) fact->moment.has = act.moments[0].has;
    } else if (act.moments.empty()) {
      fact = add_moment({}, actor);
    } else {
      for (const Moment& moment : act.moments) fact = add_moment(moment, actor);
    }
    if (fact == nullptr) return;
    for (const PlacedPiece& piece : act.pieces) fact->pieces.push_back({actor, piece});
    if ((finish_ || follows_resignation) && can_be_final(fact->moment)) fact->moment.final = true;
    if (finish_) fact->terms.push_back(*std::exchange(finish_, std::nullopt));
    if (at(-1).is("after") && at(-2).is("act")) swap_last_moments();
  }

  /// A comment belongs to a move that is named just before it. After anything else it may stand anywhere.
  void read_comment(const WordTerm& term) {
    StatedFact* const fact =
        is_plain_move(at(at(-1).is("while|with|have") ? -2 : -1)) ? last_moment() : nullptr;
    if (fact == nullptr || fact->is_negated || negation_ || fact->moment.move.starts_with("1.")) {
      add({.kind = FactKind::moment, .moment = {.comment = term.value}});
      return;
    }
    fact->moment.comment = term.value;
    fact->terms.push_back(here());
  }

  /// "Mate after a sacrifice" names them in reverse.
  void swap_last_moments() {
    if (facts_.size() < 2) return;
    StatedFact &first = facts_[facts_.size() - 2], &second = facts_.back();
    if (first.kind != FactKind::moment || first.is_negated || first.moment.is_later || second.is_negated)
      return;
    std::swap(first, second);
    second.moment.is_later = true;
  }

  /// A game has one mate, so "he mated me" and "Qc7 mate" are the same moment. This joins them.
  StatedFact* same_mate(const Moment& moment) {
    const auto is_mate = [](const Moment& each) { return each.mate || each.motif.ends_with("-mate"); };
    const auto is_bare = [](const Moment& each) { return each.mate && each.parts() == 1; };
    if (!is_mate(moment) || negation_ || is_unreal_) return nullptr;
    for (StatedFact& fact : facts_) {
      if (!is_mate(fact.moment) || fact.is_negated || (!is_bare(moment) && !is_bare(fact.moment))) continue;
      const Actor actor = fact.moment.actor != Actor::either ? fact.moment.actor : moment.actor;
      if (is_bare(fact.moment)) fact.moment = moment;
      fact.moment.actor = actor;
      fact.terms.push_back(here());
      return &fact;
    }
    return nullptr;
  }

  StatedFact* add_moment(Moment moment, Actor actor) {
    if (moment.actor == Actor::either) moment.actor = actor;
    if (StatedFact* const same = same_mate(moment)) return same;
    const bool has_earlier = std::any_of(facts_.begin(), facts_.end(), [](const StatedFact& fact) {
      return fact.kind == FactKind::moment && !fact.is_negated;
    });
    moment.is_later = sequel_ && has_earlier && !negation_;
    sequel_.reset();
    return with_pending_number(add({.kind = FactKind::moment, .moment = std::move(moment)}));
  }

  /// Gives the latest fact the move number that came before it, as in "on move 20 he castled".
  StatedFact* with_pending_number(StatedFact* fact) {
    if (fact != nullptr && pending_number_) {
      // It was taken for the game's length, for want of anything else.
      const WordTerm& number = terms_[*pending_number_];
      fact->moment.moves = number.numbers;
      fact->terms.push_back(*pending_number_);
      std::erase_if(facts_, [&](const StatedFact& each) { return each.terms.front() == *pending_number_; });
      clause_start_ = std::min(clause_start_, facts_.size() - 1);
      pending_number_.reset();
      return &facts_.back();
    }
    return fact;
  }

  void add_winner(Actor winner) { add({.kind = FactKind::winner, .actor = winner}); }

  void read_result(const WordTerm& term) {
    const bool is_denied = negation_.has_value();
    // "Did not lose on time" rules out neither a loss nor a win on time.
    if (is_denied && at(1).is("ended") && !term.is("ended")) is_unreal_ = true;
    if (term.is("ended:resignation|ended:time") && at(-1).is("whose"))
      add_winner(other_actor(actors_.player_at(place_)));
    if (term.is("score")) {
      add_option("result", term.value);
      if (at(-1).is("who:name") && at(1).is("who:name") && !at(-2).is("who:name|against"))
        add_colour(actors_.actor_of(at(-1).party), Color::white);
    } else if (term.is("unbeaten")) {
      if (StatedFact* fact = add({.kind = FactKind::winner, .actor = other_actor(actors_.player_at(place_))}))
        fact->is_negated = true;
    } else if (term.is("draw") && at(-1).is("and|or") && at(-2).is("won|lost") && !facts_.empty() &&
               facts_.back().kind == FactKind::winner && !facts_.back().is_negated) {
      // "Wins and draws" are all but the losses.
      facts_.back().actor = other_actor(facts_.back().actor);
      facts_.back().is_negated = true;
      facts_.back().terms.push_back(here());
    } else if (term.is("decisive")) {
      if (StatedFact* fact = add_option("result", "draw")) fact->is_negated = !fact->is_negated;
    } else if (term.is("draw")) {
      // "A drawn ending" may yet be lost.
      StatedFact* const fact = is_unreal_ ? nullptr : add_option("result", "draw");
      if (fact != nullptr && term.article == "a" && at(1).is("act|ending")) fact->is_unsure = true;
    } else if (term.is("won|lost")) {
      const Actor player = actors_.player_at(place_);
      if (player != Actor::either) {
        add_winner(term.is("won") ? player : other_actor(player));
      } else if (!is_denied && !is_unreal_) {
        outcomes_.emplace_back(here(), term.is("won") ? Actor::winner : Actor::loser);
      }
    } else if (term.is("beat|flag")) {
      // "I flagged him" is a win, but "I flagged" is a loss.
      const bool has_object = at(1).is("who|whose|rating|on|against") || term.is("beat");
      const Actor doer = actors_.doer_at(place_);
      const Actor winner = doer != Actor::either ? doer : actors_.player_at(place_);
      add_winner(has_object || actors_.is_passive(place_) || at(1).is("by") ? winner : other_actor(winner));
    }
    if (term.value.empty() || term.is("score") || is_unreal_ || (is_denied && !term.is("ended"))) return;
    add_option("ended", term.value);
  }

  /// `on move 20` is about the act beside it, or else about the end of the game.
  void read_move_number(const WordTerm& term) {
    StatedFact* fact = at(-1).is("won|lost|draw|ended|finish") ? nullptr : last_moment();
    if (fact == nullptr && at(-1).is("clock_time") && !facts_.empty() &&
        facts_.back().kind == FactKind::clock)
      fact = &facts_.back();
    if (fact != nullptr && !fact->moment.moves) {
      fact->moment.moves = term.numbers;
      fact->terms.push_back(here());
      return;
    }
    const bool is_of_end = at(-1).is("won|lost|draw|ended|finish|beat|who|game") ||
                           (!facts_.empty() && facts_.back().kind == FactKind::winner);
    if (is_of_end && add_option("length", move_range_text(term.numbers)) != nullptr &&
        !at(-1).is("won|lost|draw|ended"))
      pending_number_ = here();
    if (!is_of_end && add_option("length", move_range_text({term.numbers.least, unbounded})) != nullptr)
      pending_number_ = here();
  }

  void read_length(const WordTerm& term) {
    const std::optional<Range<int>> moves = negation_ ? complement_of(term.numbers) : std::nullopt;
    if (StatedFact* fact = add_option("length", move_range_text(moves.value_or(term.numbers)));
        fact != nullptr && moves)
      fact->is_negated = false;
  }

  void read_rating(const WordTerm& term) {
    const auto [least, most] = term.numbers;
    // No option asks for one player's own rating.
    if (term.value == "own") return;
    if (term.value == "opponent" && cast_.has_subject) {
      add_option("opponent_elo", move_range_text(term.numbers));
      return;
    }
    if (least > 0) add_option("min_elo", std::to_string(least));
    if (most != unbounded) add_option("max_elo", std::to_string(most));
  }

  void read_opening(const WordTerm& term) {
    const bool is_denied = negation_.has_value();
    add_option("opening", term.value);
    // "He beat my Sicilian" says who had Black.
    const Actor chooser = actors_.chooser_at(place_);
    const std::optional<Color> colour =
        needs_subject(chooser) && !is_denied ? chooser_of(term.value) : std::nullopt;
    if (colour) add_colour(chooser, *colour);
  }

  /// A colour that is only implied.
  void add_colour(Actor actor, Color colour) {
    add({.kind = FactKind::colour, .value = std::string(name_of(colour)), .actor = actor, .is_unsure = true});
  }

  void read_header(const WordTerm& term) {
    if (term.is("date")) {
      add({.kind = FactKind::period, .days = term.days});
    } else if (term.is("colour|seat")) {
      const Actor wearer = term.is("seat") ? actors_.actor_of(term.party) : actors_.wearer_at(place_);
      add({.kind = FactKind::colour, .value = term.value, .actor = wearer});
    } else if (term.is("nickname")) {
      add({.kind = FactKind::nickname, .value = term.value});
    } else if (term.is("move_number")) {
      read_move_number(term);
    } else if (term.is("length")) {
      read_length(term);
    } else if (term.is("rating")) {
      read_rating(term);
    } else if (term.is("opening")) {
      read_opening(term);
    } else if (term.is("round_number") && term.numbers.most != unbounded) {
      add_option("round", move_range_text(term.numbers));
    } else if (term.is("variations")) {
      add_option(term.tag, "");
    } else if (term.is("main_line") && !at(-1).is("opening") && !at(1).is("opening|of")) {
      if (StatedFact* fact = add_option("variations", "")) fact->is_negated = !fact->is_negated;
    } else if (term.is("event|eco|speed|variant|sort")) {
      add_option(term.tag, term.value);
    }
  }

  const WordTerms& terms_;
  const Cast& cast_;
  ActorTracker actors_;
  std::ptrdiff_t place_ = 0;
  std::vector<StatedFact> facts_;
  /// The first fact of this clause, and the first of the latest clause that had any.
  std::size_t clause_start_ = 0;
  std::size_t hedged_from_ = 0;
  bool has_had_clause_ = false;

  // The places of the words that are waiting for something to apply to.
  std::vector<std::size_t> hedges_;
  std::optional<std::size_t> negation_;
  std::optional<std::size_t> sequel_;
  std::optional<std::size_t> finish_;
  std::optional<std::size_t> pending_number_;
  /// Each `won` or `lost` that has no player.
  std::vector<std::pair<std::size_t, Actor>> outcomes_;
  /// The clause is about a threat or a missed chance.
  bool is_unreal_ = false;
};

}  // namespace

std::vector<StatedFact> facts_in(const WordTerms& terms, const Cast& cast) {
  return ClauseReader(terms, cast).run();
}

}  // namespace dejaboard::engine
