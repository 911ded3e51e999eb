#include <cairo.h>

#include <cmath>
#include <exception>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

#include "base/stop_meter.hpp"
#include "host/cairo_pen.hpp"
#include "host/png.hpp"

namespace dejaboard::engine {
namespace {

class Canvas : public CairoPen {
 public:
  Canvas(PieceArt* art, cairo_format_t format, double width, double height, double scale)
      : CairoPen(cairo_image_surface_create(format, static_cast<int>(std::lround(width * scale)),
                                            static_cast<int>(std::lround(height * scale)))),
        art_(art),
        scale_(scale) {
    cairo_scale(pen(), scale, scale);
  }

  using CairoPen::operator();

  void operator()(const Label& label) { (*this)(caption_of(label)); }

  void operator()(const Caption& caption) {
    cairo_select_font_face(pen(), "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                           caption.is_bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    const auto width_at = [&](double size) {
      cairo_text_extents_t extents{};
      cairo_set_font_size(pen(), size);
      cairo_text_extents(pen(), caption.text.c_str(), &extents);
      return extents.x_advance;
    };
    double width = width_at(caption.size);
    if (width > caption.width) width = width_at(caption.size * caption.width / width);
    cairo_move_to(pen(), caption.x + (caption.is_left_aligned ? 0 : (caption.width - width) / 2),
                  caption.y + caption.size * 0.85);
    cairo_text_path(pen(), caption.text.c_str());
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
    cairo_save(pen());
    cairo_scale(pen(), 1 / scale_, 1 / scale_);
    cairo_set_source_surface(pen(), sprite->surface(), std::round(figure.cell.x * scale_),
                             std::round(figure.cell.y * scale_));
    cairo_paint(pen());
    cairo_restore(pen());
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
    const cairo_status_t status = cairo_surface_write_to_png_stream(surface(), append, &output);
    if (output.failure) std::rethrow_exception(output.failure);
    if (status != CAIRO_STATUS_SUCCESS) {
      throw std::runtime_error(std::string("cannot draw the picture: ") + cairo_status_to_string(status));
    }
    return std::move(output.bytes);
  }

 private:
  PieceArt* art_;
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
