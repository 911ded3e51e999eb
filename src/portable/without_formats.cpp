// The formats that need another library. Text, gzip and zstd can be imported without one. A browser has
// apps/worker/formats.cpp in place of this file.
#include "dejaboard/error.hpp"
#include "input/unpacking/archive.hpp"
#include "picture/pdf.hpp"
#include "picture/png.hpp"
#include "vision/decoding.hpp"

namespace dejaboard::engine {

std::unique_ptr<Archive> Archive::open(SourcePtr /*source*/, Kind /*kind*/) {
  throw InputError("this build of Dejaboard cannot unpack zip, tar, bzip2 or xz; unpack it first");
}

std::string to_png(const Drawing& /*drawing*/, double /*scale*/, const Stop& /*stop*/) {
  throw InputError("this build of Dejaboard cannot make PNG pictures; ask for SVG instead");
}

std::string to_pdf(std::span<const Drawing> /*pages*/, const Stop& /*stop*/) {
  throw InputError("this build of Dejaboard cannot make PDF files");
}

GreyImage decode_picture(std::string_view /*file*/, std::size_t /*most_pixels*/) {
  throw InputError("this build of Dejaboard cannot decode a picture file; pass its grey pixels instead");
}

}  // namespace dejaboard::engine
