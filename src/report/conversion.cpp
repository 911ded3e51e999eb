#include "report/conversion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "notation/input_error.hpp"
#include "notation/piece_list.hpp"
#include "notation/ppn.hpp"
#include "notation/symbols.hpp"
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

Json diagram_json(const Diagram& diagram) {
  Json json;
  Json refusals = Json::object();
  for (const Form form : {Form::fen, Form::lefen, Form::leon, Form::ppn, Form::pieces}) {
    const std::string name(form_names[static_cast<std::size_t>(form)]);
    try {
      json[name] = write_diagram(diagram, form);
    } catch (const InputError& refusal) {
      json[name] = nullptr;
      refusals[name] = refusal.what();
    }
  }
  json["refusals"] = refusals;
  Json& squares = json["squares"] = Json::object();
  for (const Square square : diagram.sketch.pattern.constrained())
    squares[name_of(square)] = to_ppn(diagram.sketch.pattern[square]);
  Json& zones = json["zones"] = Json::array();
  for (const Zone& zone : diagram.sketch.zones) zones.push_back(to_term(zone));
  json["turn"] = diagram.sketch.turn ? Json(name_of(*diagram.sketch.turn)) : Json();
  json["fill"] = diagram.fill ? Json(std::string{letter_of(*diagram.fill)}) : Json();
  json["qr"] = diagram.qr ? Json(to_string(diagram.qr)) : Json();
  return json;
}

}  // namespace dejaboard
