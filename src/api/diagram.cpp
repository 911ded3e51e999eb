#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "base/text.hpp"
#include "dejaboard/diagram.hpp"
#include "dejaboard/error.hpp"
#include "notation/diagram.hpp"
#include "notation/piece_list.hpp"
#include "notation/ppn.hpp"
#include "notation/symbols.hpp"
#include "notation/tile_text.hpp"
#include "picture/board_picture.hpp"
#include "picture/png.hpp"
#include "picture/text_board.hpp"

namespace dejaboard {
namespace {

engine::Diagram read_diagram(std::string_view text, const ConversionOptions& options) {
  if (options.pieces_only && options.rest_empty)
    throw InputError({Field{"pieces_only"}, " and ", Field{"rest_empty"}, " undo each other"});
  engine::Diagram diagram;
  const char* field = "board";
  try {
    diagram = engine::parse_diagram(text, options.pieces_only);
    if (diagram.had_pockets)
      throw InputError(
          "there are pieces after the eighth rank, and no form can hold pieces in hand; in a LEFEN the qr "
          "field follows the fill, like /r/-1");
    field = "fill";
    if (options.fill) diagram.fill = engine::parse_fill(*options.fill);
    field = "qr";
    if (options.qr) diagram.qr = engine::parse_qr(*options.qr);
  } catch (const InputError& error) {
    throw error.in(field);
  }
  if (options.rest_empty) {
    for (const engine::Square square : ~diagram.sketch.constrained())
      diagram.sketch.pattern[square] = engine::PieceSet(engine::Piece::none);
  }
  return diagram;
}

engine::BoardView view_for(const Look& look) {
  return {look.from_black ? engine::Color::black : engine::Color::white};
}

}  // namespace

Form parse_form(std::string_view name) {
  const auto found = std::find(form_names.begin(), form_names.end(), to_lower(name));
  if (found != form_names.end()) return static_cast<Form>(found - form_names.begin());
  throw InputError(
      fmt::format("'{}' is not a form; choose from {}", excerpt(name), fmt::join(form_names, ", ")))
      .in("to");
}

Diagram::Diagram(engine::Diagram diagram) : diagram_(std::make_shared<engine::Diagram>(std::move(diagram))) {}

Diagram::Diagram(std::string_view text, const ConversionOptions& options)
    : Diagram(read_diagram(text, options)) {}

Diagram Diagram::from_ppn(std::string_view text) {
  return Diagram(engine::Diagram{{engine::parse_ppn(text), {}, {}}});
}

bool Diagram::has_fill() const { return diagram_->fill.has_value(); }

std::string Diagram::write(Form form, const Look& look, const Stop& stop) const {
  switch (form) {
    case Form::fen: return to_fen(*diagram_);
    case Form::lefen: return to_lefen(to_tile(*diagram_));
    case Form::leon: return to_leon(to_tile(*diagram_));
    case Form::ppn: return to_ppn(*diagram_);
    case Form::pieces: return to_piece_list(diagram_->sketch);
    case Form::text: return draw_text(*diagram_, look.style, view_for(look));
    default: return picture_of({*this}, form, look, stop);
  }
}

std::string Diagram::picture_of(const std::vector<Diagram>& diagrams, Form form, const Look& look,
                                const Stop& stop) {
  if (diagrams.empty()) throw InputError("there is no board to draw");
  if (diagrams.size() > most_in_picture)
    throw InputError(fmt::format("a picture can hold up to {} boards", most_in_picture));
  if (!is_picture(form)) throw InputError("several boards can be drawn only as SVG or PNG").in("to");
  std::vector<engine::Diagram> boards;
  boards.reserve(diagrams.size());
  for (const Diagram& diagram : diagrams) boards.push_back(*diagram.diagram_);
  const engine::Drawing drawing = draw_boards(boards, view_for(look));
  return form == Form::svg ? to_svg(drawing, stop) : to_png(drawing, boards.size() <= 16 ? 2 : 1, stop);
}

std::string Diagram::json() const {
  const engine::Diagram& diagram = *diagram_;
  Json json;
  Json reasons = Json::object();
  for (const Form form : {Form::fen, Form::lefen, Form::leon, Form::ppn, Form::pieces}) {
    const std::string name(form_names[static_cast<std::size_t>(form)]);
    try {
      json[name] = write(form);
    } catch (const InputError& error) {
      json[name] = nullptr;
      reasons[name] = error.what();
    }
  }
  json["refusals"] = reasons;
  Json& squares = json["squares"] = Json::object();
  for (const engine::Square square : diagram.sketch.pattern.constrained())
    squares[name_of(square)] = to_ppn(diagram.sketch.pattern[square]);
  Json& zones = json["zones"] = Json::array();
  for (const engine::Zone& zone : diagram.sketch.zones) zones.push_back(to_term(zone));
  json["turn"] = diagram.sketch.turn ? Json(name_of(*diagram.sketch.turn)) : Json();
  json["fill"] = diagram.fill ? Json(std::string{letter_of(*diagram.fill)}) : Json();
  json["qr"] = diagram.qr ? Json(to_string(diagram.qr)) : Json();
  return json_line(json);
}

}  // namespace dejaboard
