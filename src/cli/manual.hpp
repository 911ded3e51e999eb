#pragma once

#include <string>
#include <vector>

// The man page and the shells' completions, written from the same definitions as --help.
namespace dejaboard {

struct OptionHelp {
  /// With their dashes. An argument has its placeholder instead.
  std::vector<std::string> names;
  /// Empty for a flag.
  std::string value;
  std::string help;

  bool is_argument() const { return !names.front().starts_with('-'); }
};

struct CommandHelp {
  std::string name;
  std::string summary;
  std::vector<OptionHelp> options;
  std::string examples;
};

std::string man_page(const std::vector<CommandHelp>& commands);
std::string bash_completion(const std::vector<CommandHelp>& commands);
std::string zsh_completion(const std::vector<CommandHelp>& commands);
std::string fish_completion(const std::vector<CommandHelp>& commands);

}  // namespace dejaboard
