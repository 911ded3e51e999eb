#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

// This layer has the one JSON form of each thing that programs see. Fields may be added, but never changed or
// removed.
namespace dejaboard {

using Json = nlohmann::ordered_json;

/// One line of valid UTF-8, with its line end.
std::string json_line(const Json& value);

}  // namespace dejaboard
