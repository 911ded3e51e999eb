#pragma once

#include <map>
#include <string>
#include <vector>

namespace dejaboard {

/// Keeps the first few warnings of each kind and counts the rest.
class Warnings {
 public:
  static constexpr std::size_t usual_limit = 10;

  Warnings() = default;
  explicit Warnings(std::size_t limit) : limit_(limit) {}

  /// `kind` completes "and 12 more ...".
  void add(const std::string& kind, std::string message) {
    if (++counts_[kind] <= limit_) kept_.push_back(std::move(message));
  }

  bool empty() const { return counts_.empty(); }
  /// Whether `lines` leaves any out.
  bool is_abridged() const;
  /// Those kept, in order, then a line for each kind that had more.
  std::vector<std::string> lines() const;

 private:
  std::size_t limit_ = usual_limit;
  std::map<std::string, std::size_t> counts_;
  std::vector<std::string> kept_;
};

}  // namespace dejaboard
