#pragma once

#include <memory>
#include <string>

namespace dejaboard {

/// Turns UTF-16 or UTF-32 into UTF-8, a portion at a time. For one thread.
class Transcoder {
 public:
  /// `encoding` is an iconv name. Throws `InputError` if the system lacks it.
  explicit Transcoder(const char* encoding);

  /// Converts the whole characters of `bytes` and takes them off it. A bad one becomes U+FFFD.
  std::string convert(std::string& bytes);

 private:
  std::shared_ptr<void> converter_;
};

}  // namespace dejaboard
