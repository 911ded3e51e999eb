// Reads the parts of a request. These functions throw `InputError`, naming the field.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "dejaboard/service.hpp"

namespace dejaboard::engine {

inline Reply json_reply(std::string json, unsigned status = 200) {
  return {status, "application/json", std::move(json)};
}

inline Reply picture_reply(Form form, std::string picture) {
  return {200, form == Form::svg ? "image/svg+xml" : "image/png", std::move(picture)};
}

/// A download of hits as pgn, csv, pdf or ndjson.
Reply file_reply(std::string_view format, std::string content);

/// The body, which must be a JSON object.
Json object_in(const ServiceRequest& request);
/// Rejects any other field, since a misspelt one would be ignored.
void allow_only(const Json& object, std::initializer_list<std::string_view> names);

/// A string or a number, as text.
std::string value_text(const Json& value, std::string_view name);
/// One such value, or a list of them.
std::vector<std::string> texts_of(const Json& value, std::string_view name);
/// The field `in`.
std::vector<std::string> collections_in(const Json& body);
/// Null counts as absent.
std::optional<std::string> text_field(const Json& object, const std::string& name);
bool flag_field(const Json& object, const std::string& name);

std::vector<std::string> parameters(const ServiceRequest& request, std::string_view name);
/// The values of a repeated parameter are joined by commas.
std::optional<std::string> parameter(const ServiceRequest& request, std::string_view name);
std::string required_parameter(const ServiceRequest& request, std::string_view name);
bool flag_parameter(const ServiceRequest& request, std::string_view name);

}  // namespace dejaboard::engine
