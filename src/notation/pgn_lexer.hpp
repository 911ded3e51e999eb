#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "notation/pgn_tag.hpp"

namespace dejaboard {

struct PgnToken {
  enum class Kind : std::uint8_t {
    end,
    tag,
    /// A move, or something that should have been one.
    word,
    move_number,
    comment,
    unclosed_comment,
    /// NAGs, evaluation signs, `e.p.`, stray dots and `%` lines.
    annotation,
    open_variation,
    close_variation,
    result,
  };
  Kind kind = Kind::end;
  std::string_view text;
};

/// The length of the white space that `text` begins with, no-break spaces included.
std::size_t leading_space(std::string_view text);

/// Cuts one game's text into tokens that point into it. Every text can be cut; none is refused.
class PgnLexer {
 public:
  explicit PgnLexer(std::string_view text) : text_(text) {}

  /// Moves and move numbers take the short way here, since they are nearly all that a file holds.
  PgnToken next() {
    while (at_ < text_.size() && (text_[at_] == ' ' || text_[at_] == '\n')) ++at_;
    const std::size_t start = at_;
    std::size_t end = start;
    const std::uint8_t first = class_at(start);
    if ((first & starts_move) != 0) {
      do ++end;
      while ((class_at(end) & in_move) != 0);
      if ((class_at(end) & blank) != 0 && end - start > 1 && text_[end - 1] != 'p') {
        return take(PgnToken::Kind::word, end - start);
      }
    } else if ((first & digit) != 0 && text_[start] != '0') {
      do ++end;
      while ((class_at(end) & digit) != 0);
      if (end < text_.size() && text_[end] == '.') return take(PgnToken::Kind::move_number, end + 1 - start);
    }
    return next_of_any_kind();
  }

  /// The last tag token, taken apart.
  const PgnTag& tag() const { return tag_; }
  std::size_t offset_of(const PgnToken& token) const {
    return static_cast<std::size_t>(token.text.data() - text_.data());
  }

 private:
  static constexpr std::uint8_t starts_move = 1, in_move = 2, digit = 4, blank = 8;
  static constexpr auto classes = [] {
    std::array<std::uint8_t, 256> table{};
    const auto mark = [&](std::string_view members, std::uint8_t bits) {
      for (const char c : members) table[static_cast<unsigned char>(c)] |= bits;
    };
    mark("abcdefghKQRBNO", starts_move | in_move);
    mark("0123456789", digit | in_move);
    mark("x+#=-!?", in_move);
    mark(" \n", blank);
    return table;
  }();

  std::uint8_t class_at(std::size_t at) const {
    return at < text_.size() ? classes[static_cast<unsigned char>(text_[at])] : blank;
  }
  PgnToken take(PgnToken::Kind kind, std::size_t length) {
    const PgnToken token{kind, {text_.data() + at_, length}};
    at_ += length;
    return token;
  }
  PgnToken next_of_any_kind();
  PgnToken next_bracketed(std::string_view rest);

  std::string_view text_;
  std::size_t at_ = 0;
  PgnTag tag_;
  std::size_t tags_end_ = std::string_view::npos;
};

}  // namespace dejaboard
