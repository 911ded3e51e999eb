#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>

#include "accounts/download_host.hpp"
#include "accounts/sync_source.hpp"
#include "dejaboard/error.hpp"
#include "dejaboard/options.hpp"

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
  /// The arguments must outlive this.
  Download(DownloadHost& host, const SyncSource& source, const SiteSettings& settings);

  /// Only one of these two may be called: the one for the kind of source.
  const Account& account() const { return *source_.account(); }
  const StudyAddress& study() const { return *source_.study(); }
  std::string collection() const { return source_.collection(); }
  StoreReader& store() const { return host_.store(); }
  /// The site's address, or what the settings put in its place.
  const std::string& origin() const { return origin_; }
  /// Returns the token without line breaks, so that it can go into a header.
  std::string lichess_token() const;
  /// See `SiteSettings::token_name`.
  const std::string& token_name() const { return settings_.token_name; }
  ImportReport& report() { return host_.report; }
  /// Returns what earlier commits stored under `key` in the sync state, or an empty string.
  std::string remembered(const std::string& key) const;
  const SyncState& state() const { return state_; }
  bool is_first() const { return is_first_; }
  bool shares_site() const { return host_.shares_site(); }

  /// Makes the request for each try. It may set `made_progress` to reset the count of tries.
  using MakeRequest = std::function<HttpRequest(bool& made_progress)>;
  /// Returns what is wrong with the body of a 200 answer, or an empty string.
  using Inspect = std::function<std::string(const HttpResponse&)>;

  /// Returns a valid 200 answer, a 304, or a 204 to a HEAD, retrying after temporary failures. Throws
  /// `SiteError`.
  Task<HttpResponse> fetch(const MakeRequest& make, const Inspect& inspect);
  /// Like `fetch`, for a fixed request whose answer is a JSON object with `field`.
  Task<HttpResponse> fetch_json(const HttpRequest& request, const char* field);

  /// Adds the games in `text`, and stores `state` and whether games are still missing, in one transaction.
  void commit(const std::string& name, std::string text, SyncState state, bool is_partial);
  /// The same for any change that `write` makes.
  void commit(const std::function<void(CollectionWriter&)>& write, SyncState state, bool is_partial);
  /// Stores whether games are still missing, if the collection exists and says otherwise.
  void set_partial(bool is_partial);

  /// What `tick` reports to the progress listener. `commit` updates its `games`.
  Progress& progress() { return host_.progress; }
  void tick() { host_.tick(); }

 private:
  Task<> wait_out_site_pause();
  std::chrono::milliseconds wait_after(const HttpResponse& response, int tries) const;
  Task<> pause(std::chrono::milliseconds time, const std::string& reason);
  std::string describe(const HttpResponse& response) const;

  DownloadHost& host_;
  const SyncSource& source_;
  const SiteSettings& settings_;
  std::string origin_;
  SyncState state_;
  bool is_first_;
};

/// Returns the message for an answer that should have been JSON. `body` can be just its start.
std::string describe_non_json(std::string_view body);

Task<> download_chess_com(Download& download);
Task<> download_lichess(Download& download);
Task<> download_studies(Download& download);

}  // namespace dejaboard::engine
