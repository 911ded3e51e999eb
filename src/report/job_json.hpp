#pragma once

#include "library/job_store.hpp"
#include "report/game_json.hpp"

namespace dejaboard {

Json job_json(const Job& job);

/// `2024-03-01T12:00:00Z`.
std::string to_rfc3339(Job::Time time);

}  // namespace dejaboard
