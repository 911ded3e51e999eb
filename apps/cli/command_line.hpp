#pragma once

#include <string>
#include <vector>

#include "cli/command_table.hpp"
#include "cli/commands.hpp"

namespace dejaboard {

/// `words` are without the program's name. Prints help, the version and the manuals itself, and then returns
/// null. Throws `InputError`.
Command parse_command_line(std::vector<std::string> words, const CommandTable& table,
                           const Arguments& arguments);

}  // namespace dejaboard
