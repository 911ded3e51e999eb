#include "input/decoding/foreign_files.hpp"

#include <filesystem>

#include "base/text.hpp"
#include "input/decoding/text_reader.hpp"

namespace dejaboard::engine {

std::string describe_foreign_file(const std::string& name, std::string_view head) {
  using namespace std::string_view_literals;
  const std::string extension = to_lower(std::filesystem::path(name).extension().string());
  const auto extension_is = [&](std::string_view list) {
    return !extension.empty() && contains(list, extension + " ");
  };
  if (head.starts_with("Scid.s") || extension_is(".si3 .sg3 .sn3 .si4 .sg4 .sn4 .si5 .sg5 .sn5 ")) {
    return "this is a Scid database; open it in Scid and export the games as PGN";
  }
  if (head.starts_with("\0\0\x2c\0\x2e"sv) || head.starts_with("\0\0\x24\0\x2e"sv) ||
      extension_is(
          ".cbh .cbg .cba .cbp .cbt .cbc .cbs .cbe .cbj .cbv .cbz .cbf .cbi .cbone .2cbh .2cbg .2cba ")) {
    return "this is a ChessBase database; open it in ChessBase or the free ChessBase Reader and save the "
           "games as PGN";
  }
  if (head.starts_with("7z\xbc\xaf") || head.starts_with("Rar!"))
    return "this is a 7z or RAR archive; unpack it first";
  if (head.starts_with("%PDF"))
    return "this is a PDF; save the games as PGN, or take a screenshot to search for a diagram";
  if (head.starts_with("{\\rtf") || contains(name, "/word/") || extension_is(".doc .docx .odt ")) {
    return "this is a word processor's file; save it as plain text";
  }
  if (trim(head).empty()) return "the file is empty";
  if (is_binary(head)) return "this is not a text file; games must be PGN, or JSON from chess.com or Lichess";
  const std::string lower = to_lower(head);
  if (contains(lower, "<html") || contains(lower, "<!doctype html")) {
    return "this is a web page; download the games themselves, as PGN";
  }
  return "it has neither PGN nor games in JSON from chess.com or Lichess";
}

}  // namespace dejaboard::engine
