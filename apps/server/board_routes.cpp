#include "base/unicode.hpp"
#include "server/json_io.hpp"
#include "server/routes.hpp"

namespace dejaboard {
namespace {

constexpr MosaicLimits visitors_limits{.bytes = 16'000'000, .submissions = 40'000, .places = 16'384};

Look look_from(const std::optional<std::string>& side) {
  if (side && side != "white" && side != "black")
    throw InputError({Field{"side"}, " should be white or black"});
  return {side == "black"};
}

Response picture(Services& services, const Request& request, const Diagram& diagram, Form form,
                 const Look& look) {
  const Work work(services.workshop, request);
  return {200, form == Form::svg ? "image/svg+xml" : "image/png", diagram.write(form, look)};
}

Response get_picture(Services& services, const Request& request, Form form) {
  const Diagram diagram(required_parameter(request, "board"),
                        {request.parameter("fill"), request.parameter("qr")});
  return picture(services, request, diagram, form, look_from(request.parameter("side")));
}

}  // namespace

Response post_convert(Services& services, Request& request) {
  const Json body = object_in(request);
  allow_only(body, {"board", "to", "fill", "qr", "side", "pieces_only", "rest_empty"});
  const std::optional<std::string> board = text_field(body, "board");
  if (!board) throw InputError("a conversion needs a board").in("board");
  const Diagram diagram(*board, {text_field(body, "fill"), text_field(body, "qr"),
                                 flag_field(body, "pieces_only"), flag_field(body, "rest_empty")});
  const Look look = look_from(text_field(body, "side"));
  const std::optional<std::string> to = text_field(body, "to");
  if (!to) return json_response(diagram.json());
  const Form form = parse_form(*to);
  if (is_picture(form)) return picture(services, request, diagram, form, look);
  return json_response(json_line({{"result", diagram.write(form, look)}}));
}

Response get_board_svg(Services& services, Request& request) {
  return get_picture(services, request, Form::svg);
}
Response get_board_png(Services& services, Request& request) {
  return get_picture(services, request, Form::png);
}

Response post_mosaic(Services& services, Request& request) {
  const bool details = flag_parameter(request, "details");
  const std::string name = printable(excerpt(request.parameter("name").value_or("the file"), 200));
  const Work work(services.workshop, request, std::nullopt, Work::Kind::long_and_unbroken);
  const std::scoped_lock lock(services.one_mosaic);
  Warnings warnings(100);
  const Mosaic mosaic({{name, request.upload->path()}}, request.parameter("size"), warnings,
                      request.visitor ? visitors_limits : MosaicLimits());
  return json_response(details ? mosaic.detailed_json(warnings) : mosaic.json());
}

}  // namespace dejaboard
