// The public functions that read a user's files without a library.
#include <fmt/format.h>

#include "base/text.hpp"
#include "dejaboard/library.hpp"
#include "import/importer.hpp"
#include "input/decoding/text_reader.hpp"
#include "library/scratch_store.hpp"

namespace dejaboard {

Games Games::from_files(const std::vector<std::string>& paths, const std::filesystem::path& scratch,
                        const ImportOptions& options, ImportReport& report) {
  if (!paths.empty()) report.collection = collection_name_for_path(paths.front());
  return Games(std::make_shared<engine::Snapshot>(
      engine::load_games(Input::of_paths(paths), engine::make_scratch_store(scratch), options, report)));
}

void read_board_lines(const std::filesystem::path& path,
                      const std::function<void(std::string_view, std::size_t)>& visit) {
  constexpr std::size_t longest_line = std::size_t{64} << 10U;
  std::atomic<std::uint64_t> bytes_read = 0;
  engine::TextReader reader(std::make_unique<engine::PeekedSource>(engine::open_file(path, bytes_read)));
  std::string text;
  std::size_t number = 0;
  for (bool more = true; more;) {
    more = reader.append(text, longest_line);
    const std::size_t whole = more ? text.rfind('\n') + 1 : text.size();
    for (std::size_t begin = 0, end = 0; begin < whole; begin = end + 1) {
      end = std::min(text.find('\n', begin), whole);
      const std::string_view line = trim(std::string_view(text).substr(begin, end - begin));
      ++number;
      if (!line.empty()) visit(line, number);
    }
    text.erase(0, whole);
    if (text.size() > longest_line)
      throw InputError(fmt::format("line {} is too long to be a board", number + 1));
  }
}

}  // namespace dejaboard
