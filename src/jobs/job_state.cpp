#include "jobs/job_state.hpp"

#include "base/unicode.hpp"
#include "platform/files.hpp"

namespace dejaboard::engine {

std::string new_job_id() { return random_name() + random_name() + random_name() + random_name(); }

Job sync_job(const Account& account) {
  return {"", account.site == Site::lichess ? Job::Kind::lichess : Job::Kind::chess_com,
          account.collection()};
}

void note(const Progress& progress, Job& job) {
  job.done = progress.done;
  job.failed = progress.failed;
  job.total = progress.total;
  job.games = progress.games;
  job.waiting_for = printable(progress.waiting_for);
  job.retrying = progress.retrying;
  job.place = progress.place;
}

void count(const ImportReport& report, const Job& before, Job& job) {
  job.counts = before.counts;
  job.counts.count(report);
  job.skipped = before.skipped + report.skipped;
}

void conclude(const ImportReport& report, Job& job) {
  job.state = report.errors.empty() ? Job::State::done : Job::State::failed;
  job.unknown_account = report.unknown_account;
  for (const std::string& line : report.warnings.lines()) job.warnings.push_back(printable(line));
  for (const std::string& line : report.errors) job.errors.push_back(printable(line));
  if (job.state == Job::State::done) job.done = job.total;
}

}  // namespace dejaboard::engine
