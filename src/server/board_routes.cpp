#include "ingest/mosaic_files.hpp"
#include "mosaic/assembly.hpp"
#include "notation/unicode.hpp"
#include "report/conversion.hpp"
#include "report/mosaic_report.hpp"
#include "server/json_io.hpp"
#include "server/routes.hpp"

namespace dejaboard {
namespace {

BoardView view_from(const std::optional<std::string>& side) {
  if (side && side != "white" && side != "black") throw InputError("side should be white or black");
  return {side == "black" ? Color::black : Color::white};
}

Response picture(Services& services, const Diagram& diagram, Form form, const BoardView& view) {
  const WorkTurn turn(services);
  return {200, form == Form::svg ? "image/svg+xml" : "image/png", write_diagram(diagram, form, view)};
}

Response get_picture(Services& services, const Request& request, Form form) {
  const Diagram diagram = read_diagram(required_parameter(request, "board"),
                                       {request.parameter("fill"), request.parameter("qr")});
  return picture(services, diagram, form, view_from(request.parameter("side")));
}

}  // namespace

Response post_convert(Services& services, Request& request) {
  const Json body = object_in(request);
  allow_only(body, {"board", "to", "fill", "qr", "side", "pieces_only", "rest_empty"});
  const std::optional<std::string> board = text_field(body, "board");
  if (!board) throw InputError("a conversion needs a board");
  const Diagram diagram =
      read_diagram(*board, {text_field(body, "fill"), text_field(body, "qr"), flag_field(body, "pieces_only"),
                            flag_field(body, "rest_empty")});
  const BoardView view = view_from(text_field(body, "side"));
  const std::optional<std::string> to = text_field(body, "to");
  if (!to) return json_response(diagram_json(diagram));
  const Form form = parse_form(*to);
  if (is_picture(form)) return picture(services, diagram, form, view);
  return json_response({{"result", write_diagram(diagram, form, view)}});
}

Response get_board_svg(Services& services, Request& request) {
  return get_picture(services, request, Form::svg);
}
Response get_board_png(Services& services, Request& request) {
  return get_picture(services, request, Form::png);
}

Response post_mosaic(Services& services, Request& request) {
  const std::optional<std::string> size = request.parameter("size");
  const std::optional<GridSize> grid = size ? std::optional(parse_grid_size(*size)) : std::nullopt;
  const bool details = flag_parameter(request, "details");
  const std::string name = printable(excerpt(request.parameter("name").value_or("the file"), 200));
  const std::scoped_lock lock(services.one_mosaic);
  Warnings warnings(100);
  const Mosaic mosaic = assemble(read_mosaic_files({{name, request.upload->path()}}, warnings), grid);
  Json answer = mosaic_json(mosaic);
  if (details) {
    answer["warnings"] = warnings.lines();
    answer["layout"] = layout_json(mosaic);
    answer["submissions"] = submissions_json(mosaic);
  }
  return json_response(answer);
}

}  // namespace dejaboard
