#include <cairo-pdf.h>
#include <pango/pangocairo.h>
#include <unicode/translit.h>

#include <algorithm>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>

#include "base/unicode.hpp"
#include "host/cairo_pen.hpp"
#include "host/pdf.hpp"

namespace dejaboard::engine {
namespace {

template <typename Object>
using GlibPointer = std::unique_ptr<Object, decltype(&g_object_unref)>;

/// Spells a text of any script in ASCII, as `Ding Li Ren` for `丁立人`.
std::string romanised(const std::string& text) {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::Transliterator> rules(
      icu::Transliterator::createInstance("Any-Latin; Latin-ASCII; Any-Title", UTRANS_FORWARD, status));
  icu::UnicodeString letters = icu::UnicodeString::fromUTF8(text);
  if (rules) rules->transliterate(letters);
  std::string latin;
  letters.toUTF8String(latin);
  std::erase_if(latin, continues_character);
  std::replace_if(
      latin.begin(), latin.end(), [](char byte) { return static_cast<unsigned char>(byte) > 0x7fU; }, '?');
  return latin;
}

/// Lays out captions. Pango picks a font for each script, joins Arabic letters and orders text from the
/// right.
class Typesetter {
 public:
  Typesetter()
      : fonts_(pango_cairo_font_map_new(), g_object_unref),
        context_(pango_font_map_create_context(fonts_.get()), g_object_unref),
        layout_(pango_layout_new(context_.get()), g_object_unref) {
    pango_context_set_round_glyph_positions(context_.get(), FALSE);
    cairo_font_options_t* const options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context_.get(), options);
    cairo_font_options_destroy(options);
    pango_layout_set_auto_dir(layout_.get(), FALSE);
    pango_layout_set_single_paragraph_mode(layout_.get(), TRUE);
    set_font(false);
    if (!set_text("a"))
      throw std::runtime_error("a PDF needs a font; install one, such as fonts-dejavu-core");
  }

  void show(const Caption& caption, cairo_t* pen) {
    set_font(caption.is_bold);
    if (!set_text(caption.text)) set_text(without_missing_letters(caption.text));
    int width = 0;
    pango_layout_get_size(layout_.get(), &width, nullptr);
    const double natural = pango_units_to_double(width);
    const double scale = std::min(caption.size / font_size, caption.width / std::max(natural, 1.0));
    cairo_save(pen);
    cairo_move_to(pen, caption.x + (caption.is_left_aligned ? 0 : (caption.width - natural * scale) / 2),
                  caption.y + caption.size * 0.85);
    cairo_scale(pen, scale, scale);
    pango_cairo_show_layout_line(pen, pango_layout_get_line_readonly(layout_.get(), 0));
    cairo_restore(pen);
    cairo_new_path(pen);
  }

 private:
  /// All text is laid out at this size, and then scaled.
  static constexpr double font_size = 12;

  void set_font(bool is_bold) {
    PangoFontDescription* const font = pango_font_description_from_string(is_bold ? "Sans Bold" : "Sans");
    pango_font_description_set_absolute_size(font, font_size * PANGO_SCALE);
    pango_layout_set_font_description(layout_.get(), font);
    pango_font_description_free(font);
  }

  /// Returns whether the installed fonts have all its letters.
  bool set_text(std::string_view text) {
    pango_layout_set_text(layout_.get(), text.data(), static_cast<int>(text.size()));
    return pango_layout_get_unknown_glyphs_count(layout_.get()) == 0;
  }

  /// Letters that no font has would be printed as boxes, so they are spelt in Latin ones.
  std::string without_missing_letters(std::string_view text) {
    std::string shown;
    std::string missing;
    const auto flush = [&] {
      if (!missing.empty()) shown += romanised(missing);
      missing.clear();
    };
    while (!text.empty()) {
      const std::string_view letter = text.substr(0, std::max<std::size_t>(utf8_length(text), 1));
      text.remove_prefix(letter.size());
      const bool is_known = set_text(letter);
      if (is_known) flush();
      (is_known ? shown : missing) += letter;
    }
    flush();
    return shown;
  }

  GlibPointer<PangoFontMap> fonts_;
  GlibPointer<PangoContext> context_;
  GlibPointer<PangoLayout> layout_;
};

class PdfWriter : public CairoPen {
 public:
  PdfWriter(PieceArt* art, std::string& pdf)
      : CairoPen(cairo_pdf_surface_create_for_stream(append, &pdf, 1, 1)), art_(art) {}

  using CairoPen::operator();

  void operator()(const Caption& caption) {
    choose(caption.paint);
    typesetter_.show(caption, pen());
  }

  void operator()(const Label& label) { (*this)(caption_of(label)); }

  void operator()(const Figure& figure) {
    cairo_save(pen());
    cairo_translate(pen(), figure.cell.x, figure.cell.y);
    cairo_scale(pen(), figure.cell.size / piece_art_size, figure.cell.size / piece_art_size);
    for (const Outline& outline : art_(figure.piece)) trace(outline);
    cairo_restore(pen());
  }

  void add_page(const Drawing& page) {
    cairo_pdf_surface_set_size(surface(), page.width, page.height);
    for (const auto& shape : page.shapes) std::visit(*this, shape);
    cairo_show_page(pen());
  }

  void finish(const std::string& title) {
    cairo_pdf_surface_set_metadata(surface(), CAIRO_PDF_METADATA_TITLE, title.c_str());
    cairo_surface_finish(surface());
    for (const cairo_status_t status : {cairo_status(pen()), cairo_surface_status(surface())}) {
      if (status != CAIRO_STATUS_SUCCESS)
        throw std::runtime_error(std::string("cannot write the PDF: ") + cairo_status_to_string(status));
    }
  }

 private:
  /// An exception must not pass through Cairo, which is C.
  static cairo_status_t append(void* pdf, const unsigned char* data, unsigned size) {
    try {
      static_cast<std::string*>(pdf)->append(reinterpret_cast<const char*>(data), size);
      return CAIRO_STATUS_SUCCESS;
    } catch (const std::bad_alloc&) {
      return CAIRO_STATUS_NO_MEMORY;
    }
  }

  PieceArt* art_;
  Typesetter typesetter_;
};

}  // namespace

DEJABOARD_MODULE_ENTRY void dejaboard_paint_pdf(std::span<const Drawing> pages, PieceArt* art,
                                                const Stop& stop, std::string& pdf) {
  PdfWriter writer(art, pdf);
  for (const Drawing& page : pages) {
    stop.check();
    writer.add_page(page);
  }
  writer.finish(pages.front().title);
}

}  // namespace dejaboard::engine
