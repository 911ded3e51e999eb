#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace dejaboard::engine {

/// A name as someone typed it, to be compared with the names in a library.
struct NameQuery {
  enum class Kind : std::uint8_t { player, event, opening };

  Kind kind = Kind::player;
  /// An empty one fits every name.
  std::string text{};
  /// Only whole words and initials fit.
  bool whole_words = false;

  /// These two throw `InputError` for a text that is too long.
  static NameQuery of(Kind kind, std::string_view text, bool whole_words = false);

  static void check_length(std::string_view text);
  bool empty() const { return text.empty(); }
  void serialize(auto& archive) { archive(kind, text, whole_words); }
};

/// A `NameQuery`, made ready for many names. docs/queries.md has the rules.
class NameMatcher {
 public:
  explicit NameMatcher(const NameQuery& query);

  bool fits(std::string_view name) const;

 private:
  bool fits_player(std::string_view name) const;
  bool fits_opening(std::string_view name) const;
  bool is_same_given_name(const std::string& typed, const std::string& written, bool may_be_shortened) const;

  NameQuery query_;
  std::string folded_;
  std::vector<std::string> words_;
  /// How many of the words stand before a comma.
  std::size_t surname_words_ = 0;
  /// Every name that fits contains one of these, so most names are ruled out by a substring search.
  std::vector<std::string> stems_;
};

}  // namespace dejaboard::engine
