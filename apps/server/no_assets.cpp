// Stands in for what web/tools/bundle.js writes, in a build without the web app.
#include <span>

#include "server/assets.hpp"

std::span<const dejaboard::Asset> dejaboard::assets() { return {}; }
