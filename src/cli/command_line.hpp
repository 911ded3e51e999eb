#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/commands.hpp"

namespace dejaboard {

struct CommandLine {
  /// Null when there is nothing more to do, as after `--help`.
  Command command = nullptr;
  Arguments arguments;
  std::filesystem::path library;
  std::optional<std::size_t> threads;
};

/// `words` are without the program's name. Prints help and the version itself. Throws `InputError`.
CommandLine parse_command_line(std::vector<std::string> words);

}  // namespace dejaboard
