// The four routes of chessfinder.org, with its fields, codes and statuses.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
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

struct Player {
  std::string user;
  std::string collection;
};

Player player_in(const Json& body) {
  const std::string user = to_lower(trim(string_in(body, "username")));
  if (!is_account("chess.com/" + user))
    fail("INVALID_USERNAME",
         user.empty() ? "Please give a username." : "A username has only letters, digits, _ and -.");
  return {user, "chess.com/" + user};
}

std::optional<Games> games_of(Services& services, const std::string& collection) {
  try {
    return services.games({collection});
  } catch (const InputError& error) {
    if (error.code() != ErrorCode::unknown_collection) throw;
    return std::nullopt;
  }
}

}  // namespace

Response post_faster_game(Services& services, Request& request) {
  const std::optional<Json> body = object_or_nothing(request);
  if (!body) return bad_request("the body should be a JSON object with a username");
  const Player player = player_in(*body);
  // The client shows an error only if this answer has it, so wait until the site has listed the months.
  const std::string id = services.download(request, player.collection).id;
  const std::optional<Job> job =
      services.wait_for(request, id, 8s, [](const Job& each) { return each.total > 0; });
  if (job && job->unknown_account)
    fail("PROFILE_NOT_FOUND", fmt::format("chess.com has no open account named {}.", player.user));
  if (job && job->total == 0 && (job->state == Job::State::failed || job->retrying)) {
    fail("SERVICE_OVERLOADED", job->errors.empty() ? job->waiting_for : job->errors.front());
  }
  return json_response(json_line({{"downloadId", id}}));
}

Response get_faster_game(Services& services, Request& request) {
  const std::string id = request.parameter("downloadId").value_or("");
  if (id.empty()) return bad_request("the address needs ?downloadId=");
  const std::optional<Job> job = services.job(request, id);
  if (!job || job->kind != Job::Kind::chess_com)
    fail("DOWNLOAD_REQUEST_NOT_FOUND", "There is no such download.");
  // The client polls until `done` equals `total`, but for ever if that is 0.
  const std::uint64_t total = std::max<std::uint64_t>(job->total, 1);
  const std::uint64_t done = job->is_active() ? std::min(job->done, total - 1) : total;
  const bool cut_short = !job->is_active() && job->state != Job::State::done;
  const std::uint64_t failed =
      std::min(done, job->failed + (cut_short ? total - std::min(job->done, total) : 0));
  return json_response(
      json_line({{"downloadId", id},
                 {"startAt", to_rfc3339(job->created)},
                 {"lastDownloadedAt", to_rfc3339(job->is_active() ? Job::now() : job->updated)},
                 {"failed", failed},
                 {"succeed", done - failed},
                 {"done", done},
                 {"pending", total - done},
                 {"total", total}}));
}

Response post_faster_board(Services& services, Request& request) {
  const Json body = object_or_nothing(request).value_or(Json::object());
  const Player player = player_in(body);
  std::string board;
  try {
    board = Diagram::from_ppn(string_in(body, "board")).write(Form::ppn);
  } catch (const InputError& error) {
    fail("INVALID_SEARCH_BOARD", error.what());
  }
  const auto games =
      string_in(body, "platform") == "CHESS_DOT_COM" ? games_of(services, player.collection) : std::nullopt;
  if (!games)
    fail("PROFILE_IS_NOT_CACHED", fmt::format("The games of {} have not been downloaded.", player.user));
  if (games->size() == 0) fail("NO_GAME_AVAILABLE", fmt::format("{} has no games.", player.user));

  return json_response(json_line({{"searchId", services.posted.add(player.collection, board)}}));
}

/// A search takes less time than a poll, so it is run here, on the games as they are now.
Response get_faster_board(Services& services, Request& request) {
  const std::string id = request.parameter("searchId").value_or("");
  if (id.empty()) return bad_request("the address needs ?searchId=");
  const std::optional<PostedSearch> posted = services.posted.find(id);
  const auto games = posted ? games_of(services, posted->account) : std::nullopt;
  if (!games) fail("SEARCH_RESULT_NOT_FOUND", "There is no such search.");

  const Work work(services.workshop, request);
  const Results results = games->find(Query(posted->board).with_limit(most_matches), work.stop());
  Json matched;
  for (std::size_t number = 0; number < results.size(); ++number) matched.push_back(results.game(number).url);
  return json_response(
      json_line({{"searchId", id},
                 {"startAt", to_rfc3339(posted->started)},
                 {"lastExaminedAt", to_rfc3339(Job::now())},
                 {"examined", games->size()},
                 {"total", games->size()},
                 {"matched", matched},
                 {"status", results.total() > most_matches ? "SEARCHED_PARTIALLY" : "SEARCHED_ALL"}}));
}

}  // namespace dejaboard
