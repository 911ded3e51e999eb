// The JSON of collections, imports and jobs.
#include <fmt/chrono.h>

#include <array>
#include <chrono>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "dejaboard/jobs.hpp"
#include "notation/addresses.hpp"
#include "notation/study_address.hpp"

namespace dejaboard {
namespace {

Json import_json(const ImportReport& report) {
  Json json{{"collection", report.collection}, {"added", report.added},     {"duplicates", report.duplicates},
            {"truncated", report.truncated},   {"skipped", report.skipped}, {"updated", report.updated},
            {"copies", report.copies}};
  if (engine::StudyAddress::of_collection(report.collection)) json["removed"] = report.removed;
  if (!report.decoding.encoding.empty()) {
    json["encoding"] = report.decoding.encoding;
    json["sample"] = report.decoding.sample;
  }
  return json;
}

Json collection_json(const CollectionSummary& collection) {
  Json json{{"name", collection.name},
            {"games", collection.games},
            {"bytes", collection.bytes},
            {"segments", collection.segments},
            {"account", is_account(collection.name)},
            {"partial", collection.is_partial}};
  if (const auto study = engine::StudyAddress::of_collection(collection.name)) {
    json["url"] = study->url();
    json["title"] = collection.title;
  }
  if (collection.is_published) json["published"] = true;
  return json;
}

Json job_json(const Job& job) {
  constexpr std::array states{"queued", "running", "done", "failed", "cancelled"};
  Json outcome;
  if (!job.is_active()) {
    ImportReport report{job.counts, job.collection, job.skipped};
    report.decoding = job.decoding;
    outcome = import_json(report);
    outcome["warnings"] = job.warnings;
    outcome["errors"] = job.errors;
    outcome["unknown_account"] = job.unknown_account;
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
            {"place", job.place == 0 ? Json() : Json(job.place)},
            {"waiting_for", job.waiting_for.empty() ? Json() : Json(job.waiting_for)}}},
          {"outcome", outcome}};
}

template <typename Item>
std::string list_json(const char* name, const std::vector<Item>& items, Json (*json_for)(const Item&)) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(json_for(item));
  return json_line({{name, list}});
}

}  // namespace

bool is_account(std::string_view collection) {
  return engine::Account::of_collection(collection).has_value();
}

bool can_be_synced(std::string_view collection) {
  return is_account(collection) || engine::StudyAddress::of_collection(collection).has_value();
}

std::string to_rfc3339(Job::Time time) {
  return fmt::format("{:%FT%TZ}", fmt::gmtime(std::chrono::system_clock::to_time_t(time)));
}

std::string json_of(const ImportReport& report) { return json_line(import_json(report)); }
std::string json_of(const CollectionSummary& collection) { return json_line(collection_json(collection)); }
std::string json_of(const std::vector<CollectionSummary>& collections) {
  return list_json("collections", collections, collection_json);
}
std::string json_of(const Job& job) { return json_line(job_json(job)); }
std::string json_of(const std::vector<Job>& jobs) { return list_json("jobs", jobs, job_json); }

}  // namespace dejaboard
