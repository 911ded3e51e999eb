#include "notation/game_url.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>

#include "notation/text.hpp"

namespace dejaboard {
namespace {

bool is_all(std::string_view text, bool (*test)(char)) {
  return !text.empty() && std::all_of(text.begin(), text.end(), test);
}

std::optional<SiteGame> on_chess_com(std::string_view path) {
  consume(path, "analysis/");
  const bool daily = consume(path, "game/daily/") || consume(path, "daily/game/");
  if (!daily && !consume(path, "game/live/") && !consume(path, "live/game/") && !consume(path, "game/")) {
    return std::nullopt;
  }
  const std::string_view id = path.substr(0, path.find('/'));
  if (is_all(id, is_digit))
    return SiteGame{Site::chess_com, fmt::format("{}/{}", daily ? "daily" : "live", id)};
  if (id.size() == 36 && is_all(id, [](char c) { return is_alphanumeric(c) || c == '-'; })) {
    return SiteGame{Site::chess_com, to_lower(id)};
  }
  return std::nullopt;
}

std::optional<SiteGame> on_lichess(std::string_view path) {
  const std::string_view id = path.substr(0, path.find('/'));
  const std::string_view rest = path.substr(id.size());
  // A player's own link has four more characters.
  if ((id.size() != 8 && id.size() != 12) || !is_all(id, is_alphanumeric)) return std::nullopt;
  if (!rest.empty() && rest != "/" && rest != "/white" && rest != "/black") return std::nullopt;
  for (const std::string_view page :
       {"analysis", "training", "practice", "streamer", "insights", "features"}) {
    if (id == page) return std::nullopt;
  }
  return SiteGame{Site::lichess, std::string(id.substr(0, 8))};
}

}  // namespace

std::string SiteGame::url() const {
  return (site == Site::lichess ? "https://lichess.org/" : "https://www.chess.com/game/") + key;
}

GameId SiteGame::id() const {
  const std::string text = (site == Site::lichess ? "lichess:" : "chess.com:") + key;
  return {XXH3_64bits(text.data(), text.size())};
}

bool consume_host(std::string_view& url, std::string_view host) {
  std::string_view rest = url;
  const auto consume_any_case = [&](std::string_view prefix) {
    const bool there = rest.size() >= prefix.size() &&
                       std::equal(prefix.begin(), prefix.end(), rest.begin(),
                                  [](char wanted, char given) { return wanted == to_lower(given); });
    if (there) rest.remove_prefix(prefix.size());
    return there;
  };
  if (!consume_any_case("https://")) consume_any_case("http://");
  if (!consume_any_case("www.")) consume_any_case("en.");
  if (!consume_any_case(host) || !consume(rest, "/")) return false;
  url = rest;
  return true;
}

std::optional<SiteGame> recognise_game_url(std::string_view url) {
  if (consume_host(url, "chess.com")) return on_chess_com(url.substr(0, url.find_first_of("?# ")));
  if (consume_host(url, "lichess.org")) return on_lichess(url.substr(0, url.find_first_of("?# ")));
  return std::nullopt;
}

std::optional<std::string> link_to_move(const GameHeader& header, const Position& position, std::size_t ply) {
  const std::optional<SiteGame> game = recognise_game_url(header.url);
  if (!game) return std::nullopt;
  if (game->site == Site::lichess) {
    // Lichess counts from move 1, also when the game starts later.
    const int absolute_ply =
        2 * (position.setup().move_number - 1) + static_cast<int>(index(position.turn()));
    return fmt::format("{}#{}", game->url(), absolute_ply);
  }
  if (!contains(game->key, '/')) return game->url();
  const std::string analysis = fmt::format("https://www.chess.com/analysis/game/{}?tab=analysis", game->key);
  return ply == 0 ? analysis : fmt::format("{}&move={}", analysis, ply - 1);
}

}  // namespace dejaboard
