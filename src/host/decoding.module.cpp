#include <fmt/core.h>
#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <vector>

#include "base/text.hpp"
#include "dejaboard/error.hpp"
#include "host/decoding.hpp"

namespace dejaboard::engine {
namespace {

using PictureBytes = std::span<const std::uint8_t>;

[[noreturn]] void reject_damaged(std::string_view format, std::string_view cause) {
  throw InputError(fmt::format("the {} picture cannot be read: {}", format, cause));
}

GreyImage blank_image(std::int64_t width, std::int64_t height, std::size_t most_pixels) {
  if (static_cast<std::uint64_t>(width * height) > most_pixels) {
    throw InputError(
        fmt::format("the picture has {} by {} pixels, and the limit is {} megapixels; crop it to the board",
                    width, height, most_pixels / 1'000'000));
  }
  return GreyImage::of_size(static_cast<int>(width), static_cast<int>(height));
}

/// Uses JPEG's weights for the colours, so that every format gives the same grey.
void fill_from_rgba(const std::vector<std::uint8_t>& rgba, GreyImage& image) {
  const std::uint8_t* pixel = rgba.data();
  for (std::uint8_t& grey : image.pixels) {
    const int tone = (77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2] + 128) / 256;
    grey = static_cast<std::uint8_t>(255 - (255 - tone) * pixel[3] / 255);
    pixel += 4;
  }
}

GreyImage decode_png(PictureBytes file, std::size_t most_pixels) {
  png_image png{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> freed(&png, png_image_free);
  if (png_image_begin_read_from_memory(&png, file.data(), file.size()) == 0)
    reject_damaged("PNG", png.message);
  GreyImage image = blank_image(png.width, png.height, most_pixels);
  png.format = PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  std::vector<std::uint8_t> rgba(4 * image.pixels.size());
  if (png_image_finish_read(&png, nullptr, rgba.data(), 0, nullptr) == 0) reject_damaged("PNG", png.message);
  fill_from_rgba(rgba, image);
  return image;
}

GreyImage decode_jpeg(PictureBytes file, std::size_t most_pixels) {
  const std::unique_ptr<void, decltype(&tjDestroy)> decoder(tjInitDecompress(), tjDestroy);
  if (!decoder) throw std::bad_alloc();
  const auto check = [&](int status) {
    if (status == 0) return;
    // Cameras write many harmless oddities, which are only warnings. A missing end is one too, but leaves a
    // blank.
    const std::string_view cause = tjGetErrorStr2(decoder.get());
    if (tjGetErrorCode(decoder.get()) == TJERR_FATAL || cause.starts_with("Premature end"))
      reject_damaged("JPEG", cause);
  };
  int width = 0;
  int height = 0;
  int subsampling = 0;
  int colours = 0;
  check(
      tjDecompressHeader3(decoder.get(), file.data(), file.size(), &width, &height, &subsampling, &colours));
  if (width <= 0 || height <= 0) reject_damaged("JPEG", "it has no pixels");
  GreyImage image = blank_image(width, height, most_pixels);
  const auto decode = [&](std::uint8_t* pixels, int format) {
    check(tjDecompress2(decoder.get(), file.data(), file.size(), pixels, width, 0, height, format,
                        TJFLAG_LIMITSCANS));
  };
  if (colours != TJCS_CMYK && colours != TJCS_YCCK) {
    decode(image.pixels.data(), TJPF_GRAY);
    return image;
  }
  // Pages made for printing have four inks. Adobe stores each as the light that it lets through.
  std::vector<std::uint8_t> inks(4 * image.pixels.size());
  decode(inks.data(), TJPF_CMYK);
  for (std::size_t at = 0; at < inks.size(); at += 4) {
    for (std::size_t ink = at; ink < at + 3; ++ink)
      inks[ink] = static_cast<std::uint8_t>(inks[ink] * inks[at + 3] / 255);
    inks[at + 3] = 255;
  }
  fill_from_rgba(inks, image);
  return image;
}

GreyImage decode_webp(PictureBytes file, std::size_t most_pixels) {
  WebPBitstreamFeatures webp{};
  if (WebPGetFeatures(file.data(), file.size(), &webp) != VP8_STATUS_OK)
    reject_damaged("WebP", "its header is damaged");
  if (webp.has_animation != 0) reject_damaged("WebP", "it is an animation; take a screenshot of one frame");
  GreyImage image = blank_image(webp.width, webp.height, most_pixels);
  std::vector<std::uint8_t> rgba(4 * image.pixels.size());
  if (WebPDecodeRGBAInto(file.data(), file.size(), rgba.data(), rgba.size(), 4 * webp.width) == nullptr)
    reject_damaged("WebP", "it is damaged or cut off");
  fill_from_rgba(rgba, image);
  return image;
}

}  // namespace

void dejaboard_decode_picture(std::string_view file, std::size_t most_pixels, GreyImage& image) {
  const PictureBytes bytes(reinterpret_cast<const std::uint8_t*>(file.data()), file.size());
  if (file.starts_with("\x89PNG")) {
    image = decode_png(bytes, most_pixels);
  } else if (file.starts_with("\xff\xd8")) {
    image = decode_jpeg(bytes, most_pixels);
  } else if (file.starts_with("RIFF") && contains(file.substr(0, 12), "WEBP")) {
    image = decode_webp(bytes, most_pixels);
  } else {
    throw InputError(
        file.empty() ? "the picture is empty"
                     : "this is not a PNG, JPEG or WebP picture; save it as one, or take a screenshot of it");
  }
}

}  // namespace dejaboard::engine
