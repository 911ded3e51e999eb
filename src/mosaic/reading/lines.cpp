// Tables with named columns, and lists with a tile a line.
#include <csv.h>
#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "mosaic/reading/submissions.hpp"
#include "notation/fen.hpp"
#include "notation/tile_text.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::size_t longest_row = 65'536;

using Row = std::vector<std::string>;

Row split_row(std::string_view line, char separator) {
  Row row;
  if (!contains(line, '"')) {
    for (const std::string_view cell : split(line, separator)) row.emplace_back(trim(cell));
    return row;
  }
  const auto add_cell = [](void* cell, std::size_t size, void* target) {
    static_cast<Row*>(target)->emplace_back(trim({static_cast<const char*>(cell), size}));
  };
  csv_parser parser{};
  csv_init(&parser, 0);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_space_func(&parser, [](unsigned char c) { return static_cast<int>(c == ' '); });
  csv_parse(&parser, line.data(), line.size(), add_cell, nullptr, &row);
  csv_fini(&parser, add_cell, nullptr, &row);
  csv_free(&parser);
  return row;
}

class Header {
 public:
  /// A line is a header if it names a column that holds a board.
  static std::optional<Header> of(std::string_view line) {
    const std::string lower = to_lower(line);
    if (!contains(lower, "board") && !contains(lower, "fen") && !contains(lower, "leon")) return std::nullopt;
    for (const char separator : {'\t', ';', ',', '|'}) {
      Header header(split_row(lower, separator), separator);
      if (header.has("board") || header.has("fen") || header.has("lefen") || header.has("leon"))
        return header;
    }
    return std::nullopt;
  }

  std::size_t columns() const { return names_.size(); }
  Row split(std::string_view line) const { return split_row(line, separator_); }
  std::string_view cell(const Row& row, std::string_view name) const {
    const std::size_t column = column_of(name);
    return column < names_.size() && column < row.size() ? std::string_view(row[column]) : std::string_view();
  }

 private:
  Header(Row names, char separator) : names_(std::move(names)), separator_(separator) {
    for (std::string& name : names_) {
      std::erase_if(name, [](char c) { return !is_alphanumeric(c); });
      if (name == "sequence" || name == "freq") name = "frequency";
    }
  }
  std::size_t column_of(std::string_view name) const {
    return static_cast<std::size_t>(std::find(names_.begin(), names_.end(), name) - names_.begin());
  }
  bool has(std::string_view name) const { return column_of(name) < names_.size(); }

  Row names_;
  char separator_;
};

void set_tile(Submission& submission, std::string_view text) {
  const Tile tile = parse_tile(text);
  submission.board = tile.board;
  submission.fill = tile.fill;
  submission.states_qr = true;
  submission.qr = tile.qr;
}

Board board_of_cells(std::string_view text) {
  const std::vector<std::string_view> cells = split(text, ',');
  if (cells.size() != 64)
    throw InputError(fmt::format("the board has {}, not 64", counted(cells.size(), "cell")));
  Board board;
  for (std::size_t number = 0; number < cells.size(); ++number) set_cell(board, number, cells[number]);
  return board;
}

/// The community's FENs leave out the empty squares at the end of a rank.
Board board_of_short_fen(std::string_view text) {
  std::string whole;
  for (const std::string_view rank : split(text.substr(0, text.find(' ')), '/')) {
    std::size_t squares = 0;
    for (const char symbol : rank) squares += is_digit(symbol) ? static_cast<std::size_t>(symbol - '0') : 1;
    whole += fmt::format("{}{}/", rank, squares < 8 ? std::to_string(8 - squares) : "");
  }
  whole.pop_back();
  return parse_fen_board(whole);
}

Submission read_row(const Header& header, const Row& row, const std::string& place,
                    const RowProblem& report) {
  const auto cell = [&](std::string_view name) { return header.cell(row, name); };
  Submission submission{std::string(cell("id")), parse_count(cell("frequency"), "frequency")};
  std::string_view board;
  for (const std::string_view name : {"board", "lefen", "leon", "fen"}) {
    if (board.empty()) board = cell(name);
  }
  if (board.empty()) throw InputError("the row has no board");
  if (is_tile_text(board)) {
    set_tile(submission, board);
  } else {
    submission.board = contains(board, '/') ? board_of_short_fen(board) : board_of_cells(board);
    submission.fill = read_fill(cell("fill"), place, report);
  }
  submission.weight = weight_of(parse_count(cell("verifiedcount"), "verifiedCount").value_or(0));
  return submission;
}

bool is_tile(std::string_view word) { return contains(word, '/'); }

/// Whether the words are one tile, and perhaps its frequency.
bool is_tile_line(const std::vector<std::string_view>& words) {
  return words.size() <= 2 && std::count_if(words.begin(), words.end(), is_tile) == 1;
}

Submission read_tile_line(const std::vector<std::string_view>& words) {
  Submission submission;
  for (const std::string_view word : words) {
    if (is_tile(word)) {
      set_tile(submission, word);
    } else {
      submission.frequency = parse_count(word, "frequency");
    }
  }
  return submission;
}

}  // namespace

std::vector<Submission> read_submission_lines(std::string_view text, const RowProblem& report,
                                              StopMeter& meter) {
  constexpr std::string_view separators = " \t,;:|\"";
  std::vector<Submission> submissions;
  std::optional<Header> header;
  std::size_t number = 0;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    ++number;
    meter.add(1 + (line.size() + (header ? header->columns() : 0)) / 256);
    const std::string_view start = trim(line);
    if (start.find_first_not_of(separators) == std::string_view::npos || start.starts_with("sep=")) continue;
    const std::string place = std::to_string(number);
    if (line.size() > longest_row) {
      report(place, fmt::format("a row can have up to {} (skipped)", counted(longest_row, "byte")));
      continue;
    }
    if (std::optional<Header> next = Header::of(line)) {
      header = std::move(next);
      continue;
    }
    if (start.starts_with('#')) continue;
    try {
      if (header) {
        submissions.push_back(read_row(*header, header->split(line), place, report));
      } else if (const std::vector<std::string_view> words = split_words(line, separators);
                 is_tile_line(words)) {
        submissions.push_back(read_tile_line(words));
      } else {
        // Every line of a file of another kind ends here, and throwing would be most of the work.
        report(place, "this is not a LEFEN or LEON, and no header above it names a board column (skipped)");
      }
    } catch (const InputError& error) {
      report(place, std::string(error.what()) + " (skipped)");
    }
    check_submission_count(submissions.size());
  }
  return submissions;
}

}  // namespace dejaboard::engine
