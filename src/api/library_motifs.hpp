#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "dejaboard/query.hpp"
#include "query/motifs.hpp"

namespace dejaboard::engine {

/// The motifs that searches of one library can name: those of the process, and then the library's own. Safe
/// to share between threads.
class LibraryMotifs {
 public:
  /// Returns the library's file of motifs, if it has one.
  using Read = std::function<std::optional<MotifFile>()>;

  explicit LibraryMotifs(Read read) : read_(std::move(read)) {}

  /// Reads the file when first called. The result lives as long as this object. Throws `InputError`, naming
  /// the line at fault.
  const Motifs& get() const;

 private:
  Read read_;
  mutable std::mutex mutex_;
  /// By the set of the process that each extends, which changes when the program adds motifs.
  mutable std::map<const Motifs*, std::optional<Motifs>> sets_;
};

/// The motifs among the definitions. The result points into them.
std::vector<MotifInfo> motif_infos(const Motifs& motifs);

}  // namespace dejaboard::engine
