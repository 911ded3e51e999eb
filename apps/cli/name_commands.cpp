// The commands that list what a search can name.
#include <fmt/format.h>

#include <string>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "cli/terminal.hpp"

namespace dejaboard {
namespace {

ExitStatus list_names(const std::vector<Counted>& names, const Arguments& arguments) {
  for (const Counted& name : names) {
    if (arguments.json || arguments.format == "json") {
      print_data(json_of(name));
    } else {
      print(fmt::format("{:>9}  {}\n", with_commas(name.games), printable(name.value)));
    }
  }
  if (names.empty()) print_note("No name fits.");
  return names.empty() ? ExitStatus::nothing_found : ExitStatus::done;
}

}  // namespace

ExitStatus run_players(const Library& library, const Arguments& arguments) {
  return list_names(arguments.games(library).players(arguments.pattern.value_or(""), arguments.limit,
                                                     arguments.whole_words),
                    arguments);
}

ExitStatus run_openings(const Library& library, const Arguments& arguments) {
  return list_names(arguments.games(library).openings(arguments.pattern.value_or(""), arguments.limit),
                    arguments);
}

ExitStatus run_motifs(const Library& library, const Arguments& /*arguments*/) {
  for (const MotifInfo& motif : library.motifs()) {
    print(fmt::format("{}: {}\n", motif.name, motif.description));
    for (const std::string& definition : motif.definitions) print(fmt::format("    {}\n", definition));
  }
  return ExitStatus::done;
}

}  // namespace dejaboard
