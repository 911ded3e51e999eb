#include <fmt/chrono.h>
#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <ctime>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "sites/download.hpp"

namespace dejaboard::engine {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t games_per_batch = 500;
constexpr auto longest_batch = std::chrono::seconds(2);
constexpr std::size_t ids_per_request = 300;
constexpr std::size_t longest_line = std::size_t{8} << 20;
constexpr std::int64_t earliest_since = 1'356'998'400'070;
constexpr std::string_view wanted_fields = "clocks=true&opening=true";

/// Lichess streams games in the order in which they began. So the cursor passes games that are still
/// being played, and those are remembered by id until they have finished.
class LichessDownload {
 public:
  explicit LichessDownload(Download& download)
      : download_(download), since_(parse_number<std::int64_t>(download.remembered("since")).value_or(0)) {
    const std::string remembered = download.remembered("unfinished");
    for (const std::string_view entry : split_words(remembered)) {
      const std::vector<std::string_view> fields = split(entry, ':');
      unfinished_[std::string(fields.front())] = parse_number<std::int64_t>(fields.back()).value_or(0);
    }
  }

  void run() {
    const std::map<std::string, std::int64_t> waiting = unfinished_;
    try {
      stream_new_games();
      if (!revisit(waiting)) {
        for (const auto& [id, created] : unfinished_) since_ = std::min(since_, created);
        stream_new_games();
      }
    } catch (const ServiceError&) {
      commit_if_changed();
      throw;
    }
    changed_ = changed_ || download_.is_first();
    commit_if_changed();
  }

 private:
  HttpRequest request_for(const std::string& path, bool& made_headway) {
    HttpRequest request{download_.origin() + path, {"Accept: application/x-ndjson"}};
    if (const std::string token = download_.lichess_token(); !token.empty()) {
      request.headers.push_back("Authorization: Bearer " + token);
    }
    // What a broken stream left of its last line comes again in full.
    line_.clear();
    not_json_.clear();
    commit_if_changed();
    request.on_data = [this, &made_headway](std::string_view data) {
      made_headway = receive(data) || made_headway;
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

  void stream_new_games() {
    download_.fetch(
        [&](bool& made_headway) {
          const std::string since =
              since_ == 0 ? "" : fmt::format("&since={}", std::max(since_, earliest_since));
          return request_for(fmt::format("/api/games/user/{}?sort=dateAsc&ongoing=true&{}{}",
                                         download_.account().user, wanted_fields, since),
                             made_headway);
        },
        [&](const HttpResponse&) { return inspect_end(); });
    // Only a whole stream shows that no other game began in the last one's millisecond.
    if (!seen_at_cursor_.empty()) {
      ++since_;
      seen_at_cursor_.clear();
      changed_ = true;
    }
  }

  /// Gives false if the server cannot export games by id.
  bool revisit(const std::map<std::string, std::int64_t>& waiting) {
    std::vector<std::string> ids;
    ids.reserve(waiting.size());
    for (const auto& [id, created] : waiting) ids.push_back(id);
    for (std::size_t first = 0; first < ids.size(); first += ids_per_request) {
      const auto portion = std::span(ids).subspan(first, std::min(ids_per_request, ids.size() - first));
      try {
        download_.fetch(
            [&](bool& made_headway) {
              HttpRequest request =
                  request_for(fmt::format("/api/games/export/_ids?{}", wanted_fields), made_headway);
              request.headers.emplace_back("Content-Type: text/plain");
              request.body = fmt::format("{}", fmt::join(portion, ","));
              return request;
            },
            [&](const HttpResponse&) { return inspect_end(); });
      } catch (const ServiceError& error) {
        if (error.status == 404 || error.status == 405 || error.status == 501) return false;
        throw;
      }
    }
    return true;
  }

  /// Gives whether the cursor moved.
  bool receive(std::string_view data) {
    const std::int64_t before = since_;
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
    return since_ != before;
  }

  void take_line() {
    const std::string line = std::exchange(line_, "");
    if (trim(line).empty()) return;
    const auto game = parser_.parse(line);
    std::string_view id;
    std::string_view status;
    std::int64_t created = 0;
    // A line that is not a game goes into the batch too, where the importer reports it.
    if (game["id"].get(id) == simdjson::SUCCESS && std::all_of(id.begin(), id.end(), is_alphanumeric) &&
        game["createdAt"].get(created) == simdjson::SUCCESS) {
      if (created > since_) seen_at_cursor_.clear();
      since_ = std::max(since_, created);
      if (created == since_ && !seen_at_cursor_.emplace(id).second) return;
      if (game["status"].get(status) == simdjson::SUCCESS && (status == "created" || status == "started")) {
        changed_ = unfinished_.emplace(id, created).second || changed_;
        return;
      }
      unfinished_.erase(std::string(id));
    }
    batch_.append(line).append("\n");
    ++batch_games_;
    ++download_.progress.games;
    changed_ = true;
  }

  void commit_if_changed() {
    if (!std::exchange(changed_, false)) return;
    std::string unfinished;
    for (const auto& [id, created] : unfinished_) unfinished += fmt::format("{}:{} ", id, created);
    download_.commit(download_.account().collection(), std::exchange(batch_, ""),
                     {{"since", std::to_string(since_)}, {"unfinished", unfinished}});
    batch_games_ = 0;
    last_commit_ = Clock::now();
  }

  Download& download_;
  simdjson::dom::parser parser_;
  /// Milliseconds of creation: every game from before is stored or in `unfinished_`.
  std::int64_t since_;
  std::set<std::string, std::less<>> seen_at_cursor_;
  std::map<std::string, std::int64_t> unfinished_;
  std::string line_;
  std::string not_json_;
  std::string batch_;
  std::size_t batch_games_ = 0;
  bool changed_ = false;
  Clock::time_point last_commit_ = Clock::now();
};

bool is_disabled(Download& download) {
  try {
    simdjson::dom::parser parser;
    const std::string profile =
        download.fetch_json({download.origin() + "/api/user/" + download.account().user}, "id").body;
    bool disabled = false;
    return parser.parse(profile)["disabled"].get(disabled) == simdjson::SUCCESS && disabled;
  } catch (const ServiceError&) {
    return false;
  }
}

}  // namespace

void download_lichess(Download& download) {
  try {
    LichessDownload(download).run();
  } catch (const ServiceError& error) {
    const std::string& user = download.account().user;
    if (error.status == 404) {
      throw ServiceError(
          is_disabled(download)
              ? fmt::format("the Lichess account '{}' is closed", user)
              : fmt::format("Lichess has no account named '{}' (not found); check the spelling", user),
          error.status, true);
    }
    const std::time_t reached = parse_number<std::time_t>(download.remembered("since")).value_or(0) / 1000;
    if (reached == 0) throw;
    throw ServiceError(fmt::format("{}. Games from {:%F} on may be missing; the next sync resumes there.",
                                   error.what(), fmt::gmtime(reached)),
                       error.status, true);
  }
}

}  // namespace dejaboard::engine
