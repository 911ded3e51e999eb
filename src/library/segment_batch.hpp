#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "library/catalogue.hpp"
#include "platform/files.hpp"
#include "segment/builder.hpp"

namespace dejaboard::engine {

/// The new segment files of one change. They are deleted with it unless `keep` was called.
class SegmentBatch {
 public:
  struct Written {
    /// Without an id or overlaps.
    SegmentRow row;
    SegmentPtr segment;
    /// The slot of each of the builder's games.
    std::vector<Slot> slots;
  };

  explicit SegmentBatch(std::filesystem::path directory, Lifetime lifetime = Lifetime::lasting)
      : directory_(std::move(directory)), lifetime_(lifetime) {}
  SegmentBatch(const SegmentBatch&) = delete;
  SegmentBatch& operator=(const SegmentBatch&) = delete;
  ~SegmentBatch();

  /// Empties the builder into a temporary file.
  Written write(SegmentBuilder& builder, const CollectionRow& collection);
  /// Makes the files durable under their final names.
  void settle();
  /// For when a catalogue may name them.
  void keep() { paths_.clear(); }

 private:
  std::filesystem::path directory_;
  Lifetime lifetime_;
  std::string name_ = random_name();
  std::vector<std::filesystem::path> paths_;
};

}  // namespace dejaboard::engine
