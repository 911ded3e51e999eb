#pragma once

#include <memory>
#include <vector>

#include "search/hit.hpp"
#include "search/kernel.hpp"
#include "search/query.hpp"
#include "search/scan.hpp"

namespace dejaboard {

/// Runs a query on a snapshot, which must outlive it. Counting needs no board: only the hits that
/// are asked for get replayed.
class Search {
 public:
  /// Throws `InputError` for a query that cannot be answered.
  Search(const Snapshot& snapshot, const Query& query, const Kernel& kernel = default_kernel());

  /// All the games found, or with `near` ranked, whatever the offset and limit.
  std::size_t total() const { return total_; }
  /// The games within the offset and limit, in order.
  const std::vector<Found>& page() const { return page_; }
  /// Safe to call from several threads.
  Hit hit(const Found& found) const;

  double milliseconds() const { return milliseconds_; }
  std::string_view instruction_set() const { return kernel_.name; }

 private:
  const Kernel& kernel_;
  std::unique_ptr<Matcher> matcher_;
  std::size_t total_ = 0;
  std::vector<Found> page_;
  double milliseconds_ = 0;
};

}  // namespace dejaboard
