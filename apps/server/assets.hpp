#pragma once

#include <span>
#include <string_view>

namespace dejaboard {

struct Asset {
  std::string_view path;
  std::string_view content_type;
  std::string_view bytes;
};

/// The web app, the examples and the OpenAPI document. The build writes them, with web/tools/bundle.js.
std::span<const Asset> assets();

}  // namespace dejaboard
