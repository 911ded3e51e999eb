#pragma once

namespace dejaboard {

/// Both ends are included.
template <typename Value>
struct Range {
  Value least;
  Value most;

  bool contains(Value value) const { return least <= value && value <= most; }
  bool operator==(const Range&) const = default;
};

}  // namespace dejaboard
