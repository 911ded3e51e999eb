#include "cli/recovery.hpp"

#include <fmt/core.h>

#include <string>

#include "base/text.hpp"
#include "cli/terminal.hpp"
#include "dejaboard/library.hpp"

namespace dejaboard {
namespace {

std::string program_for(const std::filesystem::path& named) {
  return named.empty() ? "dejaboard" : "dejaboard --library " + shell_word(named.string());
}

}  // namespace

void advise_check(const std::filesystem::path& named) {
  print_note(fmt::format("To see what is damaged and how to recover, run: {} check", program_for(named)));
}

void advise_recovery(const CheckReport& report, const std::filesystem::path& named) {
  const std::string program = program_for(named);
  if (report.catalogue_is_damaged) {
    print_note(
        "This puts every game that is undamaged into a new library, which can then take this one's place:");
    print_note(fmt::format("  {} export --salvage > saved.pgn &&", program));
    print_note("  dejaboard --library recovered import saved.pgn");
    return;
  }
  if (report.can_be_repaired) {
    print_note("No game is lost. This repairs it:");
    print_note(fmt::format("  {} check --repair", program));
  }
  if (report.damaged_collections.empty()) return;
  print_note("This keeps every game that is undamaged, and drops the rest:");
  int number = 0;
  for (const std::string& collection : report.damaged_collections) {
    const std::string name = shell_word(collection);
    const std::string file = fmt::format("saved-{}.pgn", ++number);
    print_note(fmt::format("  {} export --salvage --in {} > {} &&", program, name, file));
    print_note(fmt::format("  {} remove {}{} &&", program, collection.starts_with('-') ? "-- " : "", name));
    print_note(can_be_synced(collection)
                   ? fmt::format("  {0} import {1} --as {2}; {0} sync {2}", program, file, name)
                   : fmt::format("  {} import {} --as {}", program, file, name));
  }
}

}  // namespace dejaboard
