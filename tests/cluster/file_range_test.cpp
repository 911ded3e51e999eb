#include "cluster/import/file_range.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "base/text.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {
namespace {

std::string text_of_range(const std::string& file, FileRange range) {
  const auto read = [&](std::uint64_t offset, std::size_t size) {
    return file.substr(std::min<std::uint64_t>(offset, file.size()), size);
  };
  const SourcePtr source = open_range(read, range);
  std::string text;
  std::array<char, 7> chunk{};
  while (const std::size_t count = source->read(chunk.data(), chunk.size())) text.append(chunk.data(), count);
  return std::string(trim(text));
}

TEST(FileRange, EachGameIsReadWholeAndOnceWhereverTheFileIsDivided) {
  const std::string file = "[Event \"A\"]\n\n1. e4 *\n\n[Event \"B\"]\n\n1. d4 *\n\n[Event \"C\"]\n\n1. c4 *";
  for (std::uint64_t first = 1; first < file.size(); ++first) {
    for (std::uint64_t second = first; second <= file.size(); ++second) {
      std::string joined;
      for (const FileRange range : {FileRange{0, first}, {first, second}, {second}}) {
        const std::string text = text_of_range(file, range);
        if (text.empty()) continue;
        ASSERT_TRUE(text.starts_with("[Event ") && text.ends_with('*'))
            << first << ", " << second << ": " << text;
        joined += (joined.empty() ? "" : "\n\n") + text;
      }
      ASSERT_EQ(joined, file) << first << ", " << second;
    }
  }
}

}  // namespace
}  // namespace dejaboard::engine
