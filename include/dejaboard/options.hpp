// How to read, fetch and write games. These are plain values, which the engine takes as they are.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dejaboard/reports.hpp"

namespace dejaboard {

/// Something to read: a file, a directory, `-` for standard input, text in memory, or a stream.
struct Input {
  /// What messages call it.
  std::string name;
  std::filesystem::path path{};
  std::optional<std::string> text{};
  /// In place of a path: reads up to `size` bytes and returns how many, which is 0 only at the end. Any one
  /// thread at a time calls it.
  std::function<std::size_t(char* out, std::size_t size)> read{};

  DEJABOARD_API static std::vector<Input> of_paths(const std::vector<std::string>& paths);
};

struct ImportOptions {
  /// Add nothing if any game is truncated or skipped, or any input is at fault.
  bool strict = false;
  /// How much text a thread parses at a time. It has no effect on the games found.
  std::size_t chunk_size = std::size_t{256} << 10U;
  std::size_t warnings_per_kind = Warnings::usual_limit;
  ProgressListener on_progress{};
  /// The encoding of any text that is not Unicode, such as `windows-1251`. If it is empty, it is guessed for
  /// each file. Games that the collection has from the same bytes in another encoding are replaced.
  std::string encoding{};
  /// Keep only each game's tags and main line, in less than half the room.
  bool lean = false;
};

/// How to reach chess.com and Lichess.
struct SiteSettings {
  std::string chess_com_url = "https://api.chess.com";
  std::string lichess_url = "https://lichess.org";
  /// A personal token, with which Lichess sends games faster. With the scope `study:read` it opens private
  /// studies.
  std::string lichess_token{};
  /// An email address for the User-Agent, which chess.com asks for.
  std::string contact{};
  /// The timeout: how long a request may stay silent.
  std::chrono::seconds patience{20};
  /// The pause before the second try of a request. The later pauses scale with it.
  std::chrono::milliseconds first_pause{500};
  /// Whether libcurl may take a proxy from `https_proxy` and the like.
  bool use_proxy_variables = false;
  /// The names by which the user sets `contact` and `lichess_token`, such as `LICHESS_TOKEN`. A message
  /// suggests setting one only if its name is given here.
  std::string contact_name{};
  std::string token_name{};
  /// The certificate authorities to trust: a PEM file in place of the system's file, and OpenSSL's hashed
  /// directories, separated by colons, in place of the system's directory.
  std::string certificate_file{};
  std::string certificate_directories{};
};

/// Bounds the work of assembling a stranger's files, more tightly than the limits that always hold.
struct MosaicLimits {
  /// Of all the files, once unpacked.
  std::size_t bytes = ~std::size_t{0};
  std::size_t submissions = ~std::size_t{0};
  std::size_t places = ~std::size_t{0};
};

/// Whether an option of a search takes no value, one or several.
enum class OptionKind : std::uint8_t { flag, value, list };

enum class Format : std::uint8_t { text, json, pgn, csv };

enum class TextStyle : std::uint8_t {
  /// Letters and ASCII marks, for files and pipes.
  plain,
  /// Chess symbols on coloured squares, for terminals.
  colour,
};

/// How to list hits.
struct ListingOptions {
  Format format = Format::text;
  /// This and `boards` are for text.
  TextStyle style = TextStyle::plain;
  /// How many of the first hits get a board.
  std::size_t boards = 0;
  /// Write only this range of the hits on the page.
  std::size_t first = 0;
  std::size_t count = ~std::size_t{0};
};

/// Takes output a chunk at a time, in order, on the calling thread. It may throw to stop the work.
using Sink = std::function<void(std::string_view)>;

/// Takes a line of a log, from any thread.
using Log = std::function<void(const std::string&)>;

}  // namespace dejaboard
