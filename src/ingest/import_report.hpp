#pragma once

#include <string>
#include <vector>

#include "ingest/warnings.hpp"
#include "library/collection_writer.hpp"

namespace dejaboard {

struct ImportReport {
  std::string collection;
  AddedCounts counts;
  std::size_t skipped = 0;
  /// Games that were truncated or skipped, new or not, and files that were cut off.
  std::size_t flaws = 0;
  Warnings warnings;
  /// What makes the work a failure, though other games may have been added.
  std::vector<std::string> errors;
  /// The site has no such account, or has closed it.
  bool unknown_account = false;
};

}  // namespace dejaboard
