#include "library/scratch_store.hpp"

#include <string_view>

#include "platform/files.hpp"
#include "platform/mapped_file.hpp"

namespace dejaboard::engine {
namespace {

class FileBuffer : public BlobBuffer {
 public:
  explicit FileBuffer(const std::filesystem::path& directory) : file_(directory, File::Mode::temporary) {}

  void append(std::string_view bytes) override {
    mapped_.reset();
    file_.write(bytes);
  }

  std::shared_ptr<const Bytes> bytes() override {
    if (!mapped_) mapped_ = std::make_shared<MappedFile>(file_);
    return mapped_;
  }

 private:
  File file_;
  std::shared_ptr<const Bytes> mapped_;
};

}  // namespace

std::shared_ptr<MemoryStore> make_scratch_store(const std::filesystem::path& directory) {
  return std::make_shared<MemoryStore>([directory] { return std::make_unique<FileBuffer>(directory); });
}

}  // namespace dejaboard::engine
