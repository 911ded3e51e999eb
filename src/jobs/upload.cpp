#include "jobs/upload.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <optional>

#include "dejaboard/error.hpp"

namespace dejaboard::engine {

Upload::Upload(const std::filesystem::path& directory)
    : path_(directory / ("dejaboard-" + random_name())),
      file_(path_, File::Mode::create),
      hash_(XXH3_createState(), [](XXH3_state_t* state) { XXH3_freeState(state); }) {
  if (!hash_) throw std::bad_alloc();
  file_.lock({});
  XXH3_128bits_reset(hash_.get());
}

Upload::~Upload() {
  std::error_code ignored;
  if (!path_.empty()) std::filesystem::remove(path_, ignored);
}

void Upload::append(std::string_view bytes) {
  file_.write(bytes);
  XXH3_128bits_update(hash_.get(), bytes.data(), bytes.size());
}

std::string Upload::hash() const {
  const XXH128_hash_t hash = XXH3_128bits_digest(hash_.get());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

void Upload::rename(const std::string& name) {
  file_.sync();
  std::filesystem::rename(path_, path_.parent_path() / name);
  path_.replace_filename(name);
  File(path_.parent_path(), File::Mode::read).sync();
}

void delete_orphan_uploads(const std::filesystem::path& directory,
                           const std::function<bool(const std::string&)>& is_needed) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(directory, ignored)) {
    std::optional<File> file;
    try {
      file.emplace(entry.path(), File::Mode::read);
    } catch (const LibraryError&) {
      continue;  // its job has just ended and deleted it
    }
    if (file->try_lock() && !is_needed(entry.path().filename().string()))
      std::filesystem::remove(entry.path(), ignored);
  }
}

}  // namespace dejaboard::engine
