#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "dejaboard/jobs.hpp"
#include "jobs/library_jobs.hpp"
#include "library/library_writer.hpp"
#include "sites/sync.hpp"

namespace dejaboard {

Upload::Upload(const std::filesystem::path& directory)
    : upload_(std::make_shared<engine::Upload>(directory)) {}

void Upload::append(std::string_view bytes) const { upload_->append(bytes); }

const std::filesystem::path& Upload::path() const { return upload_->path(); }

Jobs::Jobs(const Library& library, SiteSettings sites, Log log)
    : library_(library),
      // The deleter keeps the library alive while the queue's threads use it.
      jobs_(new engine::LibraryJobs(*library.reader_, std::move(sites), std::move(log)),
            [library](const engine::LibraryJobs* jobs) { delete jobs; }) {}

Upload Jobs::begin_upload(const std::string& collection, const std::string& encoding) const {
  engine::check_collection_name(collection);
  engine::check_encoding(encoding);
  return Upload(jobs_->begin_upload());
}

Job Jobs::submit_import(const Upload& upload, const std::string& collection, const std::string& file_name,
                        bool strict, const std::string& encoding) const {
  return jobs_->submit_import(*upload.upload_, collection, file_name, strict, encoding);
}

Job Jobs::submit_sync(std::string_view account) const {
  const auto source = engine::SyncSource::parse_for(library_.reader_->as_stored(), account);
  return jobs_->submit(engine::sync_job(source, engine::new_job_id()));
}

std::optional<Job> Jobs::find(const std::string& id) const { return jobs_->store().find(id); }

std::vector<Job> Jobs::recent() const { return jobs_->store().recent(2 * engine::JobStore::most_active); }

std::optional<Job> Jobs::wait_for(const std::string& id, std::chrono::milliseconds timeout,
                                  const std::function<bool(const Job&)>& is_ready, const Stop& stop) const {
  return jobs_->wait_for(id, timeout, is_ready, stop);
}

std::optional<Job> Jobs::cancel(const std::string& id, const Stop& stop) const {
  return jobs_->queue().cancel(id, stop);
}

void Jobs::remove_collection(const std::string& name, const Stop& stop) const {
  jobs_->remove_collection(name, stop);
  library_.games();  // a new snapshot unmaps the removed files
}

void Jobs::stop() const { jobs_->queue().stop(); }

}  // namespace dejaboard
