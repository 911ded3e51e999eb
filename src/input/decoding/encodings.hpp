// Which encoding a text is in, if it is not Unicode.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dejaboard::engine {

inline constexpr const char* western_encoding = "windows-1252";

/// Returns uchardet's name for the encoding of `bytes`, which is empty if it has no idea. The program that
/// hosts the core defines this: see native/charset.cpp.
std::string detect_charset(std::string_view bytes);

/// Returns the encoding in which to read `lines`, which are the start of a file's text that is not UTF-8.
std::string guess_encoding(std::string_view lines);

/// Whether it is one of the encodings for other scripts than Latin that `guess_encoding` returns. Western
/// text is not mistaken for those.
bool is_for_another_script(std::string_view encoding);

/// The encodings that a file is likely to have been read in, by a guess or by a user's choice. The first is
/// `western_encoding`.
std::vector<std::string> usual_encodings();

}  // namespace dejaboard::engine
