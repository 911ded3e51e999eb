#include <fmt/chrono.h>
#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <ctime>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "accounts/download.hpp"
#include "base/text.hpp"

namespace dejaboard::engine {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t games_per_batch = 500;
/// Five seconds of the stream, which sends 20 games a second.
constexpr std::size_t games_per_shared_request = 100;
constexpr auto longest_batch = std::chrono::seconds(2);
constexpr std::size_t ids_per_request = 300;
constexpr std::size_t longest_line = std::size_t{8} << 20;
constexpr std::string_view wanted_fields = "clocks=true&opening=true";
constexpr const char* ended_early = "the stream from Lichess ended early";
constexpr std::int64_t open_end = std::numeric_limits<std::int64_t>::max();

/// Times of creation, in milliseconds, as Lichess takes them: `since` is included and `until` is not.
struct Period {
  std::int64_t since = 0;
  std::int64_t until = 0;
};

/// Which game a line of a stream holds, and when that game was created.
struct Creation {
  std::string_view id;
  std::int64_t time = 0;
};

std::optional<Creation> creation_of(const simdjson::simdjson_result<simdjson::dom::element>& game) {
  Creation creation;
  const bool is_game = game["id"].get(creation.id) == simdjson::SUCCESS &&
                       std::all_of(creation.id.begin(), creation.id.end(), is_alphanumeric) &&
                       game["createdAt"].get(creation.time) == simdjson::SUCCESS &&
                       creation.time < open_end - 1;
  return is_game ? std::optional(creation) : std::nullopt;
}

/// Parses a value of the sync state such as `abc:17 def:42`.
std::vector<std::pair<std::string, std::int64_t>> remembered_pairs(const std::string& text) {
  std::vector<std::pair<std::string, std::int64_t>> pairs;
  for (const std::string_view entry : split_words(text)) {
    const std::vector<std::string_view> fields = split(entry, ':');
    pairs.emplace_back(fields.front(), parse_number<std::int64_t>(fields.back()).value_or(0));
  }
  return pairs;
}

/// Streams the newest games first, since those are the ones that people look for. A stream that breaks off
/// leaves a period missing, which is remembered. So are the ids of games that are still being played, until
/// they have ended.
class LichessDownload {
 public:
  explicit LichessDownload(Download& download)
      : download_(download), reached_(parse_number<std::int64_t>(download.remembered("since")).value_or(0)) {
    for (const auto& [id, created] : remembered_pairs(download.remembered("unfinished")))
      unfinished_[id] = created;
    for (const auto& [since, until] : remembered_pairs(download.remembered("missing")))
      missing_.push_back({parse_number<std::int64_t>(since).value_or(0), until});
  }

  Task<> run() {
    const std::map<std::string, std::int64_t> waiting = unfinished_;
    try {
      missing_.push_back({reached_, open_end});
      co_await stream_missing_periods();
      const bool has_revisited = co_await revisit(waiting);
      if (!has_revisited) {
        const auto oldest = std::min_element(
            waiting.begin(), waiting.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
        missing_.push_back({oldest->second, open_end});
        co_await stream_missing_periods();
      }
    } catch (const SiteError&) {
      commit_if_changed();
      throw;
    }
    changed_ = changed_ || download_.is_first();
    commit_if_changed();
    download_.set_partial(false);
  }

  /// Returns the end of the latest period that a broken stream has left missing.
  std::optional<std::int64_t> missing_until() const {
    const auto latest = std::find_if(missing_.rbegin(), missing_.rend(),
                                     [](Period period) { return period.until != open_end; });
    return latest == missing_.rend() ? std::nullopt : std::optional(latest->until);
  }

 private:
  HttpRequest request_for(const std::string& path) const {
    HttpRequest request{download_.origin() + path, {"Accept: application/x-ndjson"}};
    if (const std::string token = download_.lichess_token(); !token.empty()) {
      request.headers.push_back("Authorization: Bearer " + token);
    }
    return request;
  }

  HttpRequest streaming_request(const std::string& path, bool& made_progress) {
    HttpRequest request = request_for(path);
    // Drop the partial last line of a broken stream. The site will send it again in full.
    line_.clear();
    not_json_.clear();
    commit_if_changed();
    request.on_data = [this, &made_progress](std::string_view data) {
      made_progress = receive(data) || made_progress;
    };
    return request;
  }

  std::string inspect_end() {
    if (!not_json_.empty()) return describe_non_json(not_json_);
    if (trim(line_).empty()) return "";
    if (parser_.parse(line_).error() != simdjson::SUCCESS) return "the stream from Lichess broke off";
    take_line();
    return "";
  }

  /// Returns the path that asks for the games from the start of the period being streamed.
  std::string path_of_games(std::string_view sort) const {
    const std::int64_t since = missing_.back().since;
    // The API's schema allows no time before 2013, but the site has older games and takes any time.
    return fmt::format("/api/games/user/{}?sort={}&ongoing=true{}", download_.account().user, sort,
                       since == 0 ? "" : fmt::format("&since={}", since));
  }

  /// Streams `missing_` from the back. The period being streamed shrinks with each game.
  Task<> stream_missing_periods() {
    for (bool must_yield = false; !missing_.empty();) {
      const std::size_t games = co_await stream_period(must_yield);
      must_yield = false;
      if (download_.shares_site() && games >= games_per_shared_request) continue;
      // If nothing new came, the next sync asks from the same time, so no game can be lost.
      const bool is_idle = missing_.back().until == open_end && reached_ != 0;
      if (!is_idle) {
        must_yield = co_await period_has_more_games();
      }
      if (must_yield) continue;
      changed_ = changed_ || missing_.back().until != open_end;
      missing_.pop_back();
      seen_at_cursor_.clear();
    }
  }

  /// Asks for the period being streamed, and returns how many new games came. With `must_yield`, an answer
  /// without any is a failure.
  Task<std::size_t> stream_period(bool must_yield) {
    const std::size_t before = games_streamed_;
    const Download::MakeRequest make = [&](bool& made_progress) {
      std::string path = fmt::format("{}&{}", path_of_games("dateDesc"), wanted_fields);
      if (missing_.back().until != open_end) path += fmt::format("&until={}", missing_.back().until);
      if (download_.shares_site())
        path += fmt::format("&max={}", games_per_shared_request + seen_at_cursor_.size());
      return streaming_request(path, made_progress);
    };
    const Download::Inspect inspect = [&](const HttpResponse&) {
      const std::string problem = inspect_end();
      return problem.empty() && must_yield && games_streamed_ == before ? ended_early : problem;
    };
    co_await download_.fetch(make, inspect);
    co_return games_streamed_ - before;
  }

  /// A stream can end early without any sign. So this asks for the oldest games of the period being streamed,
  /// which must be the last that came.
  Task<bool> period_has_more_games() {
    commit_if_changed();
    const std::int64_t until = missing_.back().until;
    const std::string path =
        fmt::format("{}&moves=false&max={}", path_of_games("dateAsc"), seen_at_cursor_.size() + 1);
    bool has_more = false;
    const Download::Inspect inspect = [&](const HttpResponse& response) -> std::string {
      const std::vector<std::string_view> lines = split_words(response.body, "\r\n");
      for (const std::string_view line : lines) {
        const auto game = parser_.parse(line.data(), line.size());
        if (game.error() != simdjson::SUCCESS) return describe_non_json(line);
        const std::optional<Creation> creation = creation_of(game);
        if (!creation || seen_at_cursor_.contains(creation->id)) continue;
        has_more = creation->time < until;
        return "";
      }
      // This answer too may end early. A period got its end from a game, and may have later ones beyond it.
      const bool must_go_on = until != open_end && (lines.empty() || until < reached_);
      return must_go_on ? ended_early : "";
    };
    const Download::MakeRequest make = [&](bool&) { return request_for(path); };
    co_await download_.fetch(make, inspect);
    co_return has_more;
  }

  /// Fetches the games that were unfinished. Returns false if the server cannot export games by id.
  Task<bool> revisit(const std::map<std::string, std::int64_t>& waiting) {
    for (auto next = waiting.begin(); next != waiting.end();) {
      for (unanswered_.clear(); next != waiting.end() && unanswered_.size() < ids_per_request; ++next)
        unanswered_.insert(next->first);
      try {
        // The answer may end early, but it also leaves out deleted games. So ask until nothing more comes.
        for (std::size_t asked = 0; !unanswered_.empty() && unanswered_.size() != asked;) {
          asked = unanswered_.size();
          co_await stream_unanswered();
        }
      } catch (const SiteError& error) {
        if (error.status == 404 || error.status == 405 || error.status == 501) co_return false;
        throw;
      }
    }
    co_return true;
  }

  Task<> stream_unanswered() {
    const std::string ids = fmt::format("{}", fmt::join(unanswered_, ","));
    const Download::MakeRequest make = [&](bool& made_progress) {
      HttpRequest request =
          streaming_request(fmt::format("/api/games/export/_ids?{}", wanted_fields), made_progress);
      request.headers.emplace_back("Content-Type: text/plain");
      request.body = ids;
      return request;
    };
    const Download::Inspect inspect = [&](const HttpResponse&) { return inspect_end(); };
    co_await download_.fetch(make, inspect);
  }

  /// Returns whether the period being streamed has yielded a new game.
  bool receive(std::string_view data) {
    const std::size_t before = games_streamed_;
    while (!data.empty() && not_json_.empty()) {
      const std::size_t end = std::min(data.find('\n'), data.size());
      line_.append(data.substr(0, end));
      const std::string_view start = trim(line_);
      if ((!start.empty() && !start.starts_with('{')) || line_.size() > longest_line) {
        not_json_ = start.substr(0, 1);
      } else if (end < data.size()) {
        take_line();
      }
      data.remove_prefix(std::min(end + 1, data.size()));
    }
    if (batch_games_ >= games_per_batch || Clock::now() - last_commit_ > longest_batch) commit_if_changed();
    return games_streamed_ != before;
  }

  /// Shrinks the period being streamed. The period keeps the game's own millisecond, in which another game
  /// may have begun, so a resumed stream repeats games. Returns false for such a repeat.
  bool advance(std::string_view id, std::int64_t created) {
    std::int64_t& until = missing_.back().until;
    if (created < until - 1) {
      until = created + 1;
      seen_at_cursor_.clear();
    }
    reached_ = std::max(reached_, created + 1);
    const bool is_new = seen_at_cursor_.emplace(id).second;
    games_streamed_ += is_new ? 1 : 0;
    return is_new;
  }

  void take_line() {
    const std::string line = std::exchange(line_, "");
    if (trim(line).empty()) return;
    const auto game = parser_.parse(line);
    std::string_view status;
    // A line that is not a game goes into the batch too, where the importer reports it.
    if (const std::optional<Creation> creation = creation_of(game)) {
      const auto [id, created] = *creation;
      unanswered_.erase(std::string(id));
      if (!missing_.empty() && !advance(id, created)) return;

      if (game["status"].get(status) == simdjson::SUCCESS && (status == "created" || status == "started")) {
        changed_ = unfinished_.emplace(id, created).second || changed_;
        return;
      }
      changed_ = unfinished_.erase(std::string(id)) > 0 || changed_;
      if (status == "aborted") return;
    }
    batch_.append(line).append("\n");
    ++batch_games_;
    ++download_.progress().games;
    changed_ = true;
  }

  void commit_if_changed() {
    if (!std::exchange(changed_, false)) return;
    std::string unfinished;
    for (const auto& [id, created] : unfinished_) unfinished += fmt::format("{}:{} ", id, created);
    std::string missing;
    for (const auto [since, until] : missing_)
      missing += until == open_end ? "" : fmt::format("{}:{} ", since, until);
    download_.commit(download_.account().collection(), std::exchange(batch_, ""),
                     {{"since", std::to_string(reached_)}, {"unfinished", unfinished}, {"missing", missing}},
                     !missing.empty());
    batch_games_ = 0;
    last_commit_ = Clock::now();
  }

  Download& download_;
  simdjson::dom::parser parser_;
  /// Every game created before this is stored, is in `unfinished_`, or lies in one of `missing_`.
  std::int64_t reached_;
  /// Oldest first.
  std::vector<Period> missing_;
  std::set<std::string, std::less<>> seen_at_cursor_;
  std::map<std::string, std::int64_t> unfinished_;
  /// The ids that `revisit` is asking for.
  std::set<std::string> unanswered_;

  std::size_t games_streamed_ = 0;
  std::string line_;
  std::string not_json_;
  std::string batch_;
  std::size_t batch_games_ = 0;
  bool changed_ = false;
  Clock::time_point last_commit_ = Clock::now();
};

/// Lichess answers 404 for an account that does not exist, for a closed one, and for a client that it has
/// blocked. This asks for the profile to tell which, and throws that.
Task<> explain_not_found(Download& download) {
  const std::string& user = download.account().user;
  HttpResponse profile;
  try {
    const HttpRequest request{download.origin() + "/api/user/" + user};
    profile = co_await download.fetch_json(request, "id");
  } catch (const SiteError& error) {
    if (error.status != 404) throw;
    throw SiteError(fmt::format("Lichess has no account named '{}' (not found); check the spelling", user),
                    404, true);
  }
  simdjson::dom::parser parser;
  if (bool disabled = false;
      parser.parse(profile.body)["disabled"].get(disabled) == simdjson::SUCCESS && disabled)
    throw SiteError(fmt::format("the Lichess account '{}' is closed", user), 404, true);
  throw SiteError(
      fmt::format("Lichess has the account '{}', but refused to send its games (HTTP 404); try again later",
                  user),
      404, false);
}

Task<> download_and_explain(Download& download) {
  LichessDownload games(download);
  try {
    co_await games.run();
    co_return;
  } catch (const SiteError& error) {
    const std::optional<std::int64_t> until = games.missing_until();
    if (error.status != 404 && !until) throw;
    if (error.status != 404) {
      throw SiteError(fmt::format("{}. Games of {:%F} and before may be missing; the next sync fetches them.",
                                  error.what(), fmt::gmtime(static_cast<std::time_t>(*until / 1000))),
                      error.status, true);
    }
  }
  co_await explain_not_found(download);
}

}  // namespace

// This is no coroutine itself. GCC 12 warns of a coroutine with external linkage that has a local variable of
// a type from an anonymous namespace (-Wsubobject-linkage).
Task<> download_lichess(Download& download) { return download_and_explain(download); }

}  // namespace dejaboard::engine
