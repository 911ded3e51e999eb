#include "jobs/job_queue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/unicode.hpp"
#include "import/job_outcome.hpp"
#include "platform/files.hpp"

namespace dejaboard::engine {
namespace {

using namespace std::chrono_literals;

/// `before` is the job as this run found it. A resumed sync reports only the months that are left, so the
/// earlier runs are added: 2 of 5 after 3 of 8 is recorded as 5 of 8.
void record_progress(const Progress& progress, const Job& before, Job& job) {
  const std::uint64_t earlier = before.total - std::min(before.total, progress.total);
  job.done = progress.total == 0 ? before.done : progress.done + earlier;
  job.total = progress.total + earlier;
  job.failed = progress.failed;
  job.games = progress.games + before.counts.added;
  job.waiting_for = printable(progress.waiting_for);
  job.retrying = progress.retrying;
  job.place = progress.place;
}

}  // namespace

std::string new_job_id() { return random_name() + random_name() + random_name() + random_name(); }

void request_cancel(Job& job) {
  job.cancelling = job.is_active();
  if (job.state == Job::State::queued) job.state = Job::State::cancelled;
}

JobQueue::JobQueue(JobSource& source, Settings settings, Log log)
    : source_(source), settings_(std::move(settings)), log_(std::move(log)) {
  for (const Job::Kind kind : settings_.kinds) {
    for (std::size_t count = 0; count < settings_.workers_per_kind; ++count)
      workers_.emplace_back([this, kind] { work(kind); });
  }
}

JobQueue::~JobQueue() {
  stop();
  for (std::thread& worker : workers_) worker.join();
}

void JobQueue::notify() {
  const std::scoped_lock lock(mutex_);
  ++notifications_;
  wake_.notify_all();
}

void JobQueue::stop() {
  stopping_ = true;
  notify();
}

std::optional<Job> JobQueue::wait_for(const std::string& id, std::chrono::milliseconds timeout,
                                      const std::function<bool(const Job&)>& is_ready, const Stop& stop) {
  // This polls, because another process may be running the job.
  for (const auto end = Stop::Clock::now() + timeout;; std::this_thread::sleep_for(15ms)) {
    stop.check();
    std::optional<Job> job = source_.find(id);
    if (!job || !job->is_active() || (is_ready && is_ready(*job)) || stopping_ || Stop::Clock::now() >= end)
      return job;
  }
}

std::optional<Job> JobQueue::cancel(const std::string& id, const Stop& stop) {
  if (const std::optional<Job> job = source_.find(id); job && job->is_active())
    source_.update(id, request_cancel, nullptr);
  return wait_for(id, 3s, {}, stop);
}

void JobQueue::work(Job::Kind kind) {
  std::string last_error;
  for (std::unique_lock lock(mutex_); !stopping_;) {
    const std::uint64_t seen = notifications_;
    lock.unlock();
    bool ran = false;
    try {
      ran = source_.with_next(kind, [this](const Job& job) { run(job); });
    } catch (const std::exception& error) {
      if (std::exchange(last_error, error.what()) != error.what())
        log_(fmt::format("cannot run jobs: {}", error.what()));
    }
    lock.lock();
    // The timeout finds the jobs that another process left when it died.
    if (!ran) wake_.wait_for(lock, 2s, [&] { return notifications_ != seen; });
  }
}

void JobQueue::run(const Job& job) {
  Progress latest;
  const auto save = [&](Catalogue* transaction, const JobSource::Change& more) {
    const auto change = [&](Job& saved) {
      if (!saved.is_active()) return;
      record_progress(latest, job, saved);
      if (more) more(saved);
    };
    return source_.update(job.id, change, transaction);
  };
  Stop::Clock::time_point next_save;
  const auto on_progress = [&](const Progress& progress) {
    if (stopping_) throw Interrupted();
    const bool has_new_total = progress.total != std::exchange(latest, progress).total;
    if (!has_new_total && Stop::Clock::now() < next_save) return;
    if (const std::optional<Job> saved = save(nullptr, {}); !saved || saved->cancelling) throw Interrupted();
    next_save = Stop::Clock::now() + settings_.progress_interval;
  };
  // The counts change in the transaction that stores the games, so they agree after any crash or cancel.
  const auto on_stored = [&](Catalogue& transaction, const ImportReport& so_far) {
    save(&transaction, [&](Job& saved) {
      if (saved.cancelling) throw Interrupted();
      saved.counts = job.counts;
      saved.counts.count(so_far);
      saved.skipped = job.skipped + so_far.skipped;
      if (job.kind == Job::Kind::import) record_outcome(so_far, saved);
    });
  };

  std::optional<ImportReport> report;
  try {
    report = source_.perform(job, on_progress, on_stored);
  } catch (const Interrupted&) {
    report.reset();
  }
  latest = {.done = latest.done, .total = latest.total, .games = latest.games, .failed = latest.failed};
  save(nullptr, [&](Job& saved) {
    saved.attempts = 0;
    saved.state = saved.cancelling ? Job::State::cancelled : Job::State::queued;
    if (!report) return;
    // The report of a failure has no counts, but what was stored before the failure still counts.
    saved.skipped = std::max(saved.skipped, job.skipped + report->skipped);
    record_outcome(*report, saved);
  });
}

}  // namespace dejaboard::engine
