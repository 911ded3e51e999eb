#include "jobs/library_jobs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "import/job_outcome.hpp"
#include "library/library_writer.hpp"
#include "sites/sync.hpp"

namespace dejaboard::engine {

LibraryJobs::LibraryJobs(LibraryReader& library, SiteSettings sites, Log log)
    : library_(library),
      sites_(std::move(sites)),
      log_(std::move(log)),
      store_(library.directory()),
      queue_(*this,
             {.kinds = {Job::Kind::import, Job::Kind::chess_com, Job::Kind::lichess},
              .progress_interval = std::chrono::milliseconds(200)},
             log_) {
  delete_orphan_uploads(uploads(), [&](const std::string& id) {
    const std::optional<Job> job = store_.find(id);
    return job && job->is_active();
  });
}

std::unique_ptr<Upload> LibraryJobs::begin_upload() {
  create_library_directory(uploads());
  return std::make_unique<Upload>(uploads());
}

Job LibraryJobs::submit(Job job) {
  job = store_.submit(std::move(job));
  queue_.notify();
  return job;
}

Job LibraryJobs::submit_import(Upload& upload, const std::string& collection, const std::string& file_name,
                               bool strict, const std::string& encoding) {
  check_collection_name(collection);
  check_encoding(encoding);
  const std::string id = new_job_id();
  upload.rename(id);
  Job job{id, Job::Kind::import, collection, printable(excerpt(file_name, 200))};
  job.fingerprint = upload.hash() + (strict ? " strict" : "") + (encoding.empty() ? "" : " in " + encoding);
  job.strict = strict;
  job.encoding = encoding;
  job = submit(std::move(job));
  if (job.id == id) upload.keep();
  return job;
}

void LibraryJobs::remove_collection(const std::string& name, const Stop& stop) {
  stop.check();
  bool had_jobs = false;
  for (const Job& job : store_.active()) {
    if (to_lower(job.collection) == to_lower(name)) had_jobs = queue_.cancel(job.id, stop).has_value();
  }
  try {
    const auto end = Stop::Clock::now() + std::chrono::seconds(10);
    engine::remove_collection(library_, name, [&](const Progress&) {
      stop.check();
      if (queue_.is_stopping() || Stop::Clock::now() > end)
        throw Error(ErrorCode::busy, "an import is changing the library; try again when it has finished");
    });
  } catch (const UnknownCollection&) {
    if (!had_jobs) throw;
  }
}

std::optional<Job> LibraryJobs::update(const std::string& id, const Change& change, Catalogue* transaction) {
  if (transaction != nullptr) return JobStore::update_in(*transaction, id, change);
  std::optional<Job> job = store_.update(id, change);
  std::error_code left_for_the_next_start;
  if (job && !job->is_active()) std::filesystem::remove(uploads() / id, left_for_the_next_start);
  return job;
}

bool LibraryJobs::with_next(Job::Kind kind, const std::function<void(const Job&)>& run) {
  static constexpr int most_attempts = 5;
  const std::vector<Job> active = store_.active();
  const auto next = std::ranges::find(active, kind, &Job::kind);
  if (next == active.end()) return false;
  // Only this lock's holder runs jobs of the kind, so a job that is marked as running was left by a crash.
  const File lock = library_.store().open_lock_file(fmt::format("jobs-{}", static_cast<int>(kind)));
  if (!lock.try_lock()) return false;
  const auto start = [](Job& job) {
    if (!job.is_active()) return;
    job.state = job.cancelling ? Job::State::cancelled : Job::State::running;
    if (++job.attempts <= most_attempts) return;
    job.state = Job::State::failed;
    job.errors = {fmt::format("the server died {} times during this job", most_attempts)};
  };
  if (const std::optional<Job> job = update(next->id, start, nullptr); job && job->is_active()) run(*job);
  return true;
}

ImportReport LibraryJobs::perform(const Job& job, const ProgressListener& on_progress,
                                  const StoredListener& on_stored) {
  const ImportOptions options{.strict = job.strict,
                              .warnings_per_kind = warnings_per_kind_of_a_job,
                              .on_progress = on_progress,
                              .encoding = job.encoding};
  ImportReport report;
  try {
    report = job.kind == Job::Kind::import
                 ? import_games(library_, job.collection, {{job.file_name, uploads() / job.id}}, options,
                                on_stored)
                 : sync_source(library_, SyncSource::parse(job.collection), sites_, options, on_stored);
  } catch (const Interrupted&) {
    throw;
  } catch (const std::exception& error) {
    report.errors = {error.what()};
  }
  log_(fmt::format("{}: added {}", job.collection, counted(report.added, "game")));
  for (const std::string& error : report.errors) log_(error);
  return report;
}

}  // namespace dejaboard::engine
