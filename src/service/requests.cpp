#include "service/requests.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/json.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"

namespace dejaboard::engine {

Reply file_reply(std::string_view format, std::string content) {
  const char* const type = format == "pgn"   ? "application/x-chess-pgn"
                           : format == "csv" ? "text/csv; charset=utf-8"
                           : format == "pdf" ? "application/pdf"
                                             : "application/x-ndjson";
  return {200,
          type,
          std::move(content),
          {{"Content-Disposition", fmt::format("attachment; filename=\"hits.{}\"", format)}}};
}

Json object_in(const ServiceRequest& request) {
  constexpr int deepest = 8;
  constexpr int most_values = 4096;
  int values = 0;
  const auto within_limits = [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > deepest || ++values > most_values) {
      throw InputError(
          fmt::format("the JSON can be {} levels deep and hold {} values", deepest, most_values));
    }
    return true;
  };
  try {
    Json body = Json::parse(request.body, within_limits);
    if (!body.is_object()) throw InputError("the body should be a JSON object");
    return body;
  } catch (const Json::exception& fault) {
    throw InputError("the body is not JSON: " + describe_json_fault(fault));
  }
}

void allow_only(const Json& object, std::initializer_list<std::string_view> names) {
  for (const auto& field : object.items()) {
    if (std::find(names.begin(), names.end(), field.key()) != names.end()) continue;
    throw InputError(fmt::format("'{}' is not a field of this request, which has {}", excerpt(field.key()),
                                 fmt::join(names, ", ")));
  }
}

std::string value_text(const Json& value, std::string_view name) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number()) return value.dump();
  throw InputError({Field{std::string(name)}, " should be a string or a number"});
}

std::vector<std::string> texts_of(const Json& value, std::string_view name) {
  if (!value.is_array()) return {value_text(value, name)};
  std::vector<std::string> texts;
  for (const Json& item : value) texts.push_back(value_text(item, name));
  return texts;
}

std::vector<std::string> collections_in(const Json& body) {
  const auto names = body.find("in");
  return names == body.end() || names->is_null() ? std::vector<std::string>() : texts_of(*names, "in");
}

std::optional<std::string> text_field(const Json& object, const std::string& name) {
  const auto field = object.find(name);
  return field == object.end() || field->is_null() ? std::nullopt : std::optional(value_text(*field, name));
}

bool flag_field(const Json& object, const std::string& name) {
  const auto field = object.find(name);
  if (field == object.end() || field->is_null()) return false;
  if (!field->is_boolean()) throw InputError({Field{name}, " should be true or false"});
  return field->get<bool>();
}

std::vector<std::string> parameters(const ServiceRequest& request, std::string_view name) {
  std::vector<std::string> values;
  for (const auto& [key, value] : request.parameters) {
    if (key == name) values.push_back(value);
  }
  return values;
}

std::optional<std::string> parameter(const ServiceRequest& request, std::string_view name) {
  const std::vector<std::string> values = parameters(request, name);
  return values.empty() ? std::nullopt : std::optional(fmt::to_string(fmt::join(values, ", ")));
}

std::string required_parameter(const ServiceRequest& request, std::string_view name) {
  std::optional<std::string> value = parameter(request, name);
  if (!value) throw InputError(fmt::format("the address needs ?{}=", name)).in(std::string(name));
  return std::move(*value);
}

bool flag_parameter(const ServiceRequest& request, std::string_view name) {
  const std::string value = parameter(request, name).value_or("false");
  if (value == "false" || value == "0") return false;
  if (value == "true" || value == "1" || value.empty()) return true;
  throw InputError({Field{std::string(name)}, " should be true or false"});
}

}  // namespace dejaboard::engine
