// The man page, and scripts that complete commands, options, their values and the names of collections.
#pragma once

#include <string>

#include "cli/command_table.hpp"

namespace dejaboard {

std::string man_page(const CommandTable& table);

std::string bash_completion(const CommandTable& table);
std::string zsh_completion(const CommandTable& table);
std::string fish_completion(const CommandTable& table);

}  // namespace dejaboard
