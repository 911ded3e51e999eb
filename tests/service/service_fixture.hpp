#pragma once

#include <gmock/gmock.h>

#include <fstream>
#include <iterator>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "dejaboard/service.hpp"

namespace dejaboard {

/// A service on games in memory. It needs nothing but the core.
class ServiceTest : public testing::Test {
 protected:
  using Parameters = std::vector<std::pair<std::string, std::string>>;

  static std::string source_file(const std::string& name) {
    std::ifstream file(DEJABOARD_SOURCE_DIR "/" + name, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
  }

  Json call(std::string_view operation, const ServiceRequest& request = {}) const {
    return Json::parse(service.call(operation, request, *games, {}).body);
  }
  Json add(const std::string& collection, std::string text) const {
    return call("import", {.parameters = {{"collection", collection}}, .body = std::move(text)});
  }
  Json search(const Json& request) const { return call("search", {.body = request.dump()}); }

  /// The status and the JSON of a request that fails.
  std::pair<unsigned, Json> failure(std::string_view operation, const ServiceRequest& request) const {
    try {
      return {service.call(operation, request, *games, {}).status, Json()};
    } catch (...) {
      const Reply reply = Service::reply_for(std::current_exception(), false, [](const std::string&) {});
      return {reply.status, Json::parse(reply.body)};
    }
  }

  Service service;
  std::shared_ptr<GameSource> games = games_in_memory();
  std::string classics = source_file("examples/classics.pgn");
};

}  // namespace dejaboard
