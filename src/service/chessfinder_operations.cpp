// The four routes of chessfinder.org, with its fields, codes and statuses.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "service/operations.hpp"

namespace dejaboard::engine::operation {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_matches = 1000;

[[noreturn]] void fail(const char* code, const std::string& message) {
  throw ServiceError(422, code, message);
}
/// Plain text labelled as JSON, as the original sends it.
Reply bad_request(const std::string& message) { return {400, "application/json", message}; }

std::optional<Json> object_or_nothing(const ServiceRequest& request) {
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

std::optional<Games> games_of(const Call& call, const std::string& collection) {
  try {
    return call.source.games({collection}, call.stop);
  } catch (const InputError& error) {
    if (error.code() != ErrorCode::unknown_collection) throw;
    return std::nullopt;
  }
}

/// Nothing if the request's time runs out first, since the download goes on all the same.
std::optional<Job> once_months_are_listed(const Call& call, const std::string& id) {
  try {
    return call.source.wait_for(
        id, 8s, [](const Job& each) { return each.total > 0; }, call.stop);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::timed_out) throw;
    return std::nullopt;
  }
}

}  // namespace

Reply start_download(const Call& call) {
  const std::optional<Json> body = object_or_nothing(call.request);
  if (!body) return bad_request("the body should be a JSON object with a username");
  const Player player = player_in(*body);
  // The client shows an error only if this answer has it, so wait until the site has listed the months.
  const std::string id = call.source.sync(player.collection).id;
  const std::optional<Job> job = once_months_are_listed(call, id);
  if (job && job->unknown_account)
    fail("PROFILE_NOT_FOUND", fmt::format("chess.com has no open account named {}.", player.user));
  if (job && job->total == 0 && (job->state == Job::State::failed || job->retrying)) {
    fail("SERVICE_OVERLOADED", job->errors.empty() ? job->waiting_for : job->errors.front());
  }
  return json_reply(json_line({{"downloadId", id}}));
}

Reply download_state(const Call& call) {
  const std::string id = parameter(call.request, "downloadId").value_or("");
  if (id.empty()) return bad_request("the address needs ?downloadId=");
  const std::optional<Job> job = job_now(call, id);
  if (!job || job->kind != Job::Kind::chess_com)
    fail("DOWNLOAD_REQUEST_NOT_FOUND", "There is no such download.");
  // The client polls until `done` equals `total`, but for ever if that is 0.
  const std::uint64_t total = std::max<std::uint64_t>(job->total, 1);
  const std::uint64_t done = job->is_active() ? std::min(job->done, total - 1) : total;
  const bool ended_early = !job->is_active() && job->state != Job::State::done;
  const std::uint64_t failed =
      std::min(done, job->failed + (ended_early ? total - std::min(job->done, total) : 0));
  return json_reply(json_line({{"downloadId", id},
                               {"startAt", to_rfc3339(job->created)},
                               {"lastDownloadedAt", to_rfc3339(job->is_active() ? Job::now() : job->updated)},
                               {"failed", failed},
                               {"succeed", done - failed},
                               {"done", done},
                               {"pending", total - done},
                               {"total", total}}));
}

Reply start_board_search(const Call& call) {
  const Json body = object_or_nothing(call.request).value_or(Json::object());
  const Player player = player_in(body);
  std::string board;
  try {
    board = dejaboard::Diagram::from_ppn(string_in(body, "board")).write(Form::ppn);
  } catch (const InputError& error) {
    fail("INVALID_SEARCH_BOARD", error.what());
  }
  const auto games =
      string_in(body, "platform") == "CHESS_DOT_COM" ? games_of(call, player.collection) : std::nullopt;
  if (!games)
    fail("PROFILE_IS_NOT_CACHED", fmt::format("The games of {} have not been downloaded.", player.user));
  if (games->size() == 0) fail("NO_GAME_AVAILABLE", fmt::format("{} has no games.", player.user));

  return json_reply(json_line({{"searchId", call.posted.add(player.collection, board)}}));
}

/// A search takes less time than a poll, so it is run here, on the games as they are now.
Reply board_search_state(const Call& call) {
  const std::string id = parameter(call.request, "searchId").value_or("");
  if (id.empty()) return bad_request("the address needs ?searchId=");
  const std::optional<PostedSearch> posted = call.posted.find(id);
  const auto games = posted ? games_of(call, posted->account) : std::nullopt;
  if (!games) fail("SEARCH_RESULT_NOT_FOUND", "There is no such search.");

  const Results results = games->find(dejaboard::Query(posted->board).with_limit(most_matches), call.stop);
  Json matched;
  for (std::size_t number = 0; number < results.size(); ++number)
    matched.push_back(results.game(number, call.stop).url);
  return json_reply(
      json_line({{"searchId", id},
                 {"startAt", to_rfc3339(posted->started)},
                 {"lastExaminedAt", to_rfc3339(Job::now())},
                 {"examined", games->size()},
                 {"total", games->size()},
                 {"matched", matched},
                 {"status", results.total() > most_matches ? "SEARCHED_PARTIALLY" : "SEARCHED_ALL"}}));
}

}  // namespace dejaboard::engine::operation
