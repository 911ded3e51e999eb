#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "ingest/mosaic_files.hpp"
#include "mosaic/assembly.hpp"
#include "notation/unicode.hpp"
#include "report/mosaic_report.hpp"

namespace dejaboard {

ExitStatus run_mosaic(Library& /*library*/, const Arguments& arguments) {
  const std::optional<GridSize> size =
      arguments.size ? std::optional(parse_grid_size(*arguments.size)) : std::nullopt;
  ImportReport problems;
  if (arguments.verbose) problems.warnings = Warnings(std::numeric_limits<std::size_t>::max());
  std::vector<Submission> submissions =
      read_mosaic_files(Input::of_paths(arguments.paths), problems.warnings);
  print_problems(problems, true);
  const Mosaic mosaic = assemble(std::move(submissions), size);

  const std::filesystem::path& folder = arguments.output;
  const std::string json = arguments.json || !folder.empty() ? json_line(mosaic_json(mosaic)) : "";
  if (!folder.empty()) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw std::system_error(error, "cannot make the folder " + folder.string());
    write_file(folder / "report.txt", mosaic_report(mosaic));
    write_file(folder / "mosaic.json", json);
    write_file(folder / "layout.json", json_line(layout_json(mosaic)));
    write_file(folder / "mosaic.png", mosaic_picture(mosaic));
    if (const std::optional<std::string> qr = mosaic_qr_picture(mosaic)) {
      write_file(folder / "qr.png", *qr);
    } else {
      std::filesystem::remove(folder / "qr.png");  // it would be another mosaic's
    }
  }
  if (arguments.json) {
    print_data(json);
  } else if (folder.empty()) {
    print(mosaic_report(mosaic));
  } else {
    print(fmt::format("{}The report, the layout and the pictures are in {}.\n", mosaic_summary(mosaic),
                      printable(folder.string())));
  }
  return ExitStatus::done;
}

}  // namespace dejaboard
