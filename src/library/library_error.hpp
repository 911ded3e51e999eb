#pragma once

#include <stdexcept>

namespace dejaboard {

/// The library on disk cannot be read or written. The message names the file and the cause.
class LibraryError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A file of the library is missing, or is not as it was written.
class DamagedLibrary : public LibraryError {
 public:
  using LibraryError::LibraryError;
};

}  // namespace dejaboard
