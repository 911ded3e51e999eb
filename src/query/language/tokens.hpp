#pragma once

#include <cstddef>
#include <string_view>

namespace dejaboard::engine {

/// Splits a condition's text into words and signs, and reports errors at places in it. The text must outlive
/// it.
class Tokens {
 public:
  explicit Tokens(std::string_view text) : text_(text) { advance(); }

  /// The next token. It is empty at the end.
  std::string_view peek() const { return text_.substr(begin_, end_ - begin_); }
  /// Where the next token begins.
  std::size_t place() const { return begin_; }
  std::string_view take();
  /// Takes the next token if it is that one. Words may be in any case.
  bool accept(std::string_view token);
  void expect(std::string_view token);
  /// Takes all that stands before the next `)`.
  std::string_view take_argument();

  /// Throws an `InputError` that shows the place.
  [[noreturn]] void reject(std::size_t place, std::string_view cause) const;
  /// Rejects the next token, and says that `wanted` would fit there.
  [[noreturn]] void reject_next(std::string_view wanted) const;

 private:
  void advance();

  std::string_view text_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
};

}  // namespace dejaboard::engine
