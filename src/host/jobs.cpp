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
#include "jobs/job_runner.hpp"
#include "library/library_writer.hpp"
#include "sites/sync.hpp"

namespace dejaboard {

Upload::Upload(const std::filesystem::path& directory)
    : upload_(std::make_shared<engine::Upload>(directory)) {}

void Upload::append(std::string_view bytes) const { upload_->append(bytes); }

const std::filesystem::path& Upload::path() const { return upload_->path(); }

Jobs::Jobs(const Library& library, SiteSettings sites, Log log)
    : library_(library),
      // The deleter keeps the library for as long as the runner's threads use it.
      runner_(new engine::JobRunner(*library.reader_, std::move(sites), std::move(log)),
              [library](const engine::JobRunner* runner) { delete runner; }) {}

Upload Jobs::begin_upload(const std::string& collection, const std::string& encoding) const {
  engine::check_collection_name(collection);
  engine::check_encoding(encoding);
  return Upload(runner_->begin_upload());
}

Job Jobs::submit_import(const Upload& upload, const std::string& collection, const std::string& file_name,
                        bool strict, const std::string& encoding) const {
  return runner_->submit_import(*upload.upload_, collection, file_name, strict, encoding);
}

Job Jobs::submit_sync(std::string_view account) const {
  return runner_->submit_sync(engine::account_in_field(account));
}

std::optional<Job> Jobs::find(const std::string& id) const { return runner_->store().find(id); }

std::vector<Job> Jobs::recent() const { return runner_->store().recent(2 * engine::JobStore::most_active); }

std::optional<Job> Jobs::wait_for(const std::string& id, std::chrono::milliseconds patience,
                                  const std::function<bool(const Job&)>& is_ready) const {
  return runner_->wait_for(id, patience, is_ready);
}

std::optional<Job> Jobs::cancel(const std::string& id) const { return runner_->cancel(id); }

void Jobs::remove_collection(const std::string& name) const {
  runner_->remove_collection(name);
  library_.games();  // lets go of the removed files
}

void Jobs::stop() const { runner_->stop(); }

}  // namespace dejaboard
