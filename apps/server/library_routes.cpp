#include <fmt/core.h>

#include "base/unicode.hpp"
#include "server/json_io.hpp"
#include "server/routes.hpp"

namespace dejaboard {
namespace {

Response accepted(const Job& job) {
  Response response = json_response(json_of(job), 202);
  response.headers.emplace_back("Location", "/api/v1/jobs/" + job.id);
  return response;
}

Response job_response(const std::optional<Job>& job, const Request& request) {
  if (!job)
    throw HttpError(404, "unknown_job",
                    fmt::format("there is no job '{}'", excerpt(last_segment(request), 64)));
  return json_response(json_of(*job));
}

}  // namespace

std::string collection_for_upload(const Request& request) {
  const std::optional<std::string> file = request.parameter("name");
  return file && !request.parameter("collection") ? collection_name_for_file(*file)
                                                  : required_parameter(request, "collection");
}

Response get_collections(Services& services, Request& request) {
  return json_response(json_of(services.collections(request.parameters("in"))));
}

Response delete_collection(Services& services, Request& request) {
  const std::string name = required_parameter(request, "name");
  services.jobs.remove_collection(name);
  return json_response(json_line({{"removed", name}}));
}

Response post_import(Services& services, Request& request) {
  const std::string collection = collection_for_upload(request);
  return accepted(services.jobs.submit_import(
      *request.upload, collection, request.parameter("name").value_or(collection),
      flag_parameter(request, "strict"), request.parameter("encoding").value_or("")));
}

Response post_sync(Services& services, Request& request) {
  const Json body = object_in(request);
  allow_only(body, {"account"});
  const std::optional<std::string> account = text_field(body, "account");
  if (!account)
    throw InputError("a sync needs an account, such as chess.com/USER or lichess/USER").in("account");
  return accepted(services.download(request, *account));
}

Response get_jobs(Services& services, Request& request) {
  // Several people may share an address, so a visitor reaches a job by its id alone.
  return json_response(json_of(request.visitor ? std::vector<Job>() : services.jobs.recent()));
}

Response get_job(Services& services, Request& request) {
  return job_response(services.job(request, last_segment(request)), request);
}
Response delete_job(Services& services, Request& request) {
  const std::string id = last_segment(request);
  return job_response(request.visitor && services.visitors ? services.visitors->cancel(id, request.address)
                                                           : services.jobs.cancel(id),
                      request);
}

}  // namespace dejaboard
