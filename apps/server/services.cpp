#include "server/services.hpp"
#include "platform/files.hpp"

namespace dejaboard {

Services::Services(const Library& served, const ServerOptions& options)
    : openness(options.access.openness),
      remote(options.remote),
      // The jobs of the real library must not be taken up.
      library(remote ? Library(std::filesystem::temp_directory_path() / random_name()) : served),
      jobs(library, options.sites, options.log),
      clients(options.limits),
      workshop(options.search_timeout.value_or(Seconds(30)), options.search_timeout.value_or(Seconds(10))),
      traffic(options.access_log) {
  if (openness == Openness::public_site)
    visitors.emplace(library, options.sites, options.visitors, options.log);
}

Games Services::games(const std::vector<std::string>& names) const {
  if (remote) return remote->games(names);
  return visitors ? visitors->games(names) : library.games(names);
}

std::vector<CollectionSummary> Services::collections(const std::vector<std::string>& names) const {
  if (remote) return remote->collections();
  return visitors ? visitors->collections(names) : library.collections();
}

Job Services::download(const Request& request, const std::string& account) const {
  if (!request.visitor || !visitors) return jobs.submit_sync(account);
  return visitors->download(account, request.address, [&] { request.visitor->spend_download(); });
}

std::optional<Job> Services::wait_for(const Request& request, const std::string& id,
                                      std::chrono::milliseconds patience,
                                      const std::function<bool(const Job&)>& is_ready) const {
  std::optional<Job> found = visitors ? visitors->wait_for(id, patience, is_ready) : std::nullopt;
  return found || request.visitor ? found : jobs.wait_for(id, patience, is_ready);
}

std::optional<Job> Services::job(const Request& request, const std::string& id) const {
  return wait_for(request, id, {}, [](const Job&) { return true; });
}

void Services::stop() {
  workshop.ending.request_stop();
  jobs.stop();
  if (visitors) visitors->stop();
}

}  // namespace dejaboard
