#include "report/json.hpp"

#include <nlohmann/json.hpp>

namespace dejaboard {

std::string json_line(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace dejaboard
