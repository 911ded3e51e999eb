#include "import/sample_name.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::size_t longest_sample = 80;

/// Counts the letters that are not ASCII, and twice those that Western and Central European do not share.
std::size_t unusual_letters(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t length = 0; !text.empty(); text.remove_prefix(length)) {
    length = std::max<std::size_t>(utf8_length(text), 1);
    if (length > 1) count += contains("áäçéíóöúüßšžÁÄÇÉÍÓÖÚÜŠŽ", text.substr(0, length)) ? 1U : 2U;
  }
  return count;
}

}  // namespace

void SampleName::improve(std::string_view pgn, std::span<const Conversion> conversions) {
  constexpr std::string_view borders = "\"{}\n";
  for (const Conversion& conversion : conversions) {
    const std::size_t earliest = conversion.offset - std::min(conversion.offset, longest_sample);
    const std::string_view before = pgn.substr(earliest, conversion.offset - earliest);
    std::size_t border = before.find_last_of(borders);
    if (border == std::string_view::npos) border = before.rfind(' ');
    const std::size_t begin = border == std::string_view::npos ? conversion.offset : earliest + border + 1;
    const std::string_view after = pgn.substr(begin, 2 * longest_sample);
    const std::string words = excerpt(trim(after.substr(0, after.find_first_of(borders))), longest_sample);

    const std::string_view lead = pgn.substr(0, begin);
    const std::size_t rank = lead.ends_with("White \"") || lead.ends_with("Black \"") ? 3
                             : lead.ends_with('"')                                    ? 2
                                                                                      : 1;
    const std::size_t found = rank * 1000 + unusual_letters(words);
    if (found > quality) *this = {printable(words), found};
  }
}

}  // namespace dejaboard::engine
