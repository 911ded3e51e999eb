// Errors as replies.

#include <chrono>
#include <string>
#include <utility>
#include <variant>

#include "dejaboard/error.hpp"
#include "service/requests.hpp"

namespace dejaboard {
namespace {

/// The status, and the code that clients see.
std::pair<unsigned, const char*> status_for(ErrorCode code) {
  switch (code) {
    case ErrorCode::bad_input:
    case ErrorCode::unknown_square:
    case ErrorCode::cut_off: return {400, "bad_request"};
    case ErrorCode::unknown_collection: return {404, "unknown_collection"};
    case ErrorCode::unknown_game: return {404, "unknown_game"};
    case ErrorCode::no_board: return {422, "no_board"};
    case ErrorCode::busy: return {409, "busy"};
    case ErrorCode::queue_full: return {429, "queue_full"};
    case ErrorCode::timed_out: return {503, "timed_out"};
    case ErrorCode::cancelled: return {503, "cancelled"};
    case ErrorCode::site_failure:
    case ErrorCode::library_failure:
    case ErrorCode::damaged_library: break;
  }
  return {500, "server_error"};
}

Reply error_reply(unsigned status, const char* code, const Phrase& phrase, const std::string& field = "",
                  std::chrono::seconds retry_after = std::chrono::seconds(10)) {
  Json parts = Json::array();
  for (const auto& part : phrase) {
    const Field* named = std::get_if<Field>(&part);
    parts.push_back(named != nullptr ? Json{{"field", named->name}}
                                     : Json{{"text", std::get<std::string>(part)}});
  }
  Reply reply = engine::json_reply(json_line({{"code", code},
                                              {"message", to_string(phrase)},
                                              {"field", field.empty() ? Json() : Json(field)},
                                              {"parts", parts}}),
                                   status);
  if (status == 429) reply.headers.emplace_back("Retry-After", std::to_string(retry_after.count()));
  return reply;
}

}  // namespace

Reply Service::reply_for(const std::exception_ptr& error, bool hides_cause, const Log& log) {
  const auto own_fault = [&](Phrase cause) {
    log(to_string(cause));
    return error_reply(
        500, "server_error",
        hides_cause ? Phrase{"this site has a fault, which its log describes"} : std::move(cause));
  };
  try {
    std::rethrow_exception(error);
  } catch (const ServiceError& known) {
    return error_reply(known.status, known.code, {known.what()}, "", known.retry_after);
  } catch (const Error& known) {
    const auto [status, code] = status_for(known.code());
    Phrase phrase = known.phrase();
    if (known.code() == ErrorCode::damaged_library)
      phrase.emplace_back("; 'dejaboard check' says how to save the undamaged games");
    return status == 500 ? own_fault(phrase) : error_reply(status, code, phrase, known.field());
  } catch (const std::bad_alloc&) {
    return error_reply(503, "out_of_memory", {"the server has too little memory for this request"});
  } catch (const std::exception& fault) {
    return own_fault({fault.what()});
  }
}

}  // namespace dejaboard
