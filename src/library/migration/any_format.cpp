#include "library/migration/any_format.hpp"

#include <array>
#include <memory>
#include <utility>

#include "library/migration/format_1.hpp"
#include "library/migration/format_2.hpp"
#include "library/segment_files.hpp"

namespace dejaboard::engine {
namespace {

const auto& old_formats() {
  static const std::array formats{format_1(), format_2()};
  return formats;
}

}  // namespace

const OldFormat* old_format_of(const Segment& segment) {
  for (const OldFormat& old : old_formats()) {
    if (old.layout.version == segment.version()) return &old;
  }
  return nullptr;
}

SegmentPtr open_any_format(std::string name, std::shared_ptr<const Bytes> bytes, Segment::Need need) {
  std::vector<OldLayout> layouts;
  for (const OldFormat& old : old_formats()) layouts.push_back(old.layout);
  return std::make_shared<Segment>(std::move(name), std::move(bytes), need, layouts);
}

SegmentPtr map_any_format(const std::filesystem::path& path, Segment::Need need) {
  return open_any_format(path, map_blob(path).bytes, need);
}

}  // namespace dejaboard::engine
