#include "cli/command_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

#include "base/range.hpp"
#include "cli/terminal.hpp"
#include "dejaboard/error.hpp"

namespace dejaboard {
namespace {

using Completion = OptionSpec::Completion;
using Takes = OptionSpec::Kind;
using Words = std::vector<std::string>;

OptionSpec flag(const char* names, bool& target, const char* help) {
  return {names, Takes::flag, "", help, [&target](const std::string&) { target = true; }};
}

template <typename Target>
OptionSpec text(const char* names, const char* value_name, Target& target, const char* help,
                Completion completion = Completion::nothing) {
  return {names,     Takes::value, value_name, help, [&target](const std::string& value) { target = value; },
          completion};
}

OptionSpec texts(const char* names, const char* value_name, Words& target, const char* help,
                 Completion completion = Completion::nothing) {
  return {names,
          Takes::list,
          value_name,
          help,
          [&target](const std::string& value) { target.push_back(value); },
          completion};
}

OptionSpec number(const char* name, Range<int> range, const std::function<void(int)>& store,
                  const char* help) {
  const auto read = [=](const std::string& value) {
    const std::optional<int> given = parse_number(value);
    if (!given || !range.contains(*given))
      throw InputError(fmt::format("{} must be a whole number from {} to {}", name, range.least, range.most));
    store(*given);
  };
  return {name, Takes::value, "N", help, read};
}

OptionSpec offering(Words choices, OptionSpec option) {
  option.choices = std::move(choices);
  return option;
}

OptionSpec only(Words choices, OptionSpec option) {
  option.only_choices = true;
  return offering(std::move(choices), std::move(option));
}

OptionSpec required(OptionSpec option) {
  option.required = true;
  return option;
}

OptionSpec under(std::string_view group, OptionSpec option) {
  option.group = group;
  return option;
}

OptionSpec in_option(Arguments& to) {
  return texts("--in", "NAME", to.collections, "Only this collection; may be repeated",
               Completion::collections);
}

OptionSpec encoding_option(Arguments& to) {
  return offering(
      {"utf-8", "windows-1250", "windows-1251", "windows-1252", "gbk", "big5", "shift_jis"},
      text("--encoding", "NAME", to.encoding, "The encoding of text that is not Unicode (default: a guess)"));
}

OptionSpec query_option(OptionInfo option, Arguments& to) {
  const std::string name(option.name);
  // Each is a list here, so that the engine can reject a repeat with the same message as over HTTP.
  const OptionSpec spec{flag_for({name}),
                        option.kind == OptionKind::flag ? Takes::flag : Takes::list,
                        option.value_name,
                        std::string(option.help),
                        [&to, name](const std::string& value) { to.query.emplace_back(name, value); },
                        option.value_name == "FILE" ? Completion::files : Completion::nothing};
  return under(option.group, offering(std::move(option.choices), spec));
}

void add_picture_options(Arguments& to, CommandSpec& command) {
  command.options.insert(command.options.end(),
                         {only({"white", "black"}, text("--side", "", to.side, "Whose side to look from")),
                          {"--flip", Takes::flag, "", "The same as --side black",
                           [&to](const std::string&) { to.side = "black"; }},
                          text("-o,--output", "FILE", to.output,
                               "Write to this file; .svg and .png choose the form", Completion::files)});
}

void add_report_options(Arguments& to, CommandSpec& command) {
  command.options.push_back(flag("--json", to.json, "Print the counts as JSON"));
  command.options.push_back(flag("--verbose", to.verbose, "List every faulty game, not only the first few"));
}

/// A number of bytes, or of kB, MB, GB or TB, with or without the B, or of KiB and the like.
std::uint64_t parse_disk_size(const std::string& text) {
  const std::string plain = to_lower(text);
  double size = 0;
  std::string_view unit = trim(std::from_chars(plain.data(), plain.data() + plain.size(), size).ptr);
  if (unit.ends_with('b')) unit.remove_suffix(1);
  const double step = unit.size() == 2 && unit.ends_with('i') ? 1024 : 1000;
  constexpr std::string_view prefixes = "kmgt";
  if (!unit.empty() && contains(prefixes, unit.front())) {
    size *= std::pow(step, static_cast<double>(prefixes.find(unit.front()) + 1));
    unit.remove_prefix(step == 1024 ? 2 : 1);
  }
  if (!unit.empty() || !(size >= 1 && size < 1e18))
    throw InputError("--max-disk must be a size such as 500MB or 20GB");
  return static_cast<std::uint64_t>(size);
}

CommandSpec serve_command(Arguments& to) {
  ServerOptions& server = to.server;
  const auto set_port = [&server](int port) { server.port = port; };
  const auto set_upload = [&server](int size) {
    server.largest_upload = static_cast<std::uint64_t>(size) * 1'000'000;
  };
  const auto set_timeout = [&server](const std::string& seconds) {
    try {
      server.search_timeout = parse_seconds(seconds);
    } catch (const InputError& error) {
      throw error.under("search_timeout");
    }
  };
  const auto set_client_timeout = [&server](const std::string& seconds) {
    try {
      server.client_timeout = parse_seconds(seconds);
    } catch (const InputError& error) {
      throw error.under("client_timeout");
    }
  };
  const auto open_to = [&server](Openness openness) {
    return [&server, openness](const std::string&) {
      server.access.openness = std::max(server.access.openness, openness);
    };
  };
  const auto set_disk = [&server](const std::string& size) {
    server.visitors.most_bytes = parse_disk_size(size);
  };
  const auto limit = [](const char* name, int& target, const char* help) {
    return under("For others", number(
                                   name, {1, 1'000'000'000}, [&target](int most) { target = most; }, help));
  };
  return {"serve",
          "Start the web app and the HTTP API",
          run_serve,
          "  dejaboard serve --open\n"
          "  dejaboard serve --host 0.0.0.0 --port 8080 --token SECRET\n"
          "  dejaboard serve --public --max-disk 20GB --trust-proxy --allow-host chess.example.org",
          {text("--host", "ADDRESS", server.access.host,
                "Where to listen (default: 127.0.0.1, this machine only)"),
           number("--port", {0, 65535}, set_port, "0 picks a free one (default: 8464, if that is free)"),
           flag("--open", to.open, "Open the app in the browser"),
           text("--token", "SECRET", server.access.token,
                "What clients must present (default: $DEJABOARD_TOKEN)"),
           texts("--allow-origin", "ORIGIN", server.access.origins,
                 "Let pages of this site use the API; may be repeated"),
           texts("--allow-host", "NAME", server.access.hosts,
                 "Also answer to this name, as behind a proxy; may be repeated"),
           number("--max-upload", {1, 1'000'000}, set_upload,
                  "The largest file that can be sent, in MB (default: 4000)"),
           {"--search-timeout", Takes::value, "SECONDS",
            "The most that a search may take (default: 30, and 10 for a visitor)", set_timeout},
           text("--access-log", "FILE", to.access_log, "Add a line for each request; - is standard error",
                Completion::files),
           under("For others", {"--read-only", Takes::flag, "",
                                "Anyone may search; only the token's holder may change anything",
                                open_to(Openness::read_only)}),
           under("For others", {"--public", Takes::flag, "",
                                "The same, and anyone may search any chess.com or Lichess account",
                                open_to(Openness::public_site)}),
           under("For others", {"--max-disk", Takes::value, "SIZE",
                                "The room for visitors' accounts (default: 10GB)", set_disk}),
           under("For others", flag("--trust-proxy", server.access.trusts_proxy,
                                    "Take each client's address from X-Forwarded-For")),
           under("For others",
                 {"--client-timeout", Takes::value, "SECONDS",
                  "How long a visitor may take to send a request (default: 20)", set_client_timeout}),
           limit("--max-searches", server.limits.searches_a_minute,
                 "A visitor's requests a minute (default: 600)"),
           limit("--max-downloads", server.limits.downloads_an_hour,
                 "A visitor's downloads an hour (default: 30)"),
           limit("--max-work", server.limits.seconds_a_minute,
                 "A visitor's seconds of work a minute (default: 20)")}};
}

CommandSpec import_command(Arguments& to) {
  CommandSpec command{
      "import",
      "Add games from files",
      run_import,
      "  dejaboard import games.pgn\n"
      "  dejaboard import downloads/ twic1500g.zip --as tournaments\n"
      "  cat *.pgn | dejaboard import - --as club",
      {required(texts("PATH", "", to.paths,
                      "PGN or JSON files, packed or not; directories; - for standard input",
                      Completion::files)),
       text("--as", "NAME", to.collection, "The collection to add to (default: the first path's name)",
            Completion::collections),
       encoding_option(to), flag("--strict", to.strict, "Add nothing if any game is faulty"),
       flag("--lean", to.lean, "Keep only tags and main lines, for very large files")}};
  add_report_options(to, command);
  return command;
}

CommandSpec sync_command(Arguments& to) {
  CommandSpec command{
      "sync",
      "Download a player's new games, or a Lichess study or broadcast",
      run_sync,
      "  dejaboard sync chess.com/hikaru\n"
      "  dejaboard sync https://lichess.org/@/DrNykterstein\n"
      "  dejaboard sync https://lichess.org/study/AbCd1234\n"
      "  dejaboard sync https://lichess.org/study/by/USER\n"
      "  dejaboard sync https://lichess.org/broadcast/NAME/AbCd1234\n"
      "  dejaboard sync                      refresh all of these in the library",
      {texts(
          "SOURCE", "", to.accounts,
          "chess.com/USER, lichess/USER, the address of a profile, a study or a broadcast, or its collection",
          Completion::collections)}};
  add_report_options(to, command);
  return command;
}

void add_output_options(Arguments& to, std::vector<OptionSpec>& options) {
  const auto set_boards = [&to](const std::string& on) { to.boards = !on.empty(); };
  for (const OptionSpec& option :
       {only({"text", "json", "pgn", "csv", "pdf", "svg", "png"},
             text("--format", "", to.format,
                  "How to write it (default: text); pdf is a worksheet, svg and png are sheets of diagrams")),
        text("-o,--output", "FILE", to.output, "Write to this file; its extension chooses the format",
             Completion::files),
        flag("--count", to.count, "Print only the number of games"),
        {"--boards", Takes::toggle, "", "Draw each hit's board (default: for up to 5 hits)", set_boards},
        flag("--stats", to.stats, "Say how much was searched and how fast")}) {
    options.push_back(under("Results", option));
  }
}

CommandSpec ask_command(Arguments& to) {
  constexpr std::string_view examples =
      R"(  dejaboard ask 'Kasparov sacrificed a rook against Topalov and hunted his king, late 90s'
  dejaboard ask 'I mated him with a knight in a Sicilian, last spring I think'
  dejaboard ask 'Petrosian exchange sacs in the 1960s' -o sacs.pgn
  dejaboard ask 'games I lost on time with White' --explain)";
  std::vector options{
      required(texts("TEXT", "", to.words, "What you remember, in plain English")), in_option(to),
      flag("--explain", to.explain, "Print only what was understood, as the arguments of find")};
  for (OptionInfo& option : search_options()) {
    if (option.name == "variations") option.group = "Results";
    if (option.group == "Results") options.push_back(query_option(std::move(option), to));
  }
  add_output_options(to, options);
  return {"ask", "Find a game from what you remember, in your own words", run_ask, examples,
          std::move(options)};
}

CommandSpec find_command(Arguments& to) {
  constexpr std::string_view examples =
      R"(  dejaboard find 'Nf7 kh8 rg8'              a white knight on f7, Black's king on h8 and rook on g8
  dejaboard find 'Nf7 kh8 rg8' games.pgn    search a file without keeping it
  dejaboard find 'Nf7 kh8 rg8 Qb3' --near   allow for mistakes
  dejaboard find --picture screenshot.png   the board in a picture
  dejaboard find 'Rxf7+'                    a move, by either side
  dejaboard find --with queen-sacrifice --with knight-mate --side mine
  dejaboard find --where 'N attacks k & N attacks q'
  dejaboard find --motif greek-gift --limit 12 -o worksheet.pdf
  dejaboard find '1.e4 c5 2.Nf3' --count
  dejaboard find '??????rk/?????Npp/????????/????????/????????/????????/????????/????????'
  dejaboard find '' --material 'KRP v KR' --flip --player carlsen

In a pattern KQRBNP are White's pieces and kqrbnp Black's; ? is unknown, - empty,
O any white piece, o any black piece and 0 any piece.)";
  std::vector options{
      text("PATTERN", "", to.pattern, "A piece list, PPN, FEN or moves; '' when the options say enough"),
      texts("PATH", "", to.paths, "Files to search instead of the library", Completion::files),
      encoding_option(to)};
  for (OptionInfo& option : search_options()) options.push_back(query_option(std::move(option), to));
  options.push_back(under("The game", in_option(to)));
  add_output_options(to, options);
  return {"find", "Find the games in which a position arose", run_find, examples, std::move(options)};
}

CommandSpec names_command(Arguments& to, CommandSpec command) {
  command.options.insert(
      command.options.end(),
      {text("TEXT", "", to.pattern, "A name or a part of one (default: the most frequent)"), in_option(to),
       number(
           "--limit", {1, 1'000'000'000}, [&to](int count) { to.limit = static_cast<std::size_t>(count); },
           "List at most this many (default: 20)"),
       only({"text", "json"}, text("--format", "", to.format, "How to write it (default: text)")),
       flag("--json", to.json, "The same as --format json")});
  return command;
}

CommandSpec show_command(Arguments& to) {
  CommandSpec command{
      "show",
      "Show one game, with a board",
      run_show,
      "  dejaboard show 5c1f0e9a7b3d2468\n"
      "  dejaboard show https://lichess.org/q7ZvsdUF --ply 31 --side black\n"
      "  dejaboard show 5c1f0e9a7b3d2468 --ply 40 -o position.png",
      {required(text("ID", "", to.id, "An id that find printed, or the game's address")),
       text("--ply", "N", to.ply, "The board after this many half-moves (default: the last)")}};
  add_picture_options(to, command);
  Words forms{"json", "pgn"};
  forms.insert(forms.end(), form_names.begin(), form_names.end());
  command.options.push_back(
      offering(forms, text("--format,--to", "FORM", to.format,
                           "text (the default), json, pgn, or any form of convert, such as svg or png")));
  command.options.push_back(flag("--json", to.json, "The same as --format json"));
  return command;
}

CommandSpec export_command(Arguments& to) {
  return {
      "export",
      "Write out every game",
      run_export,
      "  dejaboard export > all.pgn\n  dejaboard export --in lichess/maia1 --format json",
      {in_option(to),
       only({"pgn", "json"}, text("--format", "", to.format, "How to write it (default: pgn)")),
       flag("--salvage", to.salvage, "From a damaged library: every game that is undamaged, as PGN"),
       flag("--all-copies", to.all_copies, "Every kept record of each game: a backup that loses nothing")}};
}

CommandSpec convert_command(Arguments& to) {
  CommandSpec command{
      "convert",
      "Convert or draw a board, a pattern or a tile",
      run_convert,
      "  dejaboard convert '1.e4 c5 2.Nf3' --to fen\n"
      "  dejaboard convert 'Nf7 kh8 rg8' --to ppn\n"
      "  dejaboard convert 'Nf7 kh8 rg8' -o pattern.png --side black\n"
      "  dejaboard convert pkpNbKPq/qQbrPqBR/pbNPKBnR/pBkpNbKp/P/r/fc15 --to lefen\n"
      "  dejaboard convert --to leon < tiles.txt",
      {text("BOARD", "", to.pattern,
            "FEN, LEFEN, LEON, PPN, a piece list or moves (default: one a line from standard input)"),
       offering(Words(form_names.begin(), form_names.end()),
                text("--to", "FORM", to.format, "fen, lefen, leon, ppn, pieces, text, svg or png"))}};
  add_picture_options(to, command);
  ConversionOptions& options = to.conversion;
  command.options.insert(
      command.options.end(),
      {offering({"G", "g", "R", "r"}, text("--fill", "FILL", options.fill,
                                           "A tile's colour: G or g (light or dark grey), R or r (red)")),
       text("--qr", "HEX", options.qr, "A tile's QR cells: four hex digits, or -1 for none"),
       flag("--pieces-only", options.pieces_only, "Read a whole board's empty squares as unknown"),
       flag("--rest-empty", options.rest_empty, "Read a pattern's unknown squares as empty")});
  return command;
}

CommandSpec scan_command(Arguments& to) {
  return {"scan",
          "Read the boards in a screenshot or a book's diagram",
          run_scan,
          "  dejaboard scan screenshot.png\n"
          "  dejaboard scan page.jpg --format json\n"
          "  dejaboard find --picture screenshot.png",
          {required({"FILE", Takes::value, "", "A PNG, JPEG or WebP picture; - for standard input",
                     [&to](const std::string& path) { to.paths = {path}; }, Completion::files}),
           only({"text", "json", "fen"}, text("--format", "", to.format, "How to write it (default: text)")),
           flag("--json", to.json, "The same as --format json"),
           only({"white", "black"},
                text("--bottom", "", to.scanning.bottom, "The side at the bottom, if you know it")),
           text("--corners", "X,Y,...", to.scanning.corners,
                "Where the board's four corners are, in pixels, if it is not found")}};
}

CommandSpec mosaic_command(Arguments& to) {
  return {"mosaic",
          "Assemble the tiles of the Destiny 2 chess puzzle",
          run_mosaic,
          "  dejaboard mosaic submissions.tsv --out solved/\n"
          "  dejaboard mosaic tiles.txt more.json.gz --size 20x10 --json",
          {required(texts("FILE", "", to.paths,
                          "Tables, the community's JSON, or a LEFEN or LEON a line; - for standard input",
                          Completion::files)),
           text("--size", "COLUMNSxROWS", to.size, "The grid (default: 64x64, or what the border shows)"),
           text("--out", "DIR", to.output, "Write the report, the layout and the pictures here",
                Completion::directories),
           flag("--json", to.json, "Print the whole result as JSON"),
           flag("--verbose", to.verbose, "List every bad row, not only the first few")}};
}

}  // namespace

std::vector<std::string> OptionSpec::spellings() const {
  const std::vector<std::string_view> parts = split(names, ',');
  Words all(parts.begin(), parts.end());
  if (kind == Kind::toggle) all.push_back("--no-" + names.substr(2));
  return all;
}

CommandTable command_table(Arguments& to) {
  const auto set_threads = [&to](int count) { to.threads = count; };
  CommandTable table{
      {text("--library", "DIR", to.library,
            "Where the games are kept (default: $DEJABOARD_LIBRARY, else ~/.local/share/dejaboard)",
            Completion::directories),
       number("--threads", {1, 1'000'000}, set_threads, "Use at most this many threads")}};
  const auto add = [&](CommandSpec command) { table.commands.push_back(std::move(command)); };
  add(serve_command(to));
  add(import_command(to));
  add(sync_command(to));
  add(ask_command(to));
  add(find_command(to));
  add({"motifs", "List the mates, tactics and structures that find knows by name", run_motifs,
       "  dejaboard motifs\n  dejaboard find --motif greek-gift"});
  add(names_command(to, {"players",
                         "List the players' names that fit a text, with their games",
                         run_players,
                         "  dejaboard players polgar",
                         {flag("--whole-words", to.whole_words, "Do not try parts of names")}}));
  add(names_command(to, {"openings", "List the openings that fit a text, with their games", run_openings,
                         "  dejaboard openings najdorf"}));
  add(show_command(to));
  add(export_command(to));
  add({"publish",
       "Copy the games as static files, as scripts/site --with does",
       run_publish,
       "  dejaboard publish site/games --in club",
       {required(text("DIRECTORY", "", to.output, "A new directory", Completion::files)), in_option(to)}});
  add({"list",
       "List the collections, with counts and sizes",
       run_list,
       "  dejaboard list",
       {flag("--json", to.json, "One JSON object a collection")}});
  add({"remove",
       "Delete a collection",
       run_remove,
       "  dejaboard remove tournaments",
       {required(text("NAME", "", to.collection, "As list shows it", Completion::collections))}});
  add({"check",
       "Verify the whole library",
       run_check,
       "  dejaboard check",
       {flag("--repair", to.repair,
             "First work out again which records are one game, which copy is shown, and the index")}});
  add(scan_command(to));
  add(convert_command(to));
  add(mosaic_command(to));
  add({"generate",
       "Write the man page, or a shell's completions",
       nullptr,
       "  dejaboard generate man | man -l -\n  source <(dejaboard generate bash)      or zsh\n"
       "  dejaboard generate fish | source",
       {required(only({"man", "bash", "zsh", "fish"}, text("WHAT", "", to.format, "What to write")))}});
  return table;
}

}  // namespace dejaboard
