#pragma once

#include <span>
#include <string>
#include <vector>

#include "picture/text_board.hpp"
#include "report/json.hpp"

// `convert`, for the command line and the server alike. Whatever fails throws `InputError`.
namespace dejaboard {

enum class Form : std::uint8_t { fen, lefen, leon, ppn, pieces, text, svg, png };
inline constexpr std::array<std::string_view, 8> form_names{"fen",    "lefen", "leon", "ppn",
                                                            "pieces", "text",  "svg",  "png"};

Form parse_form(std::string_view name);
constexpr bool is_picture(Form form) { return form == Form::svg || form == Form::png; }

/// The options as typed.
struct ConversionOptions {
  std::optional<std::string> fill;
  std::optional<std::string> qr;
  /// Empty squares become unknown.
  bool pieces_only = false;
  /// Unknown squares become empty.
  bool rest_empty = false;
};

/// Reads a board in any notation and applies the options to it.
Diagram read_diagram(std::string_view text, const ConversionOptions& options);

/// A notation, without a line end; or a whole picture.
std::string write_diagram(const Diagram& diagram, Form form, const BoardView& view = {},
                          TextStyle style = TextStyle::plain);

inline constexpr std::size_t most_boards_in_picture = 256;
/// Side by side. `form` is SVG or PNG.
std::string write_picture(std::span<const Diagram> diagrams, Form form, const BoardView& view);

/// Each notation that can hold it, the reasons of those that cannot, and its parts.
Json diagram_json(const Diagram& diagram);

}  // namespace dejaboard
