#include <cairo.h>

#include <cmath>
#include <exception>
#include <map>
#include <memory>
#include <numbers>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/decimal.hpp"
#include "base/stop_meter.hpp"
#include "base/text.hpp"
#include "host/png.hpp"

namespace dejaboard::engine {
namespace {

class Canvas {
 public:
  Canvas(PieceArt* art, cairo_format_t format, double width, double height, double scale)
      : art_(art),
        surface_(cairo_image_surface_create(format, static_cast<int>(std::lround(width * scale)),
                                            static_cast<int>(std::lround(height * scale))),
                 cairo_surface_destroy),
        owned_pen_(cairo_create(surface_.get()), cairo_destroy),
        pen_(owned_pen_.get()),
        scale_(scale) {
    cairo_scale(pen_, scale, scale);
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

  void operator()(const Label& label) {
    (*this)(Caption{
        label.cell.x, label.cell.y, label.cell.size, label.cell.size, {label.character}, true, label.paint});
  }

  void operator()(const Caption& caption) {
    cairo_select_font_face(pen_, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                           caption.is_bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    const auto width_at = [&](double size) {
      cairo_text_extents_t extents{};
      cairo_set_font_size(pen_, size);
      cairo_text_extents(pen_, caption.text.c_str(), &extents);
      return extents.x_advance;
    };
    double width = width_at(caption.size);
    if (width > caption.width) width = width_at(caption.size * caption.width / width);
    cairo_move_to(pen_, caption.x + (caption.width - width) / 2, caption.y + caption.size * 0.85);
    cairo_text_path(pen_, caption.text.c_str());
    finish_path(caption.paint, {}, 0);
  }

  /// Each piece is traced once for each size and then copied, since a mosaic has over 100,000.
  void operator()(const Figure& figure) {
    std::unique_ptr<Canvas>& sprite = sprites_[{figure.piece, figure.cell.size}];
    if (!sprite) {
      sprite = std::make_unique<Canvas>(art_, CAIRO_FORMAT_ARGB32, piece_art_size, piece_art_size,
                                        figure.cell.size * scale_ / piece_art_size);
      for (const Outline& outline : art_(figure.piece)) sprite->trace(outline);
    }
    cairo_save(pen_);
    cairo_scale(pen_, 1 / scale_, 1 / scale_);
    cairo_set_source_surface(pen_, sprite->surface_.get(), std::round(figure.cell.x * scale_),
                             std::round(figure.cell.y * scale_));
    cairo_paint(pen_);
    cairo_restore(pen_);
  }

  /// Checks `stop` each time that the encoder delivers some bytes.
  std::string png(const Stop& stop) const {
    struct Output {
      const Stop& stop;
      std::string bytes{};
      /// An exception must not pass through Cairo, which is C.
      std::exception_ptr failure{};
    } output{stop};
    const auto append = [](void* target, const unsigned char* data, unsigned size) {
      Output& out = *static_cast<Output*>(target);
      try {
        out.stop.check();
        out.bytes.append(reinterpret_cast<const char*>(data), size);
        return CAIRO_STATUS_SUCCESS;
      } catch (...) {
        out.failure = std::current_exception();
        return CAIRO_STATUS_WRITE_ERROR;
      }
    };
    const cairo_status_t status = cairo_surface_write_to_png_stream(surface_.get(), append, &output);
    if (output.failure) std::rethrow_exception(output.failure);
    if (status != CAIRO_STATUS_SUCCESS) {
      throw std::runtime_error(std::string("cannot draw the picture: ") + cairo_status_to_string(status));
    }
    return std::move(output.bytes);
  }

 private:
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

  PieceArt* art_;
  std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface_;
  std::unique_ptr<cairo_t, decltype(&cairo_destroy)> owned_pen_;
  cairo_t* pen_;
  double scale_;
  std::map<std::pair<Piece, double>, std::unique_ptr<Canvas>> sprites_;
};

}  // namespace

DEJABOARD_MODULE_ENTRY void dejaboard_paint_png(const Drawing& drawing, double scale, PieceArt* art,
                                                const Stop& stop, std::string& png) {
  stop.check();
  Canvas canvas(art, CAIRO_FORMAT_RGB24, drawing.width, drawing.height, scale);
  constexpr std::size_t shapes_between_checks = 64;
  StopMeter meter(stop, shapes_between_checks);
  for (const auto& shape : drawing.shapes) {
    meter.add();
    std::visit(canvas, shape);
  }
  png = canvas.png(stop);
}

}  // namespace dejaboard::engine
