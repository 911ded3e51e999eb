#include "notation/service_json.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <ctime>
#include <set>

#include "notation/fen.hpp"
#include "notation/game_terms.hpp"
#include "notation/game_url.hpp"
#include "notation/input_error.hpp"
#include "notation/pgn_lexer.hpp"
#include "notation/tcn.hpp"
#include "notation/text.hpp"
#include "notation/unicode.hpp"

namespace dejaboard {
namespace {

using Json = simdjson::simdjson_result<simdjson::dom::element>;

std::string_view text_of(const Json& value) {
  std::string_view text;
  return value.get(text) == simdjson::SUCCESS ? text : std::string_view();
}

std::optional<std::int64_t> number_of(const Json& value) {
  std::int64_t number = 0;
  if (value.get(number) != simdjson::SUCCESS) return std::nullopt;
  return number;
}

/// A PGN in the making: the one that the site gave, if any, and the tags that it lacks.
class PgnDraft {
 public:
  explicit PgnDraft(std::string_view given) {
    std::string text(trim(given));
    replace_all(text, "\r\n", "\n");
    PgnLexer lexer(text);
    PgnToken token = lexer.next();
    for (; token.kind == PgnToken::Kind::tag; token = lexer.next()) names_.emplace(lexer.tag().name);
    if (!names_.empty()) tags_ = std::string(trim(text.substr(0, lexer.offset_of(token)))) + "\n";
    movetext_ = text.substr(lexer.offset_of(token));
  }

  bool has_tag(const std::string& name) const { return names_.contains(name); }
  bool has_movetext() const { return !movetext_.empty(); }

  void tag(const std::string& name, std::string_view value) {
    if (!value.empty() && names_.insert(name).second) append_tag(tags_, name, value);
  }
  void tag(const std::string& name, std::optional<std::int64_t> value) {
    if (value) tag(name, std::to_string(*value));
  }
  void time_tags(std::optional<std::int64_t> unix_seconds) {
    const std::time_t seconds = unix_seconds.value_or(0);
    std::tm utc{};
    if (seconds <= 0 || has_tag("Date") || has_tag("UTCDate") || ::gmtime_r(&seconds, &utc) == nullptr)
      return;
    const std::string date =
        fmt::format("{:04}.{:02}.{:02}", utc.tm_year + 1900, utc.tm_mon + 1, utc.tm_mday);
    tag("Date", date);
    tag("UTCDate", date);
    tag("UTCTime", fmt::format("{:02}:{:02}:{:02}", utc.tm_hour, utc.tm_min, utc.tm_sec));
  }
  void start_tags(std::string_view variant_name, std::string_view fen) {
    const std::optional<Variant> variant = parse_variant(variant_name);
    if (variant != Variant::standard) tag("Variant", variant ? tag_value(*variant) : variant_name);
    if (fen.empty() || fen.starts_with("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq")) return;
    tag("SetUp", "1");
    tag("FEN", fen);
    try {
      const Setup start = parse_fen(fen);
      ply_ = 2 * (start.move_number - 1) + static_cast<int>(index(start.turn));
    } catch (const InputError&) {
      // The PGN reader reports it.
    }
  }

  void move(std::string_view text, std::optional<std::int64_t> centiseconds_left) {
    if (ply_ % 2 == 0 || needs_number_) word(fmt::format("{}{}", ply_ / 2 + 1, ply_ % 2 == 0 ? "." : "..."));
    // Nothing in a move may pass for PGN's own punctuation.
    word(text.empty() || text.find_first_of("{}()[];%*$") != std::string_view::npos ? "unreadable" : text);
    needs_number_ = centiseconds_left.has_value();
    if (centiseconds_left) {
      const std::int64_t seconds = *centiseconds_left / 100;
      word(fmt::format("{{[%clk {}:{:02}:{:02}]}}", seconds / 3600, seconds / 60 % 60, seconds % 60));
    }
    ++ply_;
  }
  void word(std::string_view text) {
    const std::size_t line_length = movetext_.size() - (movetext_.rfind('\n') + 1);
    if (!movetext_.empty()) movetext_ += line_length + text.size() >= 80 ? '\n' : ' ';
    movetext_ += text;
  }

  std::string text() const { return tags_ + "\n" + movetext_; }

 private:
  std::set<std::string, std::less<>> names_;
  std::string tags_;
  std::string movetext_;
  int ply_ = 0;
  bool needs_number_ = true;
};

Result chess_com_result(std::string_view white, std::string_view black) {
  if (white == "win") return Result::white_wins;
  if (black == "win") return Result::black_wins;
  const bool drawn = contains(" agreed repetition stalemate insufficient 50move timevsinsufficient ",
                              fmt::format(" {} ", white));
  return drawn ? Result::draw : Result::unknown;
}

ServiceGame from_chess_com(const Json& game) {
  PgnDraft pgn(text_of(game["pgn"]));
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
  pgn.tag("Link", text_of(game["url"]));
  if (!pgn.has_movetext()) {
    const std::string_view tcn = text_of(game["tcn"]);
    for (std::size_t at = 0; at < tcn.size(); at += 2) pgn.move(tcn_to_uci(tcn.substr(at, 2)), std::nullopt);
    pgn.word(to_string(result));
  }
  return {pgn.text(), excerpt(text_of(game["url"]), 100), parse_speed(time_class)};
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

std::string lichess_event(const Json& game) {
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

ServiceGame from_lichess(const Json& game) {
  PgnDraft pgn(text_of(game["pgn"]));
  const std::string url = SiteGame{Site::lichess, excerpt(text_of(game["id"]))}.url();
  const std::optional<std::int64_t> initial = number_of(game["clock"]["initial"]);
  pgn.tag("Event", lichess_event(game));
  pgn.tag("Site", url);
  pgn.time_tags(number_of(game["createdAt"]).value_or(0) / 1000);
  pgn.tag("White", lichess_player(game["players"]["white"]));
  pgn.tag("Black", lichess_player(game["players"]["black"]));
  pgn.tag("Result", to_string(lichess_result(game)));
  pgn.tag("WhiteElo", number_of(game["players"]["white"]["rating"]));
  pgn.tag("BlackElo", number_of(game["players"]["black"]["rating"]));
  pgn.tag("TimeControl",
          initial ? fmt::format("{}+{}", *initial, number_of(game["clock"]["increment"]).value_or(0)) : "-");
  pgn.tag("ECO", text_of(game["opening"]["eco"]));
  pgn.tag("Opening", text_of(game["opening"]["name"]));
  pgn.start_tags(text_of(game["variant"]), text_of(game["initialFen"]));
  if (!pgn.has_movetext()) add_lichess_moves(game, pgn);
  return {pgn.text(), url, parse_speed(text_of(game["speed"]))};
}

}  // namespace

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
    throw InputError(fmt::format("the JSON that begins {} is broken or cut off", excerpt(json)));
  }
  if (game["players"].is_object() && game["id"].is_string()) return from_lichess(game);
  if (game["pgn"].is_string() || game["tcn"].is_string() ||
      (game["url"].is_string() && game["white"].is_object())) {
    return from_chess_com(game);
  }
  throw InputError(
      fmt::format("the JSON that begins {} is not a game from chess.com or Lichess", excerpt(json)));
}

}  // namespace dejaboard
