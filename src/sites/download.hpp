#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "dejaboard/error.hpp"
#include "import/importer.hpp"
#include "notation/addresses.hpp"
#include "platform/files.hpp"
#include "sites/http_client.hpp"
#include "sites/site_turn.hpp"

namespace dejaboard::engine {

/// A service did not give what was asked for. The message is in plain words.
class ServiceError : public Error {
 public:
  ServiceError(const std::string& message, long http_status, bool stop)
      : Error(ErrorCode::site_failure, message), status(http_status), stop_asking(stop) {}

  /// Zero when no whole answer came.
  long status;
  /// Other requests would fare no better now.
  bool stop_asking;
};

/// What the downloads from both sites share: patient requests, and batches committed as they come.
class Download {
 public:
  /// Waits for any other download from the same site into this library. It takes turns, request by request,
  /// with those that lock the directory `turns`: by default, the visitors of this library if it has any.
  Download(LibraryReader& library, const Account& account, const SiteSettings& settings,
           const ImportOptions& options, StoredListener on_stored, ImportReport& report,
           std::filesystem::path turns);

  const Account& account() const { return account_; }
  /// The site's address, or what the settings put in its place.
  const std::string& origin() const { return origin_; }
  /// On one line, so that it can go into a header.
  std::string lichess_token() const;
  ImportReport& report() { return report_; }
  /// What earlier commits remembered under `key`, or nothing.
  std::string remembered(const std::string& key) const;
  bool is_first() const { return is_first_; }
  /// Others may be waiting, so each request should be short.
  bool takes_turns() const { return !turns_.empty(); }

  /// What is wrong with the body of a 200 answer, or nothing.
  using Inspect = std::function<std::string(const HttpResponse&)>;

  /// Gives a sound 200 or a 304, trying again after the faults that pass. `make` is called for each try,
  /// and may set `made_headway` to have the tries counted afresh. Throws `ServiceError`.
  HttpResponse fetch(const std::function<HttpRequest(bool& made_headway)>& make, const Inspect& inspect);
  /// The same for a fixed request whose answer is a JSON object with `field`.
  HttpResponse fetch_json(const HttpRequest& request, const char* field);

  /// Adds the games in `text` and remembers `state`, both or neither.
  void commit(const std::string& name, std::string text, SyncState state);

  /// What the listener is told. `games` is kept up by `commit`.
  Progress progress;
  void tick();

 private:
  void wait_for_turn(std::optional<SiteTurn>& turn);
  void pause(std::chrono::milliseconds time, const std::string& reason);
  std::string describe(const HttpResponse& response) const;

  LibraryReader& library_;
  Account account_;
  ImportOptions options_;
  StoredListener on_stored_;
  ImportReport& report_;
  std::string origin_;
  SiteSettings settings_;
  File only_download_;
  std::filesystem::path turns_;
  SyncState state_;
  bool is_first_ = true;
  std::unique_ptr<HttpClient> client_;
};

/// "a web page instead of JSON", or the like, for an answer that begins so.
std::string describe_non_json(std::string_view body);

void download_chess_com(Download& download);
void download_lichess(Download& download);

}  // namespace dejaboard::engine
