#include "collection/new_segment.hpp"

#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace dejaboard::engine {

NewSegment write_new_segment(Transaction& transaction, SegmentBuilder& builder,
                             const CollectionRow& collection, const Overlaps& overlaps) {
  const std::string name = transaction.create_blob();
  std::vector<Slot> slots =
      builder.write([&](std::string_view bytes) { transaction.append(bytes); }, collection.name);
  builder = {};
  const Blob blob = transaction.read_back();
  const auto segment = std::make_shared<Segment>(blob.label, blob.bytes);
  return {{.collection = collection,
           .blob = name,
           .games = segment->games(),
           .bytes = segment->file_size(),
           .overlaps = overlaps.moved_to(slots)},
          segment,
          std::move(slots)};
}

}  // namespace dejaboard::engine
