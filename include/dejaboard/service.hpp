// The operations of the HTTP API, without HTTP. A server, or a worker in a browser, hands each request to a
// `Service` together with the games that the caller may see.
#pragma once

#include <chrono>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "dejaboard/games.hpp"

namespace dejaboard {

namespace engine {
class PostedSearches;
}

/// An error with an HTTP status and a code of its own, where no `ErrorCode` fits.
class DEJABOARD_API ServiceError : public std::runtime_error {
 public:
  ServiceError(unsigned http_status, const char* error_code, const std::string& message,
               std::chrono::seconds wait = {})
      : std::runtime_error(message), status(http_status), code(error_code), retry_after(wait) {}

  unsigned status;
  const char* code;
  /// For the status 429.
  std::chrono::seconds retry_after;
};

struct ImportRequest {
  std::string collection;
  /// What messages call the file.
  std::string file_name;
  bool strict = false;
  std::string encoding{};
};

/// An import whose file is still arriving. For one thread.
class DEJABOARD_API PendingImport {
 public:
  virtual ~PendingImport() = default;

  virtual void append(std::string_view bytes) = 0;
  /// Returns the import's job, which may not have ended yet.
  virtual Job finish(const Stop& stop) = 0;
};

/// The games that a service works on: a library, a visitor's accounts, a data set or games in memory. Any
/// thread may call it. Unless they are overridden, the methods that change games throw `ServiceError`, and
/// there are no jobs.
class DEJABOARD_API GameSource {
 public:
  using Names = std::vector<std::string>;
  using JobTest = std::function<bool(const Job&)>;

  virtual ~GameSource() = default;

  /// The games of the named collections, or of all.
  virtual Games games(const Names& collections, const Stop& stop) const = 0;
  /// A visitor's accounts are listed only if they are among `named`.
  virtual std::vector<CollectionSummary> collections(const Names& named, const Stop& stop) const = 0;
  virtual std::vector<MotifInfo> motifs() const { return known_motifs(); }

  virtual void remove(const std::string& collection, const Stop& stop) const;
  /// Throws `InputError` for a bad name or encoding, before any of the file has been sent.
  virtual std::shared_ptr<PendingImport> begin_import(const ImportRequest& request) const;
  /// Starts a download of `chess.com/USER` or `lichess/USER`.
  virtual Job sync(const std::string& account) const;

  /// Newest first.
  virtual std::vector<Job> jobs() const { return {}; }
  /// Returns the job once `is_ready` holds, it has ended, or the time is up.
  virtual std::optional<Job> wait_for(const std::string& id, std::chrono::milliseconds timeout,
                                      const JobTest& is_ready, const Stop& stop) const;
  virtual std::optional<Job> cancel(const std::string& id, const Stop& stop) const;
};

/// Games that are kept in memory, and are gone with the last copy of the result. An import has ended when its
/// request returns, and accounts cannot be downloaded.
DEJABOARD_API std::shared_ptr<GameSource> games_in_memory();

/// An operation, with what a server needs to know to route, guard and schedule it.
struct Operation {
  /// What it does with the games. Each needs more trust than the one before.
  enum class Effect : std::uint8_t { none, reads, downloads, changes };
  enum class Load : std::uint8_t {
    /// It looks something up, so a client may ask as often as it likes.
    lookup,
    light,
    /// It can keep the processors busy.
    heavy,
    /// It also takes much memory.
    exclusive,
  };
  /// A small text, a file of games, any other file, or a small text that may hold a picture.
  enum class Body : std::uint8_t { text, games, file, text_with_picture };

  std::string_view name;
  std::string_view method;
  /// It may end in `{id}`, which stands for any one segment.
  std::string_view path;
  Effect effect;
  /// The most that a request can put on the machine.
  Load load;
  Body body = Body::text;

  /// Whether `asked` is its path, with any id.
  DEJABOARD_API bool has_path(std::string_view asked) const;
};

struct ServiceRequest {
  /// The parameters of the address, in order.
  std::vector<std::pair<std::string, std::string>> parameters{};
  /// What stood for `{id}` in the path.
  std::string id{};
  std::string body{};
  /// In place of `body`, for a file that is too large to hold: the result of `Service::begin_import` for
  /// games, and else where the file can be read.
  std::shared_ptr<PendingImport> import{};
  std::optional<Input> file{};
  MosaicLimits mosaic_limits{};
};

struct Reply {
  unsigned status = 200;
  std::string content_type{};
  std::string body{};
  std::vector<std::pair<std::string, std::string>> headers{};
  /// If set, it returns the body a chunk at a time, and an empty chunk at the end.
  std::function<std::string(const Stop&)> stream{};
  /// About how much memory `stream` and one of its chunks take.
  std::uint64_t stream_bytes = 0;
};

/// Safe to share between threads. A name that is no operation's is a `ServiceError`.
class DEJABOARD_API Service {
 public:
  /// The most that a text body may have, apart from its picture.
  static constexpr std::size_t largest_text = 256'000;

  Service();

  static std::vector<Operation> operations();

  /// What one request asks of a scheduler.
  struct Demand {
    Operation::Load load;
    /// The request's own time limit, which covers its wait for a turn too.
    std::optional<Seconds> timeout{};
  };
  static Demand demand_of(std::string_view operation, const ServiceRequest& request);

  /// Checks the parameters of the operation `import`, and returns where its body should go.
  static std::shared_ptr<PendingImport> begin_import(const ServiceRequest& request, const GameSource& source);

  /// Throws if the operation fails, and soon after `stop` asks for it.
  Reply call(std::string_view operation, const ServiceRequest& request, const GameSource& source,
             const Stop& stop) const;

  /// The status and JSON for what a call has thrown. A fault of the service's own goes to `log`; with
  /// `hides_cause` it is not in the reply, since it may name files.
  static Reply reply_for(const std::exception_ptr& error, bool hides_cause, const Log& log);

 private:
  std::shared_ptr<engine::PostedSearches> posted_;
};

}  // namespace dejaboard
