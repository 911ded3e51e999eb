// What a source of games does unless it says otherwise.
#include "dejaboard/service.hpp"

namespace dejaboard {
namespace {

[[noreturn]] void reject_change() {
  throw ServiceError(403, "read_only", "these games cannot be changed here");
}

}  // namespace

void GameSource::remove(const std::string& /*collection*/, const Stop& /*stop*/) const { reject_change(); }

std::shared_ptr<PendingImport> GameSource::begin_import(const ImportRequest& /*request*/) const {
  reject_change();
}

Job GameSource::sync(const std::string& /*account*/) const {
  throw ServiceError(403, "read_only", "accounts cannot be downloaded here");
}

std::optional<Job> GameSource::wait_for(const std::string& /*id*/, std::chrono::milliseconds /*timeout*/,
                                        const JobTest& /*is_ready*/, const Stop& /*stop*/) const {
  return std::nullopt;
}

std::optional<Job> GameSource::cancel(const std::string& /*id*/, const Stop& /*stop*/) const {
  return std::nullopt;
}

}  // namespace dejaboard
