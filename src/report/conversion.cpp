#include "report/conversion.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "notation/input_error.hpp"
#include "notation/piece_list.hpp"
#include "notation/text.hpp"
#include "notation/tile_text.hpp"
#include "notation/unicode.hpp"

namespace dejaboard {

Form parse_form(std::string_view name) {
  const auto* found = std::find(form_names.begin(), form_names.end(), to_lower(name));
  if (found != form_names.end()) return static_cast<Form>(found - form_names.begin());
  throw InputError(
      fmt::format("'{}' is not a form; choose from {}", excerpt(name), fmt::join(form_names, ", ")));
}

Diagram read_diagram(std::string_view text, const ConversionOptions& options) {
  if (options.pieces_only && options.rest_empty)
    throw InputError("--pieces-only and --rest-empty undo each other");
  Diagram diagram = parse_diagram(text, options.pieces_only);
  if (diagram.had_pockets)
    throw InputError("there are pieces after the eighth rank, and no form can hold pieces in hand");
  if (options.fill) diagram.fill = parse_fill(*options.fill);
  if (options.qr) diagram.qr = parse_qr(*options.qr);
  if (options.rest_empty) {
    for (const Square square : ~diagram.sketch.constrained())
      diagram.sketch.pattern[square] = PieceSet(Piece::none);
  }
  return diagram;
}

std::string write_diagram(const Diagram& diagram, Form form, const BoardView& view, TextStyle style) {
  switch (form) {
    case Form::fen: return to_fen(diagram);
    case Form::lefen: return to_lefen(to_tile(diagram));
    case Form::leon: return to_leon(to_tile(diagram));
    case Form::ppn: return to_ppn(diagram);
    case Form::pieces: return to_piece_list(diagram.sketch);
    case Form::text: return draw_text(diagram, style, view);
    default: return write_picture({&diagram, 1}, form, view);
  }
}

std::string write_picture(std::span<const Diagram> diagrams, Form form, const BoardView& view) {
  if (diagrams.size() > most_boards_in_picture) {
    throw InputError(fmt::format("a picture can hold up to {} boards", most_boards_in_picture));
  }
  const Drawing drawing = draw_boards(diagrams, view);
  return form == Form::svg ? to_svg(drawing) : to_png(drawing, diagrams.size() <= 16 ? 2 : 1);
}

}  // namespace dejaboard
