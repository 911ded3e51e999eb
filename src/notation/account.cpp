#include "notation/account.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "notation/game_url.hpp"
#include "notation/input_error.hpp"
#include "notation/text.hpp"
#include "notation/unicode.hpp"

namespace dejaboard {
namespace {

bool is_username(std::string_view name) {
  constexpr std::size_t longest = 60;
  return !name.empty() && name.size() <= longest && std::all_of(name.begin(), name.end(), [](char c) {
    return is_alphanumeric(c) || c == '_' || c == '-';
  });
}

/// The user's name in the path of a page about them, which may begin with a language code.
std::string_view user_in(std::string_view path, Site site) {
  const std::vector<std::string_view> parts = split_words(path.substr(0, path.find_first_of("?#")), "/");
  if (parts.size() == 1) return parts[0].starts_with('@') ? parts[0].substr(1) : parts[0];
  for (std::size_t i = 0; i + 1 < parts.size(); ++i) {
    const bool names_user = site == Site::lichess
                                ? parts[i] == "@"
                                : contains(" member player archive ", fmt::format(" {} ", parts[i]));
    if (names_user) return parts[i + 1];
  }
  if (site == Site::chess_com && parts.size() > 2 && parts[0] == "stats")
    return parts[parts[1] == "live" || parts[1] == "daily" ? parts.size() - 1 : 2];
  return parts.empty() ? "" : path;
}

}  // namespace

Account Account::parse(std::string_view text) {
  const std::string lower = to_lower(trim(text));
  std::string_view path = lower;
  Site site = Site::lichess;
  if (consume_host(path, "chess.com") || consume_host(path, "api.chess.com") || consume(path, "chesscom/")) {
    site = Site::chess_com;
  } else if (!consume_host(path, "lichess.org") && !consume(path, "lichess/")) {
    const std::string user = is_username(lower) ? lower : "USER";
    throw InputError(fmt::format("'{}' does not say which site; write chess.com/{} or lichess/{}",
                                 excerpt(text), user, user));
  }
  const std::string_view user = user_in(path, site);
  if (!is_username(user)) {
    throw InputError(
        fmt::format("'{}' has no username; one is made of letters, digits, _ and -", excerpt(text, 80)));
  }
  return {site, std::string(user)};
}

std::optional<Account> Account::of_collection(std::string_view name) {
  const bool lichess = consume(name, "lichess/");
  if ((!lichess && !consume(name, "chess.com/")) || !is_username(name)) return std::nullopt;
  return Account{lichess ? Site::lichess : Site::chess_com, to_lower(name)};
}

}  // namespace dejaboard
