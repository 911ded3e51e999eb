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

/// The names of a segment that pass a test, by their numbers. Each name is tested when it is first asked
/// about, and the result is cached. Threads can share it.
class NameSet {
 public:
  NameSet(const Segment::NameColumn& column, std::function<bool(std::string_view)> fits)
      : name_at_(column.name_at),
        fits_(std::move(fits)),
        verdicts_(std::make_shared<Verdicts>(column.count)) {}

  bool contains(std::uint32_t number) const {
    if (number >= verdicts_->size()) return false;
    std::atomic<Verdict>& verdict = (*verdicts_)[number];
    if (verdict.load(std::memory_order_relaxed) == Verdict::open)
      verdict.store(fits_(name_at_(number)) ? Verdict::in : Verdict::out, std::memory_order_relaxed);
    return verdict.load(std::memory_order_relaxed) == Verdict::in;
  }

 private:
  enum class Verdict : std::uint8_t { open, in, out };
  using Verdicts = std::vector<std::atomic<Verdict>>;

  std::function<std::string_view(std::uint32_t)> name_at_;
  std::function<bool(std::string_view)> fits_;
  std::shared_ptr<Verdicts> verdicts_;
};

}  // namespace dejaboard::engine
