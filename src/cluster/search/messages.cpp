#include "cluster/search/messages.hpp"

#include "search/sealed.hpp"

namespace dejaboard::engine {

std::string to_bytes(const Request& request) { return sealed("request", request); }
std::string to_bytes(const Reply& reply) { return sealed("reply", reply); }
Request request_from_bytes(std::string_view bytes) { return unsealed<Request>("request", bytes); }
Reply reply_from_bytes(std::string_view bytes) { return unsealed<Reply>("reply", bytes); }

}  // namespace dejaboard::engine
