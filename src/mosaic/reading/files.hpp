#pragma once

#include "dejaboard/reports.hpp"
#include "input/unpacking/documents.hpp"
#include "mosaic/submission.hpp"

namespace dejaboard::engine {

/// Each file is held in memory while it is read.
inline constexpr std::size_t largest_mosaic_file = 256 << 20;

struct MosaicFiles {
  std::vector<Submission> submissions;
  /// The first hundred of the warnings that are about a whole file, such as one in an archive that is not
  /// text.
  std::vector<std::string> problems;
};

/// The submissions in all the inputs. Bad rows go to `warnings`. Throws `InputError` for an input that
/// cannot be read or holds no submission.
MosaicFiles read_mosaic_files(std::vector<Input> inputs, Warnings& warnings, const MosaicLimits& limits,
                              const Stop& stop);

/// The kind under which bad rows are counted in `Warnings`.
inline constexpr const char* bad_rows = "bad rows";

}  // namespace dejaboard::engine
