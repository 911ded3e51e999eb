#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/summaries/summarise.hpp"
#include "base/text.hpp"
#include "notation/endings.hpp"
#include "notation/game_terms.hpp"

namespace dejaboard::engine {
namespace {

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

/// Writes the questions whose answers can be put as options of this query, and then match as many games as
/// were counted.
class Asker {
 public:
  Asker(const Query& query, const Tallies& tallies) : query_(query), tallies_(tallies) {}

  std::vector<Question> all() const {
    std::vector<Question> questions{
        {"Were the queens on?",
         {where("Yes", Trait::queens_on, "[Qq]"), where("No", Trait::queens_off, "not [Qq]")}}};
    const bool has_side = query_.stated("side") != nullptr;
    if (!query_.shift && (query_.has_colours() || (has_side && !query_.motif.empty()))) {
      const bool is_mine = has_side && to_lower(typed("side")) == "mine";
      questions.push_back(about_king(!has_side ? "White's"
                                     : is_mine ? "your"
                                               : "their",
                                     'K', Trait::white_king_left));
      questions.push_back(about_king(!has_side ? "Black's"
                                     : is_mine ? "their"
                                               : "your",
                                     'k', Trait::black_king_left));
    }
    if (typed("moves").empty()) questions.push_back(about_time());
    if (!query_.flip && typed("result").empty()) questions.push_back(about_result());
    questions.push_back(about_speed());
    questions.push_back(about_ending());
    questions.push_back(about_date());
    return questions;
  }

 private:
  std::string typed(const char* option) const {
    const auto given = query_.typed_options.find(option);
    return given == query_.typed_options.end() || given->second.empty() ? "" : given->second.front();
  }

  /// A lone `with` is shown at its motif, which must stay so beside a condition on the position.
  Answer on_position(std::string text, Trait trait, Option option) const {
    Answer answer{std::move(text), tallies_.traits[static_cast<std::size_t>(trait)], {std::move(option)}};
    if (!query_.motif.empty() && typed("motif").empty())
      answer.options.emplace_back("motif", typed("with").substr(0, typed("with").find(',')));
    return answer;
  }

  Answer where(std::string text, Trait trait, const std::string& condition) const {
    return on_position(
        std::move(text), trait,
        {"where",
         typed("where").empty() ? condition : fmt::format("({}) and {}", typed("where"), condition)});
  }

  Question about_king(std::string_view whose, char king, Trait left) const {
    const auto wing = [&](const char* text, int number, const char* zone) {
      return where(text, static_cast<Trait>(static_cast<int>(left) + number),
                   fmt::format("{}@{}", king, zone));
    };
    return {fmt::format("Where was {} king?", whose),
            {wing("Queenside", 0, "a1:c8"), wing("Centre", 1, "d1:e8"), wing("Kingside", 2, "f1:h8")}};
  }

  Question about_time() const {
    const std::string middle = fmt::format("{}-{}", last_opening_move + 1, last_middlegame_move);
    return {"How far into the game was it?",
            {on_position(fmt::format("By move {}", last_opening_move), Trait::opening,
                         {"moves", fmt::format("0-{}", last_opening_move)}),
             on_position("Moves " + middle, Trait::middlegame, {"moves", middle}),
             on_position("Later", Trait::late, {"moves", fmt::format("{}-", last_middlegame_move + 1)})}};
  }

  Question about_result() const {
    Question question{"How did the game end?"};
    for (const auto& [text, result, option] : {std::tuple{"White won", Result::white_wins, "1-0"},
                                               {"Drawn", Result::draw, "draw"},
                                               {"Black won", Result::black_wins, "0-1"}})
      question.answers.push_back(
          {text, tallies_.real_results[static_cast<std::size_t>(result)], {{"result", option}}});
    return question;
  }

  Question about_speed() const {
    Question question{"How fast was the game?"};
    for (std::size_t speed = 1; speed < tallies_.speeds.size(); ++speed) {
      const std::string name(to_string(static_cast<Speed>(speed)));
      question.answers.push_back(
          {to_upper(name.front()) + name.substr(1), tallies_.speeds[speed], {{"speed", name}}});
    }
    return question;
  }

  Question about_ending() const {
    constexpr std::array<const char*, ending_names.size()> texts{
        "",          "Checkmate",  "Stalemate",           "On time",     "Resignation",
        "Agreement", "Repetition", "Too little material", "Fifty moves", "Abandoned"};
    Question question{"How was it decided?"};
    for (std::size_t ending = 1; ending < texts.size(); ++ending)
      question.answers.push_back(
          {texts.at(ending), tallies_.endings.at(ending), {{"ended", std::string(ending_names.at(ending))}}});
    return question;
  }

  /// By years, unless most of the games are of one.
  Question about_date() const {
    constexpr std::uint32_t months = Tallies::months_a_year;
    const Split years = split_evenly(tallies_.years());
    const bool knows_months = std::all_of(tallies_.months.begin(), tallies_.months.end(),
                                          [](const auto& each) { return each.first % months != 0; });
    const bool by_months =
        knows_months && 4 * std::min(years.earlier, years.later) < std::max(years.earlier, years.later);
    const Split split = by_months ? split_evenly(tallies_.months) : years;
    const auto date = [&](std::uint32_t key) {
      return by_months ? fmt::format("{:04}-{:02}", key / months, key % months) : fmt::format("{:04}", key);
    };
    const std::string until = date(split.last_early);
    const std::string since = date(split.last_early + (by_months && split.last_early % months == 12 ? 2 : 1));
    return {"When was it played?",
            {{"Until " + until, split.earlier, {{"until", until}}},
             {"Since " + since, split.later, {{"since", since}}}}};
  }

  const Query& query_;
  const Tallies& tallies_;
};

/// The share of the hits that is expected to be left after the answer. A game that fits no answer stays among
/// all.
double share_left(const Question& question, std::size_t total) {
  double answered = 0;
  double left = 0;
  for (const Answer& answer : question.answers) {
    const double share = static_cast<double>(answer.games) / static_cast<double>(total);
    answered += share;
    left += share * share;
  }
  // A date can always be found that splits evenly, but people are less sure of it than of the board.
  const double doubt = question.answers.front().options.front().name == "until" ? 0.2 : 0;
  return doubt + (answered > 1 ? left / answered : left + 1 - answered);
}

}  // namespace

std::vector<Question> best_questions(const Query& query, std::size_t total, const Tallies& tallies) {
  constexpr std::size_t most_questions = 4;
  constexpr double useless = 0.92;
  std::vector<Question> questions = Asker(query, tallies).all();
  for (Question& question : questions)
    std::erase_if(question.answers, [](const Answer& answer) { return answer.games == 0; });
  std::erase_if(questions, [&](const Question& question) {
    return question.answers.size() < 2 || share_left(question, total) > useless;
  });
  std::stable_sort(questions.begin(), questions.end(), [&](const Question& a, const Question& b) {
    return share_left(a, total) < share_left(b, total);
  });
  questions.resize(std::min(questions.size(), most_questions));
  return questions;
}

}  // namespace dejaboard::engine
