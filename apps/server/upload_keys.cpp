#include "server/upload_keys.hpp"

#include "dejaboard/error.hpp"

namespace dejaboard {

std::shared_ptr<UploadKeys::Entry> UploadKeys::entry_for(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = entries_.find(key); found != entries_.end()) return found->second;
  for (; keys_.size() >= most_remembered; keys_.pop_front()) entries_.erase(keys_.front());
  keys_.push_back(key);
  return entries_[key] = std::make_shared<Entry>();
}

Job UploadKeys::submit(const std::string& key, const std::function<Job()>& start_job) {
  const std::shared_ptr<Entry> entry = entry_for(key);
  const std::scoped_lock lock(entry->mutex);
  if (entry->is_cancelled) throw Error(ErrorCode::cancelled, "this upload has been cancelled");
  Job job = start_job();
  entry->job = job.id;
  return job;
}

std::optional<std::string> UploadKeys::cancel(const std::string& key) {
  const std::shared_ptr<Entry> entry = entry_for(key);
  const std::scoped_lock lock(entry->mutex);
  entry->is_cancelled = true;
  return entry->job;
}

}  // namespace dejaboard
