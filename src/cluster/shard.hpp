#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "cluster/manifest.hpp"
#include "cluster/rows.hpp"
#include "segment/segment.hpp"

namespace dejaboard::engine {

/// Returns that many bytes of a file elsewhere, from that offset, or fewer at its end.
using ReadRange = std::function<std::string(std::uint64_t offset, std::size_t size)>;

/// A segment of a data set, with the findings about its records. What is read of it is kept in a file, which
/// goes with the last use of the segment. Safe to share between threads.
class Shard {
 public:
  Shard(const std::string& name, std::size_t size, ReadRange read, std::vector<Finding> findings,
        const std::filesystem::path& cache_directory);

  const Segment& segment() const { return *segment_; }

  std::span<const Finding> findings_about(Slot slot) const;
  /// As a search of `selection` sees it.
  Part part(const Manifest& manifest, std::uint32_t collection, const Selection& selection) const;
  /// The collections that have a duplicate of the record.
  Selection holders_of(Slot slot) const;

 private:
  std::shared_ptr<Segment> segment_;
  /// By slot.
  std::vector<Finding> findings_;
  std::map<std::uint32_t, SlotSet> hidden_by_;
};

using OpenShard = std::function<std::shared_ptr<const Shard>(std::uint32_t number)>;

}  // namespace dejaboard::engine
