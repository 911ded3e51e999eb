// The four routes of chessfinder.org, with its fields, codes and statuses.
#include <fmt/core.h>

#include <algorithm>

#include "ingest/download.hpp"
#include "notation/ppn.hpp"
#include "notation/text.hpp"
#include "report/library_json.hpp"
#include "search/search.hpp"
#include "server/json_io.hpp"
#include "server/routes.hpp"

namespace dejaboard {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_matches = 1000;

[[noreturn]] void fail(const char* code, const std::string& message) { throw HttpError(422, code, message); }
/// Plain text labelled as JSON, as the original sends it.
Response bad_request(const std::string& message) { return {400, "application/json", message}; }

std::optional<Json> object_or_nothing(const Request& request) {
  try {
    return object_in(request);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::string string_in(const Json& body, const char* name) {
  const auto field = body.find(name);
  return field != body.end() && field->is_string() ? field->get<std::string>() : "";
}

Account account_in(const Json& body) {
  const std::string user = to_lower(trim(string_in(body, "username")));
  const std::optional<Account> account = Account::of_collection("chess.com/" + user);
  if (!account)
    fail("INVALID_USERNAME",
         user.empty() ? "Please give a username." : "A username has only letters, digits, _ and -.");
  return *account;
}

std::shared_ptr<const Snapshot> games_of(Services& services, const Account& account) {
  try {
    return services.library.shared_snapshot({account.collection()});
  } catch (const UnknownCollection&) {
    return nullptr;
  }
}

}  // namespace

Response post_faster_game(Services& services, Request& request) {
  const std::optional<Json> body = object_or_nothing(request);
  if (!body) return bad_request("the body should be a JSON object with a username");
  const Account account = account_in(*body);
  // The client shows an error only if this answer has it, so wait until the site has listed the months.
  const std::string id = services.jobs.submit_sync(account).id;
  const std::optional<Job> job =
      services.jobs.wait_for(id, 8s, [](const Job& each) { return each.total > 0; });
  if (job && job->unknown_account)
    fail("PROFILE_NOT_FOUND", fmt::format("chess.com has no open account named {}.", account.user));
  if (job && job->total == 0 && (job->state == Job::State::failed || is_retry_notice(job->waiting_for))) {
    fail("SERVICE_OVERLOADED", job->errors.empty() ? job->waiting_for : job->errors.front());
  }
  return json_response({{"downloadId", id}});
}

Response get_faster_game(Services& services, Request& request) {
  const std::string id = request.parameter("downloadId").value_or("");
  if (id.empty()) return bad_request("the address needs ?downloadId=");
  const std::optional<Job> job = services.jobs.store().find(id);
  if (!job || job->kind != Job::Kind::chess_com)
    fail("DOWNLOAD_REQUEST_NOT_FOUND", "There is no such download.");
  // The client polls until `done` equals `total`, but for ever if that is 0.
  const std::uint64_t total = std::max<std::uint64_t>(job->total, 1);
  const std::uint64_t done = job->is_active() ? std::min(job->done, total - 1) : total;
  const bool cut_short = !job->is_active() && job->state != Job::State::done;
  const std::uint64_t failed =
      std::min(done, job->failed + (cut_short ? total - std::min(job->done, total) : 0));
  return json_response({{"downloadId", id},
                        {"startAt", to_rfc3339(job->created)},
                        {"lastDownloadedAt", to_rfc3339(job->is_active() ? Job::now() : job->updated)},
                        {"failed", failed},
                        {"succeed", done - failed},
                        {"done", done},
                        {"pending", total - done},
                        {"total", total}});
}

Response post_faster_board(Services& services, Request& request) {
  const Json body = object_or_nothing(request).value_or(Json::object());
  const Account account = account_in(body);
  std::string board;
  try {
    board = to_ppn(parse_ppn(string_in(body, "board")));
  } catch (const InputError& error) {
    fail("INVALID_SEARCH_BOARD", error.what());
  }
  const auto games = string_in(body, "platform") == "CHESS_DOT_COM" ? games_of(services, account) : nullptr;
  if (!games)
    fail("PROFILE_IS_NOT_CACHED", fmt::format("The games of {} have not been downloaded.", account.user));
  if (games->games() == 0) fail("NO_GAME_AVAILABLE", fmt::format("{} has no games.", account.user));

  return json_response({{"searchId", services.posted.add(account, board)}});
}

/// A search takes less time than a poll, so it is run here, on the games as they are now.
Response get_faster_board(Services& services, Request& request) {
  const std::string id = request.parameter("searchId").value_or("");
  if (id.empty()) return bad_request("the address needs ?searchId=");
  const std::optional<PostedSearch> posted = services.posted.find(id);
  const auto games = posted ? games_of(services, posted->account) : nullptr;
  if (!games) fail("SEARCH_RESULT_NOT_FOUND", "There is no such search.");

  const WorkTurn turn(services);
  const Search search(*games,
                      {.target = {.sketch = {parse_ppn(posted->board), {}, {}}}, .limit = most_matches});
  Json matched;
  for (const Found& found : search.page()) matched.push_back(found.place.game().header.url);
  return json_response({{"searchId", id},
                        {"startAt", to_rfc3339(posted->started)},
                        {"lastExaminedAt", to_rfc3339(Job::now())},
                        {"examined", games->games()},
                        {"total", games->games()},
                        {"matched", matched},
                        {"status", search.total() > most_matches ? "SEARCHED_PARTIALLY" : "SEARCHED_ALL"}});
}

}  // namespace dejaboard
