#pragma once

#include <string>

#include "cli/command_table.hpp"

namespace dejaboard {

std::string man_page(const CommandTable& table);

}  // namespace dejaboard
