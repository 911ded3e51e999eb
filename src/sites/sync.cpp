#include "sites/sync.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "sites/http_client.hpp"
#include "sites/site_lock.hpp"
#include "sites/site_pause.hpp"

namespace dejaboard::engine {
namespace {

std::string user_agent(const SiteSettings& settings) {
  const std::string contact = on_one_line(settings.contact);
  return fmt::format("Dejaboard/{} (chess position search{})", DEJABOARD_VERSION,
                     contact.empty() ? "" : "; contact: " + contact);
}

/// It blocks wherever it must wait, so no task of it is ever suspended.
class LibraryDownloadHost final : public DownloadHost {
 public:
  LibraryDownloadHost(LibraryReader& library, const SyncSource& source, const SiteSettings& settings,
                      const ImportOptions& options, const StoredListener& on_stored,
                      std::filesystem::path site_locks)
      : library_(library),
        source_(source),
        on_progress_(options.on_progress),
        on_stored_(on_stored),
        download_lock_(
            library.store().open_lock_file(source.site() == Site::lichess ? "lichess" : "chess.com")),
        site_locks_(std::move(site_locks)),
        site_pause_(source.site(), site_locks_.empty() ? library.directory() : site_locks_.parent_path()),
        client_(HttpClient::open({user_agent(settings), settings.patience, settings.use_proxy_variables,
                                  settings.certificate_file, settings.certificate_directories,
                                  [this] { tick(); }})) {
    report.warnings = Warnings(options.warnings_per_kind);
    if (site_locks_.empty() && std::filesystem::exists(visitors_in(library.directory())))
      site_locks_ = visitors_in(library.directory());
    download_lock_.lock(waiting_for_writer(on_progress_));
    // Clears what a crash left, even if there turns out to be nothing new.
    LibraryWriter::if_idle(library);
  }

  void take_turn() override {
    if (!shares_site() || turn_) return;
    turn_.emplace(source_.site(), site_locks_, [&](std::size_t place) {
      progress.place = place;
      tick();
    });
    progress.place = 0;
    tick();
  }
  void end_turn() override { turn_.reset(); }
  bool shares_site() const override { return !site_locks_.empty(); }

  Task<HttpResponse> send(const HttpRequest& request) override { co_return client_->send(request); }

  Task<> sleep(std::chrono::milliseconds time) override {
    constexpr std::chrono::milliseconds between_ticks(100);
    for (const auto end = Stop::Clock::now() + time; Stop::Clock::now() < end;) {
      tick();
      std::this_thread::sleep_for(std::min(time, between_ticks));
    }
    co_return;
  }

  void begin_site_pause(std::chrono::milliseconds length) override { site_pause_.begin(length); }
  std::chrono::milliseconds site_pause_left() const override { return site_pause_.remaining(); }

  StoreReader& store() override { return library_.as_stored(); }

  AddedCounts append(const AddGames& add_games, const SyncState& state, bool is_partial) override {
    const auto on_wait = [&](const Progress& wait) {
      // Of the two reasons to wait, only a migration has a total.
      progress.waiting_for = wait.total > 0 ? wait.waiting_for : "waiting for an import to finish";
      tick();
      progress.waiting_for.clear();
    };
    const auto on_publish = [&](Catalogue& catalogue, const AddedCounts& added) {
      catalogue.set_partial(source_.collection(), is_partial);
      reporting_to(on_stored_, report)(catalogue, added);
    };
    return LibraryWriter(library_, on_wait).append(source_.collection(), add_games, state, on_publish);
  }

  void tick() override {
    if (on_progress_) on_progress_(progress);
  }

 private:
  LibraryReader& library_;
  const SyncSource& source_;
  const ProgressListener& on_progress_;
  const StoredListener& on_stored_;
  File download_lock_;
  std::filesystem::path site_locks_;
  SitePause site_pause_;
  std::optional<SiteLock> turn_;
  std::unique_ptr<HttpClient> client_;
};

}  // namespace

ImportReport sync_source(LibraryReader& library, const SyncSource& source, const SiteSettings& settings,
                         const ImportOptions& options, const StoredListener& on_stored,
                         const std::filesystem::path& site_locks) {
  LibraryDownloadHost host(library, source, settings, options, on_stored, site_locks);
  download_source(host, source, settings).result();
  return std::move(host.report);
}

}  // namespace dejaboard::engine
