#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "search/query_options.hpp"

namespace dejaboard {

class Library;

enum class ExitStatus : std::uint8_t { done = 0, nothing_found = 1, error = 2 };

/// The command line, parsed. Each command reads the fields that it has options for.
struct Arguments {
  std::vector<std::string> paths;
  std::vector<std::string> accounts;
  std::vector<std::string> collections;
  std::optional<std::string> collection;
  std::optional<std::string> pattern;
  OptionValues query;
  std::string id;
  std::optional<std::string> ply;
  std::string format;
  std::string side = "white";
  std::optional<bool> boards;
  bool json = false;
  bool strict = false;
  bool verbose = false;
  bool count = false;
  bool stats = false;
};

using Command = ExitStatus (*)(Library& library, const Arguments& arguments);

ExitStatus run_import(Library& library, const Arguments& arguments);
ExitStatus run_sync(Library& library, const Arguments& arguments);
ExitStatus run_find(Library& library, const Arguments& arguments);
ExitStatus run_motifs(Library& library, const Arguments& arguments);
ExitStatus run_show(Library& library, const Arguments& arguments);
ExitStatus run_export(Library& library, const Arguments& arguments);
ExitStatus run_list(Library& library, const Arguments& arguments);
ExitStatus run_remove(Library& library, const Arguments& arguments);
ExitStatus run_check(Library& library, const Arguments& arguments);

}  // namespace dejaboard
