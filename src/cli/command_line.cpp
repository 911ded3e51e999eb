#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdlib>

#include "cli/manual.hpp"
#include "cli/terminal.hpp"
#include "notation/input_error.hpp"
#include "notation/symbols.hpp"
#include "notation/text.hpp"

namespace dejaboard {
namespace {

/// Empty squares are dashes, so a pattern can look like an option.
bool is_dashed_pattern(std::string_view word) {
  if (word.size() < 3 || word[0] != '-' || contains(word, '=')) return false;
  if (word.starts_with("-o") && std::count(word.begin(), word.end(), '/') != 7) return false;
  return contains(word, '/') || word[1] == '@' || parse_square(word.substr(1, 2)).has_value();
}

std::filesystem::path default_library() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::filesystem::path(value != nullptr ? value : "");
  };
  if (!variable("DEJABOARD_LIBRARY").empty()) return variable("DEJABOARD_LIBRARY");
  if (variable("XDG_DATA_HOME").is_absolute()) return variable("XDG_DATA_HOME") / "dejaboard";
  return variable("HOME") / ".local/share/dejaboard";
}

class Parser {
 public:
  Parser() {
    app_.set_version_flag("--version", "dejaboard " DEJABOARD_VERSION);
    add_common_options(app_);
    app_.require_subcommand(0, 1);
    app_.footer(R"(Examples:
  dejaboard serve --open
  dejaboard import games.pgn
  dejaboard sync chess.com/hikaru
  dejaboard find 'Nf7 kh8 rg8'
  dejaboard find --help

Exit status: 0 done or found, 1 nothing found, 2 error.)");
    add_serve();
    add_import();
    add_sync();
    add_find();
    add_command("motifs", "List the named patterns of find --motif, with their definitions", run_motifs,
                "  dejaboard motifs\n  dejaboard find --motif greek-gift");
    add_show();
    add_library_commands();
    add_convert();
    add_mosaic();
    add_generate();
  }

  CommandLine parse(std::vector<std::string> words) {
    for (std::string& word : words) {
      if (is_dashed_pattern(word)) word.insert(0, " ");
    }
    std::reverse(words.begin(), words.end());
    try {
      app_.parse(words);
      if (app_.get_subcommands().empty()) throw CLI::CallForHelp();
    } catch (const CLI::CallForHelp&) {
      print(app_.help());
      return {};
    } catch (const CLI::CallForVersion& version) {
      print(std::string(version.what()) + "\n");
      return {};
    } catch (const CLI::ParseError& error) {
      const auto chosen = app_.get_subcommands();
      throw InputError(std::string(error.what()) + "; see dejaboard " +
                       (chosen.empty() ? "" : chosen.front()->get_name() + " ") + "--help");
    }
    if (line_.library.empty()) line_.library = default_library();
    return std::move(line_);
  }

 private:
  template <typename Target>
  static CLI::Option* add_text(CLI::App& app, const std::string& name, const std::string& value_name,
                               Target& target, const std::string& help) {
    const auto store = [&target](const std::string& value) { target = value; };
    return app.add_option_function<std::string>(name, store, help)->type_name(value_name);
  }

  /// Takes one value each time, so that it does not swallow the arguments after it.
  static CLI::Option* add_repeatable(CLI::App& app, const std::string& name, const std::string& value_name,
                                     const std::function<void(const std::string&)>& store,
                                     const std::string& help) {
    const auto store_all = [store](const CLI::results_t& values) {
      std::for_each(values.begin(), values.end(), store);
      return true;
    };
    return app.add_option(name, store_all, help)->type_name(value_name)->take_all();
  }

  static void add_number(CLI::App& app, const std::string& name, Range<int> range,
                         const std::function<void(int)>& store, const std::string& help) {
    const auto read = [=](const std::string& value) {
      const std::optional<int> number = parse_number(value);
      if (!number || !range.contains(*number)) {
        throw InputError(name + " must be a whole number from " + std::to_string(range.least) + " to " +
                         std::to_string(range.most));
      }
      store(*number);
    };
    app.add_option_function<std::string>(name, read, help)->type_name("N");
  }

  void add_common_options(CLI::App& app) {
    add_text(app, "--library", "DIR", line_.library,
             "Where the games are kept (default: $DEJABOARD_LIBRARY, else ~/.local/share/dejaboard)");
    add_number(
        app, "--threads", {1, 1'000'000}, [this](int count) { line_.threads = count; },
        "Use at most this many threads");
  }

  CLI::App& add_command(const std::string& name, const std::string& summary, Command command,
                        const std::string& examples) {
    CLI::App& app = *app_.add_subcommand(name, summary);
    app.group("Commands")->footer("Examples:\n" + examples)->callback([this, command] {
      line_.command = command;
    });
    add_common_options(app);
    return app;
  }

  CLI::Option* add_format(CLI::App& app, const std::vector<std::string>& formats) {
    return add_text(app, "--format", "", arguments_.format,
                    "How to write it (default: " + formats.front() + ")")
        ->check(CLI::IsMember(formats));
  }

  CLI::Option* add_in(CLI::App& app) {
    return add_repeatable(
        app, "--in", "NAME", [this](const std::string& name) { arguments_.collections.push_back(name); },
        "Only this collection; may be repeated");
  }

  void add_serve() {
    CLI::App& app = add_command("serve", "Start the web app and the HTTP API", run_serve,
                                "  dejaboard serve --open\n"
                                "  dejaboard serve --host 0.0.0.0 --port 8080 --token SECRET");
    ServerOptions& server = arguments_.server;
    add_text(app, "--host", "ADDRESS", server.access.host,
             "Where to listen (default: 127.0.0.1, this machine only)");
    add_number(
        app, "--port", {0, 65535}, [&server](int port) { server.port = port; },
        "0 picks a free one (default: 8464, if that is free)");
    app.add_flag("--open", arguments_.open, "Open the app in the browser");
    add_text(app, "--token", "SECRET", server.access.token,
             "What clients must present (default: $DEJABOARD_TOKEN)");
    add_repeatable(
        app, "--allow-origin", "ORIGIN",
        [&server](const std::string& origin) { server.access.origins.push_back(origin); },
        "Let pages of this site use the API; may be repeated");
    add_repeatable(
        app, "--allow-host", "NAME",
        [&server](const std::string& host) { server.access.hosts.push_back(host); },
        "Also answer to this name, as behind a proxy; may be repeated");
    add_number(
        app, "--max-upload", {1, 1'000'000},
        [&server](int size) { server.largest_upload = static_cast<std::uint64_t>(size) * 1'000'000; },
        "The largest file that can be sent, in MB (default: 4000)");
  }

  void add_import() {
    CLI::App& app = add_command("import", "Add games from files", run_import,
                                "  dejaboard import games.pgn\n"
                                "  dejaboard import downloads/ twic1500g.zip --as tournaments\n"
                                "  cat *.pgn | dejaboard import - --as club");
    app.add_option("PATH", arguments_.paths,
                   "PGN or JSON files, packed or not; directories; - for standard input")
        ->type_name("")
        ->required();
    add_text(app, "--as", "NAME", arguments_.collection,
             "The collection to add to (default: the first path's name)");
    app.add_flag("--strict", arguments_.strict, "Add nothing if any game is faulty");
    add_report_options(app);
  }

  void add_sync() {
    CLI::App& app = add_command("sync", "Download a player's new games from chess.com or Lichess", run_sync,
                                "  dejaboard sync chess.com/hikaru\n"
                                "  dejaboard sync https://lichess.org/@/DrNykterstein\n"
                                "  dejaboard sync                      every account in the library");
    app.add_option("ACCOUNT", arguments_.accounts, "chess.com/USER, lichess/USER or a profile's address")
        ->type_name("");
    add_report_options(app);
  }

  void add_report_options(CLI::App& app) {
    app.add_flag("--json", arguments_.json, "Print the counts as JSON");
    app.add_flag("--verbose", arguments_.verbose, "List every faulty game, not only the first few");
  }

  void add_query_option(CLI::App& app, const QueryOption& option) {
    const std::string name(option.name);
    const auto store = [this, name](const std::string& value) { arguments_.query[name].push_back(value); };
    CLI::Option* added = option.kind == QueryOption::Kind::flag
                             ? app.add_flag_callback(
                                   "--" + name, [store] { store(""); }, std::string(option.help))
                             : add_repeatable(app, "--" + name, std::string(option.value_name), store,
                                              std::string(option.help));
    added->group(std::string(option.group));
  }

  void add_find() {
    CLI::App& app = add_command(
        "find", "Find the games in which a position arose", run_find,
        R"(  dejaboard find 'Nf7 kh8 rg8'              a white knight on f7, Black's king on h8 and rook on g8
  dejaboard find 'Nf7 kh8 rg8' games.pgn    search a file without keeping it
  dejaboard find 'Nf7 kh8 rg8 Qb3' --near   allow for mistakes
  dejaboard find '1.e4 c5 2.Nf3' --count
  dejaboard find '??????rk/?????Npp/????????/????????/????????/????????/????????/????????'
  dejaboard find '' --material 'KRP v KR' --flip --player carlsen

In a pattern KQRBNP are White's pieces and kqrbnp Black's; ? is unknown, - empty,
O any white piece, o any black piece and 0 any piece.)");
    add_text(app, "PATTERN", "", arguments_.pattern,
             "A piece list, PPN, FEN or moves; '' when the options say enough");
    app.add_option("PATH", arguments_.paths, "Files to search instead of the library")->type_name("");
    for (const QueryOption& option : query_options()) add_query_option(app, option);
    add_in(app)->group("The game");
    add_format(app, {"text", "json", "pgn", "csv"})->group("Results");
    app.add_flag("--count", arguments_.count, "Print only the number of games")->group("Results");
    app.add_flag_function(
           "--boards,!--no-boards", [this](std::int64_t votes) { arguments_.boards = votes > 0; },
           "Draw each hit's board (default: for up to 5 hits)")
        ->group("Results");
    app.add_flag("--stats", arguments_.stats, "Say how much was searched and how fast")->group("Results");
  }

  void add_picture_options(CLI::App& app) {
    add_text(app, "--side", "", arguments_.side, "Whose side to look from")
        ->check(CLI::IsMember({"white", "black"}));
    app.add_flag_callback(
        "--flip", [this] { arguments_.side = "black"; }, "The same as --side black");
    add_text(app, "-o,--output", "FILE", arguments_.output,
             "Write to this file; .svg and .png choose the form");
  }

  void add_show() {
    CLI::App& app = add_command("show", "Show one game, with a board", run_show,
                                "  dejaboard show 5c1f0e9a7b3d2468\n"
                                "  dejaboard show https://lichess.org/q7ZvsdUF --ply 31 --side black\n"
                                "  dejaboard show 5c1f0e9a7b3d2468 --ply 40 -o position.png");
    add_text(app, "ID", "", arguments_.id, "An id that find printed, or the game's address")->required();
    add_text(app, "--ply", "N", arguments_.ply, "The board after this many half-moves (default: the last)");
    add_picture_options(app);
    add_text(app, "--format,--to", "FORM", arguments_.format,
             "text (the default), json, pgn, or any form of convert, such as svg or png");
    app.add_flag("--json", arguments_.json, "The same as --format json");
  }

  void add_library_commands() {
    CLI::App& exporter =
        add_command("export", "Write out every game", run_export,
                    "  dejaboard export > all.pgn\n  dejaboard export --in lichess/maia1 --format json");
    add_in(exporter);
    add_format(exporter, {"pgn", "json"});
    exporter.add_flag("--salvage", arguments_.salvage,
                      "From a damaged library: every game that is still sound, as PGN");
    add_command("list", "List the collections, with counts and sizes", run_list, "  dejaboard list")
        .add_flag("--json", arguments_.json, "One JSON object a collection");
    add_text(add_command("remove", "Delete a collection", run_remove, "  dejaboard remove tournaments"),
             "NAME", "", arguments_.collection, "As list shows it")
        ->required();
    add_command("check", "Verify every checksum of the library", run_check, "  dejaboard check");
  }

  void add_convert() {
    CLI::App& app = add_command("convert", "Convert or draw a board, a pattern or a tile", run_convert,
                                R"(  dejaboard convert '1.e4 c5 2.Nf3' --to fen
  dejaboard convert 'Nf7 kh8 rg8' --to ppn
  dejaboard convert 'Nf7 kh8 rg8' -o pattern.png --side black
  dejaboard convert pkpNbKPq/qQbrPqBR/pbNPKBnR/pBkpNbKp/P/r/fc15 --to lefen
  dejaboard convert --to leon < tiles.txt)");
    add_text(app, "BOARD", "", arguments_.pattern,
             "FEN, LEFEN, LEON, PPN, a piece list or moves (default: one a line from standard input)");
    add_text(app, "--to", "FORM", arguments_.format, "fen, lefen, leon, ppn, pieces, text, svg or png");
    add_picture_options(app);
    ConversionOptions& options = arguments_.conversion;
    add_text(app, "--fill", "FILL", options.fill,
             "A tile's colour: G or g (light or dark grey), R or r (red)");
    add_text(app, "--qr", "HEX", options.qr, "A tile's QR cells: four hex digits, or -1 for none");
    app.add_flag("--pieces-only", options.pieces_only, "Read a whole board's empty squares as unknown");
    app.add_flag("--rest-empty", options.rest_empty, "Read a pattern's unknown squares as empty");
  }

  void add_mosaic() {
    CLI::App& app = add_command("mosaic", "Assemble the tiles of the Destiny 2 chess puzzle", run_mosaic,
                                "  dejaboard mosaic submissions.tsv --out solved/\n"
                                "  dejaboard mosaic tiles.txt more.json.gz --size 20x10 --json");
    app.add_option("FILE", arguments_.paths,
                   "Tables, the community's JSON, or a LEFEN or LEON a line; - for standard input")
        ->type_name("")
        ->required();
    add_text(app, "--size", "COLUMNSxROWS", arguments_.size,
             "The grid (default: 64x64, or what the border shows)");
    add_text(app, "--out", "DIR", arguments_.output, "Write the report, the layout and the pictures here");
    app.add_flag("--json", arguments_.json, "Print the whole result as JSON");
    app.add_flag("--verbose", arguments_.verbose, "List every bad row, not only the first few");
  }

  std::vector<CommandHelp> describe_commands() const {
    std::vector<CommandHelp> commands;
    for (const CLI::App* app : app_.get_subcommands({})) {
      CommandHelp& command =
          commands.emplace_back(CommandHelp{app->get_name(), app->get_description(), {}, app->get_footer()});
      for (const CLI::Option* option : app->get_options()) {
        OptionHelp help{{},
                        option->get_items_expected_max() == 0 ? "" : option->get_type_name(),
                        option->get_description()};
        for (const std::string& name : option->get_snames()) help.names.push_back("-" + name);
        for (const std::string& name : option->get_lnames()) help.names.push_back("--" + name);
        if (help.names.empty()) help.names.push_back(option->get_name());
        command.options.push_back(std::move(help));
      }
    }
    return commands;
  }

  void add_generate() {
    CLI::App& app = add_command("generate", "Write the man page, or a shell's completions", nullptr,
                                "  dejaboard generate man | man -l -\n  source <(dejaboard generate bash)");
    const auto write = [this](const std::string& what) {
      print((what == "man"    ? man_page
             : what == "bash" ? bash_completion
             : what == "zsh"  ? zsh_completion
                              : fish_completion)(describe_commands()));
    };
    app.add_option_function<std::string>("WHAT", write, "What to write")
        ->type_name("")
        ->check(CLI::IsMember({"man", "bash", "zsh", "fish"}))
        ->required();
  }

  CLI::App app_{"Dejaboard finds a chess game from a half-remembered position.", "dejaboard"};
  CommandLine line_;
  Arguments& arguments_ = line_.arguments;
};

}  // namespace

CommandLine parse_command_line(std::vector<std::string> words) { return Parser().parse(std::move(words)); }

}  // namespace dejaboard
