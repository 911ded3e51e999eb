#pragma once

#include <string>

#include "base/unicode.hpp"
#include "dejaboard/reports.hpp"

namespace dejaboard::engine {

inline constexpr std::size_t warnings_per_kind_of_a_job = 100;

/// Ends a job as done or failed, with the warnings and errors of its report.
inline void record_outcome(const ImportReport& report, Job& job) {
  job.state = report.errors.empty() ? Job::State::done : Job::State::failed;
  job.unknown_account = report.unknown_account;
  job.decoding = report.decoding;
  for (const std::string& line : report.warnings.lines()) job.warnings.push_back(printable(line));
  for (const std::string& line : report.errors) job.errors.push_back(printable(line));
  if (job.state == Job::State::done) job.done = job.total;
}

}  // namespace dejaboard::engine
