#include "cluster/search/messages.hpp"

#include "search/serialization.hpp"

namespace dejaboard::engine {

std::string to_bytes(const Request& request) { return serialize_checked("request", request); }
std::string to_bytes(const Reply& reply) { return serialize_checked("reply", reply); }
Request request_from_bytes(std::string_view bytes) { return deserialize_checked<Request>("request", bytes); }
Reply reply_from_bytes(std::string_view bytes) { return deserialize_checked<Reply>("reply", bytes); }

}  // namespace dejaboard::engine
