#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace dejaboard::engine {

/// Both give the same result. The plain one is the reference that tests hold the tuned one to.
enum class ReadingPath : std::uint8_t { tuned, plain };

/// A tag pair as it stands in the text.
struct PgnTag {
  std::string_view name;
  std::string_view escaped_value;
  std::size_t length = 0;
  /// False when the line ended before the tag did.
  bool closed = true;

  std::string value() const;
};

/// Returns the tag that `text` begins with. It accepts unescaped quotes and backslashes, curly quotes and a
/// missing end. A missing opening quote is accepted only `among_tags`, since prose has brackets too.
std::optional<PgnTag> leading_tag(std::string_view text, bool among_tags = false,
                                  ReadingPath path = ReadingPath::tuned);

/// Appends `[name "value"]` and a newline, escaped.
void append_tag(std::string& out, std::string_view name, std::string_view value);

struct PgnToken {
  enum class Kind : std::uint8_t {
    end,
    tag,
    /// A move, or something that should have been one.
    word,
    move_number,
    comment,
    unclosed_comment,
    /// NAGs, evaluation signs, `e.p.`, loose dots and `%` lines.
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

/// Splits one game's text into tokens that point into it. It accepts any text.
class PgnLexer {
 public:
  explicit PgnLexer(std::string_view text) : text_(text) {}

  PgnToken next();

  /// Consumes the tags that come next, as long as each is on a line of its own, and calls `visit` with each.
  /// It is quicker than `next`.
  template <typename Visit>
  void take_tag_lines(const Visit& visit) {
    for (std::size_t line = at_; line < text_.size() && text_[line] == '['; line = at_ + 1) {
      const std::optional<PgnTag> tag = leading_tag(text_.substr(line));
      if (!tag || !tag->closed) return;
      visit(*tag);
      tags_end_ = at_ = line + tag->length;
      if (at_ == text_.size() || text_[at_] != '\n') return;
    }
  }

  /// Whether neither a move nor a result is left, outside comments.
  bool is_past_the_moves() const;

  /// The text that has not been consumed. A quicker reader may read whole tokens from it and `skip` them.
  std::string_view rest() const { return text_.substr(at_); }
  void skip(std::size_t length) { at_ += length; }

  /// The last tag token, taken apart.
  const PgnTag& tag() const { return tag_; }
  std::size_t offset_of(const PgnToken& token) const {
    return static_cast<std::size_t>(token.text.data() - text_.data());
  }

 private:
  PgnToken take(PgnToken::Kind kind, std::size_t length) {
    const PgnToken token{kind, {text_.data() + at_, length}};
    at_ += length;
    return token;
  }
  PgnToken next_bracketed(std::string_view rest);

  std::string_view text_;
  std::size_t at_ = 0;
  PgnTag tag_;
  std::size_t tags_end_ = std::string_view::npos;
};

}  // namespace dejaboard::engine
