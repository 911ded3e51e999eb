#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>

#include "base/unicode.hpp"

namespace dejaboard {

/// JSON that keeps its fields in order. Programs read our answers, so a field may be added to one, but never
/// changed or removed.
using Json = nlohmann::ordered_json;

/// One line of valid UTF-8, with its line end.
inline std::string json_line(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

/// The place and the cause in an error from nlohmann/json, without its code.
inline std::string describe_json_fault(const std::exception& fault) {
  const std::string_view message = fault.what();
  return excerpt(message.substr(message.find("] ") + 2), 160);
}

}  // namespace dejaboard
