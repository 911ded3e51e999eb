#include <fmt/core.h>

#include <bitset>

#include "base/stop_meter.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "notation/symbols.hpp"
#include "picture/drawing.hpp"
#include "picture/piece_art.hpp"

namespace dejaboard::engine {
namespace {

std::string attribute(std::string_view name, Paint paint) {
  if (paint.opacity == 0) return fmt::format(R"( {}="none")", name);
  const std::string colour = fmt::format(R"( {}="#{:06x}")", name, paint.rgb);
  return paint.opacity == 1 ? colour : fmt::format(R"({} {}-opacity="{:g}")", colour, name, paint.opacity);
}

std::string stroke(Paint paint, double width) {
  return paint.opacity == 0 ? ""
                            : fmt::format(R"({} stroke-width="{:g}")", attribute("stroke", paint), width);
}

std::string id_of(Piece piece) {
  return fmt::format("{}-{}", name_of(color_of(piece)), name_of(role_of(piece)));
}

std::string definition(Piece piece) {
  std::string text = fmt::format(R"(<g id="{}" stroke-linejoin="round">)", id_of(piece));
  for (const Outline& outline : outlines_of(piece)) {
    text += fmt::format(R"(<path d="{}"{}{}{}{}/>)", outline.path, attribute("fill", outline.fill),
                        stroke(outline.stroke, outline.stroke_width),
                        outline.round_ends ? R"( stroke-linecap="round")" : "",
                        outline.even_odd ? R"( fill-rule="evenodd")" : "");
  }
  return text + "</g>\n";
}

std::string element(const Box& box) {
  return fmt::format(
      R"(<rect x="{:g}" y="{:g}" width="{:g}" height="{:g}"{}{} shape-rendering="crispEdges"/>)", box.x,
      box.y, box.width, box.height, attribute("fill", box.fill), stroke(box.stroke, box.stroke_width));
}

std::string element(const Disc& disc) {
  const double radius = disc.cell.size / 2;
  const std::string circle = fmt::format(R"(<circle cx="{:g}" cy="{:g}" r="{:g}")", disc.cell.x + radius,
                                         disc.cell.y + radius, radius);
  const std::string right_half = fmt::format(R"(<path d="M{0:g} {1:g}a{2:g} {2:g} 0 0 1 0 {3:g}z")",
                                             disc.cell.x + radius, disc.cell.y, radius, disc.cell.size);
  return fmt::format("{0}{1}/>{2}{3}/>{0} fill=\"none\"{4}/>", circle, attribute("fill", disc.left),
                     right_half, attribute("fill", disc.right), stroke(disc.rim, disc.cell.size / 16));
}

std::string element(const Line& line) {
  return fmt::format(R"(<path d="M{:g} {:g}L{:g} {:g}"{} stroke-linecap="round"/>)", line.x1, line.y1,
                     line.x2, line.y2, stroke(line.paint, line.width));
}

std::string element(const Label& label) {
  const Cell& cell = label.cell;
  return fmt::format(R"(<text x="{:g}" y="{:g}" font-size="{:g}"{}>{}</text>)", cell.x + cell.size / 2,
                     cell.y + cell.size * 0.85, cell.size, attribute("fill", label.paint), label.character);
}

std::string escaped(std::string text) {
  for (const auto& [character, entity] :
       {std::pair{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\ufffe", "\ufffd"}, {"\uffff", "\ufffd"}})
    replace_all(text, character, entity);
  return text;
}

/// The viewer chooses the font, so the width is a guess.
std::string element(const Caption& caption) {
  const double letter_width = caption.is_bold ? 0.62 : 0.56;
  const double size = std::min(
      caption.size, caption.width / (letter_width * static_cast<double>(display_width(caption.text) + 1)));
  return fmt::format(R"(<text x="{:g}" y="{:g}" font-size="{:.3g}" font-weight="{}"{}{}>{}</text>)",
                     caption.x + (caption.is_left_aligned ? 0 : caption.width / 2),
                     caption.y + caption.size * 0.85, size, caption.is_bold ? "bold" : "normal",
                     attribute("fill", caption.paint),
                     caption.is_left_aligned ? R"( text-anchor="start")" : "", escaped(caption.text));
}

std::string element(const Figure& figure) {
  return fmt::format(R"svg(<use xlink:href="#{}" transform="translate({:g} {:g}) scale({:g})"/>)svg",
                     id_of(figure.piece), figure.cell.x, figure.cell.y, figure.cell.size / piece_art_size);
}

}  // namespace

std::string to_svg(const Drawing& drawing, const Stop& stop, double scale) {
  std::string text = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{4:g}" )"
      R"(height="{5:g}" viewBox="0 0 {0:g} {1:g}" role="img" font-family="sans-serif" font-weight="bold" )"
      "text-anchor=\"middle\">\n<title>{2}</title>\n<desc>{3}</desc>\n<defs>\n",
      drawing.width, drawing.height, escaped(drawing.title), piece_credit(), drawing.width * scale,
      drawing.height * scale);
  std::bitset<content_count> used;
  for (const auto& shape : drawing.shapes) {
    if (const Figure* figure = std::get_if<Figure>(&shape)) used.set(index(figure->piece));
  }
  for (const Piece piece : all_pieces) {
    if (used[index(piece)]) text += definition(piece);
  }
  text += "</defs>\n";
  constexpr std::size_t shapes_between_checks = 1024;
  StopMeter meter(stop, shapes_between_checks);
  for (const auto& shape : drawing.shapes) {
    meter.add();
    text += std::visit([](const auto& part) { return element(part); }, shape) + "\n";
  }
  return text + "</svg>\n";
}

}  // namespace dejaboard::engine
