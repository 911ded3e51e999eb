#pragma once

#include "jobs/library_jobs.hpp"

namespace dejaboard::engine {

using JobRunner = LibraryJobs;

}  // namespace dejaboard::engine
