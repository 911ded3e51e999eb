#include "notation/json/site_game.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/decimal.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "notation/addresses.hpp"
#include "notation/endings.hpp"
#include "notation/game_terms.hpp"
#include "notation/pgn/draft.hpp"
#include "notation/symbols.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::string_view square_letters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!?";
/// TCN's letters for a promotion. There are three each for queen, knight, rook and bishop: capturing towards
/// the a-file, advancing, and capturing towards the h-file.
constexpr std::string_view promotions = "{~}(^)[_]@#$";
constexpr std::string_view drops = "&-*+=";
constexpr std::string_view roles = "QNRBP";

Square square_at(std::size_t number) { return Square(static_cast<int>(number)); }

using Json = simdjson::simdjson_result<simdjson::dom::element>;

std::string_view text_of(const Json& value) {
  std::string_view text;
  return value.get(text) == simdjson::SUCCESS ? text : std::string_view();
}

/// Spreadsheets and data frames write whole numbers as `1431.0`, or as text.
std::optional<std::int64_t> number_of(const Json& value) {
  constexpr double largest_exact = 0x1p53;
  double number = 0;
  if (value.get(number) != simdjson::SUCCESS) {
    std::string_view text = trim(text_of(value));
    const std::optional<double> written = take_decimal(text);
    if (!written) return std::nullopt;
    number = *written;
  }
  return std::abs(number) < largest_exact ? std::optional(std::llround(number)) : std::nullopt;
}

Result chess_com_result(std::string_view white, std::string_view black) {
  if (white == "win") return Result::white_wins;
  if (black == "win") return Result::black_wins;
  const bool drawn = contains(" agreed repetition stalemate insufficient 50move timevsinsufficient ",
                              fmt::format(" {} ", white));
  return drawn ? Result::draw : Result::unknown;
}

/// Starts from the game's own PGN, if it has one. That may say of a correspondence game only that it had no
/// clock.
PgnDraft draft_of(const Json& game, std::string_view time_control) {
  std::string pgn(text_of(game["pgn"]));
  if (time_control.starts_with("1/") && parse_number(time_control.substr(2)))
    replace_all(pgn, "[TimeControl \"-\"]", fmt::format("[TimeControl \"{}\"]", time_control));
  return PgnDraft(pgn);
}

ServiceGame from_chess_com(const Json& game) {
  PgnDraft pgn = draft_of(game, text_of(game["time_control"]));
  const Result result = chess_com_result(text_of(game["white"]["result"]), text_of(game["black"]["result"]));
  const std::string_view time_class = text_of(game["time_class"]);
  pgn.tag("Event", time_class == "daily" ? "Let's Play!" : "Live Chess");
  pgn.tag("Site", "Chess.com");
  pgn.time_tags(number_of(game["start_time"]) ? number_of(game["start_time"]) : number_of(game["end_time"]));
  pgn.tag("White", text_of(game["white"]["username"]));
  pgn.tag("Black", text_of(game["black"]["username"]));
  pgn.tag("Result", to_string(result));
  pgn.tag("WhiteElo", number_of(game["white"]["rating"]));
  pgn.tag("BlackElo", number_of(game["black"]["rating"]));
  pgn.tag("TimeControl", text_of(game["time_control"]));
  pgn.start_tags(text_of(game["rules"]), text_of(game["initial_setup"]));
  pgn.tag("ECOUrl", text_of(game["eco"]));
  pgn.tag("Link", text_of(game["url"]));
  const std::string_view cause = text_of(game[result == Result::white_wins ? "black" : "white"]["result"]);
  if (!pgn.has_movetext()) {
    pgn.tag("Termination", to_string(parse_termination(cause).ending));
    const std::string_view tcn = text_of(game["tcn"]);
    for (std::size_t at = 0; at < tcn.size(); at += 2) pgn.move(tcn_to_uci(tcn.substr(at, 2)), std::nullopt);
    pgn.word(to_string(result));
  }
  return {pgn.text(), excerpt(text_of(game["url"]), 100), parse_speed(time_class),
          parse_termination(cause).ending};
}

std::string lichess_player(const Json& player) {
  if (const std::optional<std::int64_t> level = number_of(player["aiLevel"])) {
    return fmt::format("lichess AI level {}", *level);
  }
  for (const Json& name : {player["user"]["name"], player["user"]["id"], player["userId"], player["name"]}) {
    if (!text_of(name).empty()) return std::string(text_of(name));
  }
  return "Anonymous";
}

Result lichess_result(const Json& game) {
  const std::string_view winner = text_of(game["winner"]);
  if (!winner.empty()) return winner == "white" ? Result::white_wins : Result::black_wins;
  const bool undecided = contains(" created started aborted noStart unknownFinish  ",
                                  fmt::format(" {} ", text_of(game["status"])));
  return undecided ? Result::unknown : Result::draw;
}

/// On Lichess, `timeout` means that a player left the game, and `outoftime` that a clock ran out.
std::string_view lichess_termination(std::string_view status) {
  if (status == "outoftime") return "Time forfeit";
  if (status == "timeout" || status == "noStart") return "Abandoned";
  if (status == "insufficientMaterialClaim") return "Insufficient material";
  return status == "mate" || status == "resign" || status == "stalemate" || status == "draw" ? "Normal" : "";
}

std::string lichess_event(const Json& game) {
  for (const char* tournament : {"arenaTour", "swissTour", "tournament"}) {
    if (const std::string_view name = text_of(game[tournament]["name"]); !name.empty())
      return std::string(name);
  }
  bool rated = false;
  if (game["rated"].get(rated) != simdjson::SUCCESS) return "";
  const Variant variant = parse_variant(text_of(game["variant"])).value_or(Variant::standard);
  const bool by_speed = variant == Variant::standard || variant == Variant::from_position;
  return fmt::format("{} {} game", rated ? "Rated" : "Casual",
                     by_speed ? text_of(game["speed"]) : tag_value(variant));
}

void add_lichess_moves(const Json& game, PgnDraft& pgn) {
  std::vector<std::optional<std::int64_t>> clocks;
  if (simdjson::dom::array times; game["clocks"].get(times) == simdjson::SUCCESS) {
    for (simdjson::dom::element time : times) clocks.push_back(number_of(Json(std::move(time))));  // NOLINT
  }
  const std::vector<std::string_view> moves = split_words(text_of(game["moves"]));
  clocks.resize(moves.size());
  for (std::size_t ply = 0; ply < moves.size(); ++ply) pgn.move(moves[ply], clocks[ply]);
  pgn.word(to_string(lichess_result(game)));
}

/// Writes days for a move as the PGN standard and chess.com do: `1/86400`.
std::string lichess_time_control(const Json& game) {
  constexpr std::int64_t day = 86'400;
  constexpr std::int64_t most_days = 365;
  if (const std::optional<std::int64_t> initial = number_of(game["clock"]["initial"]))
    return fmt::format("{}+{}", *initial, number_of(game["clock"]["increment"]).value_or(0));
  const std::int64_t days = number_of(game["daysPerTurn"]).value_or(0);
  return days > 0 && days <= most_days ? fmt::format("1/{}", days * day) : "-";
}

ServiceGame from_lichess(const Json& game) {
  const std::string time_control = lichess_time_control(game);
  PgnDraft pgn = draft_of(game, time_control);
  const std::string url = SiteGame{Site::lichess, excerpt(text_of(game["id"]))}.url();
  pgn.tag("Event", lichess_event(game));
  pgn.tag("Site", url);
  pgn.time_tags(number_of(game["createdAt"]).value_or(0) / 1000);
  pgn.tag("White", lichess_player(game["players"]["white"]));
  pgn.tag("Black", lichess_player(game["players"]["black"]));
  pgn.tag("Result", to_string(lichess_result(game)));
  pgn.tag("WhiteElo", number_of(game["players"]["white"]["rating"]));
  pgn.tag("BlackElo", number_of(game["players"]["black"]["rating"]));
  pgn.tag("TimeControl", time_control);
  pgn.tag("ECO", text_of(game["opening"]["eco"]));
  pgn.tag("Opening", text_of(game["opening"]["name"]));
  pgn.start_tags(text_of(game["variant"]), text_of(game["initialFen"]));
  const std::string_view status = text_of(game["status"]);
  const std::string_view termination = lichess_termination(status);
  if (!pgn.has_movetext()) {
    pgn.tag("Termination", termination);
    add_lichess_moves(game, pgn);
  }
  return {pgn.text(), url, parse_speed(text_of(game["speed"])),
          parse_termination(termination == "Normal" ? status : termination).ending};
}

}  // namespace

std::string tcn_to_uci(std::string_view code) {
  if (code.size() != 2) return "";
  const std::size_t from = square_letters.find(code[0]);
  const std::size_t to = square_letters.find(code[1]);
  if (const std::size_t drop = drops.find(code[0]);
      drop != std::string_view::npos && to != std::string_view::npos) {
    return std::string{roles[drop], '@'} + name_of(square_at(to));
  }
  if (from == std::string_view::npos) return "";
  const Square origin = square_at(from);
  if (to != std::string_view::npos) return name_of(origin) + name_of(square_at(to));

  const std::size_t promotion = promotions.find(code[1]);
  if (promotion == std::string_view::npos) return "";
  const int file = origin.file() + static_cast<int>(promotion % 3) - 1;
  const int rank = origin.rank() >= 4 ? 7 : 0;
  if (!Square::exists(file, rank)) return "";
  return name_of(origin) + name_of(Square(file, rank)) + roles[promotion / 3];
}

ServiceGame parse_service_game(std::string_view json) {
  constexpr std::size_t deepest_nesting = 64;
  thread_local simdjson::dom::parser parser = [] {
    simdjson::dom::parser fresh;
    if (fresh.allocate(std::size_t{1} << 16, deepest_nesting) != simdjson::SUCCESS) throw std::bad_alloc();
    return fresh;
  }();
  const Json game = parser.parse(json.data(), json.size());
  if (game.error() == simdjson::DEPTH_ERROR) {
    throw InputError(fmt::format("the JSON is nested more than {} deep", deepest_nesting));
  }
  if (game.error() != simdjson::SUCCESS) {
    throw InputError(fmt::format("the JSON that begins {} is broken or truncated", excerpt(json)));
  }
  if (game["players"].is_object() && game["id"].is_string()) return from_lichess(game);
  if (game["pgn"].is_string() || game["tcn"].is_string() ||
      (game["url"].is_string() && game["white"].is_object())) {
    return from_chess_com(game);
  }
  throw InputError(
      fmt::format("the JSON that begins {} is not a game from chess.com or Lichess", excerpt(json)));
}

}  // namespace dejaboard::engine
