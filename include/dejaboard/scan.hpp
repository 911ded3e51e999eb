// Reads the boards in a picture: a screenshot, a book's diagram, or a photograph of either.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dejaboard/options.hpp"
#include "dejaboard/stop.hpp"

namespace dejaboard {

namespace engine {
struct BoardReading;
}

/// What the user knows better than the reader, as typed.
struct ScanOptions {
  /// The side at the bottom: `white` or `black`.
  std::optional<std::string> bottom{};
  /// The board's corners in pixels, going round it, as `x,y,x,y,x,y,x,y`. No board is then looked for.
  std::optional<std::string> corners{};
};

/// A picture that is already decoded. It has a byte for each pixel, row by row from the top, and 0 is black.
struct GreyPixels {
  std::size_t width = 0;
  std::size_t height = 0;
  std::string_view bytes{};
};

struct UnsureSquare {
  std::string square;
  /// What else it may hold: letters as in a FEN, and `-` for nothing.
  std::string others;
};

/// One board of a picture.
class DEJABOARD_API ScannedBoard {
 public:
  explicit ScannedBoard(const engine::BoardReading& reading);

  /// The likeliest pieces, with rank 8 first whichever side was at the bottom. It has no side to move.
  std::string fen;
  /// For a search: `fen`, or a PPN with a choice on each unsure square.
  std::string pattern;
  /// `white` or `black`.
  std::string bottom;
  /// True if the coordinates or the pieces leave no doubt.
  bool is_bottom_sure = false;
  std::vector<UnsureSquare> unsure;
  /// x and y in pixels, clockwise from the top left corner. That is with the pieces upright, even in a
  /// picture that lies on its side.
  std::array<std::array<double, 2>, 4> corners{};

  /// The same picture, if the other side was at the bottom.
  ScannedBoard turned_round() const;

  /// One line, with its line end.
  std::string json() const;
  /// The board as it was pictured, its FEN, and `remarks`.
  std::string text(TextStyle style = TextStyle::plain) const;
  /// A line on the side at the bottom, and one for each unsure square.
  std::string remarks() const;

 private:
  std::shared_ptr<const engine::BoardReading> reading_;
};

inline constexpr std::size_t largest_picture_file = 32'000'000;
inline constexpr std::size_t most_picture_pixels = 64'000'000;

/// `file` has the bytes of a PNG, a JPEG or a WebP. The largest board comes first, and boards of about one
/// size are in reading order. Throws `InputError`, with the code `no_board` if there is none.
DEJABOARD_API std::vector<ScannedBoard> scan(std::string_view file, const ScanOptions& options = {},
                                             const Stop& stop = {});
DEJABOARD_API std::vector<ScannedBoard> scan(const GreyPixels& pixels, const ScanOptions& options = {},
                                             const Stop& stop = {});

/// Returns the bytes, for `scan` or for a search's option `picture`. Throws `InputError`, without the input's
/// name, if they cannot be read or are too many.
DEJABOARD_API std::string read_picture(const Input& input);

}  // namespace dejaboard
