#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "cli/terminal.hpp"

namespace dejaboard {

namespace {

Mosaic assemble_files(const Arguments& arguments) {
  ImportReport problems;
  if (arguments.verbose) problems.warnings = Warnings(std::numeric_limits<std::size_t>::max());
  try {
    Mosaic mosaic(Input::of_paths(arguments.paths), arguments.size, problems.warnings);
    print_problems(problems, true);
    return mosaic;
  } catch (const InputError& error) {
    // The bad rows may be why the tiles do not fit.
    if (error.field() == "size") print_problems(problems, true);
    throw;
  }
}

}  // namespace

ExitStatus run_mosaic(const Library& /*library*/, const Arguments& arguments) {
  const Mosaic mosaic = assemble_files(arguments);
  const std::filesystem::path& folder = arguments.output;
  const std::string json = arguments.json || !folder.empty() ? mosaic.json() : "";
  if (!folder.empty()) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw std::system_error(error, "cannot make the folder " + folder.string());
    write_file(folder / "report.txt", mosaic.report());
    write_file(folder / "mosaic.json", json);
    write_file(folder / "layout.json", mosaic.layout_json());
    write_file(folder / "mosaic.png", mosaic.png());
    if (const std::optional<std::string> qr = mosaic.qr_png()) {
      write_file(folder / "qr.png", *qr);
    } else {
      std::filesystem::remove(folder / "qr.png");  // it would be another mosaic's
    }
  }
  if (arguments.json) {
    print_data(json);
  } else if (folder.empty()) {
    print(mosaic.report());
  } else {
    print(fmt::format("{}The report, the layout and the pictures are in {}.\n", mosaic.summary(),
                      printable(folder.string())));
  }
  return ExitStatus::done;
}

}  // namespace dejaboard
