#include "report/library_json.hpp"

#include <fmt/chrono.h>

#include <nlohmann/json.hpp>

#include "notation/account.hpp"

namespace dejaboard {

Json import_json(const ImportReport& report) {
  return {{"collection", report.collection},
          {"added", report.counts.added},
          {"duplicates", report.counts.duplicates},
          {"truncated", report.counts.truncated},
          {"skipped", report.skipped}};
}

Json collection_json(const CollectionSummary& collection) {
  return {{"name", collection.name},
          {"games", collection.games},
          {"bytes", collection.bytes},
          {"segments", collection.segments},
          {"account", Account::of_collection(collection.name).has_value()}};
}

std::string to_rfc3339(Job::Time time) {
  return fmt::format("{:%FT%TZ}", fmt::gmtime(std::chrono::system_clock::to_time_t(time)));
}

Json job_json(const Job& job) {
  constexpr std::array states{"queued", "running", "done", "failed", "cancelled"};
  Json outcome;
  if (!job.is_active()) {
    outcome = import_json({job.collection, job.counts, job.skipped});
    outcome["warnings"] = job.warnings;
    outcome["errors"] = job.errors;
  }
  return {{"id", job.id},
          {"kind", job.kind == Job::Kind::import ? "import" : "sync"},
          {"collection", job.collection},
          {"file", job.kind == Job::Kind::import ? Json(job.file_name) : Json()},
          {"state", states.at(static_cast<std::size_t>(job.state))},
          {"created", to_rfc3339(job.created)},
          {"updated", to_rfc3339(job.updated)},
          {"progress",
           {{"done", job.done},
            {"total", job.total == 0 ? Json() : Json(job.total)},
            {"games", job.games},
            {"waiting_for", job.waiting_for.empty() ? Json() : Json(job.waiting_for)}}},
          {"outcome", outcome}};
}

}  // namespace dejaboard
