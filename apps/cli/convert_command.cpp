#include <fmt/core.h>

#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "platform/process.hpp"

namespace dejaboard {
namespace {

std::string write_notation(const Diagram& diagram, Form form, const Look& look) {
  try {
    return diagram.write(form, look);
  } catch (const InputError& error) {
    if (error.code() != ErrorCode::unknown_square) throw;
    throw InputError(std::string(error.what()) + "; --rest-empty makes unknown squares empty");
  }
}

}  // namespace

ExitStatus run_convert(const Library& /*library*/, const Arguments& arguments) {
  if (arguments.format_or("").empty())
    throw InputError(
        "name the form with --to, or write to a .svg or .png file; see dejaboard convert --help");
  const Form form = parse_form(arguments.format_or(""));

  const bool from_stdin = arguments.pattern.value_or("-") == "-";
  if (from_stdin && is_terminal(Stream::input)) print_note("Type one board a line, then Ctrl-D.");
  const Diagram checked("", arguments.conversion);  // a bad option is no line's fault

  Output output(arguments.output, form == Form::png);
  const Look look = arguments.look(output.style());
  std::vector<Diagram> to_draw;
  std::size_t written = 0;
  bool lacked_fill = false;
  const auto convert = [&](std::string_view text) {
    const Diagram diagram(text, arguments.conversion);
    if (!is_picture(form)) {
      const std::string result = write_notation(diagram, form, look);
      output.write(form != Form::text ? result + "\n" : written > 0 ? "\n" + result : result);
    } else if (written <= Diagram::most_in_picture) {
      to_draw.push_back(diagram);
    }
    ++written;
    lacked_fill = lacked_fill || (!diagram.has_fill() && (form == Form::lefen || form == Form::leon));
  };
  ExitStatus status = ExitStatus::done;
  if (from_stdin) {
    read_board_lines("-", [&](std::string_view line, std::size_t number) {
      try {
        convert(line);
      } catch (const InputError& error) {
        print_error(fmt::format("line {}: {}", number, error.what()));
        status = ExitStatus::error;
      }
    });
  } else {
    convert(*arguments.pattern);
  }
  if (written == 0 && status == ExitStatus::error) return status;

  if (is_picture(form)) output.write(Diagram::picture_of(to_draw, form, look));
  output.finish();
  if (lacked_fill) print_note("The input has no fill, so G (light grey) stands in; --fill chooses one.");
  return status;
}

}  // namespace dejaboard
