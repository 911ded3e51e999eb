#pragma once

#include "ingest/import_report.hpp"
#include "library/job_store.hpp"
#include "library/library.hpp"
#include "report/json.hpp"

namespace dejaboard {

Json import_json(const ImportReport& report);
Json collection_json(const CollectionSummary& collection);
Json job_json(const Job& job);

/// `2024-03-01T12:00:00Z`.
std::string to_rfc3339(Job::Time time);

}  // namespace dejaboard
