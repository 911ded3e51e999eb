#include "accounts/download.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "import/importer.hpp"

namespace dejaboard::engine {
namespace {

using namespace std::chrono_literals;

constexpr int most_tries = 4;
constexpr std::chrono::seconds longest_wait = 300s;
/// A faulty `Retry-After` must not shut a site out for good.
constexpr std::chrono::seconds longest_site_pause = 24h;

std::string origin_of(Site site, const SiteSettings& settings) {
  std::string origin = on_one_line(site == Site::lichess ? settings.lichess_url : settings.chess_com_url);
  while (origin.ends_with('/')) origin.pop_back();
  return origin;
}

}  // namespace

std::string describe_non_json(std::string_view body) {
  return trim(body).starts_with('<')
             ? "the answer was a web page (HTML) instead of JSON; is a login page or a proxy in the way?"
             : "the answer was not the JSON that was expected";
}

Download::Download(DownloadHost& host, const SyncSource& source, const SiteSettings& settings)
    : host_(host),
      source_(source),
      settings_(settings),
      origin_(origin_of(source.site(), settings)),
      state_(host.store().sync_state(source.collection())),
      is_first_(state_.empty()) {}

std::string Download::remembered(const std::string& key) const {
  const auto found = state_.find(key);
  return found == state_.end() ? "" : found->second;
}

std::string Download::lichess_token() const { return on_one_line(settings_.lichess_token); }

Task<> Download::wait_out_site_pause() {
  const std::chrono::milliseconds left = host_.site_pause_left();
  if (left == 0ms) co_return;
  const std::string problem = describe({.status = 429});
  if (left > longest_wait) {
    throw SiteError(fmt::format("{} and asked for a pause, of which {} s are left", problem,
                                std::chrono::ceil<std::chrono::seconds>(left).count()),
                    429, true);
  }
  co_await pause(left, problem);
}

std::chrono::milliseconds Download::wait_after(const HttpResponse& response, int tries) const {
  if (response.retry_after) return std::min(*response.retry_after, longest_site_pause);
  const std::chrono::milliseconds wait = settings_.first_pause * (1 << (std::min(tries, most_tries - 1) - 1));
  // Lichess asks for a full minute after a 429.
  return !response.asks_for_pause() ? wait : wait * (source_.site() == Site::lichess ? 120 : 4);
}

Task<> Download::pause(std::chrono::milliseconds time, const std::string& reason) {
  progress().waiting_for =
      fmt::format("{}; trying again in {} s", reason, std::chrono::ceil<std::chrono::seconds>(time).count());
  progress().retrying = true;
  co_await host_.sleep(time);
  progress().waiting_for.clear();
  progress().retrying = false;
}

std::string Download::describe(const HttpResponse& response) const {
  const std::string_view site = source_.site_name();
  if (!response.failure.empty()) return fmt::format("{} ({}): {}", site, origin_, response.failure);
  std::string_view cause = response.status >= 500 ? "is having trouble" : "refused the request";
  const std::string& token = settings_.token_name;
  std::string advice;
  if (response.status == 401 && source_.site() == Site::lichess) {
    cause = lichess_token().empty() ? "wants a token for this" : "refused the token";
    if (!token.empty())
      advice =
          lichess_token().empty() ? "; put a personal one in " + token : "; check " + token + " or unset it";
  }
  if (response.status == 403 && !settings_.contact_name.empty())
    advice = "; setting " + settings_.contact_name + " to your email address may help";
  if (response.status == 404) cause = "could not find it";
  if (response.status == 410) cause = "says that it is gone";
  if (response.status == 429) cause = "is getting too many requests";
  return fmt::format("{} {}{} (HTTP {})", site, cause, advice, response.status);
}

Task<HttpResponse> Download::fetch(const MakeRequest& make, const Inspect& inspect) {
  for (int tries = 1;; ++tries) {
    bool made_progress = false;
    HttpRequest request = make(made_progress);
    request.on_end = [&](const HttpResponse& response) {
      if (response.status == 429) host_.begin_site_pause(wait_after(response, tries));
    };
    host_.take_turn();
    co_await wait_out_site_pause();
    HttpResponse response = co_await host_.send(request);
    // A download that was refused keeps its turn through the pause.
    if (response.status != 429) host_.end_turn();
    if (made_progress) tries = 1;
    const long status = response.failure.empty() ? response.status : 0;
    const bool has_no_body = status == 304 || (status == 204 && request.is_head);
    const std::string problem = status == 200 ? inspect(response) : has_no_body ? "" : describe(response);
    if (problem.empty()) co_return response;

    const bool is_temporary = status == 0 || status == 200 || status == 408 || status == 429 || status >= 500;
    // A timeout has already cost a long wait, so it is retried only once.
    const bool gave_up = tries >= (response.timed_out ? 2 : most_tries);
    if (!is_temporary || gave_up || response.is_permanent) {
      throw SiteError(problem, status, response.is_permanent || response.asks_for_pause() || status == 401);
    }
    if (response.retry_after > longest_wait) {
      throw SiteError(fmt::format("{} and asks for a pause of {} s", problem, response.retry_after->count()),
                      status, true);
    }
    const std::chrono::milliseconds wait = wait_after(response, tries);
    co_await pause(wait, problem);
  }
}

Task<HttpResponse> Download::fetch_json(const HttpRequest& request, const char* field) {
  const MakeRequest make = [&](bool&) { return request; };
  const Inspect inspect = [&](const HttpResponse& response) {
    simdjson::dom::parser parser;
    const auto value = parser.parse(response.body)[field];
    return value.error() == simdjson::SUCCESS && !value.is_null() ? "" : describe_non_json(response.body);
  };
  HttpResponse response = co_await fetch(make, inspect);
  co_return response;
}

void Download::commit(const std::string& name, std::string text, SyncState state, bool is_partial) {
  commit(
      [&](CollectionWriter& writer) {
        read_games({{name, {}, std::move(text)}}, writer, {}, report());
      },
      std::move(state), is_partial);
}

void Download::commit(const std::function<void(CollectionWriter&)>& write, SyncState state, bool is_partial) {
  const std::string collection = source_.collection();
  state["account"] = collection;
  const auto fill = [&](CollectionWriter& writer) {
    // Going on would store a sync state that skips the removed games.
    if (!state_.empty() && host_.store().sync_state(collection).empty())
      throw SiteError("the collection was removed during the download", 0, true);
    write(writer);
    return true;
  };
  const AddedCounts counts = host_.append(fill, state, is_partial);
  for (auto& [key, value] : state) state_[key] = std::move(value);
  report().count(counts);
  progress().games = report().added;
  tick();
}

void Download::set_partial(bool is_partial) {
  const std::vector<CollectionRow> stored =
      host_.store().store().contents({source_.collection()}).collections;
  if (!stored.empty() && stored.front().is_partial != is_partial) commit("", "", {}, is_partial);
}

}  // namespace dejaboard::engine
