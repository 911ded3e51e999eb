#include "sites/download.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "base/text.hpp"
#include "library/library_writer.hpp"

namespace dejaboard::engine {
namespace {

using namespace std::chrono_literals;

constexpr int most_tries = 4;
constexpr std::chrono::seconds longest_wait = 300s;

std::string on_one_line(std::string_view setting) {
  std::string text(trim(setting));
  std::erase_if(text, [](char c) { return c == '\r' || c == '\n'; });
  return text;
}

std::string origin_of(Site site, const SiteSettings& settings) {
  std::string origin = on_one_line(site == Site::lichess ? settings.lichess_url : settings.chess_com_url);
  while (origin.ends_with('/')) origin.pop_back();
  return origin;
}

std::string user_agent(const SiteSettings& settings) {
  const std::string contact = on_one_line(settings.contact);
  return fmt::format("Dejaboard/{} (chess position search{})", DEJABOARD_VERSION,
                     contact.empty() ? "" : "; contact: " + contact);
}

}  // namespace

std::string describe_non_json(std::string_view body) {
  return trim(body).starts_with('<')
             ? "the answer was a web page (HTML) instead of JSON; is a login page or a proxy in the way?"
             : "the answer was not the JSON that was due";
}

Download::Download(LibraryReader& library, const Account& account, const SiteSettings& settings,
                   const ImportOptions& options, StoredListener on_stored, ImportReport& report,
                   std::filesystem::path turns)
    : library_(library),
      account_(account),
      options_(options),
      on_stored_(std::move(on_stored)),
      report_(report),
      origin_(origin_of(account.site, settings)),
      settings_(settings),
      only_download_(open_lock(library, account.site == Site::lichess ? "lichess" : "chess.com")),
      turns_(std::move(turns)),
      client_(HttpClient::open(
          {user_agent(settings), settings.patience, settings.use_proxy_variables, [this] { tick(); }})) {
  if (turns_.empty() && std::filesystem::exists(visitors_in(library.directory())))
    turns_ = visitors_in(library.directory());
  only_download_.lock([&] { waiting_notice(options.on_progress)(Delay::other_writer); });
  // Clears what a crash left, even if there turns out to be nothing new.
  LibraryWriter::if_idle(library);
  state_ = library.sync_state(account.collection());
  is_first_ = state_.empty();
}

std::string Download::remembered(const std::string& key) const {
  const auto found = state_.find(key);
  return found == state_.end() ? "" : found->second;
}

std::string Download::lichess_token() const { return on_one_line(settings_.lichess_token); }

void Download::tick() {
  if (options_.on_progress) options_.on_progress(progress);
}

void Download::wait_for_turn(std::optional<SiteTurn>& turn) {
  if (!takes_turns() || turn) return;
  turn.emplace(account_.site, turns_, [&](std::size_t place) {
    progress.place = place;
    tick();
  });
  progress.place = 0;
  tick();
}

void Download::pause(std::chrono::milliseconds time, const std::string& reason) {
  progress.waiting_for =
      fmt::format("{}; trying again in {} s", reason, std::chrono::ceil<std::chrono::seconds>(time).count());
  progress.retrying = true;
  for (const auto end = std::chrono::steady_clock::now() + time; std::chrono::steady_clock::now() < end;) {
    tick();
    std::this_thread::sleep_for(std::min(time, 100ms));
  }
  progress.waiting_for.clear();
  progress.retrying = false;
}

std::string Download::describe(const HttpResponse& response) const {
  const std::string_view site = account_.site_name();
  if (!response.failure.empty()) return fmt::format("{} ({}): {}", site, origin_, response.failure);
  std::string_view cause = response.status >= 500 ? "is having trouble" : "refused the request";
  const std::string& token = settings_.token_name;
  std::string advice;
  if (response.status == 401 && account_.site == Site::lichess) {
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

HttpResponse Download::fetch(const std::function<HttpRequest(bool&)>& make, const Inspect& inspect) {
  std::optional<SiteTurn> turn;
  for (int tries = 1;; ++tries) {
    bool made_headway = false;
    const HttpRequest request = make(made_headway);
    wait_for_turn(turn);
    HttpResponse response = client_->send(request);
    // After a 429 the site wants to hear from nobody here, so the turn is kept through the pause.
    if (response.status != 429) turn.reset();
    if (made_headway) tries = 1;
    const long status = response.failure.empty() ? response.status : 0;
    const std::string fault = status == 200 ? inspect(response) : status == 304 ? "" : describe(response);
    if (fault.empty()) return response;

    const bool may_pass = status == 0 || status == 200 || status == 408 || status == 429 || status >= 500;
    // A time-out has been waited for already.
    const bool gave_up = tries >= (response.timed_out ? 2 : most_tries);
    if (!may_pass || gave_up || response.hopeless) {
      throw ServiceError(fault, status, response.hopeless || status == 429 || status == 401);
    }
    std::chrono::milliseconds wait = settings_.first_pause * (1 << (tries - 1));
    // Lichess asks for a full minute after a 429.
    if (status == 429) wait *= account_.site == Site::lichess ? 120 : 4;
    if (response.retry_after > longest_wait) {
      throw ServiceError(fmt::format("{} and asks for a pause of {} s", fault, response.retry_after->count()),
                         status, true);
    }
    pause(response.retry_after ? *response.retry_after : wait, fault);
  }
}

HttpResponse Download::fetch_json(const HttpRequest& request, const char* field) {
  return fetch(
      [&](bool&) { return request; },
      [&](const HttpResponse& response) {
        simdjson::dom::parser parser;
        const auto value = parser.parse(response.body)[field];
        return value.error() == simdjson::SUCCESS && !value.is_null() ? "" : describe_non_json(response.body);
      });
}

void Download::commit(const std::string& name, std::string text, SyncState state) {
  const std::string collection = account_.collection();
  const auto on_wait = [&](Delay delay) {
    progress.waiting_for =
        delay == Delay::other_writer ? "waiting for an import to finish" : reason_for(delay);
    tick();
    progress.waiting_for.clear();
  };
  LibraryWriter library_writer(library_, on_wait);
  // Going on would remember a place past the games that are now gone.
  if (!state_.empty() && library_.sync_state(collection).empty()) {
    throw ServiceError("the collection was removed during the download", 0, true);
  }
  state["account"] = collection;
  const auto fill = [&](CollectionWriter& writer) {
    read_games({{name, {}, std::move(text)}}, writer, {}, report_);
    return true;
  };
  const AddedCounts counts =
      library_writer.append(collection, fill, state, reporting_to(on_stored_, report_));
  for (auto& [key, value] : state) state_[key] = std::move(value);
  report_.count(counts);
  progress.games = report_.added;
  tick();
}

}  // namespace dejaboard::engine
