#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace dejaboard {

/// Turns text of one encoding into UTF-8, a portion at a time. For one thread.
class Transcoder {
 public:
  /// What `convert` writes for bytes that are no character. UTF-8 never has it.
  static constexpr char invalid = '\xff';

  /// `encoding` is an iconv name. Throws `InputError` if the system lacks it.
  explicit Transcoder(const std::string& encoding);

  /// Converts the whole characters of `bytes` and erases them from it. An incomplete last one stays.
  std::string convert(std::string& bytes);
  /// Converts a text that ends here, so that an incomplete last character is invalid.
  std::string convert_all(std::string_view bytes);

 private:
  std::shared_ptr<void> converter_;
  /// How many bytes a character has at least.
  std::size_t unit_ = 1;
};

}  // namespace dejaboard
