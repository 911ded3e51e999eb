#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace dejaboard {

/// Read-only bytes that stay where they are while this lives: a mapped file, or a download in memory.
/// They begin on a boundary of at least eight bytes. Safe to share between threads.
class Bytes {
 public:
  Bytes() = default;
  Bytes(const Bytes&) = delete;
  Bytes& operator=(const Bytes&) = delete;
  virtual ~Bytes() = default;

  virtual std::string_view view() const = 0;
  /// Whether the file behind them has been truncated since it was opened. What was read may then be wrong.
  virtual bool is_truncated() const { return false; }
  /// A hint that the bytes will not be read again soon.
  virtual void release_pages() const {}
  /// Whether a range of the view must be fetched before it is read.
  virtual bool are_fetched_on_demand() const { return false; }
  virtual void fetch(std::size_t /*offset*/, std::size_t /*size*/) const {}
};

class BytesInMemory : public Bytes {
 public:
  explicit BytesInMemory(std::string bytes) : bytes_(std::move(bytes)) {}
  std::string_view view() const override { return bytes_; }

 private:
  std::string bytes_;
};

}  // namespace dejaboard
