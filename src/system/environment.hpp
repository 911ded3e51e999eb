#pragma once

#include <cstdlib>
#include <string>

namespace dejaboard {

/// The value of an environment variable. One that is not set is empty.
inline std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace dejaboard
