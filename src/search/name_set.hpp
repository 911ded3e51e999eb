#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "segment/segment.hpp"

namespace dejaboard::engine {

/// A function of a segment's names, looked up by their numbers. It is called for each name when that is first
/// asked about, and must not return the largest `Value`. Threads can share it.
template <typename Value>
class NameCache {
 public:
  NameCache(const Segment::NameColumn& column, std::function<Value(std::string_view)> compute)
      : name_at_(column.name_at),
        compute_(std::move(compute)),
        values_(std::make_shared<Values>(column.count)) {}

  Value operator[](std::uint32_t number) const {
    if (number >= values_->size()) return 0;
    std::atomic<Value>& value = (*values_)[number];
    if (value.load(std::memory_order_relaxed) == 0)
      value.store(static_cast<Value>(compute_(name_at_(number)) + 1), std::memory_order_relaxed);
    return static_cast<Value>(value.load(std::memory_order_relaxed) - 1);
  }

 private:
  /// Each is one more than the function's value, or 0 if that is not yet known.
  using Values = std::vector<std::atomic<Value>>;

  std::function<std::string_view(std::uint32_t)> name_at_;
  std::function<Value(std::string_view)> compute_;
  std::shared_ptr<Values> values_;
};

/// The names of a segment that pass a test.
class NameSet : NameCache<std::uint8_t> {
 public:
  using NameCache::NameCache;

  bool contains(std::uint32_t number) const { return (*this)[number] != 0; }
};

}  // namespace dejaboard::engine
