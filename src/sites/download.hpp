#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "dejaboard/error.hpp"
#include "library/library_writer.hpp"
#include "notation/addresses.hpp"
#include "platform/files.hpp"
#include "sites/http_client.hpp"
#include "sites/site_lock.hpp"
#include "sites/site_pause.hpp"

namespace dejaboard::engine {

/// A site did not send what was asked for. The message is in plain words.
class SiteError : public Error {
 public:
  SiteError(const std::string& message, long http_status, bool stop)
      : Error(ErrorCode::site_failure, message), status(http_status), stop_asking(stop) {}

  /// The HTTP status, or zero if no complete answer came.
  long status;
  /// Further requests would fail too, so the sync should end.
  bool stop_asking;
};

/// What the downloads from both sites share: retrying requests, and committing each batch as it arrives.
class Download {
 public:
  /// Waits for any other download from the same site into this library. Each request then takes a `SiteLock`
  /// in the directory `site_locks`, which is the `visitors/` of a public site's library. If that is empty,
  /// this library's own is used if it exists.
  Download(LibraryReader& library, const Account& account, const SiteSettings& settings,
           const ImportOptions& options, StoredListener on_stored, ImportReport& report,
           std::filesystem::path site_locks);

  const Account& account() const { return account_; }
  /// The site's address, or what the settings put in its place.
  const std::string& origin() const { return origin_; }
  /// Returns the token without line breaks, so that it can go into a header.
  std::string lichess_token() const;
  ImportReport& report() { return report_; }
  /// Returns what earlier commits stored under `key` in the sync state, or an empty string.
  std::string remembered(const std::string& key) const;
  bool is_first() const { return is_first_; }
  /// Whether other downloads may be waiting for the site. Each request should then be short.
  bool shares_site() const { return !site_locks_.empty(); }

  /// Returns what is wrong with the body of a 200 answer, or an empty string.
  using Inspect = std::function<std::string(const HttpResponse&)>;

  /// Returns a valid 200 answer or a 304, retrying after temporary failures. `make` is called for each try,
  /// and may set `made_progress` to reset the count of tries. Throws `SiteError`.
  HttpResponse fetch(const std::function<HttpRequest(bool& made_progress)>& make, const Inspect& inspect);
  /// Like `fetch`, for a fixed request whose answer is a JSON object with `field`.
  HttpResponse fetch_json(const HttpRequest& request, const char* field);

  /// Adds the games in `text`, and stores `state` and whether games are still missing, in one transaction.
  void commit(const std::string& name, std::string text, SyncState state, bool is_partial);
  /// Stores whether games are still missing, if the collection exists and says otherwise.
  void set_partial(bool is_partial);

  /// What `tick` reports to the progress listener. `commit` updates its `games`.
  Progress progress;
  void tick();

 private:
  void lock_site(std::optional<SiteLock>& lock);
  void wait_out_site_pause();
  std::chrono::milliseconds wait_after(const HttpResponse& response, int tries) const;
  void pause(std::chrono::milliseconds time, const std::string& reason);
  std::string describe(const HttpResponse& response) const;

  LibraryReader& library_;
  Account account_;
  ImportOptions options_;
  StoredListener on_stored_;
  ImportReport& report_;
  std::string origin_;
  SiteSettings settings_;
  File download_lock_;
  std::filesystem::path site_locks_;
  SitePause site_pause_;
  SyncState state_;
  bool is_first_ = true;
  std::unique_ptr<HttpClient> client_;
};

/// Returns the message for an answer that should have been JSON. `body` can be just its start.
std::string describe_non_json(std::string_view body);

void download_chess_com(Download& download);
void download_lichess(Download& download);

}  // namespace dejaboard::engine
