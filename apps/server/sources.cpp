#include "server/sources.hpp"

#include <utility>

namespace dejaboard {
namespace {

/// Who asks for a download, or cancels it. The app sends a key, which tells apart people who share an address
/// and stays the same when an address changes.
std::string visitor_of(const Request& request) {
  constexpr std::size_t longest_key = 64;
  const std::string key = request.header("dejaboard-visitor").value_or("");
  return key.empty() ? request.address : "key " + key.substr(0, longest_key);
}

/// A library that can only be searched, with the visitors' accounts if there are any.
class ReadOnlySource : public RequestSource {
 public:
  ReadOnlySource(const Library& library, const std::optional<Visitors>& visitors)
      : library_(library), visitors_(visitors) {}

  Games games(const Names& names, const Stop& stop) const override {
    named_ = names;
    return visitors_ ? visitors_->games(names) : library_.games(names, stop);
  }
  std::vector<CollectionSummary> collections(const Names& named, const Stop& stop) const override {
    named_ = named;
    return visitors_ ? visitors_->collections(named) : library_.collections(stop);
  }
  std::vector<MotifInfo> motifs() const override { return library_.motifs(); }

  /// Several people may share an address, so visitors' jobs are found by id and never listed.
  std::optional<Job> wait_for(const std::string& id, std::chrono::milliseconds timeout,
                              const JobTest& is_ready, const Stop& stop) const override {
    return visitors_ ? visitors_->wait_for(id, timeout, is_ready, stop) : std::nullopt;
  }

 protected:
  std::optional<Job> cancel_download(const std::string& id, const std::string& visitor) const {
    return visitors_ ? visitors_->cancel(id, visitor) : std::nullopt;
  }

 private:
  void replace_damaged_accounts() const override {
    if (visitors_) visitors_->verify(named_);
  }

  const Library& library_;
  const std::optional<Visitors>& visitors_;
  /// The collections that the request has asked for.
  mutable Names named_;
};

/// For a visitor of a public site, whose downloads go into the cache of accounts.
class VisitorSource : public ReadOnlySource {
 public:
  VisitorSource(const Library& library, const std::optional<Visitors>& visitors, const Request& request)
      : ReadOnlySource(library, visitors),
        cache_(*visitors),
        visitor_(visitor_of(request)),
        client_(request.visitor) {}

  Job sync(const std::string& account) const override {
    return cache_.download(account, visitor_, [&](bool is_refresh) { client_->spend_download(is_refresh); });
  }
  std::optional<Job> cancel(const std::string& id, const Stop& /*stop*/) const override {
    return cancel_download(id, visitor_);
  }

 private:
  Visitors cache_;
  std::string visitor_;
  std::shared_ptr<Client> client_;
};

class UploadedImport : public PendingImport {
 public:
  UploadedImport(const Jobs& jobs, ImportRequest request, UploadKeys& keys, std::string key)
      : jobs_(jobs),
        keys_(keys),
        key_(std::move(key)),
        request_(std::move(request)),
        upload_(jobs.begin_upload(request_.collection, request_.encoding)) {}

  void append(std::string_view bytes) override { upload_.append(bytes); }
  Job finish(const Stop& /*stop*/) override {
    return key_.empty() ? submit() : keys_.submit(key_, [this] { return submit(); });
  }

 private:
  Job submit() const {
    return jobs_.submit_import(upload_, request_.collection, request_.file_name, request_.strict,
                               request_.encoding);
  }

  Jobs jobs_;
  UploadKeys& keys_;
  /// Empty if the client sent none.
  std::string key_;
  ImportRequest request_;
  Upload upload_;
};

/// For the holder of the token, who can change the library.
class OwnerSource : public ReadOnlySource {
 public:
  OwnerSource(const Library& library, const std::optional<Visitors>& visitors, const Jobs& jobs,
              UploadKeys& upload_keys, const Request& request)
      : ReadOnlySource(library, visitors),
        jobs_(jobs),
        upload_keys_(upload_keys),
        upload_key_(request.header("dejaboard-upload").value_or("")),
        visitor_(visitor_of(request)) {}

  void remove(const std::string& collection, const Stop& stop) const override {
    jobs_.remove_collection(collection, stop);
  }
  std::shared_ptr<PendingImport> begin_import(const ImportRequest& request) const override {
    return std::make_shared<UploadedImport>(jobs_, request, upload_keys_, upload_key_);
  }
  Job sync(const std::string& account) const override { return jobs_.submit_sync(account); }
  std::vector<Job> jobs() const override { return jobs_.recent(); }
  std::optional<Job> wait_for(const std::string& id, std::chrono::milliseconds timeout,
                              const JobTest& is_ready, const Stop& stop) const override {
    std::optional<Job> of_visitor = ReadOnlySource::wait_for(id, timeout, is_ready, stop);
    return of_visitor ? of_visitor : jobs_.wait_for(id, timeout, is_ready, stop);
  }
  std::optional<Job> cancel(const std::string& id, const Stop& stop) const override {
    // The operator may have asked for the download before entering the token.
    if (std::optional<Job> download = cancel_download(id, visitor_)) return download;
    if (std::optional<Job> job = jobs_.cancel(id, stop)) return job;
    const std::optional<std::string> of_upload = upload_keys_.cancel(id);
    return of_upload ? jobs_.cancel(*of_upload, stop) : std::nullopt;
  }

 private:
  const Jobs& jobs_;
  UploadKeys& upload_keys_;
  std::string upload_key_;
  std::string visitor_;
};

/// A data set, searched with the motifs of the local library.
class RemoteSource : public RequestSource {
 public:
  RemoteSource(const RemoteGames& remote, const Library& library) : remote_(remote), library_(library) {}

  Games games(const Names& names, const Stop& /*stop*/) const override {
    return library_.with_motifs(remote_.games(names));
  }
  std::vector<CollectionSummary> collections(const Names& /*named*/, const Stop& /*stop*/) const override {
    return remote_.collections();
  }
  std::vector<MotifInfo> motifs() const override { return library_.motifs(); }

 private:
  const RemoteGames& remote_;
  const Library& library_;
};

}  // namespace

Sources::Sources(const Library& library, const ServerOptions& options)
    : library_(library), remote_(options.remote) {
  if (remote_) return;
  jobs_.emplace(library, options.sites, options.log);
  if (options.access.openness == Openness::public_site)
    visitors_.emplace(library, options.sites, options.visitors, options.log);
}

std::unique_ptr<RequestSource> Sources::source_for(const Request& request) const {
  if (!jobs_) return std::make_unique<RemoteSource>(*remote_, library_);
  if (request.holds_token)
    return std::make_unique<OwnerSource>(library_, visitors_, *jobs_, upload_keys_, request);
  if (request.visitor && visitors_) return std::make_unique<VisitorSource>(library_, visitors_, request);
  return std::make_unique<ReadOnlySource>(library_, visitors_);
}

void Sources::stop() const {
  if (jobs_) jobs_->stop();
  if (visitors_) visitors_->stop();
}

}  // namespace dejaboard
