#include "api/explored_line.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "service/operations.hpp"

namespace dejaboard::engine::operation {
namespace {

Look look_from(const std::optional<std::string>& side) {
  if (side && side != "white" && side != "black")
    throw InputError({Field{"side"}, " should be white or black"});
  return {side == "black"};
}

Reply board_picture(const Call& call, Form form) {
  const ServiceRequest& request = call.request;
  const dejaboard::Diagram diagram(required_parameter(request, "board"),
                                   {parameter(request, "fill"), parameter(request, "qr")});
  return picture_reply(form, diagram.write(form, look_from(parameter(request, "side")), call.stop));
}

}  // namespace

Reply line(const Call& call) {
  const Json body = object_in(call.request);
  allow_only(body, {"board", "ahead"});
  const std::optional<std::string> board = text_field(body, "board");
  if (!board) throw InputError("a line needs a board").in("board");
  return json_reply(explored_line_json(*board, text_field(body, "ahead").value_or(""), call.stop));
}

Service::Demand demand_of_convert(const ServiceRequest& request) {
  const std::optional<std::string> to = text_field(object_in(request), "to");
  return {to && is_picture(parse_form(*to)) ? Operation::Load::heavy : Operation::Load::light};
}

Reply convert(const Call& call) {
  const Json body = object_in(call.request);
  allow_only(body, {"board", "to", "fill", "qr", "side", "pieces_only", "rest_empty"});
  const std::optional<std::string> board = text_field(body, "board");
  if (!board) throw InputError("a conversion needs a board").in("board");
  const dejaboard::Diagram diagram(*board, {text_field(body, "fill"), text_field(body, "qr"),
                                            flag_field(body, "pieces_only"), flag_field(body, "rest_empty")});
  const Look look = look_from(text_field(body, "side"));

  const std::optional<std::string> to = text_field(body, "to");
  if (!to) return json_reply(diagram.json());
  const Form form = parse_form(*to);
  std::string result = diagram.write(form, look, call.stop);
  return is_picture(form) ? picture_reply(form, std::move(result))
                          : json_reply(json_line({{"result", result}}));
}

Reply board_svg(const Call& call) { return board_picture(call, Form::svg); }
Reply board_png(const Call& call) { return board_picture(call, Form::png); }

/// A small file can hold a picture that takes hundreds of megabytes to decode.
Service::Demand demand_of_scan(const ServiceRequest& request) {
  return {parameter(request, "width") ? Operation::Load::heavy : Operation::Load::exclusive};
}

Reply scan(const Call& call) {
  const ServiceRequest& request = call.request;
  const std::string body = read_picture(request.file ? *request.file : Input{.text = request.body});
  const ScanOptions options{parameter(request, "bottom"), parameter(request, "corners")};
  const auto side = [&](const char* name) {
    return parse_number<std::size_t>(required_parameter(request, name)).value_or(0);
  };
  Json boards = Json::array();
  for (const ScannedBoard& board :
       parameter(request, "width") || parameter(request, "height")
           ? dejaboard::scan({side("width"), side("height"), body}, options, call.stop)
           : dejaboard::scan(body, options, call.stop))
    boards.push_back(Json::parse(board.json()));
  return json_reply(json_line({{"boards", boards}}));
}

Reply mosaic(const Call& call) {
  const ServiceRequest& request = call.request;
  const bool details = flag_parameter(request, "details");
  Input file = request.file ? *request.file : Input{.text = request.body};
  file.name = printable(excerpt(parameter(request, "name").value_or("the file"), 200));
  Warnings warnings(100);
  const dejaboard::Mosaic assembled({std::move(file)}, parameter(request, "size"), warnings,
                                    request.mosaic_limits, call.stop);
  return json_reply(details ? assembled.detailed_json(warnings, call.stop) : assembled.json(call.stop));
}

}  // namespace dejaboard::engine::operation
