#include "api/forms/exercises.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "api/forms/hit_positions.hpp"
#include "base/bytes.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "notation/dates.hpp"
#include "notation/game_terms.hpp"
#include "picture/pdf.hpp"
#include "picture/worksheet.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::size_t plies_in_answer = 7;

/// Unicode's isolates keep a name that runs from right to left from changing places with its neighbours.
std::string isolated(std::string_view name) {
  constexpr std::size_t longest = 80;
  const std::string text = name.empty() ? "?" : printable(excerpt(name, longest));
  const bool is_ascii = std::none_of(text.begin(), text.end(), continues_character);
  return is_ascii ? text : fmt::format("\u2068{}\u2069", text);
}

std::string source_of(const Hit& hit, Color mover) {
  const GameHeader& header = hit.game.header;
  std::string text;
  const auto add = [&](std::string_view part) {
    if (!part.empty()) text.append(text.empty() ? "" : " · ").append(part);
  };
  // Nothing checks that the move is good, so the answer warns of the one sign that the game gives.
  const bool is_white = mover == Color::white;
  if (!hit.variation && header.result == (is_white ? Result::black_wins : Result::white_wins))
    add(is_white ? "White went on to lose" : "Black went on to lose");
  if (!header.white.empty() || !header.black.empty())
    add(isolated(header.white) + " – " + isolated(header.black));
  if (!header.event.empty()) add(isolated(header.event));
  if (const std::string year = date_text(header.time).substr(0, 4); !contains(header.event, year)) add(year);
  if (hit.variation) {
    add("in a variation");
  } else if (header.result != Result::unknown) {
    add(to_string(header.result));
  }
  return text;
}

}  // namespace

std::string worksheet_of(std::span<const Hit> hits, const Stop& stop) {
  std::vector<Exercise> exercises;
  fetching_together(hits.size(), [&](std::size_t number) {
    stop.check();
    const Hit& hit = hits[number];
    const Hit question = before_its_move(hit);
    // The answer goes on from the hit, since the position before it may have other variations.
    std::string answer = moves_after(hit, plies_in_answer - (hit.ply == 0 ? 0 : 1));
    if (hit.ply > 0) {
      if (hit.position.turn() == Color::black) answer.erase(0, answer.find_first_not_of("0123456789."));
      answer = trim(hit.last_move + " " + answer);
    }
    if (!answer.empty())
      exercises.push_back({question.position, std::move(answer), source_of(hit, question.position.turn())});
  });
  return to_pdf(draw_worksheet(exercises), stop);
}

}  // namespace dejaboard::engine
