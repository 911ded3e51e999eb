// Lets the core guess encodings, with uchardet.
#pragma once

#include <string>
#include <string_view>

#include "platform/module.hpp"

namespace dejaboard::engine {

DEJABOARD_MODULE_ENTRY void dejaboard_detect_charset(std::string_view bytes, std::string& charset);

}  // namespace dejaboard::engine
