#pragma once

#include <span>
#include <string>
#include <string_view>

#include "input/decoding/decoder.hpp"

namespace dejaboard::engine {

/// A few converted words of a file, by which a user can judge its encoding.
struct SampleName {
  std::string text;
  /// A player's name is better than another tag, and that is better than a comment. Among those, the best has
  /// the most letters that a wrong encoding would change.
  std::size_t quality = 0;

  /// Takes the words around one of the conversions in `pgn`, if they are a better sample.
  void improve(std::string_view pgn, std::span<const Conversion> conversions);
};

}  // namespace dejaboard::engine
