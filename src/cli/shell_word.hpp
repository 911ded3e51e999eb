#pragma once

#include <algorithm>
#include <string>

#include "notation/text.hpp"

namespace dejaboard {

/// Quoted if need be, so that a shell reads it as one word and runs none of it.
inline std::string shell_word(std::string_view plain) {
  std::string text(plain);
  const auto is_harmless = [](char c) { return is_alphanumeric(c) || contains("./_-", c); };
  if (!text.empty() && std::all_of(text.begin(), text.end(), is_harmless)) return text;
  replace_all(text, "'", "'\\''");
  return "'" + text + "'";
}

}  // namespace dejaboard
