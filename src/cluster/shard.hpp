#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cluster/manifest.hpp"
#include "cluster/rows.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

/// Returns `size` bytes of a remote file from `offset`, or fewer at its end.
using ReadRange = std::function<std::string(std::uint64_t offset, std::size_t size)>;

/// A segment of a data set, with the findings about its records. The bytes that are read are cached in a
/// file, which is deleted when the segment is no longer used. Safe to share between threads.
class Shard {
 public:
  Shard(const std::string& name, std::size_t size, ReadRange read, std::vector<Finding> findings,
        const std::filesystem::path& cache_directory);
  /// For a segment that is not in the store. It is copied to the cache.
  Shard(const std::string& name, std::string_view segment, std::vector<Finding> findings,
        const std::filesystem::path& cache_directory);

  const Segment& segment() const { return *segment_; }

  std::span<const Finding> findings_about(Slot slot) const;
  /// Returns the segment as a search of `selection` sees it.
  Part part(const Manifest& manifest, std::uint32_t collection, const Selection& selection) const;
  /// Returns the collections that have a duplicate of the record.
  Selection collections_sharing(Slot slot) const;

 private:
  Shard(const std::string& name, std::shared_ptr<const Bytes> bytes, std::vector<Finding> findings);

  std::shared_ptr<Segment> segment_;
  /// By slot.
  std::vector<Finding> findings_;
  std::map<std::uint32_t, SlotSet> hidden_by_;
};

using OpenShard = std::function<std::shared_ptr<const Shard>(std::uint32_t number)>;

}  // namespace dejaboard::engine
