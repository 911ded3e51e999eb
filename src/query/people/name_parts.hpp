// Looks for a typed text inside names, for when it is nobody's name or has a `*`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "query/people/person_name.hpp"

namespace dejaboard::engine {

class NamePartSearch {
 public:
  /// The better fits come first.
  enum class Fit : std::uint8_t {
    /// The text is whole words of the name, such as a given name or a second surname, or it fits with its
    /// `*`.
    words,
    /// It is whole words of a username: `dragon` in `red_dragon`.
    username_words,
    /// It is any other part of a username.
    username_part,
    /// Its words begin words of the name.
    beginnings,
    /// It may yet become the name, as someone types on: `Magnus Car` for `Carlsen,M`.
    unfinished,
    none,
  };

  explicit NamePartSearch(std::string_view typed);

  static bool has_wildcard(std::string_view typed) { return typed.find('*') != std::string_view::npos; }
  Fit fit(std::string_view name) const;

 private:
  /// A quick test, which every name that fits passes.
  bool may_fit(std::string_view name) const;
  bool fits_wildcards(std::string_view name) const;

  PersonName typed_;
  bool is_empty_;
  bool has_wildcard_;
  /// What stands between the `*`s, or else between the spaces.
  std::vector<std::string> pieces_;
  /// Every name that fits has one of these in its `squeezed` form, so most are never taken apart.
  std::vector<std::string> stems_;
};

}  // namespace dejaboard::engine
