#include "dejaboard/scan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "base/decimal.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "dejaboard/error.hpp"
#include "input/unpacking/byte_source.hpp"
#include "notation/fen.hpp"
#include "notation/ppn.hpp"
#include "notation/symbols.hpp"
#include "picture/text_board.hpp"
#include "vision/board_reader.hpp"
#include "vision/decoding.hpp"

namespace dejaboard {
namespace {

void check_picture_size(std::size_t bytes) {
  if (bytes > largest_picture_file)
    throw InputError(fmt::format("a picture can have up to {} MB", largest_picture_file / 1'000'000));
}

engine::Corners corners_from(std::string_view text) {
  constexpr double farthest = 1e6;
  const std::vector<std::string_view> words = split_words(text, ", ");
  std::vector<double> numbers;
  for (std::string_view word : words) {
    const std::optional<double> number = take_decimal(word);
    if (number && word.empty() && std::abs(*number) < farthest) numbers.push_back(*number);
  }
  if (words.size() != 8 || numbers.size() != 8)
    throw InputError(
        {Field{"corners"}, " should be eight numbers: x and y in pixels, for each corner in turn"});
  engine::Corners corners;
  for (std::size_t each = 0; each < 4; ++each) corners[each] = {numbers[2 * each], numbers[2 * each + 1]};
  if (!engine::Homography::of_board(corners)) std::swap(corners[1], corners[3]);
  if (!engine::Homography::of_board(corners))
    throw InputError({Field{"corners"}, " should go round the board, without crossing"});
  return corners;
}

engine::ReadingHints hints_from(const ScanOptions& options) {
  engine::ReadingHints hints;
  if (options.corners) hints.corners = corners_from(*options.corners);
  if (options.bottom && options.bottom != "white" && options.bottom != "black")
    throw InputError({Field{"bottom"}, " should be white or black"});
  if (options.bottom) hints.bottom = options.bottom == "white" ? engine::Color::white : engine::Color::black;
  return hints;
}

std::vector<ScannedBoard> scan_image(engine::GreyImage image, const engine::ReadingHints& hints,
                                     const Stop& stop) {
  const auto is_far_outside = [&](engine::Point corner) {
    return std::abs(corner.x / image.width - 0.5) > 0.75 || std::abs(corner.y / image.height - 0.5) > 0.75;
  };
  if (hints.corners && std::any_of(hints.corners->begin(), hints.corners->end(), is_far_outside))
    throw InputError({Field{"corners"}, fmt::format(" should be in the picture, which has {} by {} pixels",
                                                    image.width, image.height)});
  std::vector<ScannedBoard> boards;
  for (const engine::BoardReading& reading : read_boards(std::move(image), hints, stop))
    boards.emplace_back(reading);
  if (boards.empty()) {
    throw InputError(
        ErrorCode::no_board,
        "no board was found in the picture; Dejaboard reads flat diagrams, on a screen or a page, with all "
        "64 squares in view, but not photographs of real boards");
  }
  return boards;
}

/// "a white knight", or "empty" for `-`.
std::string content_in_words(char letter) {
  const std::optional<engine::Piece> piece = engine::parse_piece(letter);
  return piece ? "a " + name_of(*piece) : "empty";
}

}  // namespace

ScannedBoard::ScannedBoard(const engine::BoardReading& reading)
    : fen(to_fen(reading.board)),
      pattern(reading.choices == engine::Pattern(reading.board) ? fen : to_ppn(reading.choices)),
      bottom(name_of(reading.bottom)),
      is_bottom_sure(reading.is_bottom_sure),
      reading_(std::make_shared<engine::BoardReading>(reading)) {
  for (const engine::Square square : engine::all_squares) {
    std::string others;
    for (const engine::Piece content : engine::all_contents) {
      if (content != reading.board[square] && reading.choices[square].contains(content))
        others += letter_of(content);
    }
    if (!others.empty()) unsure.push_back({name_of(square), others});
  }
  const auto rounded = [](double pixels) { return std::round(pixels * 10) / 10 + 0.0; };
  for (std::size_t each = 0; each < corners.size(); ++each)
    corners[each] = {rounded(reading.corners[each].x), rounded(reading.corners[each].y)};
}

ScannedBoard ScannedBoard::turned_round() const { return ScannedBoard(reading_->turned_round()); }

std::string ScannedBoard::json() const {
  Json squares = Json::object();
  for (const auto& [square, others] : unsure) {
    for (const char letter : others) squares[square].push_back(std::string{letter});
  }
  return json_line({{"fen", fen},
                    {"bottom", bottom},
                    {"unsure", squares},
                    {"bottom_is_sure", is_bottom_sure},
                    {"pattern", pattern},
                    {"other_pattern", is_bottom_sure ? Json() : Json(turned_round().pattern)},
                    {"corners", corners}});
}

std::string ScannedBoard::remarks() const {
  std::string lines = fmt::format("{} is {}at the bottom of the picture.\n",
                                  bottom == "white" ? "White" : "Black", is_bottom_sure ? "" : "probably ");
  if (constexpr std::size_t most_listed = 12; unsure.size() > most_listed) {
    return lines +
           fmt::format(
               "{} squares are unsure. The picture may be unclear, or the corners may not fit the board.\n",
               unsure.size());
  }
  for (const auto& [square, others] : unsure) {
    std::vector<std::string> readings;
    for (const char letter : others) readings.push_back(content_in_words(letter));
    const engine::Piece likeliest = reading_->board[engine::parse_square(square).value_or(engine::Square())];
    lines += fmt::format("{} is probably {}, but may be {}.\n", square,
                         content_in_words(letter_of(likeliest)), fmt::join(readings, " or "));
  }
  return lines;
}

std::string ScannedBoard::text(TextStyle style) const {
  engine::BoardView view{reading_->bottom};
  for (const UnsureSquare& each : unsure)
    view.differing |= engine::Bitboard(engine::parse_square(each.square).value_or(engine::Square()));
  return draw_text({{engine::Pattern(reading_->board), {}, {}}}, style, view) + fen + "\n" + remarks();
}

std::vector<ScannedBoard> scan(std::string_view file, const ScanOptions& options, const Stop& stop) {
  const engine::ReadingHints hints = hints_from(options);
  check_picture_size(file.size());
  return scan_image(engine::decode_picture(file, most_picture_pixels), hints, stop);
}

std::vector<ScannedBoard> scan(const GreyPixels& pixels, const ScanOptions& options, const Stop& stop) {
  const engine::ReadingHints hints = hints_from(options);
  check_picture_size(pixels.bytes.size());
  if (pixels.width == 0 || pixels.bytes.empty() || pixels.bytes.size() % pixels.width != 0 ||
      pixels.bytes.size() / pixels.width != pixels.height) {
    throw InputError({Field{"width"}, " times ", Field{"height"},
                      " should be the number of pixels, which is " + with_commas(pixels.bytes.size())});
  }
  return scan_image({static_cast<int>(pixels.width),
                     static_cast<int>(pixels.height),
                     {pixels.bytes.begin(), pixels.bytes.end()}},
                    hints, stop);
}

std::string read_picture(const Input& input) {
  constexpr std::size_t chunk = std::size_t{1} << 18U;
  std::atomic<std::uint64_t> bytes_read = 0;
  const engine::SourcePtr source = input.text   ? engine::open_text(*input.text)
                                   : input.read ? engine::open_stream(input.read)
                                                : engine::open_file(input.path, bytes_read);
  std::string bytes;
  for (std::size_t size = 0, count = 1; count > 0;) {
    bytes.resize(size + chunk);
    count = source->read(bytes.data() + size, chunk);
    bytes.resize(size += count);
    check_picture_size(size);
  }
  return bytes;
}

}  // namespace dejaboard
