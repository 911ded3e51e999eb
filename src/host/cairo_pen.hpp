#pragma once

#include <cairo.h>

#include <memory>
#include <numbers>
#include <string_view>
#include <vector>

#include "base/decimal.hpp"
#include "base/text.hpp"
#include "picture/piece_art.hpp"

namespace dejaboard::engine {

/// Paints the shapes that are the same in PNG and PDF.
class CairoPen {
 public:
  /// Takes over the surface.
  explicit CairoPen(cairo_surface_t* surface)
      : surface_(surface, cairo_surface_destroy),
        owned_pen_(cairo_create(surface), cairo_destroy),
        pen_(owned_pen_.get()) {
    cairo_set_line_join(pen_, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(pen_, CAIRO_LINE_CAP_ROUND);
  }

  void operator()(const Box& box) {
    cairo_rectangle(pen_, box.x, box.y, box.width, box.height);
    finish_path(box.fill, box.stroke, box.stroke_width);
  }

  void operator()(const Disc& disc) {
    const double radius = disc.cell.size / 2;
    const auto arc = [&](double from, double to) {
      cairo_arc(pen_, disc.cell.x + radius, disc.cell.y + radius, radius, from * std::numbers::pi,
                to * std::numbers::pi);
    };
    arc(0, 2);
    finish_path(disc.left, {}, 0);
    arc(-0.5, 0.5);
    finish_path(disc.right, {}, 0);
    arc(0, 2);
    finish_path({}, disc.rim, disc.cell.size / 16);
  }

  void operator()(const Line& line) {
    cairo_move_to(pen_, line.x1, line.y1);
    cairo_line_to(pen_, line.x2, line.y2);
    finish_path({}, line.paint, line.width);
  }

 protected:
  cairo_t* pen() const { return pen_; }
  cairo_surface_t* surface() const { return surface_.get(); }

  static Caption caption_of(const Label& label) {
    return {label.cell.x,      label.cell.y, label.cell.size, label.cell.size,
            {label.character}, true,         label.paint};
  }

  void trace(const Outline& outline) {
    const std::vector<std::string_view> words = split_words(outline.path);
    for (std::size_t at = 0; at < words.size(); ++at) {
      const auto number = [&](std::size_t after) {
        std::string_view word = words[at + after];
        return take_decimal(word).value_or(0);
      };
      if (words[at] == "M") cairo_move_to(pen_, number(1), number(2));
      if (words[at] == "L") cairo_line_to(pen_, number(1), number(2));
      if (words[at] == "C")
        cairo_curve_to(pen_, number(1), number(2), number(3), number(4), number(5), number(6));
      if (words[at] == "Z") cairo_close_path(pen_);
    }
    cairo_set_line_cap(pen_, outline.round_ends ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
    cairo_set_fill_rule(pen_, outline.even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
    finish_path(outline.fill, outline.stroke, outline.stroke_width);
  }

  void finish_path(Paint fill, Paint stroke, double stroke_width) {
    if (choose(fill)) cairo_fill_preserve(pen_);
    if (choose(stroke)) {
      cairo_set_line_width(pen_, stroke_width);
      cairo_stroke_preserve(pen_);
    }
    cairo_new_path(pen_);
  }

  bool choose(Paint paint) {
    const auto part = [&](unsigned shift) { return ((paint.rgb >> shift) & 0xffU) / 255.0; };
    cairo_set_source_rgba(pen_, part(16), part(8), part(0), paint.opacity);
    return paint.opacity > 0;
  }

 private:
  std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface_;
  std::unique_ptr<cairo_t, decltype(&cairo_destroy)> owned_pen_;
  cairo_t* pen_;
};

}  // namespace dejaboard::engine
