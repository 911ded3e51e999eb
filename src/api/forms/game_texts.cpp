// Games and hits for people to read.
#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/forms/game_forms.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "notation/addresses.hpp"
#include "notation/dates.hpp"
#include "notation/fen.hpp"
#include "notation/game_terms.hpp"
#include "picture/png.hpp"
#include "picture/text_board.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::string_view indent = "    ";

std::string player(const std::string& name, std::uint16_t rating) {
  const std::string shown = name.empty() ? "?" : printable(name);
  return rating == 0 ? shown : fmt::format("{} ({})", shown, rating);
}

std::string headline(const GameHeader& header, TextStyle style, bool with_round = false) {
  const std::string players =
      fmt::format("{} – {}", player(header.white, header.white_elo), player(header.black, header.black_elo));
  std::string line = style == TextStyle::colour ? "\x1b[1m" + players + "\x1b[0m" : players;
  line.append("  ").append(to_string(header.result));
  if (header.time.known()) line += "  " + date_text(header.time);
  if (!header.event.empty()) line += "  " + printable(header.event);
  if (with_round && !header.round.empty()) line += "  round " + printable(header.round);
  if (header.variant != Variant::standard) line += fmt::format("  [{}]", tag_value(header.variant));
  return line;
}

BoardView view_of(const Match& match) {
  BoardView view{.marked = match.marked};
  for (const Difference& difference : match.differences)
    view.differing |= Bitboard(difference.square).with(difference.found_on.value_or(difference.square));
  return view;
}

std::string moment(const Hit& hit) {
  const std::string place = hit.ply == 0 ? "at the start" : "after " + hit.last_move;
  if (hit.variation && !hit.variation->moves.empty())
    return fmt::format("{} (ply {} of a variation)", place, hit.ply);
  return fmt::format("{} (ply {} of {})", place, hit.ply, hit.game.plies);
}

/// The lines about a hit's variation and its comment, if it has them.
std::string notes_text(const Hit& hit, std::string_view lead) {
  constexpr std::size_t longest_comment = 300;
  std::string text;
  if (hit.variation) {
    text += fmt::format("{}{}, not played: {}\n", lead,
                        hit.variation->moves.empty() ? "going on in a variation" : "in a variation",
                        hit.variation->text);
  }
  if (!hit.comment.empty())
    text += fmt::format("{}“{}”\n", lead, printable(excerpt(hit.comment, longest_comment)));
  return text;
}

}  // namespace

std::string hit_text(const Hit& hit, std::size_t rank, bool with_board, TextStyle style, bool with_round) {
  std::string text =
      fmt::format("{:>2}. {}\n{}{}  id {}\n", rank, headline(hit.game.header, style, with_round), indent,
                  moment(hit), to_string(hit.game.id));
  text += notes_text(hit, indent);
  const std::vector<std::string> reasons = hit.explanations();
  if (hit.score && *hit.score == 1) {
    text += fmt::format("{}exact match{}{}\n", indent, reasons.empty() ? "" : ": ", fmt::join(reasons, "; "));
  } else if (hit.score) {
    text += fmt::format("{}near miss, score {:.2f}{}{}\n", indent, std::min(*hit.score, 0.99),
                        reasons.empty() ? "" : ": ", fmt::join(reasons, "; "));
  } else if (!reasons.empty()) {
    text += fmt::format("{}{}\n", indent, fmt::join(reasons, "; "));
  }
  if (const std::string link = hit.link().value_or(std::string(page_of(hit.game.header))); !link.empty()) {
    text += fmt::format("{}{}\n", indent, printable(link));
  }
  if (with_board) {
    text += "\n" + draw_text(Diagram::of(hit.position.board()), style, view_of(hit), indent) + "\n";
  }
  return text;
}

CaptionedBoard hit_picture(const Match& match, std::optional<std::size_t> rank) {
  const GameHeader& header = match.game.header;
  const std::string year = date_text(header.time).substr(0, 4);
  const std::string place = contains(header.event, year) ? header.event : header.event + " " + year;
  return {Diagram::of(match.position), view_of(match),
          fmt::format("{}{} – {}", rank ? fmt::format("{}. ", *rank) : "", player(header.white, 0),
                      player(header.black, 0)),
          fmt::format("{}{} · {}{}{}", match.ply == 0 ? "The start" : "After " + match.last_move,
                      match.variation ? " (variation)" : "", to_string(header.result),
                      trim(place).empty() ? "" : " · ", printable(trim(place)))};
}

std::string sheet_of(const std::vector<CaptionedBoard>& boards, Form form, const Stop& stop) {
  if (!is_picture(form)) throw InputError({Field{"format"}, " must be SVG or PNG for a sheet"});
  const Drawing drawing = draw_sheet(boards);
  return form == Form::svg ? to_svg(drawing, stop) : to_png(drawing, 1, stop);
}

std::string game_text(const Hit& hit, Color bottom, TextStyle style) {
  RecordReader records;
  std::string text = fmt::format("{}\n{}  id {}  in {}\n", headline(hit.game.header, style), moment(hit),
                                 to_string(hit.game.id),
                                 printable(fmt::format("{}", fmt::join(hit.place.collections(), ", "))));
  text += notes_text(hit, "");
  if (const std::string_view opening = hit.game.header.opening.shown(); !opening.empty())
    text += printable(opening) + "\n";
  if (const std::optional<std::string> link = hit.link()) text += *link + "\n";
  if (hit.game.truncated) text += "The record goes on past a move that could not be read.\n";
  text += "\n" + draw_text(Diagram::of(hit.position.board()), style, {bottom});
  text += "\n" + to_fen(hit.position) + "\n\n";
  const GamePlace shown = hit.matching_copy();
  text += printable(trim(game_pgn(shown, records)), true) + "\n";
  for (const GamePlace copy : shown.copies()) {
    if (copy.game().notes != Notes::written) continue;
    if (copy.part != shown.part || copy.slot != shown.slot)
      text += "\nAnother record of this game has notes:\n\n" +
              printable(trim(game_pgn(copy, records)), true) + "\n";
    break;
  }
  return text;
}

}  // namespace dejaboard::engine
