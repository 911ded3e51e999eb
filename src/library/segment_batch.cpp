#include "library/segment_batch.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "platform/mapped_file.hpp"

namespace dejaboard::engine {

SegmentBatch::~SegmentBatch() {
  if (paths_.empty()) return;
  // While the last file is a temporary one, a crash leaves no part of the batch to be taken for a stray.
  std::error_code failure;
  const std::filesystem::path last = std::filesystem::path(paths_.back()).replace_extension(".tmp");
  if (last != paths_.back()) std::filesystem::rename(paths_.back(), last, failure);
  if (!failure) paths_.back() = last;
  for (const std::filesystem::path& path : paths_) remove_if_possible(path);
}

SegmentBatch::Written SegmentBatch::write(SegmentBuilder& builder, const CollectionRow& collection) {
  const std::string stem = fmt::format("{}-{:06}", name_, paths_.size());
  const std::filesystem::path path = directory_ / (stem + ".tmp");
  const File file(path, File::Mode::create);
  paths_.push_back(path);
  std::vector<Slot> slots =
      builder.write([&](std::string_view bytes) { file.write(bytes); }, collection.name);
  builder = {};
  const auto segment =
      std::make_shared<Segment>(directory_ / (stem + ".seg"), std::make_shared<MappedFile>(path));
  if (lifetime_ == Lifetime::passing) {
    remove_if_possible(path);
  } else {
    file.start_sync();
  }
  return {{0, collection, stem + ".seg", segment->games(), segment->file_size()}, segment, std::move(slots)};
}

void SegmentBatch::settle() {
  if (paths_.empty()) return;
  for (std::filesystem::path& path : paths_) path = settle_file(path, ".seg");
  File(directory_, File::Mode::read).sync();
}

}  // namespace dejaboard::engine
