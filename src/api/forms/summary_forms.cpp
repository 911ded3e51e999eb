#include "api/forms/summary_forms.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/forms/request_forms.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "query/options.hpp"

namespace dejaboard {
namespace {

bool is_flag(const Option& option) { return engine::query_option(option.name).kind == OptionKind::flag; }

Json score_json(const Score& score) {
  return {{"white", score.white}, {"draw", score.draw}, {"black", score.black}, {"unknown", score.unknown}};
}

Json score_json(const SideScore& score) {
  return {{"name", score.name}, {"wins", score.wins}, {"draws", score.draws}, {"losses", score.losses}};
}

Json counts_json(const std::vector<Counted>& counts, bool are_numbers = false) {
  Json list = Json::array();
  for (const Counted& each : counts)
    list.push_back({{"value", are_numbers ? Json(parse_number(each.value).value_or(0)) : Json(each.value)},
                    {"games", each.games}});
  return list;
}

Json question_json(const Question& question) {
  Json answers = Json::array();
  for (const Answer& answer : question.answers) {
    Json options = Json::object();
    for (const Option& option : answer.options)
      options[option.name] = is_flag(option) ? Json(true) : Json(option.values.front());
    answers.push_back({{"text", answer.text},
                       {"games", answer.games},
                       {"options", options},
                       {"changes", engine::options_json(answer.changes)}});
  }
  return {{"text", question.text}, {"answers", answers}};
}

std::string next_move_text(const NextMove& next, bool has_score) {
  std::string text =
      fmt::format("  {:>9}  {:<10}", with_commas(next.games), (next.is_black ? "..." : "") + next.move);
  const SideScore& score = next.score;
  const auto finished = static_cast<double>(score.wins + score.draws + score.losses);
  const auto percent = [&](std::size_t games) { return 100 * static_cast<double>(games) / finished; };
  if (has_score && finished > 0)
    text += fmt::format("  won {:3.0f}%  drew {:3.0f}%  lost {:3.0f}%", percent(score.wins),
                        percent(score.draws), percent(score.losses));
  if (next.games > next.played)
    text += fmt::format("  ({} by transposition)", with_commas(next.games - next.played));
  if (next.in_variations != 0)
    text += next.in_variations == next.games
                ? "  (only in variations)"
                : fmt::format("  ({} in variations)", with_commas(next.in_variations));
  return text.substr(0, text.find_last_not_of(' ') + 1) + "\n";
}

constexpr std::size_t most_lines = 6;

std::string counts_text(std::string_view heading, std::span<const Counted> counts) {
  std::string text = counts.empty() ? "" : fmt::format("\n{}\n", heading);
  for (const Counted& each : counts)
    text += fmt::format("  {:>9}  {}\n", with_commas(each.games), printable(each.value));
  return text;
}

/// By decade, once there are too many for a glance.
std::vector<Counted> periods_of(const std::vector<Counted>& years) {
  if (years.size() <= 2 * most_lines) return years;
  const int first_apart = (parse_number(years.back().value).value_or(0) / 10 - 7) * 10;
  std::vector<Counted> decades;
  for (const Counted& year : years) {
    const int number = parse_number(year.value).value_or(0);
    const std::string decade =
        number < first_apart ? fmt::format("before {}", first_apart) : fmt::format("{}s", number / 10 * 10);
    if (decades.empty() || decades.back().value != decade) decades.push_back({decade});
    decades.back().games += year.games;
  }
  return decades;
}

template <typename Item>
std::span<const Item> first_few(const std::vector<Item>& items) {
  return std::span(items).first(std::min(items.size(), most_lines));
}

}  // namespace

Json engine::summary_json(const Summary& summary) {
  Json moves = Json::array();
  for (const NextMove& next : summary.next_moves) {
    moves.push_back({{"move", next.move},
                     {"games", next.games},
                     {"played", next.played},
                     {"results", score_json(next.results)},
                     {"score", score_json(next.score)},
                     {"average_rating", next.average_rating == 0 ? Json() : Json(next.average_rating)},
                     {"last_played", next.last_played.empty() ? Json() : Json(next.last_played)},
                     {"color", next.is_black ? "black" : "white"},
                     {"fen", next.fen.empty() ? Json() : Json(next.fen)},
                     {"changes", options_json(next.changes)}});
    if (next.in_variations != 0) moves.back()["in_variations"] = next.in_variations;
  }
  Json questions = Json::array();
  for (const Question& question : summary.questions) questions.push_back(question_json(question));
  return {{"total", summary.total},
          {"results", score_json(summary.results)},
          {"score", score_json(summary.score)},
          {"selects_by_result", summary.selects_by_result},
          {"next_moves", std::move(moves)},
          {"next_moves_note", summary.next_moves_note},
          {"years", counts_json(summary.years, true)},
          {"openings", counts_json(summary.openings)},
          {"players", counts_json(summary.players)},
          {"speeds", counts_json(summary.speeds)},
          {"questions", std::move(questions)}};
}

std::string Summary::json() const { return json_line(engine::summary_json(*this)); }

std::string Summary::text() const {
  std::string text = fmt::format("{} {}.\n", counted(total, "game"), total == 1 ? "matches" : "match");
  if (total == 0) return text;
  const std::string name = printable(score.name);
  text += fmt::format("\n{} won {}, drew {} and lost {}.\n", name, with_commas(score.wins),
                      with_commas(score.draws), with_commas(score.losses));
  if (selects_by_result)
    text += "The search itself depends on how the games ended, so this does not show how good the play is.\n";
  if (!next_moves.empty())
    text += selects_by_result ? "\nPlayed next\n" : fmt::format("\nPlayed next (score: {})\n", name);
  for (const NextMove& next : first_few(next_moves)) text += next_move_text(next, !selects_by_result);
  if (!next_moves_note.empty()) text += printable(next_moves_note) + "\n";
  text += counts_text("Years", periods_of(years)) + counts_text("Openings", first_few(openings)) +
          counts_text("Players", first_few(players)) + counts_text("Speeds", speeds);
  for (const Question& question : questions) text += "\n" + text_of(question);
  return text;
}

std::string text_of(const Question& question) {
  std::string text = printable(question.text) + "\n";
  for (const Answer& answer : question.answers) {
    text += fmt::format("  {:>9}  {:<14}", with_commas(answer.games), answer.text);
    for (const Option& option : answer.options)
      text +=
          " --" + option.name + (is_flag(option) ? "" : " " + shell_word(printable(option.values.front())));
    text += "\n";
  }
  return text;
}

std::string json_of(const Counted& name) { return json_line(counts_json({name}).front()); }

std::string json_of(const std::string& key, const std::vector<Counted>& names) {
  return json_line({{key, counts_json(names)}});
}

}  // namespace dejaboard
