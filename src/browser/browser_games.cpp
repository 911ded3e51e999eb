#include "browser/browser_games.hpp"

#include <utility>

#include "accounts/sync.hpp"
#include "base/unicode.hpp"
#include "collection/store_writer.hpp"
#include "import/importer.hpp"

namespace dejaboard {
namespace {

/// The page keeps the file, and gives it to the job.
class CheckedImport : public PendingImport {
 public:
  explicit CheckedImport(Job job) : job_(std::move(job)) {}

  void append(std::string_view /*bytes*/) override {}
  Job finish(const Stop& /*stop*/) override { return job_; }

 private:
  Job job_;
};

}  // namespace

BrowserGames::SharedSnapshot BrowserGames::snapshot(const Names& names) const {
  Names own, of_site;
  for (const std::string& name : names) {
    const bool is_own = kept_.reader().has_collection(name),
               is_published = published_.reader().has_collection(name);
    if (is_own || !is_published) own.push_back(name);
    if (is_published) of_site.push_back(name);
  }
  if (!names.empty() && own.empty()) return published_.snapshot(of_site);
  SharedSnapshot kept = kept_.reader().shared_snapshot(own);
  if (!names.empty() && of_site.empty()) return kept;
  SharedSnapshot published = published_.snapshot(of_site);
  if (published->parts.empty()) return kept;
  if (kept->parts.empty()) return published;

  std::vector<SharedSnapshot> sources{std::move(published), std::move(kept)};
  if (both_ && both_->joined_from == sources) return both_;
  for (const engine::Part& part : sources.front()->parts) {
    part.segment->expect(engine::format::sorted_ids, 0, part.segment->games());
    part.segment->expect(engine::format::sorted_slots, 0, part.segment->games());
  }
  return both_ = joined(std::move(sources));
}

Games BrowserGames::games(const Names& names, const Stop& /*stop*/) const {
  Games found(snapshot(names));
  found.motifs_ = published_.motifs();
  return found;
}

std::vector<CollectionSummary> BrowserGames::collections(const Names& /*named*/, const Stop& /*stop*/) const {
  std::vector<CollectionSummary> all = kept_.reader().collections();
  for (CollectionSummary& each : published_.reader().collections()) {
    each.is_published = true;
    all.push_back(std::move(each));
  }
  return all;
}

std::vector<MotifInfo> BrowserGames::motifs() const {
  return engine::motif_infos(published_.motifs()->get());
}

void BrowserGames::remove(const std::string& collection, const Stop& /*stop*/) const {
  engine::StoreWriter(kept_.reader()).remove(collection);
}

Job BrowserGames::queued(Job job) const {
  job.id = page_.random_name() + page_.random_name();
  job.created = job.updated = Job::now();
  return job;
}

std::shared_ptr<PendingImport> BrowserGames::begin_import(const ImportRequest& request) const {
  engine::check_collection_name(request.collection);
  engine::check_encoding(request.encoding);
  return std::make_shared<CheckedImport>(
      queued({.collection = request.collection, .file_name = printable(excerpt(request.file_name, 200))}));
}

Job BrowserGames::sync(const std::string& account) const {
  return queued(engine::sync_job(engine::SyncSource::parse_for(kept_.reader(), account), ""));
}

Games BrowserGames::all_kept_copies() const {
  return Games(std::make_shared<engine::Snapshot>(kept_.reader().all_copies({})));
}

}  // namespace dejaboard
