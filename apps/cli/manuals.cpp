#include "cli/manuals.hpp"

#include <fmt/format.h>

#include <string_view>
#include <vector>

#include "cli/terminal.hpp"

namespace dejaboard {
namespace {

constexpr std::string_view opening = R"(.SH NAME
dejaboard \- find a chess game from a half\-remembered position
.SH SYNOPSIS
.B dejaboard
.I COMMAND
.RI [ OPTIONS ]
.SH DESCRIPTION
Dejaboard keeps the games of chess.com and Lichess accounts and of PGN files in a library,
and searches them by the few squares that you recall, even when some are wrong.
It also converts and draws boards, and assembles the mosaic of the Destiny 2 chess puzzle.
)";

constexpr std::string_view closing = R"(.SH "EXIT STATUS"
0 if done or found, 1 if nothing was found, 2 after an error.
.SH ENVIRONMENT
.TP
.B DEJABOARD_LIBRARY
The library's directory.
.TP
.B DEJABOARD_CONTACT
Your email address, which chess.com asks of programs that download games.
.TP
.B LICHESS_TOKEN
A personal token, with which Lichess sends games faster.
.TP
.B DEJABOARD_TOKEN
What clients of the server must present.
.TP
.B NO_COLOR
Draws boards in plain letters.
.SH FILES
.TP
.I ~/.local/share/dejaboard
The usual library, under
.B XDG_DATA_HOME
if that is set.
.SH "SEE ALSO"
The manual in
.IR share/doc/dejaboard ,
under the prefix of the installation.
)";

std::string roff(std::string_view plain) {
  std::string text(plain);
  replace_all(text, "\\", "\\e");
  replace_all(text, "-", "\\-");
  replace_all(text, "'", "\\(aq");
  replace_all(text, "~", "\\(ti");
  return text;
}

std::string option_list(const std::vector<OptionSpec>& options) {
  std::string list;
  for (const OptionSpec& option : options) {
    const std::string value = option.only_choices ? fmt::format("{}", fmt::join(option.choices, "|"))
                                                  : std::string(option.value_name);
    list += fmt::format(".TP\n\\fB{}\\fR {}\n\\&{}.\n",
                        roff(fmt::format("{}", fmt::join(option.spellings(), ", "))), roff(value),
                        roff(option.help));
  }
  return list;
}

std::string example_block(std::string_view examples) {
  return fmt::format(".PP\n.nf\n{}\n.fi\n", roff(examples));
}

using Offer = OptionSpec::Completion;

/// A name on each line. All three shells read it alike.
constexpr std::string_view list_collections =
    R"(dejaboard list 2>/dev/null | sed -E 's/ +[0-9,]+ games? +[0-9.]+ .B$//')";

std::vector<OptionSpec> all_options(const CommandTable& table, const CommandSpec& command) {
  std::vector<OptionSpec> options = command.options;
  options.insert(options.end(), table.common.begin(), table.common.end());
  options.push_back({"--help", OptionSpec::Kind::flag, "", "Show the options, with examples"});
  return options;
}

std::string bash_offer(const OptionSpec& option) {
  if (!option.choices.empty()) return fmt::format("offers=({})", fmt::join(option.choices, " "));
  switch (option.completion) {
    case Offer::files: return R"(compopt -o default 2>/dev/null)";
    case Offer::directories: return R"(compopt -o dirnames 2>/dev/null)";
    case Offer::collections: return "_dejaboard_collections";
    default: return ":";
  }
}

std::string zsh_offer(const OptionSpec& option) {
  if (!option.choices.empty()) return fmt::format("({})", fmt::join(option.choices, " "));
  switch (option.completion) {
    case Offer::files: return "_files";
    case Offer::directories: return "_files -/";
    case Offer::collections: return "_dejaboard_collections";
    default: return R"(_guard "^-*" value)";
  }
}

std::string fish_offer(const OptionSpec& option) {
  if (!option.choices.empty()) return fmt::format("-f -a '{}'", fmt::join(option.choices, " "));
  switch (option.completion) {
    case Offer::files: return "-F";
    case Offer::directories: return "-f -a '(__fish_complete_directories)'";
    case Offer::collections: return "-f -a '(__dejaboard_collections)'";
    default: return "-f";
  }
}

std::string zsh_specs(const std::vector<OptionSpec>& options) {
  std::string specs;
  for (const OptionSpec& option : options) {
    const std::string_view repeats = option.kind == OptionSpec::Kind::list ? "*" : "";
    const std::string_view label = option.is_argument()        ? option.names
                                   : option.value_name.empty() ? "value"
                                                               : option.value_name;
    const std::string value = option.takes_value() ? fmt::format(":{}:{}", label, zsh_offer(option)) : "";
    for (const std::string& name : option.spellings()) {
      const std::string own = option.is_argument() ? "" : fmt::format("{}[{}]", name, option.help);
      specs += " \\\n      " + shell_word(fmt::format("{}{}{}", repeats, own, value));
    }
  }
  return specs;
}

}  // namespace

std::string man_page(const CommandTable& table) {
  std::string page =
      fmt::format(".TH DEJABOARD 1 \"\" \"dejaboard {}\"\n{}{}.SH OPTIONS\n{}.SH COMMANDS\n", version(),
                  opening, example_block(program_examples), option_list(table.common));
  for (const CommandSpec& command : table.commands) {
    page += fmt::format(".SS {}\n{}.\n{}{}", command.name, roff(command.summary),
                        option_list(command.options), example_block(command.examples));
  }
  return page.append(closing);
}

std::string bash_completion(const CommandTable& table) {
  std::vector<std::string_view> common;
  for (const OptionSpec& option : table.common) common.push_back(option.names);
  std::vector<std::string_view> names;
  std::string cases;
  for (const CommandSpec& command : table.commands) {
    names.push_back(command.name);
    std::vector<std::string> spellings;
    std::string argument = ":";
    for (const OptionSpec& option : all_options(table, command)) {
      if (option.is_argument()) {
        argument = bash_offer(option);
        continue;
      }
      for (const std::string& name : option.spellings()) {
        spellings.push_back(name);
        if (option.takes_value())
          cases += fmt::format("    '{} {} '*) {} ;;\n", command.name, name, bash_offer(option));
      }
    }
    cases += fmt::format("    '{0} '*' dash') offers=({1}) ;;\n    '{0} '*) {2} ;;\n", command.name,
                         fmt::join(spellings, " "), argument);
  }
  return fmt::format(R"sh(_dejaboard_collections() {{
  local name
  while IFS= read -r name; do printf -v 'offers[${{#offers[@]}}]' %q "$name"; done < <({0})
}}
_dejaboard() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} shape=word command= word offers=()
  [[ $current != -* ]] || shape=dash
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    case $word in {1}) command=$word && break ;; esac
  done
  case "$command $previous $shape" in
    ' --library '*) compopt -o dirnames 2>/dev/null ;;
    ' '*) offers=({2} --help --version {4}) ;;
{3}  esac
  COMPREPLY=()
  for word in "${{offers[@]}}"; do [[ $word != "$current"* ]] || COMPREPLY+=("$word"); done
}}
complete -F _dejaboard dejaboard
)sh",
                     list_collections, fmt::join(names, "|"), fmt::join(names, " "), cases,
                     fmt::join(common, " "));
}

std::string zsh_completion(const CommandTable& table) {
  std::string summaries;
  std::string cases;
  for (const CommandSpec& command : table.commands) {
    summaries += "\n  " + shell_word(fmt::format("{}:{}", command.name, command.summary));
    cases += fmt::format("  arguments:{}) _arguments{} ;;\n", command.name,
                         zsh_specs(all_options(table, command)));
  }
  return fmt::format(R"sh(#compdef dejaboard
_dejaboard_collections() {{
  local -a names=(${{(f)"$({})"}})
  compadd -a names
}}
_dejaboard() {{
  local context state state_descr line
  local -A opt_args
  local -a subcommands=({})
  _arguments --help --version{} ':command:->command' '*::argument:->arguments' && return
  case $state:$line[1] in
  command:*) _describe command subcommands ;;
{}  esac
}}
if [[ $funcstack[1] == _dejaboard ]]; then _dejaboard "$@"; else compdef _dejaboard dejaboard; fi
)sh",
                     list_collections, summaries, zsh_specs(table.common), cases);
}

std::string fish_completion(const CommandTable& table) {
  std::string script = fmt::format("function __dejaboard_collections\n  {}\nend\ncomplete -c dejaboard -f\n",
                                   list_collections);
  for (const CommandSpec& command : table.commands) {
    script += fmt::format("complete -c dejaboard -n __fish_use_subcommand -a {} -d {}\n", command.name,
                          shell_word(command.summary));
    for (const OptionSpec& option : all_options(table, command)) {
      script += fmt::format("complete -c dejaboard -n '__fish_seen_subcommand_from {}'", command.name);
      if (!option.is_argument()) {
        for (const std::string& name : option.spellings())
          script += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
        script += (option.takes_value() ? " -r -d " : " -d ") + shell_word(option.help);
      }
      script += option.takes_value() ? " " + fish_offer(option) + "\n" : "\n";
    }
  }
  return script;
}

}  // namespace dejaboard
