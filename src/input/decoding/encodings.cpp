#include "input/decoding/encodings.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace dejaboard::engine {
namespace {

/// How an answer of uchardet is taken. It has only names to go by, so it often picks a rare relative of the
/// Windows code page that chess programs write, and it takes some Western names for Central European ones.
struct Charset {
  std::string_view detected;
  std::string_view encoding;
  /// Western spellings whose bytes would be nonsense in the language that this answer stands for.
  std::string_view unless{};
};

/// Any other answer means Western European.
constexpr std::array<Charset, 19> charsets{{
    {"WINDOWS-1250", "windows-1250", "à å Å þ Þ ña ñe ño lò\" lò,"},
    {"ISO-8859-2", "windows-1250", "à å Å þ Þ ña ñe ño lò\" lò, ã ð ør øl øs ær æs"},
    {"ISO-8859-13", "windows-1250", "à å Å þ Þ ña ñe ño ã è ì ò ù ø Ø ð æ á é í ú õ ý û"},
    {"ISO-8859-9", "windows-1254", "á í ó ú Þor"},
    {"WINDOWS-1251", "windows-1251"},
    {"MAC-CYRILLIC", "windows-1251"},
    {"KOI8-R", "koi8-r"},
    {"IBM866", "cp866"},
    {"ISO-8859-5", "iso-8859-5"},
    {"WINDOWS-1253", "windows-1253"},
    {"ISO-8859-7", "iso-8859-7"},
    {"WINDOWS-1255", "windows-1255"},
    {"WINDOWS-1256", "windows-1256"},
    {"GB18030", "gb18030"},
    {"BIG5", "big5"},
    {"SHIFT_JIS", "cp932"},
    {"EUC-JP", "euc-jp"},
    {"UHC", "cp949"},
    {"EUC-KR", "cp949"},
}};

/// Returns each line once, so that a tag which every game repeats does not outweigh the names. It leaves out
/// lines that are mostly UTF-8, such as a name that was cut in the middle of a letter.
std::string sample_of(std::string_view lines) {
  constexpr std::size_t enough = std::size_t{64} << 10U;
  std::set<std::string_view> seen;
  std::string sample;
  for (std::size_t begin = 0, end = 0; begin < lines.size() && sample.size() < enough; begin = end + 1) {
    end = std::min(lines.find('\n', begin), lines.size());
    const std::string_view line = lines.substr(begin, end - begin);
    std::size_t invalid = 0;
    std::size_t valid = 0;
    for (std::size_t at = 0; at < line.size();) {
      const std::size_t length = is_ascii(line[at]) ? 1 : utf8_length(line.substr(at));
      invalid += static_cast<std::size_t>(length == 0);
      valid += length > 1 ? length : 0;
      at += std::max<std::size_t>(length, 1);
    }
    if (2 * invalid > valid && seen.insert(line).second)
      sample.append(line.substr(0, enough)).append(1, '\n');
  }
  return sample;
}

}  // namespace

std::string guess_encoding(std::string_view lines) {
  const std::string sample = sample_of(lines);
  const std::string detected = detect_charset(sample);
  const auto charset = std::find_if(charsets.begin(), charsets.end(),
                                    [&](const Charset& each) { return each.detected == detected; });
  if (charset == charsets.end()) return western_encoding;
  const std::string as_western = to_utf8(sample);
  const std::vector<std::string_view> spellings = split_words(charset->unless);
  const bool is_western = std::any_of(spellings.begin(), spellings.end(), [&](std::string_view spelling) {
    return contains(as_western, spelling);
  });
  return is_western ? western_encoding : std::string(charset->encoding);
}

bool is_for_another_script(std::string_view encoding) {
  return std::any_of(charsets.begin(), charsets.end(),
                     [&](const Charset& each) { return each.encoding == encoding && each.unless.empty(); });
}

std::vector<std::string> usual_encodings() {
  std::set<std::string> others{"utf-8",       "windows-1257", "iso-8859-1", "iso-8859-2",
                               "iso-8859-15", "cp437",        "cp850",      "cp852",
                               "koi8-u",      "macintosh",    "gbk",        "shift_jis"};
  for (const Charset& charset : charsets) others.emplace(charset.encoding);
  std::vector<std::string> all{western_encoding};
  all.insert(all.end(), others.begin(), others.end());
  return all;
}

}  // namespace dejaboard::engine
