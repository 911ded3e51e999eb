#include "sites/download.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "base/text.hpp"

namespace dejaboard::engine {
namespace {

using namespace std::chrono_literals;

constexpr int most_tries = 4;
constexpr std::chrono::seconds longest_wait = 300s;
/// A faulty `Retry-After` must not shut a site out for good.
constexpr std::chrono::seconds longest_site_pause = 24h;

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
             : "the answer was not the JSON that was expected";
}

Download::Download(LibraryReader& library, const Account& account, const SiteSettings& settings,
                   const ImportOptions& options, StoredListener on_stored, ImportReport& report,
                   std::filesystem::path site_locks)
    : library_(library),
      account_(account),
      options_(options),
      on_stored_(std::move(on_stored)),
      report_(report),
      origin_(origin_of(account.site, settings)),
      settings_(settings),
      download_lock_(library.store().open_lock_file(account.site == Site::lichess ? "lichess" : "chess.com")),
      site_locks_(std::move(site_locks)),
      site_pause_(account.site, site_locks_.empty() ? library.directory() : site_locks_.parent_path()),
      client_(HttpClient::open({user_agent(settings), settings.patience, settings.use_proxy_variables,
                                settings.certificate_file, settings.certificate_directories,
                                [this] { tick(); }})) {
  if (site_locks_.empty() && std::filesystem::exists(visitors_in(library.directory())))
    site_locks_ = visitors_in(library.directory());
  download_lock_.lock(waiting_for_writer(options.on_progress));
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

void Download::lock_site(std::optional<SiteLock>& lock) {
  if (!shares_site() || lock) return;
  lock.emplace(account_.site, site_locks_, [&](std::size_t place) {
    progress.place = place;
    tick();
  });
  progress.place = 0;
  tick();
}

void Download::wait_out_site_pause() {
  const std::chrono::milliseconds left = site_pause_.remaining();
  if (left == 0ms) return;
  const std::string problem = describe({.status = 429});
  if (left > longest_wait) {
    throw SiteError(fmt::format("{} and asked for a pause, of which {} s are left", problem,
                                std::chrono::ceil<std::chrono::seconds>(left).count()),
                    429, true);
  }
  pause(left, problem);
}

std::chrono::milliseconds Download::wait_after(const HttpResponse& response, int tries) const {
  if (response.retry_after) return std::min(*response.retry_after, longest_site_pause);
  const std::chrono::milliseconds wait = settings_.first_pause * (1 << (std::min(tries, most_tries - 1) - 1));
  // Lichess asks for a full minute after a 429.
  return response.status != 429 ? wait : wait * (account_.site == Site::lichess ? 120 : 4);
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
  std::optional<SiteLock> lock;
  for (int tries = 1;; ++tries) {
    bool made_progress = false;
    HttpRequest request = make(made_progress);
    request.on_end = [&](const HttpResponse& response) {
      if (response.status == 429) site_pause_.begin(wait_after(response, tries));
    };
    lock_site(lock);
    wait_out_site_pause();
    HttpResponse response = client_->send(request);
    // A download that was refused keeps its turn through the pause.
    if (response.status != 429) lock.reset();
    if (made_progress) tries = 1;
    const long status = response.failure.empty() ? response.status : 0;
    const std::string problem = status == 200 ? inspect(response) : status == 304 ? "" : describe(response);
    if (problem.empty()) return response;

    const bool is_temporary = status == 0 || status == 200 || status == 408 || status == 429 || status >= 500;
    // A timeout has already cost a long wait, so it is retried only once.
    const bool gave_up = tries >= (response.timed_out ? 2 : most_tries);
    if (!is_temporary || gave_up || response.is_permanent) {
      throw SiteError(problem, status, response.is_permanent || status == 429 || status == 401);
    }
    if (response.retry_after > longest_wait) {
      throw SiteError(fmt::format("{} and asks for a pause of {} s", problem, response.retry_after->count()),
                      status, true);
    }
    pause(wait_after(response, tries), problem);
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

void Download::commit(const std::string& name, std::string text, SyncState state, bool is_partial) {
  const std::string collection = account_.collection();
  const auto on_wait = [&](const Progress& wait) {
    // Of the two reasons to wait, only a migration has a total.
    progress.waiting_for = wait.total > 0 ? wait.waiting_for : "waiting for an import to finish";
    tick();
    progress.waiting_for.clear();
  };
  LibraryWriter library_writer(library_, on_wait);
  // Going on would store a sync state that skips the removed games.
  if (!state_.empty() && library_.sync_state(collection).empty()) {
    throw SiteError("the collection was removed during the download", 0, true);
  }
  state["account"] = collection;
  const auto fill = [&](CollectionWriter& writer) {
    read_games({{name, {}, std::move(text)}}, writer, {}, report_);
    return true;
  };
  const auto on_publish = [&](Catalogue& catalogue, const AddedCounts& added) {
    catalogue.set_partial(collection, is_partial);
    reporting_to(on_stored_, report_)(catalogue, added);
  };
  const AddedCounts counts = library_writer.append(collection, fill, state, on_publish);
  for (auto& [key, value] : state) state_[key] = std::move(value);
  report_.count(counts);
  progress.games = report_.added;
  tick();
}

void Download::set_partial(bool is_partial) {
  const std::vector<CollectionRow> stored = library_.store().contents({account_.collection()}).collections;
  if (!stored.empty() && stored.front().is_partial != is_partial) commit("", "", {}, is_partial);
}

}  // namespace dejaboard::engine
