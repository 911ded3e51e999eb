#pragma once

#include <initializer_list>
#include <nlohmann/json.hpp>

#include "base/json.hpp"
#include "server/http.hpp"

// Reading requests and writing answers. What reads throws `InputError`, naming the field.
namespace dejaboard {

/// `json` is a line from the engine or from `json_line`.
Response json_response(std::string json, unsigned status = 200);

/// The body, which must be a JSON object.
Json object_in(const Request& request);
/// A misspelt field would otherwise be ignored.
void allow_only(const Json& object, std::initializer_list<std::string_view> names);

/// A string or a number, as text.
std::string text_of(const Json& value, std::string_view name);
/// Null counts as absent.
std::optional<std::string> text_field(const Json& object, const std::string& name);
bool flag_field(const Json& object, const std::string& name);

std::string required_parameter(const Request& request, std::string_view name);
bool flag_parameter(const Request& request, std::string_view name);
/// What follows the path's last slash.
std::string last_segment(const Request& request);

}  // namespace dejaboard
