#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "browser/page.hpp"
#include "dejaboard/error.hpp"
#include "dejaboard/options.hpp"

namespace dejaboard::engine {

/// Reads the file of the page's current request or job. `page` must outlive this.
class PageFile {
 public:
  PageFile(Page& page, std::uint64_t size) : page_(page), size_(size) {}

  std::uint64_t bytes_read() const { return offset_; }
  /// This must outlive the result.
  Input as_input(std::string name) {
    return {.name = std::move(name), .read = [this](char* out, std::size_t size) { return read(out, size); }};
  }

 private:
  std::size_t read(char* out, std::size_t size) {
    // Each read is a message to another of the browser's processes, so they are few.
    constexpr std::uint64_t portion = 2 << 20;
    if (rest_.empty()) {
      buffer_.resize(static_cast<std::size_t>(std::min(portion, size_ - offset_)));
      if (!page_.read_file(offset_, buffer_))
        throw InputError("the browser cannot read it; it may be a folder, or may have been moved or changed");
      rest_ = buffer_;
    }
    const std::size_t count = rest_.copy(out, size);
    rest_.remove_prefix(count);
    offset_ += count;
    return count;
  }

  Page& page_;
  std::uint64_t size_;
  std::uint64_t offset_ = 0;
  std::string buffer_;
  /// The part of the buffer that has not been passed on.
  std::string_view rest_;
};

}  // namespace dejaboard::engine
