#include "words/request_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "dejaboard/error.hpp"
#include "notation/game_terms.hpp"
#include "query/nicknames.hpp"
#include "query/openings/resolve.hpp"
#include "query/options.hpp"
#include "words/moment_options.hpp"
#include "words/recorded_notes.hpp"

namespace dejaboard::engine {
namespace {

using Facts = std::vector<const StatedFact*>;

/// The ends of a period, as briefly as they can be written: 1970 and 1974, or 2021-06 and 2021-08.
std::pair<std::string, std::string> period_texts(Days days) {
  using std::chrono::year_month_day;
  int precision = 1;
  for (const auto edge :
       {days.least, days.most == all_days.most ? days.most : days.most + std::chrono::days(1)}) {
    if (edge == all_days.least || edge == all_days.most) continue;
    const year_month_day date(edge);
    precision = std::max(precision, static_cast<unsigned>(date.day()) != 1     ? 3
                                    : static_cast<unsigned>(date.month()) != 1 ? 2
                                                                               : 1);
  }
  const auto text = [&](std::chrono::sys_days day) {
    if (day == all_days.least || day == all_days.most) return std::string();
    const year_month_day date(day);
    return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()))
        .substr(0, 1 + 3 * static_cast<std::size_t>(precision));
  };
  return {text(days.least), text(days.most)};
}

std::optional<Days> days_of(const StatedFact& fact) {
  constexpr std::chrono::days day(1);
  if (!fact.is_negated) return fact.days;
  if (fact.days.least == all_days.least) return Days{fact.days.most + day, all_days.most};
  return fact.days.most == all_days.most ? std::optional(Days{all_days.least, fact.days.least - day})
                                         : std::nullopt;
}

bool is_part_of_opening(const std::string& part, const std::string& whole) {
  const std::vector<Opening> parts = resolve_opening(part, true).openings;
  const std::vector<Opening> wholes = resolve_opening(whole, true).openings;
  return !parts.empty() && std::any_of(wholes.begin(), wholes.end(), [&](Opening wider) {
    return OpeningBook::built_in().is_within(parts.front(), wider);
  });
}

class RequestBuilder {
 public:
  RequestBuilder(const std::vector<StatedFact>& facts, const Cast& cast, const LibraryView& library,
                 SearchSpec& spec)
      : facts_(facts), cast_(cast), library_(library), spec_(spec), given_(spec) {}

  std::vector<std::size_t> run() && {
    if (const Facts named = of_kind(StatedFact::Kind::nickname); !named.empty())
      add_named_game(*named.front());
    if (!is_named_game_) add_players();
    add_colour();
    add_result();
    add_period();
    add_options();
    add_play();
    // With other players' games beside one's own, something has to say that they are "my games".
    if (cast_.is_first_person && cast_.player.empty() && !library_.has_only_accounts && !speaks_of_subject())
      set("side", "mine", false);
    return std::move(used_);
  }

 private:
  Facts of_kind(StatedFact::Kind kind, std::string_view option = "") const {
    Facts found;
    for (const StatedFact& fact : facts_) {
      if (fact.kind == kind && (option.empty() || fact.option == option)) found.push_back(&fact);
    }
    return found;
  }
  void use(const StatedFact& fact) {
    used_.insert(used_.end(), fact.terms.begin(), fact.terms.end());
    used_.insert(used_.end(), fact.clock_terms.begin(), fact.clock_terms.end());
  }

  void add_play() {
    std::vector<StatedFact> stated;
    for (const StatedFact* fact : of_kind(StatedFact::Kind::moment)) stated.push_back(*fact);
    stated = fit_to_records(stated, spec_, library_);
    Facts moments;
    for (const StatedFact& fact : stated) moments.push_back(&fact);
    for (const StatedFact* fact : add_moments(
             moments, [&](auto... option) { return set(option...); }, spec_))
      use(*fact);
  }

  bool speaks_of_subject() const {
    return std::any_of(spec_.clues.begin(), spec_.clues.end(), [](const SearchClue& each) {
      const auto* result = std::get_if<clue::GameResult>(&each);
      const auto* anytime = std::get_if<clue::Anytime>(&each);
      return is_one_of<clue::Side, clue::PlayedAs, clue::Name<clue::NameOf::opponent>, clue::OpponentElo>(
                 each) ||
             (result != nullptr && result->result.index() == 1) ||
             (anytime != nullptr && needs_subject(anytime->moment.actor));
    });
  }

  /// Fails if the value is not valid, or if the request already came with that option.
  bool set(std::string_view name, const std::string& value, bool is_unsure) {
    const auto is_given = [&](const SearchClue& each) { return option_of(each) == name; };
    const bool can_repeat = name == "anytime" || name == "never" || name == "except";
    if ((!can_repeat && std::any_of(given_.clues.begin(), given_.clues.end(), is_given)) ||
        (name == "sort" && given_.order))
      return false;
    try {
      name == "pattern" ? set_pattern(spec_, value) : query_option(name).apply(spec_, value);
    } catch (const InputError&) {
      return false;
    }
    if (is_unsure && !can_repeat && !spec_.is_unsure(name)) spec_.unsure.emplace_back(name);
    return true;
  }
  void set_from(const StatedFact& fact, std::string_view name, const std::string& value) {
    if (fact.is_negated ? set("except", fmt::format("{}={}", name, value), false)
                        : set(name, value, fact.is_unsure))
      use(fact);
  }

  void add_named_game(const StatedFact& fact) {
    constexpr int moves_off = 2;
    const NamedGame& game = named_games()[*parse_number<std::size_t>(fact.value)];
    set("white", std::string(game.white), false);
    set("black", std::string(game.black), false);
    set("since", std::to_string(game.year), false);
    set("until", std::to_string(game.year), false);
    set("length", fmt::format("{}-{}", std::max(0, game.moves - moves_off), game.moves + moves_off), false);
    set("result", std::string(to_string(game.result)), false);
    use(fact);
    given_ = spec_;
    is_named_game_ = !cast_.has_subject || cast_.player.empty();
  }

  void add_players() {
    if (!cast_.player.empty()) set("player", cast_.player, false);
    if (!cast_.opponent.empty()) set("opponent", cast_.opponent, false);
    for (const std::string& name : cast_.excluded)
      set("except", (cast_.has_subject ? "opponent=" : "player=") + name, false);
  }

  void add_colour() {
    Facts colours = of_kind(StatedFact::Kind::colour);
    std::stable_partition(colours.begin(), colours.end(),
                          [](const StatedFact* fact) { return !fact->is_unsure; });
    for (const StatedFact* fact : colours) {
      if (!needs_subject(fact->actor)) continue;
      const bool is_white = ((fact->value == "white") == (fact->actor == Actor::mine)) != fact->is_negated;
      const auto* known = spec_.find<clue::PlayedAs>();
      if (known != nullptr ? (known->color == Color::white) == is_white
                           : set("color", is_white ? "white" : "black", fact->is_unsure))
        use(*fact);
    }
  }

  /// The value of the option `result` that a fact stands for.
  static std::string result_of(const StatedFact& fact) {
    if (fact.kind == StatedFact::Kind::option) return fact.value;
    switch (fact.actor) {
      case Actor::mine: return "win";
      case Actor::theirs: return "loss";
      case Actor::white: return "1-0";
      case Actor::black: return "0-1";
      default: return "";
    }
  }

  /// A story ends with its result, so the last one counts. "Tal won" and "Black won" also give Tal's colour.
  void add_result() {
    Facts results;
    for (const StatedFact& fact : facts_) {
      if ((fact.kind != StatedFact::Kind::winner && fact.option != "result") || result_of(fact).empty())
        continue;
      if (fact.is_negated) set_from(fact, "result", result_of(fact));
      if (!fact.is_negated) results.push_back(&fact);
    }
    if (results.empty()) return;
    std::stable_partition(results.begin(), results.end(),
                          [](const StatedFact* fact) { return fact->is_unsure; });
    // A player who runs out of time against a bare king has not lost.
    const auto is_draw = [](const StatedFact* fact) { return result_of(*fact) == "draw"; };
    const Facts endings = of_kind(StatedFact::Kind::option, "ended");
    const bool is_drawn = std::any_of(results.begin(), results.end(), is_draw) && !endings.empty() &&
                          endings.back()->value == "time";
    const StatedFact& last =
        is_drawn ? **std::find_if(results.begin(), results.end(), is_draw) : *results.back();
    const std::string result = result_of(last);
    set_from(last, "result", result);
    for (const StatedFact* fact : results) {
      const std::string other = result_of(*fact);
      const bool gives_colour =
          other != "draw" && result != "draw" && contains(other, '-') != contains(result, '-');
      if (gives_colour && spec_.find<clue::PlayedAs>() == nullptr) {
        const bool is_white = (other == "win" || result == "win") == (other == "1-0" || result == "1-0");
        set("color", is_white ? "white" : "black", true);
      }
      if (other == result || gives_colour) use(*fact);
    }
  }

  /// Dates that overlap narrow each other down. Any other after the first is not used.
  void add_period() {
    std::optional<Days> period;
    bool is_unsure = false;
    Facts used;
    for (const StatedFact* fact : of_kind(StatedFact::Kind::period)) {
      const std::optional<Days> days = days_of(*fact);
      if (!days) continue;
      const Days both{std::max(days->least, period.value_or(all_days).least),
                      std::min(days->most, period.value_or(all_days).most)};
      if (both.least > both.most) continue;
      period = both;
      is_unsure = is_unsure || fact->is_unsure;
      used.push_back(fact);
    }
    if (!period) return;
    const auto [since, until] = period_texts(*period);
    const bool has_since = !since.empty() && set("since", since, is_unsure);
    const bool has_until = !until.empty() && set("until", until, is_unsure);
    if (!has_since && !has_until) return;
    for (const StatedFact* fact : used) use(*fact);
  }

  /// Most games over the board say only who won, so that "resigned" would rule them all out.
  bool records_resignations() const {
    SearchSpec resigned;
    resigned.add(clue::Ended{{Ending::resignation}});
    return 20 * library_.count(resigned) > library_.games;
  }

  /// Returns what one option should say for two facts, or nothing if they do not go together.
  static std::optional<std::string> combined(const std::string& option, const std::string& first,
                                             const std::string& second) {
    if (first == second) return first;
    if (option == "event") return contains(first, second) ? first : first + ", " + second;
    if (option == "speed" || option == "eco" || option == "variant") return first + "," + second;
    if (option == "opening") {
      if (is_part_of_opening(first, second)) return first;
      return is_part_of_opening(second, first) ? std::optional(second) : std::nullopt;
    }
    if (option != "length") return std::nullopt;
    const Range<int> a = parse_move_range(first), b = parse_move_range(second);
    const Range<int> both{std::max(a.least, b.least), std::min(a.most, b.most)};
    // "A miniature of 28 moves" has 28.
    return both.least <= both.most               ? move_range_text(both)
           : b.most - b.least < a.most - a.least ? second
                                                 : first;
  }

  void add_options() {
    std::map<std::string, std::pair<std::string, Facts>> values;
    for (const StatedFact* fact : of_kind(StatedFact::Kind::option)) {
      if (fact->option == "result") continue;
      if (fact->option == "ended" && fact->value == "resignation" && !records_resignations()) continue;
      // Variations are left out anyway.
      if (fact->is_negated && fact->option == "variations") {
        use(*fact);
        continue;
      }
      if (fact->is_negated) {
        set_from(*fact, fact->option, fact->value);
        continue;
      }
      auto& [value, sources] = values.try_emplace(fact->option, fact->value, Facts()).first->second;
      if (const std::optional<std::string> both = combined(fact->option, value, fact->value)) {
        value = *both;
        sources.push_back(fact);
      }
    }
    // The lowest rating must be set before the highest is checked against it.
    for (auto entry = values.rbegin(); entry != values.rend(); ++entry) {
      const auto& [value, sources] = entry->second;
      const bool is_unsure =
          std::all_of(sources.begin(), sources.end(), [](const StatedFact* fact) { return fact->is_unsure; });
      if (!set(entry->first, value, is_unsure)) continue;
      for (const StatedFact* fact : sources) use(*fact);
    }
  }

  const std::vector<StatedFact>& facts_;
  const Cast& cast_;
  const LibraryView& library_;
  SearchSpec& spec_;
  /// The clues that no fact may replace.
  SearchSpec given_;
  bool is_named_game_ = false;
  std::vector<std::size_t> used_;
};

}  // namespace

std::vector<std::size_t> add_facts(const std::vector<StatedFact>& facts, const Cast& cast,
                                   const LibraryView& library, SearchSpec& spec) {
  return RequestBuilder(facts, cast, library, spec).run();
}

}  // namespace dejaboard::engine
