#include "visitors/download_queue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "dejaboard/error.hpp"
#include "jobs/job_state.hpp"
#include "sites/sync.hpp"

namespace dejaboard::engine {
namespace {

/// After so many months or batches a download gives its place to one that waits, and queues again.
constexpr std::size_t stores_in_a_stint = 8;

}  // namespace

DownloadQueue::DownloadQueue(AccountCache& cache, std::filesystem::path locks, SiteSettings sites,
                             std::chrono::seconds fresh_for, Log log)
    : cache_(cache),
      locks_(std::move(locks)),
      sites_(std::move(sites)),
      fresh_for_(fresh_for),
      log_(std::move(log)) {}

DownloadQueue::~DownloadQueue() {
  stop();
  for (Lane* lane : {&chess_com_, &lichess_}) {
    for (std::thread& worker : lane->workers) worker.join();
  }
}

void DownloadQueue::stop() {
  const std::scoped_lock lock(mutex_);
  stopping_ = true;
  wake_.notify_all();
}

std::size_t DownloadQueue::active() const {
  const std::scoped_lock lock(mutex_);
  return active_.size();
}

DownloadQueue::ErrandPtr DownloadQueue::errand_for(const Account& account,
                                                   const std::function<void()>& before_fetching) {
  if (const auto found = active_.find(account.collection()); found != active_.end()) return found->second;
  auto errand = std::make_shared<Errand>(Errand{account, sync_job(account)});
  errand->job.created = errand->job.updated = Job::now();
  if (time_since_whole(cache_.directory_of(account)).value_or(fresh_for_) < fresh_for_ &&
      cache_.open(account)) {
    errand->job.state = Job::State::done;
    return errand;
  }
  Lane& lane = lane_of(account.site);
  if (lane.waiting.size() >= most_waiting)
    throw Error(ErrorCode::queue_full,
                fmt::format("too many downloads are waiting for {}; try again later", account.site_name()));
  before_fetching();
  errand->hold = cache_.hold_for_download(account);
  if (!stopping_ && lane.workers.size() < std::min(most_running, lane.running + lane.waiting.size() + 1))
    lane.workers.emplace_back([this, &lane] { work(lane); });
  lane.waiting.push_back(errand);
  active_.emplace(account.collection(), errand);
  wake_.notify_all();
  return errand;
}

Job DownloadQueue::job_of(const std::string& id, const Errand& errand) {
  Job job = errand.job;
  job.id = id;
  if (!job.is_active()) return job;
  const Lane& lane = lane_of(errand.account.site);
  const auto own = std::find_if(lane.waiting.begin(), lane.waiting.end(),
                                [&](const ErrandPtr& each) { return each.get() == &errand; });
  if (own != lane.waiting.end())
    job.place = lane.running + static_cast<std::size_t>(own - lane.waiting.begin());
  return job;
}

void DownloadQueue::forget_old_tickets() {
  for (; ticket_ids_.size() > most_tickets; ticket_ids_.pop_front()) tickets_.erase(ticket_ids_.front());
}

Job DownloadQueue::submit(const Account& account, const std::string& visitor,
                          const std::function<void()>& before_fetching) {
  const std::string id = new_job_id();
  const std::scoped_lock lock(mutex_);
  const ErrandPtr errand = errand_for(account, before_fetching);
  ++errand->wanted;
  tickets_.emplace(id, Ticket{errand, visitor});
  ticket_ids_.push_back(id);
  forget_old_tickets();
  return job_of(id, *errand);
}

std::optional<Job> DownloadQueue::wait_for(const std::string& id, std::chrono::milliseconds patience,
                                           const std::function<bool(const Job&)>& is_ready) {
  for (const auto end = std::chrono::steady_clock::now() + patience;;
       std::this_thread::sleep_for(std::chrono::milliseconds(15))) {
    const std::scoped_lock lock(mutex_);
    const auto ticket = tickets_.find(id);
    if (ticket == tickets_.end()) return std::nullopt;
    Job job = job_of(id, *ticket->second.errand);
    if (!job.is_active() || is_ready(job) || stopping_ || std::chrono::steady_clock::now() >= end) return job;
  }
}

std::optional<Job> DownloadQueue::cancel(const std::string& id, const std::string& visitor) {
  const std::scoped_lock lock(mutex_);
  const auto ticket = tickets_.find(id);
  if (ticket == tickets_.end() || ticket->second.visitor != visitor) return std::nullopt;
  ErrandPtr& errand = ticket->second.errand;
  if (errand->job.is_active()) {
    const ErrandPtr shared =
        std::exchange(errand, std::make_shared<Errand>(Errand{errand->account, errand->job}));
    errand->job.state = Job::State::cancelled;
    if (--shared->wanted == 0 && std::erase(lane_of(shared->account.site).waiting, shared) > 0)
      end(*shared, Job::State::cancelled);
  }
  return job_of(id, *errand);
}

void DownloadQueue::end(Errand& errand, Job::State state) {
  errand.job.state = state;
  errand.job.updated = Job::now();
  errand.hold.reset();
  active_.erase(errand.account.collection());
}

/// Gives nothing if it was interrupted.
std::optional<ImportReport> DownloadQueue::fetch(Errand& errand) {
  std::unique_lock lock(mutex_);
  const Job before = errand.job;
  lock.unlock();
  std::size_t stores = 0;
  bool has_stored = false;
  const auto on_progress = [&](Progress progress) {
    if (std::exchange(has_stored, false)) cache_.note_change(errand.account);
    progress.games += before.counts.added;
    // A later stint counts only the months that are left.
    const std::uint64_t earlier = before.total - std::min(before.total, progress.total);
    progress.done = progress.total == 0 ? before.done : progress.done + earlier;
    progress.total += earlier;
    const std::scoped_lock held(mutex_);
    if (stopping_ || errand.wanted == 0) throw Interrupted();
    if (stores >= stores_in_a_stint && progress.place > 0 && !lane_of(errand.account.site).waiting.empty())
      throw Interrupted();
    note(progress, errand.job);
  };
  const auto on_stored = [&](Catalogue&, const ImportReport& so_far) {
    ++stores;
    has_stored = true;
    const std::scoped_lock held(mutex_);
    count(so_far, before, errand.job);
  };
  try {
    LibraryReader library(cache_.directory_of(errand.account));
    ImportReport report =
        sync_account(library, errand.account, sites_, {.on_progress = on_progress}, on_stored, locks_);
    if (report.errors.empty()) mark_as_whole(library.directory());
    return report;
  } catch (const Interrupted&) {
    return std::nullopt;
  } catch (const std::exception& fault) {
    // The cause names files, which are the operator's business. The next try starts afresh.
    log_(fmt::format("cannot store a visitor's account: {}", fault.what()));
    cache_.discard(errand.account);
    return ImportReport{.errors = {"this site could not store the games; try again later"}};
  }
}

void DownloadQueue::settle(const ErrandPtr& errand, const std::optional<ImportReport>& report) {
  const std::filesystem::path directory = cache_.directory_of(errand->account);
  std::error_code unknown;
  if (report && !std::filesystem::exists(Catalogue::path_in(directory), unknown)) {
    cache_.discard(errand->account);
  } else {
    cache_.note_change(errand->account);
  }
  const std::scoped_lock lock(mutex_);
  Lane& lane = lane_of(errand->account.site);
  --lane.running;
  errand->job.waiting_for.clear();
  errand->job.place = 0;
  if (report) conclude(*report, errand->job);
  if (report || errand->wanted == 0) return end(*errand, report ? errand->job.state : Job::State::cancelled);
  lane.waiting.push_back(errand);
}

void DownloadQueue::work(Lane& lane) {
  for (std::unique_lock lock(mutex_);; lock.lock()) {
    wake_.wait(lock, [&] { return stopping_ || !lane.waiting.empty(); });
    if (stopping_) return;
    const ErrandPtr errand = std::move(lane.waiting.front());
    lane.waiting.pop_front();
    ++lane.running;
    errand->job.state = Job::State::running;
    lock.unlock();
    settle(errand, fetch(*errand));
  }
}

}  // namespace dejaboard::engine
