#include "cli/man_page.hpp"

#include <fmt/format.h>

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

}  // namespace dejaboard
