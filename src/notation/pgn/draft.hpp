#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace dejaboard::engine {

/// Builds the PGN of a game from a site's JSON. It starts from the PGN that the site gave, if any, and adds
/// the tags and moves that are missing.
class PgnDraft {
 public:
  explicit PgnDraft(std::string_view given);

  bool has_movetext() const { return !movetext_.empty(); }

  /// These add a tag, unless it is already there or the value is unknown.
  void tag(const std::string& name, std::string_view value);
  void tag(const std::string& name, std::optional<std::int64_t> value);
  void time_tags(std::optional<std::int64_t> unix_seconds);
  void start_tags(std::string_view variant_name, std::string_view fen);

  void move(std::string_view text, std::optional<std::int64_t> centiseconds_left);
  void word(std::string_view text);

  std::string text() const { return tags_ + "\n" + movetext_; }

 private:
  std::set<std::string, std::less<>> names_;
  std::string tags_;
  std::string movetext_;
  int ply_ = 0;
  bool needs_number_ = true;
};

}  // namespace dejaboard::engine
