#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli/command_table.hpp"
#include "cli/manuals.hpp"
#include "cli/terminal.hpp"
#include "dejaboard/error.hpp"

namespace dejaboard {
namespace {

/// Put before a word that CLI11 would misread, and taken off again. Unicode keeps it for such uses.
constexpr std::string_view shield = "\ufdd0";

/// Empty squares are dashes, so a pattern can look like an option.
bool is_dashed_pattern(std::string_view word) {
  if (word.size() < 3 || word[0] != '-' || contains(word, '=')) return false;
  if (word.starts_with("-o") && std::count(word.begin(), word.end(), '/') != 7) return false;
  const bool names_square = contains("abcdefgh", word[1]) && contains("12345678", word[2]);
  return names_square || contains(word, '/') || word[1] == '@';
}

/// CLI11 takes a word in brackets for a list, but it may name a folder.
bool needs_shield(std::string_view word) { return is_dashed_pattern(word) || word.starts_with('['); }

std::string unshielded(std::string text) {
  replace_all(text, shield, "");
  return text;
}

CLI::Option* add_bare_option(CLI::App& app, const OptionSpec& spec) {
  if (spec.kind == OptionSpec::Kind::flag)
    return app.add_flag_callback(
        spec.names, [&spec] { spec.store(""); }, spec.help);
  if (spec.kind == OptionSpec::Kind::toggle) {
    const auto store = [&spec](std::int64_t votes) { spec.store(votes > 0 ? "on" : ""); };
    return app.add_flag_function(spec.names + ",!" + spec.spellings().back(), store, spec.help);
  }
  const CLI::callback_t store = [&spec](const CLI::results_t& values) {
    for (const std::string& value : values) spec.store(unshielded(value));
    return true;
  };
  CLI::Option* option = app.add_option(spec.names, store, spec.help)->type_name(std::string(spec.value_name));
  if (spec.kind == OptionSpec::Kind::value) return option;
  // An option takes one value each time, so that it does not swallow the arguments after it.
  return spec.is_argument() ? option->expected(CLI::detail::expected_max_vector_size) : option->take_all();
}

void add_options(CLI::App& app, const std::vector<OptionSpec>& specs) {
  for (const OptionSpec& spec : specs) {
    CLI::Option* option = add_bare_option(app, spec)->required(spec.required);
    if (spec.only_choices) option->check(CLI::IsMember(spec.choices));
    if (!spec.group.empty()) option->group(std::string(spec.group));
  }
}

std::string manual_named(const std::string& name, const CommandTable& table) {
  if (name == "man") return man_page(table);
  return name == "bash"  ? bash_completion(table)
         : name == "zsh" ? zsh_completion(table)
                         : fish_completion(table);
}

}  // namespace

Command parse_command_line(std::vector<std::string> words, const CommandTable& table,
                           const Arguments& arguments) {
  CLI::App app(std::string(table.summary), table.name);
  app.set_version_flag("--version", table.name + " " + std::string(version()));
  app.require_subcommand(0, 1);
  app.footer("Examples:\n" + std::string(table.examples) +
             "\n\nExit status: 0 done or found, 1 nothing found, 2 error.");
  add_options(app, table.common);
  Command chosen = nullptr;
  for (const CommandSpec& command : table.commands) {
    CLI::App& part = *app.add_subcommand(std::string(command.name), std::string(command.summary));
    part.group("Commands")->footer("Examples:\n" + std::string(command.examples));
    part.callback([&chosen, run = command.run] { chosen = run; });
    // Setting up the options of a command that is not named would only delay the start.
    if (std::find(words.begin(), words.end(), command.name) == words.end()) continue;
    add_options(part, table.common);
    add_options(part, command.options);
  }

  for (std::string& word : words) {
    if (needs_shield(word)) word.insert(0, shield);
  }
  std::reverse(words.begin(), words.end());
  try {
    app.parse(words);
    if (app.get_subcommands().empty()) throw CLI::CallForHelp();
    if (chosen == nullptr) print(manual_named(arguments.format, table));
  } catch (const CLI::CallForHelp&) {
    print(app.help());
    return nullptr;
  } catch (const CLI::CallForVersion& call) {
    print(std::string(call.what()) + "\n");
    return nullptr;
  } catch (const CLI::ParseError& error) {
    const auto named = app.get_subcommands();
    throw InputError(unshielded(error.what()) + "; see " + table.name + " " +
                     (named.empty() ? "" : named.front()->get_name() + " ") + "--help");
  }

  return chosen;
}

}  // namespace dejaboard
