#pragma once

#include <exception>
#include <string>

#include "notation/unicode.hpp"

namespace dejaboard {

/// The place and the cause in an error from nlohmann/json, without its code.
inline std::string describe_json_fault(const std::exception& fault) {
  const std::string_view message = fault.what();
  return excerpt(message.substr(message.find("] ") + 2), 160);
}

}  // namespace dejaboard
