#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/commands.hpp"

// One definition of each command and option feeds the parser, --help, the man page and the completions.
namespace dejaboard {

struct OptionSpec {
  enum class Kind : std::uint8_t {
    flag,
    /// A flag with a `--no-` form. Only the plain form stores a text that is not empty.
    toggle,
    value,
    list,
  };
  /// What a shell should offer, where there are no choices.
  enum class Completion : std::uint8_t { nothing, files, directories, collections };

  /// `--name`, `-n,--name`, or an argument's placeholder.
  std::string names;
  Kind kind = Kind::value;
  std::string_view value_name;
  std::string help;
  /// Called for each value, and once for a flag. It may throw `InputError`.
  std::function<void(const std::string&)> store;
  Completion completion = Completion::nothing;
  std::vector<std::string> choices;
  /// Whether the parser rejects other values.
  bool only_choices = false;
  bool required = false;
  std::string_view group;

  bool is_argument() const { return !names.starts_with('-'); }
  bool takes_value() const { return kind == Kind::value || kind == Kind::list; }
  /// Each way to type it, with its dashes.
  std::vector<std::string> spellings() const;
};

struct CommandSpec {
  std::string_view name;
  std::string_view summary;
  /// Null for `generate`, which describes the other commands.
  Command run;
  std::string_view examples;
  std::vector<OptionSpec> options;
};

inline constexpr std::string_view program_summary =
    "Dejaboard finds a chess game from a half-remembered position.";
inline constexpr std::string_view program_examples = R"(  dejaboard serve --open
  dejaboard import games.pgn
  dejaboard sync chess.com/hikaru
  dejaboard find 'Nf7 kh8 rg8'
  dejaboard find --help)";

struct CommandTable {
  /// These go with every command, before or after its name.
  std::vector<OptionSpec> common;
  std::vector<CommandSpec> commands{};
  std::string name = "dejaboard";
  std::string_view summary = program_summary;
  std::string_view examples = program_examples;
};

/// Its options store into `arguments`, which must outlive it.
CommandTable command_table(Arguments& arguments);

}  // namespace dejaboard
