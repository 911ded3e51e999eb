#include "visitors/visitor_downloads.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "dejaboard/error.hpp"
#include "sites/sync.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::size_t most_running_per_site = 16;
constexpr std::size_t most_waiting_per_site = 1000;
constexpr std::size_t most_tickets = 20'000;
/// After this many months or batches, a download yields its worker to a waiting one and is queued again.
constexpr std::size_t commits_per_time_slice = 8;

}  // namespace

VisitorDownloads::VisitorDownloads(AccountCache& cache, std::filesystem::path locks, SiteSettings sites,
                                   std::chrono::seconds fresh_for, Log log)
    : cache_(cache),
      locks_(std::move(locks)),
      sites_(std::move(sites)),
      fresh_for_(fresh_for),
      log_(std::move(log)),
      queue_(*this, {{Job::Kind::chess_com, Job::Kind::lichess}, most_running_per_site}, log_) {}

std::size_t VisitorDownloads::active() const {
  const std::scoped_lock lock(mutex_);
  return active_.size();
}

/// Returns the account's active download, a finished one if the account is fresh, or else a newly queued one.
VisitorDownloads::DownloadPtr VisitorDownloads::download_for(const Account& account,
                                                             const std::function<void()>& before_fetching) {
  if (const auto found = active_.find(account.collection()); found != active_.end()) return found->second;
  auto download = std::make_shared<SharedDownload>(SharedDownload{sync_job(account, account.collection())});
  Job& job = download->job;
  job.created = job.updated = Job::now();
  const bool is_fresh = time_since_complete(cache_.directory_of(account)).value_or(fresh_for_) < fresh_for_;
  if (const auto cached = is_fresh ? cache_.open(account) : nullptr; cached && cached->partial.empty()) {
    job.state = Job::State::done;
    return download;
  }
  if (by_site_[job.kind].waiting.size() >= most_waiting_per_site)
    throw Error(ErrorCode::queue_full,
                fmt::format("too many downloads are waiting for {}; try again later", account.site_name()));
  before_fetching();
  download->pin = cache_.pin_for_download(account);
  by_site_[job.kind].waiting.push_back(download);
  active_.emplace(job.id, download);
  queue_.notify();
  return download;
}

/// Returns the download as the ticket `id` shows it.
Job VisitorDownloads::job_of(const std::string& id, const DownloadPtr& download) {
  Job job = download->job;
  job.id = id;
  if (job.state != Job::State::queued) return job;
  const SiteQueue& site = by_site_[job.kind];
  job.place = site.running +
              static_cast<std::size_t>(std::ranges::find(site.waiting, download) - site.waiting.begin());
  // To its visitor, a download is still running between two time slices.
  if (job.done > 0 || job.games > 0) job.state = Job::State::running;
  return job;
}

/// Changes an active download, and moves it in or out of its site's queue to match its new state.
Job VisitorDownloads::apply(const DownloadPtr& download, const Change& change) {
  Job& job = download->job;
  const Job::State before = job.state;
  change(job);
  job.updated = Job::now();
  if (job.state == before) return job;
  SiteQueue& site = by_site_[job.kind];
  if (before == Job::State::queued) std::erase(site.waiting, download);
  if (before == Job::State::running) --site.running;
  if (job.state == Job::State::queued) site.waiting.push_back(download);
  if (job.state == Job::State::running) ++site.running;
  if (!job.is_active()) {
    download->pin.reset();
    active_.erase(job.id);
  }
  return job;
}

Job VisitorDownloads::submit(const Account& account, const std::string& visitor,
                             const std::function<void()>& before_fetching) {
  const std::string id = new_job_id();
  const std::scoped_lock lock(mutex_);
  const DownloadPtr download = download_for(account, before_fetching);
  ++download->tickets;
  download->job.cancelling = false;
  tickets_.emplace(id, Ticket{download, visitor});
  ticket_ids_.push_back(id);
  for (; ticket_ids_.size() > most_tickets; ticket_ids_.pop_front()) tickets_.erase(ticket_ids_.front());
  return job_of(id, download);
}

std::optional<Job> VisitorDownloads::cancel(const std::string& id, const std::string& visitor) {
  const std::scoped_lock lock(mutex_);
  const auto ticket = tickets_.find(id);
  if (ticket == tickets_.end() || ticket->second.visitor != visitor) return std::nullopt;
  DownloadPtr& own = ticket->second.download;
  if (own->job.is_active()) {
    // The ticket keeps a cancelled copy, and the download goes on for any other ticket.
    const DownloadPtr shared = std::exchange(own, std::make_shared<SharedDownload>(SharedDownload{own->job}));
    own->job.state = Job::State::cancelled;
    if (--shared->tickets == 0) apply(shared, request_cancel);
  }
  return job_of(id, own);
}

std::optional<Job> VisitorDownloads::find(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  const auto ticket = tickets_.find(id);
  return ticket == tickets_.end() ? std::nullopt : std::optional(job_of(id, ticket->second.download));
}

std::optional<Job> VisitorDownloads::update(const std::string& id, const Change& change,
                                            Catalogue* /*transaction*/) {
  const std::scoped_lock lock(mutex_);
  const DownloadPtr download = active_.at(id);
  return apply(download, change);
}

bool VisitorDownloads::with_next(Job::Kind kind, const std::function<void(const Job&)>& run) {
  std::unique_lock lock(mutex_);
  if (by_site_[kind].waiting.empty()) return false;
  const DownloadPtr next = by_site_[kind].waiting.front();
  const Job started = apply(next, [](Job& job) { job.state = Job::State::running; });
  lock.unlock();
  run(started);
  return true;
}

ImportReport VisitorDownloads::perform(const Job& job, const ProgressListener& on_progress,
                                       const StoredListener& on_stored) {
  const Account account = Account::parse(job.collection);
  const std::filesystem::path directory = cache_.directory_of(account);
  std::size_t commits = 0;
  bool has_changed = false;
  const auto count_commit = [&](Catalogue& transaction, const ImportReport& so_far) {
    on_stored(transaction, so_far);
    ++commits;
    has_changed = true;
  };
  const auto follow = [&](const Progress& progress) {
    if (std::exchange(has_changed, false)) cache_.note_change(account);
    on_progress(progress);
    // A time slice ends only while the download waits for the site, so no request is wasted.
    if (commits < commits_per_time_slice || progress.place == 0) return;
    if (const std::scoped_lock lock(mutex_); !by_site_[job.kind].waiting.empty()) throw Interrupted();
  };
  ImportReport report;
  try {
    LibraryReader library(directory);
    report = sync_account(library, account, sites_, {.on_progress = follow}, count_commit, locks_);
    if (report.errors.empty()) mark_as_complete(directory);
  } catch (const Interrupted&) {
    cache_.note_change(account);
    throw;
  } catch (const std::exception& error) {
    // The cause names the server's files, so only the log gets it. The next request starts from nothing.
    log_(fmt::format("cannot store a visitor's account: {}", error.what()));
    cache_.discard(account);
    return {.errors = {"this site could not store the games; try again later"}};
  }
  if (std::error_code unknown; std::filesystem::exists(Catalogue::path_in(directory), unknown)) {
    cache_.note_change(account);
  } else {
    cache_.discard(account);
  }
  return report;
}

}  // namespace dejaboard::engine
