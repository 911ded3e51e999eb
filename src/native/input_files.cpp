// Lets the core read a user's files and directories.
#include <algorithm>
#include <system_error>
#include <utility>

#include "base/unicode.hpp"
#include "input/unpacking/byte_source.hpp"
#include "input/unpacking/file_listing.hpp"
#include "platform/files.hpp"

namespace dejaboard::engine {
namespace {

namespace fs = std::filesystem;

class FileSource : public ByteSource {
 public:
  FileSource(const fs::path& path, std::atomic<std::uint64_t>& bytes_read)
      : file_(path), bytes_read_(bytes_read) {}

  std::size_t read(char* out, std::size_t size) override {
    const std::size_t count = file_.read(out, size);
    bytes_read_ += count;
    return count;
  }

 private:
  InputFile file_;
  std::atomic<std::uint64_t>& bytes_read_;
};

void list_directory(const fs::path& directory, std::vector<fs::path>& seen, std::vector<ListedFile>& files) {
  std::error_code error;
  // Symbolic links are followed, so they may form a cycle.
  const fs::path real = fs::canonical(directory, error);
  if (std::find(seen.begin(), seen.end(), real) != seen.end()) return;
  seen.push_back(real);

  std::vector<fs::path> entries;
  for (fs::directory_iterator entry(directory, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (!is_clutter(entry->path().filename().string())) entries.push_back(entry->path());
  }
  if (error) files.push_back({to_utf8(directory.string()), directory, 0, error.message()});
  std::sort(entries.begin(), entries.end());
  for (const fs::path& path : entries) {
    if (fs::is_directory(path, error)) {
      list_directory(path, seen, files);
    } else if (const std::uintmax_t size = fs::file_size(path, error); !error) {
      files.push_back({to_utf8(path.string()), path, size});
    }
  }
}

}  // namespace

SourcePtr open_file(const std::filesystem::path& path, std::atomic<std::uint64_t>& bytes_read) {
  return std::make_unique<FileSource>(path, bytes_read);
}

std::vector<ListedFile> list_files(const Input& input) {
  std::error_code error;
  if (input.path == "-" || !fs::is_directory(input.path, error)) {
    const std::uint64_t size = fs::file_size(input.path, error);
    return {{input.name, input.path, error ? std::nullopt : std::optional(size)}};
  }
  std::vector<fs::path> seen;
  std::vector<ListedFile> files;
  list_directory(input.path, seen, files);
  return files;
}

}  // namespace dejaboard::engine
