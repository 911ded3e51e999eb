#include "cli/manual.hpp"

#include <fmt/format.h>

#include "notation/text.hpp"

namespace dejaboard {
namespace {

std::string roff(std::string text) {
  replace_all(text, "\\", "\\e");
  replace_all(text, "-", "\\-");
  replace_all(text, "'", "\\(aq");
  return text;
}

/// For any of the three shells.
std::string shell_quoted(std::string text) {
  replace_all(text, "'", "'\\''");
  return "'" + text + "'";
}

std::vector<std::string> option_names(const CommandHelp& command) {
  std::vector<std::string> names;
  for (const OptionHelp& option : command.options) {
    if (!option.is_argument()) names.insert(names.end(), option.names.begin(), option.names.end());
  }
  return names;
}

}  // namespace

std::string man_page(const std::vector<CommandHelp>& commands) {
  std::string page = R"(.TH DEJABOARD 1 "" "dejaboard )" DEJABOARD_VERSION R"("
.SH NAME
dejaboard \- find a chess game from a half\-remembered position
.SH SYNOPSIS
.B dejaboard
.I COMMAND
.RI [ OPTIONS ]
.SH COMMANDS
)";
  for (const CommandHelp& command : commands) {
    page += fmt::format(".SS {}\n{}.\n", command.name, roff(command.summary));
    for (const OptionHelp& option : command.options) {
      page += fmt::format(".TP\n\\fB{}\\fR {}\n{}\n", roff(fmt::format("{}", fmt::join(option.names, ", "))),
                          roff(option.value), roff(option.help));
    }
    page += fmt::format(".PP\n.nf\n{}\n.fi\n", roff(command.examples));
  }
  return page + R"(.SH "EXIT STATUS"
0 if done or found, 1 if nothing was found, 2 after an error.
.SH "SEE ALSO"
The manual in
.IR /usr/share/doc/dejaboard .
)";
}

std::string bash_completion(const std::vector<CommandHelp>& commands) {
  std::string cases;
  std::string names;
  for (const CommandHelp& command : commands) {
    cases += fmt::format("    {}) words='{}' ;;\n", command.name, fmt::join(option_names(command), " "));
    names += command.name + " ";
  }
  return fmt::format(R"sh(_dejaboard() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} words='{}--help --version'
  ((COMP_CWORD == 1)) || [[ $current == -* ]] || return 0
  ((COMP_CWORD == 1)) || case ${{COMP_WORDS[1]}} in
{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _dejaboard dejaboard
)sh",
                     names, cases);
}

std::string zsh_completion(const std::vector<CommandHelp>& commands) {
  std::string cases;
  std::string names;
  for (const CommandHelp& command : commands) {
    cases += fmt::format("    {}) compadd -- {} ;;\n", command.name, fmt::join(option_names(command), " "));
    names += " " + shell_quoted(command.name + ":" + command.summary);
  }
  return fmt::format(R"sh(#compdef dejaboard
local -a subcommands=({} )
if ((CURRENT == 2)); then
  _describe command subcommands
elif [[ $PREFIX == -* ]]; then
  case $words[2] in
{}  esac
else
  _files
fi
)sh",
                     names, cases);
}

std::string fish_completion(const std::vector<CommandHelp>& commands) {
  std::string script;
  for (const CommandHelp& command : commands) {
    script += fmt::format("complete -c dejaboard -f -n __fish_use_subcommand -a {} -d {}\n", command.name,
                          shell_quoted(command.summary));
    for (const OptionHelp& option : command.options) {
      for (const std::string& name : option.names) {
        if (!name.starts_with("--")) continue;
        script += fmt::format("complete -c dejaboard -n '__fish_seen_subcommand_from {}' -l {}{} -d {}\n",
                              command.name, name.substr(2), option.value.empty() ? "" : " -r",
                              shell_quoted(option.help));
      }
    }
  }
  return script;
}

}  // namespace dejaboard
