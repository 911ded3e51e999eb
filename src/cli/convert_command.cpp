#include <fmt/core.h>
#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "ingest/text_reader.hpp"
#include "notation/text.hpp"

namespace dejaboard {
namespace {

constexpr std::size_t longest_line = 1 << 16;

void for_each_input_line(const std::function<void(std::string_view line, std::size_t number)>& visit) {
  std::atomic<std::uint64_t> bytes_read = 0;
  TextReader reader(std::make_unique<PeekedSource>(open_file("-", bytes_read)));
  std::string text;
  std::size_t number = 0;
  for (bool more = true; more;) {
    more = reader.append(text, longest_line);
    const std::size_t whole = more ? text.rfind('\n') + 1 : text.size();
    for (std::size_t begin = 0, end = 0; begin < whole; begin = end + 1) {
      end = std::min(text.find('\n', begin), whole);
      const std::string_view line = trim(std::string_view(text).substr(begin, end - begin));
      ++number;
      if (!line.empty()) visit(line, number);
    }
    text.erase(0, whole);
    if (text.size() > longest_line)
      throw InputError(fmt::format("line {} is too long to be a board", number + 1));
  }
}

std::string write_notation(const Diagram& diagram, Form form, const BoardView& view, TextStyle style) {
  try {
    return write_diagram(diagram, form, view, style);
  } catch (const UnknownSquare& error) {
    throw InputError(std::string(error.what()) + "; --rest-empty makes unknown squares empty");
  }
}

}  // namespace

ExitStatus run_convert(Library& /*library*/, const Arguments& arguments) {
  if (arguments.format_or("").empty())
    throw InputError(
        "name the form with --to, or write to a .svg or .png file; see dejaboard convert --help");
  const Form form = parse_form(arguments.format_or(""));
  const BoardView view{arguments.bottom()};
  const bool from_stdin = arguments.pattern.value_or("-") == "-";
  if (from_stdin && ::isatty(STDIN_FILENO) != 0) print_note("Type one board a line, then Ctrl-D.");
  read_diagram("", arguments.conversion);  // a bad option is no line's fault

  Output output(arguments.output, form == Form::png);
  std::vector<Diagram> to_draw;
  std::size_t written = 0;
  bool lacked_fill = false;
  const auto convert = [&](std::string_view text) {
    const Diagram diagram = read_diagram(text, arguments.conversion);
    if (!is_picture(form)) {
      const std::string result = write_notation(diagram, form, view, output.style());
      output.write(form != Form::text ? result + "\n" : written > 0 ? "\n" + result : result);
    } else if (written <= most_boards_in_picture) {
      to_draw.push_back(diagram);
    }
    ++written;
    lacked_fill = lacked_fill || (!diagram.fill && (form == Form::lefen || form == Form::leon));
  };
  ExitStatus status = ExitStatus::done;
  if (from_stdin) {
    for_each_input_line([&](std::string_view line, std::size_t number) {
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
  if (written == 0 && is_picture(form)) throw InputError("there is no board to draw");
  if (is_picture(form)) output.write(write_picture(to_draw, form, view));
  output.finish();
  if (lacked_fill) print_note("The input has no fill, so G (light grey) stands in; --fill chooses one.");
  return status;
}

}  // namespace dejaboard
