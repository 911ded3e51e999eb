#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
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
        owner_(std::make_shared<Values>(column.count)),
        values_(*owner_) {}

  Value operator[](std::uint32_t number) const {
    if (number >= values_.size()) return 0;
    const Value known = values_[number].load(std::memory_order_relaxed);
    return known != 0 ? static_cast<Value>(known - 1) : first_use(number);
  }

 private:
  [[gnu::noinline]] Value first_use(std::uint32_t number) const {
    const Value value = compute_(name_at_(number));
    values_[number].store(static_cast<Value>(value + 1), std::memory_order_relaxed);
    return value;
  }

  /// Each is one more than the function's value, or 0 if that is not yet known.
  using Values = std::vector<std::atomic<Value>>;

  std::function<std::string_view(std::uint32_t)> name_at_;
  std::function<Value(std::string_view)> compute_;
  std::shared_ptr<Values> owner_;
  std::span<std::atomic<Value>> values_;
};

/// The names of a segment that pass a test.
class NameSet : NameCache<std::uint8_t> {
 public:
  using NameCache::NameCache;

  bool contains(std::uint32_t number) const { return (*this)[number] != 0; }
};

}  // namespace dejaboard::engine
