// Keeps a collection the same as some studies or broadcast rounds on Lichess. Each study or round is one
// commit. Lichess's streams can end early without any sign, so nothing is removed because a stream lacks it:
// Lichess must also say that it is gone, when asked for it alone.
#include <fmt/core.h>

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "accounts/download.hpp"
#include "accounts/study_export.hpp"
#include "accounts/study_requests.hpp"
#include "base/text.hpp"

namespace dejaboard::engine {
namespace {

/// The keys of a study in the sync state. The first is empty unless the collection has the study.
constexpr std::string_view version_key = "version ";
constexpr std::string_view records_key = "records ";
constexpr std::string_view unknown_version = "unknown";

class StudiesDownload {
 public:
  explicit StudiesDownload(Download& download) : download_(download), requests_(download) {}

  Task<> run() {
    reject_other_id();
    const StudyAddress& address = download_.study();
    if (address.kind == StudyAddress::Kind::study || address.kind == StudyAddress::Kind::round) {
      const ListedStudy study{address.id};
      co_await refresh(study);
    } else {
      co_await refresh_listed();
    }
    if (download_.is_first() && report().errors.empty() && report().added == 0 && requests_.is_of_rounds())
      report().warnings.add("empty broadcasts", "this broadcast has no games yet; the next sync looks again");
  }

 private:
  ImportReport& report() { return download_.report(); }
  static std::string key(std::string_view kind, const std::string& id) { return std::string(kind) + id; }
  std::string version_of(const std::string& id) const { return download_.remembered(key(version_key, id)); }
  std::string records_of(const std::string& id) const { return download_.remembered(key(records_key, id)); }

  /// Another job may have taken the collection's name since this one was queued.
  void reject_other_id() const {
    for (const CollectionRow& row :
         download_.store().store().contents({download_.collection()}).collections) {
      const std::optional<StudyAddress> stored = StudyAddress::of_collection(row.name);
      if (stored && stored->id != download_.study().id)
        throw SiteError(fmt::format("its name has just been taken by {}; try again", row.name), 0, true);
    }
  }

  Snapshot stored_records() const {
    StoreReader& store = download_.store();
    const std::vector<std::string> names{download_.collection()};
    return store.has_collection(names.front()) ? store.all_copies(names) : Snapshot();
  }

  /// Refreshes what the list says has changed, and then what the collection has and the list has not.
  Task<> refresh_listed() {
    StudyList list = co_await requests_.list();
    title_ = list.title;
    std::set<std::string> listed;
    std::vector<ListedStudy> due;
    for (ListedStudy& study : list.studies) {
      if (!listed.insert(study.id).second) continue;
      if (version_of(study.id).empty()) lacking_.insert(study.id);
      if (study.version.empty() || study.version != version_of(study.id)) due.push_back(std::move(study));
    }
    for (const auto& [name, version] : download_.state()) {
      std::string_view id = name;
      if (consume(id, version_key) && !version.empty() && !listed.contains(std::string(id)))
        due.push_back({std::string(id)});
    }
    if (listed.empty() && due.empty() && !requests_.is_of_rounds()) {
      throw SiteError(
          fmt::format("Lichess lists no public study by '{}'; check the spelling", download_.study().id), 200,
          true);
    }
    download_.progress().total = due.size();
    download_.tick();
    int failures_in_a_row = 0;
    for (const ListedStudy& study : due) {
      // An empty list is more likely a fault than the end of everything.
      const bool may_be_deleted = !listed.empty() && !listed.contains(study.id);
      const bool has_worked = co_await refresh_one_of_many(study, may_be_deleted);
      failures_in_a_row = has_worked ? 0 : failures_in_a_row + 1;
      constexpr int most_failed_studies = 3;
      if (failures_in_a_row == most_failed_studies && &study != &due.back())
        throw SiteError("too many downloads have failed; the next sync fetches the rest", 0, true);
      ++download_.progress().done;
      download_.tick();
    }
    if (!title_.empty() && title_ != download_.remembered("title") && report().errors.empty())
      download_.commit("", "", {{"title", title_}}, !lacking_.empty());
    download_.set_partial(!lacking_.empty());
    if (download_.state().empty() && report().errors.empty())
      throw SiteError("Lichess has nothing there that it will export", 403, true);
  }

  /// Returns false if it has added an error to the report.
  Task<bool> refresh_one_of_many(const ListedStudy& study, bool may_be_deleted) {
    try {
      co_await refresh(study);
    } catch (const ClosedStudy& error) {
      lacking_.erase(study.id);
      const bool is_kept = !records_of(study.id).empty();
      report().warnings.add("that Lichess will not export",
                            fmt::format("{}: {}", is_kept ? "kept as it was" : "left out", error.what()));
    } catch (const SiteError& error) {
      if (error.stop_asking) throw;
      if (error.status != 404 || !may_be_deleted) {
        report().errors.push_back(fmt::format("cannot sync {} of {}: {}", requests_.words_for(study),
                                              download_.collection(), error.what()));
        co_return false;
      }
      remove(study);
    }
    co_return true;
  }

  Task<> refresh(const ListedStudy& study) {
    // Nothing is documented that tells whether a round has changed, and even a finished one may be corrected.
    const bool has_version = !version_of(study.id).empty() && version_of(study.id) != unknown_version;
    if (has_version && study.version.empty()) {
      const std::string modified = co_await requests_.last_modified(study);
      if (modified == version_of(study.id)) co_return;
    }
    for (int tries = 1; tries <= 2; ++tries) {
      const bool may_be_empty = requests_.is_of_rounds() && records_of(study.id).empty();
      HttpResponse response = co_await requests_.pgn(study, may_be_empty);
      const std::string version = version_in(study, response);
      StudyExport chapters(study.id, std::move(response.body), name_of(study), report());
      if (version == version_of(study.id) && chapters.digests() == records_of(study.id)) co_return;
      compare(study, chapters);
      const bool is_whole = co_await lacks_only_deleted(study, chapters, tries == 2);
      if (is_whole) {
        store(study, chapters, version);
        co_return;
      }
    }
    throw SiteError("the stream from Lichess ended early", 200, false);
  }

  std::string version_in(const ListedStudy& study, const HttpResponse& response) const {
    if (!study.version.empty()) return study.version;
    return requests_.is_of_rounds() || response.last_modified.empty() ? std::string(unknown_version)
                                                                      : response.last_modified;
  }

  /// A record without a chapter's id cannot be asked for, so it goes once two downloads have lacked it.
  Task<bool> lacks_only_deleted(const ListedStudy& study, const StudyExport& chapters, bool is_second_try) {
    for (const std::string& chapter : chapters.missing_chapters()) {
      bool may_exist = !is_second_try;
      if (!chapter.empty()) {
        may_exist = co_await requests_.has_chapter(study, chapter);
      }
      if (may_exist) co_return false;
    }
    co_return true;
  }

  /// What warnings about its games call a study or a round.
  std::string name_of(const ListedStudy& study) const {
    return StudyAddress{requests_.is_of_rounds() ? StudyAddress::Kind::round : StudyAddress::Kind::study,
                        study.id}
        .collection();
  }

  void compare(const ListedStudy& study, StudyExport& chapters) const {
    chapters.compare_with(stored_records(), records_of(study.id));
  }

  void remove(const ListedStudy& study) {
    StudyExport nothing(study.id, "", name_of(study), report());
    compare(study, nothing);
    store(study, nothing, "");
  }

  void store(const ListedStudy& study, StudyExport& chapters, const std::string& version) {
    SyncState state{{key(version_key, study.id), version}, {key(records_key, study.id), chapters.digests()}};
    if (const std::string title = study.id == download_.study().id ? chapters.title() : title_;
        !title.empty())
      state["title"] = title;
    lacking_.erase(study.id);
    download_.commit([&](CollectionWriter& writer) { writer.revise(chapters.take_revision()); },
                     std::move(state), !lacking_.empty());
  }

  Download& download_;
  StudyRequests requests_;
  std::string title_;
  /// The listed studies that the collection has never had. While there are any, it is partial.
  std::set<std::string> lacking_;
};

Task<> run_studies_download(Download& download) {
  StudiesDownload studies(download);
  co_await studies.run();
}

}  // namespace

// This is no coroutine, for the reason given at `download_lichess`.
Task<> download_studies(Download& download) { return run_studies_download(download); }

}  // namespace dejaboard::engine
