#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "picture/text_board.hpp"
#include "search/search.hpp"

// Many games in a row, formatted on all threads and written in order, a portion at a time.
namespace dejaboard {

enum class Format : std::uint8_t { text, json, pgn, csv };

using Sink = std::function<void(std::string_view)>;

struct ListingOptions {
  Format format = Format::text;
  /// The rest are for text.
  TextStyle style = TextStyle::plain;
  /// How many of the first hits get a board.
  std::size_t boards = 0;
  std::size_t first_rank = 1;
};

void list_hits(const Search& search, const ListingOptions& options, const Sink& sink);

/// As PGN or JSON, in the order of import.
void export_games(const Snapshot& snapshot, Format format, const Sink& sink);

}  // namespace dejaboard
