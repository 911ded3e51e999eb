#include "report/hit_csv.hpp"

#include <csv.h>
#include <fmt/format.h>

#include "notation/fen.hpp"
#include "notation/game_terms.hpp"
#include "notation/text.hpp"
#include "notation/unicode.hpp"

namespace dejaboard {
namespace {

std::string csv_text(const std::string& text) {
  std::string cell = printable(text);
  const std::string_view start = trim(cell);
  if (!start.empty() && contains("=+-@", start.front())) cell.insert(0, "'");
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
  csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
  return quoted;
}

}  // namespace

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
