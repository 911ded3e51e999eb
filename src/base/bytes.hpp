#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <utility>

namespace dejaboard {

/// `Bytes::fetch` throws this where it cannot wait for the network, as in a browser. The host fetches what
/// was asked for, and starts the operation again.
class NotFetched : public std::exception {};

/// Calls `work` with each number below `count`. It goes on past `NotFetched` and throws that at the end, so
/// that one round of requests serves all the calls.
template <typename Work>
void fetching_together(std::size_t count, const Work& work) {
  bool lacks_bytes = false;
  for (std::size_t number = 0; number < count; ++number) {
    try {
      work(number);
    } catch (const NotFetched&) {
      lacks_bytes = true;
    }
  }
  if (lacks_bytes) throw NotFetched();
}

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

  /// Whether a range of the view must be fetched before it is read, and how much a reader should ask for.
  enum class Fetching : std::uint8_t {
    never,
    /// Each request is slow, so they should be few and large.
    by_section,
    /// Requests are sent side by side, and each byte counts.
    by_page,
  };
  virtual Fetching fetching() const { return Fetching::never; }
  virtual void fetch(std::size_t /*offset*/, std::size_t /*size*/) const {}
  /// A hint that a range will be read soon, so that it can come with the next one that is fetched.
  virtual void expect(std::size_t /*offset*/, std::size_t /*size*/) const {}

  /// Returns an index that was computed from these bytes and stored beside them, or an empty text.
  virtual std::string read_index(const std::string& /*name*/) const { return ""; }
  /// Stores such an index if there is a place for it, and returns whether it did. It may be lost at any time.
  virtual bool write_index(const std::string& /*name*/, std::string_view /*bytes*/) const { return false; }
};

class BytesInMemory : public Bytes {
 public:
  explicit BytesInMemory(std::string bytes) : bytes_(std::move(bytes)) {}
  std::string_view view() const override { return bytes_; }

 private:
  std::string bytes_;
};

}  // namespace dejaboard
