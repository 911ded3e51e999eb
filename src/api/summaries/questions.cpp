// The questions whose answers would narrow a search's hits most.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "api/forms/request_forms.hpp"
#include "api/summaries/score.hpp"
#include "api/summaries/summarise.hpp"
#include "base/text.hpp"
#include "notation/dates.hpp"
#include "notation/endings.hpp"
#include "notation/game_terms.hpp"
#include "query/spec/derived.hpp"

namespace dejaboard::engine {
namespace {

/// An answer, as the clue that it adds to the search.
struct Choice {
  std::string text;
  std::size_t games = 0;
  SearchClue added;
};

struct DraftQuestion {
  std::string text;
  std::vector<Choice> choices{};
  /// Counts against a question that people are unsure of, as if it left this much more of the hits.
  double doubt = 0;
  /// Whether its answers tell White from Black.
  bool has_colours = false;
};

struct Split {
  std::uint32_t last_early = 0;
  std::size_t earlier = 0;
  std::size_t later = 0;
};

Split split_evenly(const std::map<std::uint32_t, std::size_t>& periods) {
  Split split;
  for (const auto& [period, games] : periods) split.later += games;
  for (const auto& [period, games] : periods) {
    if (split.earlier > 0 && split.earlier + games > split.later) break;
    split = {period, split.earlier + games, split.later - games};
  }
  return split;
}

Choice by_trait(std::string text, Trait trait, const Tallies& tallies, SearchClue added) {
  return {std::move(text), tallies.traits[static_cast<std::size_t>(trait)], std::move(added)};
}

DraftQuestion about_queens(const Tallies& tallies) {
  return {"Were the queens on?",
          {by_trait("Yes", Trait::queens_on, tallies, clue::Where{"[Qq]"}),
           by_trait("No", Trait::queens_off, tallies, clue::Where{"not [Qq]"})}};
}

DraftQuestion about_king(Color color, const Doer& doer, const Tallies& tallies) {
  const bool is_white = color == Color::white;
  const auto wing = [&](const char* text, int number, const char* zone) {
    const Trait left = is_white ? Trait::white_king_left : Trait::black_king_left;
    return by_trait(text, static_cast<Trait>(static_cast<int>(left) + number), tallies,
                    clue::Where{fmt::format("{}@{}", is_white ? 'K' : 'k', zone)});
  };
  const char* whose = is_white ? "White's" : "Black's";
  if (doer.is_subject && doer.color) whose = *doer.is_subject == (doer.color == color) ? "your" : "their";
  return {fmt::format("Where was {} king?", whose),
          {wing("Queenside", 0, "a1:c8"), wing("Centre", 1, "d1:e8"), wing("Kingside", 2, "f1:h8")},
          0,
          true};
}

DraftQuestion about_time(const Tallies& tallies) {
  const auto phase = [&](std::string text, Trait trait, int first, int last) {
    return by_trait(std::move(text), trait, tallies, clue::MoveNumbers{{first, last}});
  };
  return {"How far into the game was it?",
          {phase(fmt::format("By move {}", last_opening_move), Trait::opening, 0, last_opening_move),
           phase(fmt::format("Moves {}-{}", last_opening_move + 1, last_middlegame_move), Trait::middlegame,
                 last_opening_move + 1, last_middlegame_move),
           phase("Later", Trait::late, last_middlegame_move + 1, unbounded)}};
}

DraftQuestion about_length(const Tallies& tallies) {
  return {"How long was the game?",
          {{fmt::format("Up to {} moves", last_opening_move), tallies.lengths[0],
            clue::Length{{0, last_opening_move}}},
           {fmt::format("{}-{} moves", last_opening_move + 1, last_middlegame_move), tallies.lengths[1],
            clue::Length{{last_opening_move + 1, last_middlegame_move}}},
           {"Longer", tallies.lengths[2], clue::Length{{last_middlegame_move + 1, unbounded}}}},
          // People remember who won better than how long it took.
          0.1};
}

/// Its counts are those of the summary's score. It has no answers if no clue would choose just those games.
DraftQuestion about_result(const Scorer& scorer, const Tallies& tallies) {
  const SideScore score = scorer.score_of(tallies.outcomes);
  const Choice drawn{"Drawn", score.draws, clue::GameResult{Result::draw}};
  if (scorer.is_subject()) {
    if (tallies.without_one_subject > 0) return {};
    return {fmt::format("How did it end for {}?", score.name),
            {{"Won", score.wins, clue::GameResult{PlayedBy::Outcome::win}},
             drawn,
             {"Lost", score.losses, clue::GameResult{PlayedBy::Outcome::loss}}}};
  }
  if (!scorer.color()) return {};
  const bool is_white = scorer.color() == Color::white;
  return {"How did the game end?",
          {{"White won", is_white ? score.wins : score.losses, clue::GameResult{Result::white_wins}},
           drawn,
           {"Black won", is_white ? score.losses : score.wins, clue::GameResult{Result::black_wins}}}};
}

DraftQuestion about_speed(const Tallies& tallies) {
  DraftQuestion question{"How fast was the game?"};
  for (std::size_t number = 1; number < tallies.speeds.size(); ++number) {
    const auto speed = static_cast<Speed>(number);
    const std::string name(to_string(speed));
    question.choices.push_back(
        {to_upper(name.front()) + name.substr(1), tallies.speeds[number], clue::Speeds{{speed}}});
  }
  return question;
}

DraftQuestion about_ending(const Tallies& tallies) {
  constexpr std::array<const char*, ending_names.size()> texts{
      "",          "Checkmate",  "Stalemate",           "On time",     "Resignation",
      "Agreement", "Repetition", "Too little material", "Fifty moves", "Abandoned"};
  DraftQuestion question{"How was it decided?"};
  for (std::size_t ending = 1; ending < texts.size(); ++ending)
    question.choices.push_back(
        {texts.at(ending), tallies.endings.at(ending), clue::Ended{{static_cast<Ending>(ending)}}});
  return question;
}

/// Splits the games by year, or by month if most of them are from one year.
DraftQuestion about_date(const Tallies& tallies) {
  constexpr std::uint32_t months = Tallies::months_a_year;
  const Split years = split_evenly(tallies.years());
  const bool knows_months = std::all_of(tallies.months.begin(), tallies.months.end(),
                                        [](const auto& each) { return each.first % months != 0; });
  const bool by_months =
      knows_months && 4 * std::min(years.earlier, years.later) < std::max(years.earlier, years.later);
  const Split split = by_months ? split_evenly(tallies.months) : years;
  const auto date = [&](std::uint32_t key) {
    return by_months ? PlayTime(key / months, key % months, 0) : PlayTime(key, 0, 0);
  };
  const PlayTime until = date(split.last_early);
  const PlayTime since = date(split.last_early + (by_months && split.last_early % months == 12 ? 2 : 1));
  // Some date always splits the games evenly, but people are less sure of dates than of the board.
  return {"When was it played?",
          {{"Until " + date_text(until), split.earlier, clue::Until{until}},
           {"Since " + date_text(since), split.later, clue::Since{since}}},
          0.2};
}

/// Only the questions whose answers, once added to this search, match as many games as were counted for them.
std::vector<DraftQuestion> possible_questions(const SearchSpec& spec, const Query& query,
                                              const Tallies& tallies) {
  std::vector<DraftQuestion> questions;
  if (spec.describes_position()) questions.push_back(about_queens(tallies));
  const Doer& doer = query.doer;
  if (!query.shift && (doer.is_drawn || (doer.is_subject && doer.color && !query.motif.empty()))) {
    for (const Color color : both_colors) questions.push_back(about_king(color, doer, tallies));
  }
  if (spec.describes_position() && spec.find<clue::MoveNumbers>() == nullptr)
    questions.push_back(about_time(tallies));
  if (!spec.describes_position() && spec.find<clue::Length>() == nullptr)
    questions.push_back(about_length(tallies));
  if (spec.find<clue::GameResult>() == nullptr)
    questions.push_back(about_result(Scorer(spec, query, tallies), tallies));
  questions.push_back(about_speed(tallies));
  questions.push_back(about_ending(tallies));
  questions.push_back(about_date(tallies));
  return questions;
}

/// The share of the hits that is expected to be left after the answer. A game that fits no answer narrows
/// nothing.
double share_left(const DraftQuestion& question, std::size_t total) {
  double answered = 0;
  double left = 0;
  for (const Choice& choice : question.choices) {
    const double share = static_cast<double>(choice.games) / static_cast<double>(total);
    answered += share;
    left += share * share;
  }
  return question.doubt + (answered > 1 ? left / answered : left + 1 - answered);
}

/// `Answer::options`: the options that the changes set, with several conditions as one text.
std::vector<Option> single_valued(const Changes& changes) {
  std::vector<Option> options;
  for (const Option& change : changes) {
    // A motif that becomes `motif` can stay in `with` too, since that only repeats it.
    if (change.values.empty() || change.name == "with") continue;
    std::string text;
    for (std::size_t number = 0; number + 1 < change.values.size(); ++number)
      text += "(" + change.values[number] + ") and ";
    options.emplace_back(change.name, text + change.values.back());
  }
  return options;
}

}  // namespace

std::vector<Question> best_questions(const SearchSpec& spec, const Query& query, std::size_t total,
                                     const Tallies& tallies) {
  constexpr std::size_t most_questions = 4;
  constexpr double useless = 0.92;
  std::vector<DraftQuestion> drafts = possible_questions(spec, query, tallies);
  for (DraftQuestion& draft : drafts)
    std::erase_if(draft.choices, [](const Choice& choice) { return choice.games == 0; });
  std::erase_if(drafts, [&](const DraftQuestion& draft) {
    return draft.choices.size() < 2 || share_left(draft, total) > useless;
  });
  std::stable_sort(drafts.begin(), drafts.end(), [&](const DraftQuestion& a, const DraftQuestion& b) {
    return share_left(a, total) < share_left(b, total);
  });
  drafts.resize(std::min(drafts.size(), most_questions));

  const ChangesFrom changes(spec);
  std::vector<Question> questions;
  for (const DraftQuestion& draft : drafts) {
    Question& question = questions.emplace_back(Question{draft.text});
    for (const Choice& choice : draft.choices) {
      const SearchSpec answered =
          narrowed(draft.has_colours ? keeping_doer(spec, query.doer) : spec, choice.added);
      // The changes also spell out any words or picture, which options that are only added must not do.
      const Changes added = public_options(changes_between(options_of(spec), options_of(answered)));
      question.answers.push_back({choice.text, choice.games, single_valued(added), changes.to(answered)});
    }
  }
  return questions;
}

}  // namespace dejaboard::engine
