#pragma once

#include <gmock/gmock.h>

#include <map>
#include <memory>
#include <string>
#include <utility>

#include "base/json.hpp"
#include "browser/browser_call.hpp"
#include "browser/browser_job.hpp"

namespace dejaboard::engine {

/// What all the tabs of a browser share, and the site's files.
struct FakeStorage {
  std::string catalogue;
  std::map<std::string, std::string> blobs;
  std::set<CollectionId> collections;
  int names_made = 0;
};

/// A page with one engine, which does what web/src/site does.
class FakePage : public Page {
 public:
  /// `site` has the published games.
  explicit FakePage(FakeStorage& storage, const FakeStorage& site = {})
      : games(*this, site.catalogue), storage_(storage), site_(site) {}

  bool has_blob(const std::string& name) override { return storage_.blobs.contains(name); }
  std::string read_blob(const std::string& name, std::size_t offset, std::span<char> out) override {
    if (!has_blob(name)) return "it is missing";
    return storage_.blobs[name].copy(out.data(), out.size(), offset) == out.size() ? "" : "it is too short";
  }
  bool read_file(std::uint64_t offset, std::span<char> out) override {
    return file_.copy(out.data(), out.size(), offset) == out.size();
  }
  void write(std::string_view bytes) override { written_ += bytes; }
  std::string read_index(const std::string& /*blob*/, const std::string& /*name*/) override { return ""; }
  void write_index(const std::string& /*blob*/, const std::string& /*name*/,
                   std::string_view /*bytes*/) override {}
  bool is_stopped() override { return stopped; }
  void show_progress(const std::string& /*job*/) override {}
  std::string random_name() override { return std::to_string(++storage_.names_made); }

  void load() {
    KeptLibrary::BlobSizes sizes;
    for (const auto& [name, bytes] : storage_.blobs) sizes[name] = bytes.size();
    games.kept().load(storage_.catalogue, sizes, storage_.collections);
  }

  void save() {
    const std::optional<KeptLibrary::Changes> changes = games.kept().take_changes();
    if (!changes) return;
    storage_.catalogue = changes->catalogue;
    storage_.collections = {changes->collections.begin(), changes->collections.end()};
    for (const Blob& blob : changes->added) storage_.blobs[blob.label] = blob.bytes->view();
    for (const std::string& name : changes->removed) storage_.blobs.erase(name);
  }

  Job import(const std::string& collection, std::string text) {
    file_ = std::move(text);
    load();
    BrowserJob job(*this, games.kept(), {.collection = collection, .file_name = "games.pgn"});
    job.run_import(file_.size());
    save();
    job.note_saved();
    return job.job();
  }

  /// Returns the whole body of the reply.
  std::string call(const std::string& method, const std::string& path, ServiceRequest request = {}) {
    load();
    written_.clear();
    BrowserCall call(*this, service_, games, method, "/api/v1/" + path, std::move(request), std::nullopt);
    for (;; ++rounds) {
      if (const std::optional<Reply> reply = call.run()) {
        save();
        return written_ + reply->body;
      }
      const std::vector<PublishedLibrary::Range> missing = games.published().missing();
      if (missing.empty()) throw std::logic_error("a call that cannot go on lacks nothing");
      for (const auto& [file, begin, end] : missing) {
        games.published().supply(file, begin,
                                 std::string_view(site_.blobs.at(file)).substr(begin, end - begin));
        fetched += end - begin;
      }
    }
  }

  Json search(const Json& request) {
    Json answer = Json::parse(call("POST", "search", {.body = request.dump()}));
    answer.erase("search_ms");
    return answer;
  }

  BrowserGames games;
  bool stopped = false;
  std::size_t rounds = 0;
  std::size_t fetched = 0;

 private:
  FakeStorage& storage_;
  FakeStorage site_;
  Service service_;
  std::string file_;
  std::string written_;
};

}  // namespace dejaboard::engine
