// How a job follows the work that it stands for.
#pragma once

#include <exception>

#include <string>

#include "dejaboard/reports.hpp"
#include "notation/addresses.hpp"

namespace dejaboard::engine {

/// Thrown through a job by its progress listener.
class Interrupted : public std::exception {};

/// Nobody can guess it.
std::string new_job_id();
/// A queued one, without an id.
Job sync_job(const Account& account);

void note(const Progress& progress, Job& job);
/// `before` is the job as this run found it. A sync that is taken up again keeps what its earlier runs
/// stored.
void count(const ImportReport& report, const Job& before, Job& job);
void conclude(const ImportReport& report, Job& job);

}  // namespace dejaboard::engine
