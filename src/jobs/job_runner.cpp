#include "jobs/job_runner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "jobs/job_state.hpp"
#include "library/library_writer.hpp"
#include "sites/sync.hpp"

namespace dejaboard::engine {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr int most_attempts = 5;
constexpr std::size_t warnings_per_kind = 100;

}  // namespace

JobRunner::JobRunner(LibraryReader& library, SiteSettings sites, Log log)
    : library_(library), sites_(std::move(sites)), log_(std::move(log)), store_(library.directory()) {
  delete_stray_uploads();
  for (const Job::Kind kind : {Job::Kind::import, Job::Kind::chess_com, Job::Kind::lichess}) {
    workers_.emplace_back([this, kind] { work(kind); });
  }
}

JobRunner::~JobRunner() {
  stop();
  for (std::thread& worker : workers_) worker.join();
}

void JobRunner::stop() {
  const std::scoped_lock lock(mutex_);
  stopping_ = true;
  wake_.notify_all();
}

void JobRunner::delete_stray_uploads() {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(uploads(), ignored)) {
    std::optional<File> file;
    try {
      file.emplace(entry.path(), File::Mode::read);
    } catch (const LibraryError&) {
      continue;  // another server has just finished with it
    }
    if (!file->try_lock()) continue;
    const std::optional<Job> job = store_.find(entry.path().filename().string());
    if (!job || !job->is_active()) std::filesystem::remove(entry.path(), ignored);
  }
}

std::unique_ptr<Upload> JobRunner::begin_upload() {
  create_library_directory(uploads());
  return std::make_unique<Upload>(uploads());
}

Job JobRunner::submit(Job job) {
  job = store_.submit(std::move(job));
  const std::scoped_lock lock(mutex_);
  ++submitted_;
  wake_.notify_all();
  return job;
}

Job JobRunner::submit_import(Upload& upload, const std::string& collection, const std::string& file_name,
                             bool strict, const std::string& encoding) {
  check_collection_name(collection);
  check_encoding(encoding);
  const std::string id = new_job_id();
  upload.rename(id);
  Job job{id,
          Job::Kind::import,
          collection,
          printable(excerpt(file_name, 200)),
          upload.hash() + (strict ? " strict" : "") + (encoding.empty() ? "" : " in " + encoding),
          strict};
  job.encoding = encoding;
  job = submit(std::move(job));
  if (job.id == id) upload.keep();
  return job;
}

Job JobRunner::submit_sync(const Account& account) {
  Job job = sync_job(account);
  job.id = new_job_id();
  return submit(std::move(job));
}

std::optional<Job> JobRunner::wait_for(const std::string& id, std::chrono::milliseconds patience,
                                       const std::function<bool(const Job&)>& is_ready) {
  for (const auto end = Clock::now() + patience;; std::this_thread::sleep_for(15ms)) {
    std::optional<Job> job = store_.find(id);
    if (const std::scoped_lock lock(mutex_); job) job->retrying = retrying_.contains(id);
    if (!job || !job->is_active() || is_ready(*job) || stopping_ || Clock::now() > end) return job;
  }
}

std::optional<Job> JobRunner::cancel(const std::string& id) {
  if (std::optional<Job> job = store_.find(id); !job || !job->is_active()) return job;
  store_.update(id, [&](Job& job) {
    job.cancelling = job.is_active();
    if (job.state != Job::State::queued) return;
    job.state = Job::State::cancelled;
    std::filesystem::remove(uploads() / job.id);
  });
  return wait_for(id, 3s, [](const Job&) { return false; });
}

void JobRunner::remove_collection(const std::string& name) {
  bool had_jobs = false;
  for (const Job& job : store_.active()) {
    if (to_lower(job.collection) == to_lower(name)) had_jobs = cancel(job.id).has_value();
  }
  try {
    const auto end = Clock::now() + 10s;
    const auto on_wait = [&](Delay) {
      if (stopping_ || Clock::now() > end) throw Interrupted();
    };
    engine::remove_collection(library_, name, on_wait);
  } catch (const Interrupted&) {
    throw Error(ErrorCode::busy, "an import is changing the library; try again when it has finished");
  } catch (const UnknownCollection&) {
    if (!had_jobs) throw;
  }
}

void JobRunner::work(Job::Kind kind) {
  std::string last_fault;
  for (std::unique_lock lock(mutex_); !stopping_;) {
    const std::uint64_t seen = submitted_;
    lock.unlock();
    bool ran = false;
    try {
      ran = run_next(kind);
    } catch (const std::exception& fault) {
      if (std::exchange(last_fault, fault.what()) != fault.what())
        log_(fmt::format("cannot run jobs: {}", fault.what()));
    }
    lock.lock();
    // Looking again now and then finds the jobs of another server that has died.
    if (!ran) wake_.wait_for(lock, 2s, [&] { return stopping_ || submitted_ != seen; });
  }
}

bool JobRunner::run_next(Job::Kind kind) {
  const std::vector<Job> active = store_.active();
  const auto next =
      std::find_if(active.begin(), active.end(), [&](const Job& job) { return job.kind == kind; });
  if (next == active.end()) return false;
  const File turn = open_lock(library_, fmt::format("jobs-{}", static_cast<int>(kind)));
  if (!turn.try_lock()) return false;
  const std::optional<Job> job = store_.update(next->id, [](Job& claimed) {
    if (!claimed.is_active()) return;
    claimed.state = claimed.cancelling ? Job::State::cancelled : Job::State::running;
    if (++claimed.attempts <= most_attempts) return;
    claimed.state = Job::State::failed;
    claimed.errors = {fmt::format("the server died {} times during this job", most_attempts)};
  });
  if (job && job->state == Job::State::running) run(*job);
  if (const std::optional<Job> now = store_.find(next->id); now && !now->is_active())
    std::filesystem::remove(uploads() / now->id);
  return true;
}

ImportReport JobRunner::perform(const Job& job, const ProgressListener& listener,
                                const StoredListener& on_stored) {
  const ImportOptions options{.strict = job.strict,
                              .warnings_per_kind = warnings_per_kind,
                              .on_progress = listener,
                              .encoding = job.encoding};
  try {
    if (job.kind != Job::Kind::import)
      return sync_account(library_, Account::parse(job.collection), sites_, options, on_stored);
    return import_games(library_, job.collection, {{job.file_name, uploads() / job.id}}, options, on_stored);
  } catch (const Interrupted&) {
    throw;
  } catch (const std::exception& error) {
    return {.errors = {error.what()}};
  }
}

void JobRunner::set_retrying(const std::string& id, bool retrying) {
  const std::scoped_lock lock(mutex_);
  if (retrying) {
    retrying_.insert(id);
  } else {
    retrying_.erase(id);
  }
}

void JobRunner::run(const Job& job) {
  Progress latest;
  Clock::time_point next_note;
  const auto listener = [&](const Progress& progress) {
    if (stopping_) throw Interrupted();
    const bool is_news = progress.total != std::exchange(latest, progress).total;
    if (!is_news && Clock::now() < next_note) return;
    const std::optional<Job> noted = store_.update(job.id, [&](Job& stored) { note(progress, stored); });
    if (!noted || noted->cancelling) throw Interrupted();
    set_retrying(job.id, progress.retrying);
    next_note = Clock::now() + 200ms;
  };
  // The job's row changes in the transaction that stores its games, so no crash or cancel can part the two.
  const auto on_stored = [&](Catalogue& catalogue, const ImportReport& so_far) {
    JobStore::update_in(catalogue, job.id, [&](Job& stored) {
      if (stored.cancelling) throw Interrupted();
      note(latest, stored);
      count(so_far, job, stored);
      if (job.kind == Job::Kind::import) conclude(so_far, stored);
    });
  };
  std::optional<ImportReport> report;
  try {
    report = perform(job, listener, on_stored);
  } catch (const Interrupted&) {
    report.reset();
  }
  latest.waiting_for.clear();
  set_retrying(job.id, false);
  store_.update(job.id, [&](Job& stored) {
    if (!stored.is_active()) return;
    note(latest, stored);
    stored.attempts = 0;
    stored.state = stored.cancelling ? Job::State::cancelled : Job::State::queued;
    if (!report) return;
    // A failure reports no counts, but what was stored before it stays.
    stored.skipped = std::max(stored.skipped, job.skipped + report->skipped);
    conclude(*report, stored);
  });
  if (!report) return;
  log_(fmt::format("{}: added {}", job.collection, counted(report->added, "game")));
  for (const std::string& error : report->errors) log_(error);
}

}  // namespace dejaboard::engine
