#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dejaboard/options.hpp"
#include "dejaboard/stop.hpp"

namespace dejaboard {

namespace engine {
struct Diagram;
}

enum class Form : std::uint8_t { fen, lefen, leon, ppn, pieces, text, svg, png };
inline constexpr std::array<std::string_view, 8> form_names{"fen",    "lefen", "leon", "ppn",
                                                            "pieces", "text",  "svg",  "png"};

/// Throws `InputError`.
DEJABOARD_API Form parse_form(std::string_view name);
constexpr bool is_picture(Form form) { return form == Form::svg || form == Form::png; }

/// How to read a board.
struct ConversionOptions {
  /// A tile's colour and QR cells, as typed.
  std::optional<std::string> fill{};
  std::optional<std::string> qr{};
  /// Empty squares become unknown.
  bool pieces_only = false;
  /// Unknown squares become empty.
  bool rest_empty = false;
};

/// How to draw a board.
struct Look {
  bool from_black = false;
  TextStyle style = TextStyle::plain;
};

/// A board, a pattern or a tile. Whatever fails here throws `InputError`.
class DEJABOARD_API Diagram {
 public:
  static constexpr std::size_t most_in_picture = 256;

  /// Reads FEN, LEFEN, LEON, PPN, a piece list or moves, which it tells apart by their shape.
  explicit Diagram(std::string_view text, const ConversionOptions& options = {});
  /// Reads nothing but PPN.
  static Diagram from_ppn(std::string_view text);

  /// Without a fill, LEFEN and LEON get light grey.
  bool has_fill() const;

  /// A notation, without a line end; or a whole picture. A square that the form needs and the diagram says
  /// nothing of is an error with the code `unknown_square`.
  std::string write(Form form, const Look& look = {}, const Stop& stop = {}) const;
  /// Side by side. `form` is SVG or PNG.
  static std::string picture_of(const std::vector<Diagram>& diagrams, Form form, const Look& look = {},
                                const Stop& stop = {});

  /// The diagram in each notation that can hold it, why the others cannot, and its squares and zones.
  std::string json() const;

 private:
  friend class Hit;
  explicit Diagram(engine::Diagram diagram);

  std::shared_ptr<const engine::Diagram> diagram_;
};

/// `convert("1.e4 c5", "fen")`.
inline std::string convert(std::string_view board, std::string_view to,
                           const ConversionOptions& options = {}) {
  return Diagram(board, options).write(parse_form(to));
}

/// Calls `visit` with each line that is not blank, trimmed and in UTF-8 however it was saved, with its
/// number. It is for files of boards, so a line of over 64 kB is rejected. `-` is standard input.
DEJABOARD_API void read_board_lines(
    const std::filesystem::path& path,
    const std::function<void(std::string_view line, std::size_t number)>& visit);

}  // namespace dejaboard
