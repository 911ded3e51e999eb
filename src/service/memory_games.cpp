// A source of games that needs nothing of its host.
#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <mutex>
#include <utility>

#include "base/unicode.hpp"
#include "collection/memory_store.hpp"
#include "collection/store_reader.hpp"
#include "collection/store_writer.hpp"
#include "dejaboard/service.hpp"
#include "import/importer.hpp"
#include "import/job_outcome.hpp"

namespace dejaboard {

class MemoryGames : public GameSource, public std::enable_shared_from_this<MemoryGames> {
 public:
  Games games(const Names& names, const Stop& /*stop*/) const override {
    return Games(store_.shared_snapshot(names));
  }
  std::vector<CollectionSummary> collections(const Names& /*named*/, const Stop& /*stop*/) const override {
    return store_.collections();
  }
  void remove(const std::string& collection, const Stop& stop) const override {
    engine::StoreWriter(store_, [&](const Progress&) { stop.check(); }).remove(collection);
  }

  std::shared_ptr<PendingImport> begin_import(const ImportRequest& request) const override {
    engine::check_collection_name(request.collection);
    engine::check_encoding(request.encoding);
    return std::make_shared<BufferedImport>(shared_from_this(), request);
  }

  std::vector<Job> jobs() const override {
    const std::scoped_lock lock(mutex_);
    return {jobs_.begin(), jobs_.end()};
  }
  // Every job has ended, so there is nothing to wait for or to cancel.
  std::optional<Job> wait_for(const std::string& id, std::chrono::milliseconds /*timeout*/,
                              const JobTest& /*is_ready*/, const Stop& /*stop*/) const override {
    return find_job(id);
  }
  std::optional<Job> cancel(const std::string& id, const Stop& /*stop*/) const override {
    return find_job(id);
  }

 private:
  static constexpr std::size_t most_jobs = 128;

  class BufferedImport : public PendingImport {
   public:
    BufferedImport(std::shared_ptr<const MemoryGames> target, ImportRequest request)
        : target_(std::move(target)), request_(std::move(request)) {}

    void append(std::string_view bytes) override { bytes_ += bytes; }
    Job finish(const Stop& stop) override { return target_->run_import(request_, bytes_, stop); }

   private:
    std::shared_ptr<const MemoryGames> target_;
    ImportRequest request_;
    std::string bytes_;
  };

  Job run_import(const ImportRequest& request, const std::string& bytes, const Stop& stop) const {
    Job job{.collection = request.collection,
            .file_name = printable(excerpt(request.file_name, 200)),
            .strict = request.strict,
            .created = Job::now(),
            .total = bytes.size()};
    const auto on_progress = [&](const Progress& progress) {
      stop.check();
      job.games = progress.games;
    };
    // A stream, and not text at hand, so that a file without games is an error as it is in a library.
    auto read = [&bytes, given = std::size_t{0}](char* out, std::size_t size) mutable {
      const std::size_t copied = bytes.copy(out, size, given);
      given += copied;
      return copied;
    };
    const ImportReport report =
        import_games(store_, request.collection, {Input{.name = job.file_name, .read = read}},
                     {.strict = request.strict, .on_progress = on_progress, .encoding = request.encoding});
    job.counts = report;
    job.skipped = report.skipped;
    engine::record_outcome(report, job);
    job.updated = Job::now();

    const std::scoped_lock lock(mutex_);
    job.id = fmt::format("{:064x}", ++imports_);
    if (jobs_.size() == most_jobs) jobs_.pop_back();
    return jobs_.emplace_front(std::move(job));
  }

  std::optional<Job> find_job(const std::string& id) const {
    const std::scoped_lock lock(mutex_);
    const auto found = std::find_if(jobs_.begin(), jobs_.end(), [&](const Job& job) { return job.id == id; });
    return found == jobs_.end() ? std::nullopt : std::optional(*found);
  }

  mutable engine::StoreReader store_{std::make_shared<engine::MemoryStore>()};
  mutable std::mutex mutex_;
  mutable std::size_t imports_ = 0;
  /// Newest first.
  mutable std::deque<Job> jobs_;
};

std::shared_ptr<GameSource> games_in_memory() { return std::make_shared<MemoryGames>(); }

}  // namespace dejaboard
