#include <fmt/core.h>

#include "base/unicode.hpp"
#include "service/operations.hpp"

namespace dejaboard::engine::operation {
namespace {

Reply accepted(const Job& job) {
  Reply reply = json_reply(json_of(job), 202);
  reply.headers.emplace_back("Location", "/api/v1/jobs/" + job.id);
  return reply;
}

Reply job_reply(const std::optional<Job>& found, const std::string& id) {
  if (!found) throw ServiceError(404, "unknown_job", fmt::format("there is no job '{}'", excerpt(id, 64)));
  return json_reply(json_of(*found));
}

}  // namespace

Reply collections(const Call& call) {
  return json_reply(json_of(call.source.collections(parameters(call.request, "in"), call.stop)));
}

Reply remove_collection(const Call& call) {
  const std::string name = required_parameter(call.request, "name");
  call.source.remove(name, call.stop);
  return json_reply(json_line({{"removed", name}}));
}

Reply import_file(const Call& call) {
  std::shared_ptr<PendingImport> pending = call.request.import;
  if (!pending) {
    pending = Service::begin_import(call.request, call.source);
    pending->append(call.request.body);
  }
  return accepted(pending->finish(call.stop));
}

Reply sync(const Call& call) {
  const Json body = object_in(call.request);
  allow_only(body, {"account"});
  const std::optional<std::string> account = text_field(body, "account");
  if (!account)
    throw InputError("a sync needs an account, such as chess.com/USER or lichess/USER").in("account");
  return accepted(call.source.sync(*account));
}

Reply jobs(const Call& call) { return json_reply(json_of(call.source.jobs())); }

Reply job(const Call& call) { return job_reply(job_now(call, call.request.id), call.request.id); }

Reply cancel_job(const Call& call) {
  return job_reply(call.source.cancel(call.request.id, call.stop), call.request.id);
}

}  // namespace dejaboard::engine::operation
