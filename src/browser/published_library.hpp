#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "api/library_motifs.hpp"
#include "browser/page.hpp"
#include "collection/store_reader.hpp"

namespace dejaboard::engine {

/// The games that a static site publishes beside the page, of which only the parts that are read get fetched.
/// Reading a part that has not come throws `NotFetched`. The page then fetches what is `missing`, and tries
/// again.
class PublishedLibrary {
 public:
  struct Range {
    std::string file;
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  /// An empty catalogue is an empty library.
  PublishedLibrary(Page& page, std::string_view catalogue);

  StoreReader& reader() { return *reader_; }
  const std::shared_ptr<const LibraryMotifs>& motifs() const { return motifs_; }
  /// Opens all the segments side by side, and returns the games of the named collections, or of all.
  std::shared_ptr<const Snapshot> snapshot(const std::vector<std::string>& names);

  /// Returns the ranges that have been read or expected since `forget_missing`, and have not come. Each is
  /// widened to multiples of `granule`, as far as those have not come either.
  std::vector<Range> missing(std::size_t granule = 1) const;
  void forget_missing();
  void supply(const std::string& file, std::size_t offset, std::string_view bytes);

 private:
  class File;

  std::map<std::string, std::shared_ptr<File>> files_;
  std::unique_ptr<StoreReader> reader_;
  std::shared_ptr<const LibraryMotifs> motifs_;
};

}  // namespace dejaboard::engine
