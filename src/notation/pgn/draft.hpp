#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace dejaboard::engine {

/// A PGN in the making: the one that a site gave, if any, and the tags and moves that it lacks.
class PgnDraft {
 public:
  explicit PgnDraft(std::string_view given);

  bool has_movetext() const { return !movetext_.empty(); }

  /// These leave a tag that is there as it is, and add none for an unknown value.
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
