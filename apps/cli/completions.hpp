#pragma once

#include <string>

#include "cli/command_table.hpp"

// Scripts that complete commands, options, their values, and the names of collections.
namespace dejaboard {

std::string bash_completion(const CommandTable& table);
std::string zsh_completion(const CommandTable& table);
std::string fish_completion(const CommandTable& table);

}  // namespace dejaboard
