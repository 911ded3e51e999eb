#include "search/fuzzy/discrepancies.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "notation/dates.hpp"
#include "notation/game_terms.hpp"
#include "notation/pgn/notes.hpp"
#include "query/moments/seconds.hpp"
#include "query/terms_in_words.hpp"

namespace dejaboard::engine {
namespace {

std::string fact_about(const Game& game, Discrepancy::Fact fact) {
  using enum Discrepancy::Fact;
  const GameHeader& header = game.header;
  switch (fact) {
    case none: break;
    case date: return date_text(header.time);
    case length: return counted((game.plies + 1) / 2, "move");
    case result: return header.result == Result::unknown ? "" : std::string(to_string(header.result));
    case event:
      return contains(header.event, header.place) ? header.event : header.event + ", " + header.place;
    case round: return header.round;
    case opening: return std::string(header.opening.shown());
    case speed: return std::string(to_string(header.speed));
    case ending:
      return header.ending == Ending::unknown ? "in a way that was not recorded"
                                              : std::string(ending_in_words(header.ending));
    case ratings:
      if (header.white_elo == 0 || header.black_elo == 0) break;
      return fmt::format("{} and {}", header.white_elo, header.black_elo);
    case clocks:
    case time_spent:
    case mark: break;
  }
  return "";
}

/// The clock after each of the first `plies` moves of a line.
std::vector<Tenths> clocks_up_to(Lane lane, std::size_t plies) {
  std::vector<Tenths> clocks(lane.segment->at(format::plies, lane.slot), no_clock);
  for (LineWalk walk(*lane.segment, lane.slot); const std::optional<LineSection> section = walk.next();)
    NotesReader(section->notes)
        .read_clocks(std::span(clocks).first(section->last_ply).subspan(section->first_ply));
  clocks.resize(plies, no_clock);
  return clocks;
}

std::string mark_in_words(Lane lane, std::size_t ply) {
  std::string words = "no mark";
  for_each_note(*lane.segment, lane.slot, [&](std::size_t at, const NotesReader::Entry& entry) {
    if (at != ply || entry.kind != NotesReader::Kind::nags) return;
    for (const char byte : entry.bytes) {
      if (const auto nag = static_cast<Nag>(byte); nag <= last_move_mark) words = "the mark " + sign_of(nag);
    }
  });
  return words;
}

}  // namespace

std::string describe(const Discrepancy& discrepancy, const Game& game) {
  const std::string fact = fact_about(game, discrepancy.fact);
  const bool is_unknown = discrepancy.fact != Discrepancy::Fact::none && fact.empty();
  return printable(discrepancy.words + (is_unknown ? "not recorded" : fact));
}

std::string describe(const Discrepancy& discrepancy, Lane lane, const Match& position) {
  if (discrepancy.fact == Discrepancy::Fact::mark)
    return discrepancy.words + mark_in_words(lane, position.ply);
  const std::vector<Tenths> clocks = clocks_up_to(lane, position.ply);
  const auto clock = [&](std::size_t plies_ago) {
    return plies_ago < clocks.size() ? clocks[clocks.size() - 1 - plies_ago] : no_clock;
  };
  const bool is_of_one_move = discrepancy.fact == Discrepancy::Fact::time_spent;
  const Tenths last = clock(0), earlier = clock(is_of_one_move ? 2 : 1);
  if (last == no_clock || earlier == no_clock) return "the clocks were not recorded";
  if (is_of_one_move) return discrepancy.words + time_in_words(std::max(0, earlier - last));
  const bool has_white_moved = position.position.turn() == Color::black;
  return fmt::format("{}{} for White and {} for Black", discrepancy.words,
                     time_in_words(has_white_moved ? last : earlier),
                     time_in_words(has_white_moved ? earlier : last));
}

}  // namespace dejaboard::engine
