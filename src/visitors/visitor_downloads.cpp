#include "visitors/visitor_downloads.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "collection/merging.hpp"
#include "dejaboard/error.hpp"
#include "sites/sync.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::size_t most_running_per_site = 16;
constexpr std::size_t most_waiting_per_site = 1000;
constexpr std::size_t most_retired_tickets = 20'000;
/// After this many months or batches, a download yields its worker to a waiting one and is queued again.
constexpr std::size_t commits_per_time_slice = 8;

/// Returns about how much is written after the commit that adds `games`: their part of the index of
/// duplicates, and a merged copy of the small segments.
std::uint64_t bytes_after_commit(const Catalogue& transaction, std::size_t games) {
  constexpr std::uint64_t index_bytes_per_game = 128;
  std::uint64_t bytes = games * index_bytes_per_game;
  for (const SegmentRow& row : segments_to_merge(transaction.segments())) bytes += row.bytes;
  return bytes;
}

Job new_download(const Account& account) {
  Job job = sync_job(account, account.collection());
  job.created = job.updated = Job::now();
  return job;
}

}  // namespace

VisitorDownloads::VisitorDownloads(AccountCache& cache, std::filesystem::path locks, SiteSettings sites,
                                   Log log)
    : cache_(cache),
      locks_(std::move(locks)),
      sites_(std::move(sites)),
      log_(std::move(log)),
      queue_(*this, {{Job::Kind::chess_com, Job::Kind::lichess}, most_running_per_site}, log_) {}

std::size_t VisitorDownloads::active() const {
  const std::scoped_lock lock(mutex_);
  return active_.size();
}

bool VisitorDownloads::is_queue_full(const Account& account) {
  return by_site_[sync_job(account, "").kind].waiting.size() >= most_waiting_per_site;
}

VisitorDownloads::DownloadPtr VisitorDownloads::enqueue(const Account& account) {
  auto download = std::make_shared<SharedDownload>(
      SharedDownload{new_download(account), cache_.pin_for_download(account)});
  by_site_[download->job.kind].waiting.push_back(download);
  active_.emplace(download->job.id, download);
  queue_.notify();
  return download;
}

/// Deletes the account's games, and makes its download begin again unless that has been cancelled.
void VisitorDownloads::start_over(SharedDownload& download) {
  const Account account = Account::parse(download.job.collection);
  cache_.clear(account);
  download.must_start_over = false;
  download.has_started_over = true;
  if (!download.job.cancelling) download.job = new_download(account);
}

void VisitorDownloads::retire_ticket(const std::string& id) {
  retired_tickets_.push_back(id);
  for (; retired_tickets_.size() > most_retired_tickets; retired_tickets_.pop_front())
    tickets_.erase(retired_tickets_.front());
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
  if (download->must_start_over) start_over(*download);
  SiteQueue& site = by_site_[job.kind];
  if (before == Job::State::queued) std::erase(site.waiting, download);
  if (before == Job::State::running) --site.running;
  if (job.state == Job::State::queued) site.waiting.push_back(download);
  if (job.state == Job::State::running) ++site.running;
  if (!job.is_active()) {
    download->pin.reset();
    for (const auto& [visitor, id] : std::exchange(download->tickets, {})) retire_ticket(id);
    active_.erase(job.id);
  }
  return job;
}

bool VisitorDownloads::is_cached_in_full(const Account& account) {
  try {
    const std::shared_ptr<const Snapshot> cached = cache_.open(account);
    return cached && cached->partial.empty();
  } catch (const DamagedLibrary& damage) {
    replace(account, damage);
    return false;
  }
}

Job VisitorDownloads::submit(const Account& account, const std::string& visitor,
                             const std::function<void(bool)>& before_fetching) {
  const bool is_refresh = is_cached_in_full(account);
  const std::string new_id = new_job_id();
  const std::scoped_lock lock(mutex_);
  const auto found = active_.find(account.collection());
  if (found == active_.end()) {
    if (is_queue_full(account))
      throw Error(ErrorCode::queue_full,
                  fmt::format("too many downloads are waiting for {}; try again later", account.site_name()));
    before_fetching(is_refresh);
  }
  const DownloadPtr download = found == active_.end() ? enqueue(account) : found->second;
  download->job.cancelling = false;
  const std::string& id = download->tickets.try_emplace(visitor, new_id).first->second;
  tickets_.try_emplace(id, Ticket{download, visitor});
  return job_of(id, download);
}

std::optional<Job> VisitorDownloads::cancel(const std::string& id, const std::string& visitor) {
  const std::scoped_lock lock(mutex_);
  const auto ticket = tickets_.find(id);
  if (ticket == tickets_.end() || ticket->second.visitor != visitor) return std::nullopt;
  const DownloadPtr shared = ticket->second.download;
  if (!shared->job.is_active()) return job_of(id, shared);
  // The ticket keeps a cancelled copy, and the download goes on for any other visitor.
  const auto own = std::make_shared<SharedDownload>(SharedDownload{shared->job});
  own->job.state = Job::State::cancelled;
  ticket->second.download = own;
  shared->tickets.erase(visitor);
  retire_ticket(id);
  if (shared->tickets.empty()) apply(shared, request_cancel);
  return job_of(id, own);
}

void VisitorDownloads::replace(const Account& account, const DamagedLibrary& damage) {
  log_(fmt::format("replacing a visitor's account: {}", damage.what()));
  const std::scoped_lock lock(mutex_);
  if (const auto found = active_.find(account.collection()); found != active_.end()) {
    SharedDownload& download = *found->second;
    download.must_start_over = true;
    if (download.job.state == Job::State::queued) start_over(download);
    return;
  }
  cache_.discard(account);
  // Nobody has a ticket yet, so the first visitor who asks for the account can cancel this.
  if (!is_queue_full(account)) enqueue(account);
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

/// Downloads for one time slice, within the room that the cache can make.
ImportReport VisitorDownloads::fetch(const Account& account, const SharedDownload& download,
                                     const ProgressListener& on_progress, const StoredListener& on_stored) {
  std::size_t commits = 0;
  std::size_t games = 0;
  bool has_changed = false;
  const auto before_commit = [&](Catalogue& transaction, const ImportReport& so_far) {
    cache_.make_room(account, bytes_after_commit(transaction, so_far.added - games));
    // Only new games count, or one visitor could hold the whole cache by refreshing its accounts.
    if (so_far.added > games) cache_.keep_for_search(account);
    games = so_far.added;
    on_stored(transaction, so_far);
    ++commits;
    has_changed = true;
  };
  const auto follow = [&](const Progress& progress) {
    if (std::exchange(has_changed, false)) cache_.note_change(account);
    on_progress(progress);
    const std::scoped_lock lock(mutex_);
    // A time slice ends only while the download waits for the site, so no request is wasted.
    const bool may_yield = commits >= commits_per_time_slice && progress.place != 0;
    if (download.must_start_over || (may_yield && !by_site_[download.job.kind].waiting.empty()))
      throw Interrupted();
  };
  LibraryReader library(cache_.directory_of(account));
  return sync_source(library, account, sites_, {.on_progress = follow}, before_commit, locks_);
}

ImportReport VisitorDownloads::perform(const Job& job, const ProgressListener& on_progress,
                                       const StoredListener& on_stored) {
  const Account account = Account::parse(job.collection);
  const std::filesystem::path directory = cache_.directory_of(account);
  std::unique_lock lock(mutex_);
  const DownloadPtr download = active_.at(job.id);
  const bool may_start_over = !download->has_started_over;
  lock.unlock();

  ImportReport report;
  try {
    report = fetch(account, *download, on_progress, on_stored);
  } catch (const Interrupted&) {
    cache_.note_change(account);
    throw;
  } catch (const NoRoom& error) {
    if (files_in(Catalogue::segments_in(directory), ".seg").empty()) {
      cache_.discard(account);
    } else {
      cache_.note_change(account);
      // It has filled the cache, so keeping it for a search would shut out every other download.
      if (error.is_too_large) cache_.note_search(account);
    }
    return {.errors = {error.what()}};
  } catch (const std::exception& error) {
    if (const auto* damage = dynamic_cast<const DamagedLibrary*>(&error);
        damage != nullptr && may_start_over) {
      replace(account, *damage);
      throw Interrupted();
    }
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
