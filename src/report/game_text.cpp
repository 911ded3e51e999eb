#include "report/game_text.hpp"

#include <fmt/format.h>

#include "notation/fen.hpp"
#include "notation/game_terms.hpp"
#include "notation/pgn_writer.hpp"
#include "notation/text.hpp"
#include "notation/unicode.hpp"

namespace dejaboard {
namespace {

constexpr std::string_view indent = "    ";

std::string player(const std::string& name, std::uint16_t rating) {
  const std::string shown = name.empty() ? "?" : printable(name);
  return rating == 0 ? shown : fmt::format("{} ({})", shown, rating);
}

std::string headline(const GameHeader& header, TextStyle style) {
  const std::string players =
      fmt::format("{} – {}", player(header.white, header.white_elo), player(header.black, header.black_elo));
  std::string line = style == TextStyle::colour ? "\x1b[1m" + players + "\x1b[0m" : players;
  line.append("  ").append(to_string(header.result));
  if (header.time.known()) line += "  " + header.time.date();
  if (!header.event.empty()) line += "  " + printable(header.event);
  if (header.variant != Variant::standard) line += fmt::format("  [{}]", tag_value(header.variant));
  return line;
}

std::string moment(const Hit& hit) {
  return fmt::format("{} (ply {} of {})", hit.ply == 0 ? "at the start" : "after " + hit.last_move, hit.ply,
                     hit.game.plies);
}

std::vector<std::string> explanations(const Hit& hit) {
  std::vector<std::string> lines = hit.transform.descriptions();
  for (const Difference& difference : hit.differences) lines.push_back(difference.text);
  return lines;
}

std::string csv_text(const std::string& text) {
  std::string cell = printable(text);
  const std::string_view start = trim(cell);
  if (!start.empty() && contains("=+-@", start.front())) cell.insert(0, "'");
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  replace_all(cell, "\"", "\"\"");
  return "\"" + cell + "\"";
}

}  // namespace

std::string hit_text(const Hit& hit, std::size_t rank, bool with_board, TextStyle style) {
  std::string text = fmt::format("{:>2}. {}\n{}{}  id {}\n", rank, headline(hit.game.header, style), indent,
                                 moment(hit), to_string(hit.game.id));
  const std::vector<std::string> reasons = explanations(hit);
  if (hit.score && *hit.score == 1) {
    text += fmt::format("{}exact match{}{}\n", indent, reasons.empty() ? "" : ": ", fmt::join(reasons, "; "));
  } else if (hit.score) {
    text += fmt::format("{}near miss, score {:.2f}: {}\n", indent, std::min(*hit.score, 0.99),
                        fmt::join(reasons, "; "));
  } else if (!reasons.empty()) {
    text += fmt::format("{}{}\n", indent, fmt::join(reasons, "; "));
  }
  if (const std::string link = hit.link().value_or(hit.game.header.url); !link.empty()) {
    text += fmt::format("{}{}\n", indent, printable(link));
  }
  if (with_board) {
    BoardView view{.marked = hit.marked};
    for (const Difference& difference : hit.differences) {
      view.differing |= Bitboard(difference.square).with(difference.found_on.value_or(difference.square));
    }
    text += "\n" + draw_text(Diagram::of(hit.position.board()), style, view, indent) + "\n";
  }
  return text;
}

std::string game_text(const Hit& hit, Color bottom, TextStyle style) {
  RecordReader records;
  std::string text = fmt::format(
      "{}\n{}  id {}  in {}\n", headline(hit.game.header, style), moment(hit), to_string(hit.game.id),
      printable(fmt::format("{}", fmt::join(hit.place.part->collections_of(hit.place.slot), ", "))));
  if (const std::optional<std::string> link = hit.link()) text += *link + "\n";
  if (hit.game.truncated) text += "The record goes on past a move that could not be read.\n";
  text += "\n" + draw_text(Diagram::of(hit.position.board()), style, {bottom});
  text += "\n" + to_fen(hit.position) + "\n\n";
  return text + printable(trim(game_pgn(hit.place, records)), true) + "\n";
}

std::string game_pgn(GamePlace place, RecordReader& records) {
  const Game game = place.game();
  return tidy_pgn(pgn_of(records.read(*place.part->segment, place.slot), game), game);
}

std::string hit_pgn(const Hit& hit, RecordReader& records) {
  const std::vector<std::string> reasons = explanations(hit);
  std::string comment = hit.score.value_or(1) == 1 ? "Dejaboard match" : "Dejaboard near match";
  if (!reasons.empty()) comment += fmt::format(": {}", fmt::join(reasons, "; "));
  return tidy_pgn(pgn_of(records.read(*hit.place.part->segment, hit.place.slot), hit.game), hit.game,
                  PgnMark{hit.ply, comment});
}

std::string csv_header(bool near) {
  return fmt::format(
      "id,collections,url,white,black,white_elo,black_elo,date,event,result,variant,plies,ply,fen,link,move,"
      "transform{}\r\n",
      near ? ",score,differences" : "");
}

std::string hit_csv(const Hit& hit) {
  const GameHeader& header = hit.game.header;
  const auto rating = [](std::uint16_t value) { return value == 0 ? "" : std::to_string(value); };
  const auto joined = [](const std::vector<std::string>& items) {
    return csv_text(fmt::format("{}", fmt::join(items, "; ")));
  };
  std::string row = fmt::format(
      "{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}", to_string(hit.game.id),
      joined(hit.place.part->collections_of(hit.place.slot)), csv_text(header.url), csv_text(header.white),
      csv_text(header.black), rating(header.white_elo), rating(header.black_elo), header.time.date(),
      csv_text(header.event), to_string(header.result), to_string(header.variant), hit.game.plies, hit.ply,
      to_fen(hit.position), csv_text(hit.link().value_or("")), hit.last_move, joined(hit.transform.names()));
  if (hit.score) {
    std::vector<std::string> texts;
    for (const Difference& difference : hit.differences) texts.push_back(difference.text);
    row += fmt::format(",{},{}", *hit.score, joined(texts));
  }
  return row + "\r\n";
}

}  // namespace dejaboard
