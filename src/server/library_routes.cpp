#include <fmt/core.h>

#include "ingest/collection_name.hpp"
#include "notation/unicode.hpp"
#include "report/library_json.hpp"
#include "server/json_io.hpp"
#include "server/routes.hpp"

namespace dejaboard {
namespace {

Response accepted(const Job& job) {
  Response response = json_response(job_json(job), 202);
  response.headers.emplace_back("Location", "/api/v1/jobs/" + job.id);
  return response;
}

Response job_response(const std::optional<Job>& job, const Request& request) {
  if (!job)
    throw HttpError(404, "unknown_job",
                    fmt::format("there is no job '{}'", excerpt(last_segment(request), 64)));
  return json_response(job_json(*job));
}

}  // namespace

std::string collection_for_upload(const Request& request) {
  const std::optional<std::string> file = request.parameter("name");
  return file && !request.parameter("collection") ? collection_name_for_file(*file)
                                                  : required_parameter(request, "collection");
}

Response get_health(Services& /*services*/, Request& /*request*/) {
  return json_response({{"status", "ok"}, {"version", DEJABOARD_VERSION}});
}

Response get_collections(Services& services, Request& /*request*/) {
  Json list = Json::array();
  for (const CollectionSummary& collection : services.library.collections())
    list.push_back(collection_json(collection));
  return json_response({{"collections", list}});
}

Response delete_collection(Services& services, Request& request) {
  const std::string name = required_parameter(request, "name");
  if (!services.jobs.remove_collection(name)) {
    throw HttpError(409, "busy", "an import is changing the library; try again when it has finished");
  }
  services.library.shared_snapshot();  // lets go of the removed files
  return json_response({{"removed", name}});
}

Response post_import(Services& services, Request& request) {
  const std::string collection = collection_for_upload(request);
  return accepted(services.jobs.submit_import(*request.upload, collection,
                                              request.parameter("name").value_or(collection),
                                              flag_parameter(request, "strict")));
}

Response post_sync(Services& services, Request& request) {
  const Json body = object_in(request);
  allow_only(body, {"account"});
  const std::optional<std::string> account = text_field(body, "account");
  if (!account) throw InputError("a sync needs an account, such as chess.com/USER or lichess/USER");
  return accepted(services.jobs.submit_sync(Account::parse(*account)));
}

Response get_jobs(Services& services, Request& /*request*/) {
  Json list = Json::array();
  for (const Job& job : services.jobs.store().recent(2 * JobStore::most_active))
    list.push_back(job_json(job));
  return json_response({{"jobs", list}});
}

Response get_job(Services& services, Request& request) {
  return job_response(services.jobs.store().find(last_segment(request)), request);
}
Response delete_job(Services& services, Request& request) {
  return job_response(services.jobs.cancel(last_segment(request)), request);
}

}  // namespace dejaboard
