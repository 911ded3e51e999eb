#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "dejaboard/dejaboard.hpp"
#include "server/server.hpp"

namespace dejaboard {

enum class ExitStatus : std::uint8_t { done = 0, nothing_found = 1, error = 2 };

/// The command line, parsed. Each command reads the fields that it has options for.
struct Arguments {
  std::filesystem::path library;
  std::optional<std::size_t> threads;
  std::string dataset;
  std::string scheduler;
  std::vector<std::string> paths;
  std::vector<std::string> accounts;
  std::vector<std::string> collections;
  std::optional<std::string> collection;
  std::optional<std::string> pattern;
  /// The options of a search, as typed.
  std::vector<Option> query;
  std::vector<std::string> words;
  std::string id;
  std::optional<std::string> ply;
  std::string format;
  std::string side = "white";
  std::filesystem::path output;
  ConversionOptions conversion;
  ScanOptions scanning;
  std::optional<std::string> size;
  ServerOptions server;
  std::filesystem::path access_log;
  bool open = false;
  std::optional<bool> boards;
  std::size_t limit = Query::usual_limit;
  bool whole_words = false;
  bool json = false;
  bool strict = false;
  bool lean = false;
  std::string encoding;
  bool verbose = false;
  bool count = false;
  bool stats = false;
  bool explain = false;
  bool salvage = false;
  bool all_copies = false;
  bool repair = false;

  /// The data set of `dejaboard-cluster`, or null.
  const RemoteGames* remote() const { return server.remote.get(); }
  /// The games of the named collections, in the data set or else in the library.
  Games games(const Library& own) const {
    return remote() != nullptr ? own.with_motifs(remote()->games(collections)) : own.games(collections);
  }

  Look look(TextStyle style) const { return {side == "black", style}; }
  /// The format that was named. Without one, it is the output's extension if that is a picture's or one of
  /// `others`, and else `otherwise`.
  std::string format_or(const std::string& otherwise, std::vector<std::string> others = {}) const {
    if (!format.empty()) return to_lower(format);
    others.insert(others.end(), {"svg", "png"});
    for (const std::string& each : others) {
      if (to_lower(output.extension().string()) == "." + each) return each;
    }
    return otherwise;
  }
};

using Command = ExitStatus (*)(const Library& library, const Arguments& arguments);

ExitStatus run_import(const Library& library, const Arguments& arguments);
ExitStatus run_sync(const Library& library, const Arguments& arguments);
ExitStatus run_ask(const Library& library, const Arguments& arguments);
ExitStatus run_find(const Library& library, const Arguments& arguments);
ExitStatus run_motifs(const Library& library, const Arguments& arguments);
ExitStatus run_players(const Library& library, const Arguments& arguments);
ExitStatus run_openings(const Library& library, const Arguments& arguments);
ExitStatus run_show(const Library& library, const Arguments& arguments);
ExitStatus run_export(const Library& library, const Arguments& arguments);
ExitStatus run_publish(const Library& library, const Arguments& arguments);
ExitStatus run_list(const Library& library, const Arguments& arguments);
ExitStatus run_remove(const Library& library, const Arguments& arguments);
ExitStatus run_check(const Library& library, const Arguments& arguments);
ExitStatus run_convert(const Library& library, const Arguments& arguments);
ExitStatus run_scan(const Library& library, const Arguments& arguments);
ExitStatus run_mosaic(const Library& library, const Arguments& arguments);
ExitStatus run_serve(const Library& library, const Arguments& arguments);

/// For output that has no room to say so.
void warn_of_ignored_words(const Understanding& understood);

}  // namespace dejaboard
