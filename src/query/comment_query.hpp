#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dejaboard::engine {

/// Words that a comment must have, in any order, whatever their case and accents. Those in double quotes must
/// stand together. A word may have an English ending, so `pin` finds "pinned" but not "keeping" or "pink". A
/// `*` at either end allows anything there.
class CommentQuery {
 public:
  CommentQuery() = default;
  /// Throws `InputError`.
  explicit CommentQuery(std::string_view text);

  /// `folded` is a comment after `fold`.
  bool fits(std::string folded) const;

  void serialize(auto& archive) { archive(phrases_); }
  bool operator==(const CommentQuery&) const = default;

 private:
  std::vector<std::string> phrases_;
};

}  // namespace dejaboard::engine
