#include "host/motif_files.hpp"

#include "dejaboard/library.hpp"
#include "input/decoding/text_reader.hpp"

namespace dejaboard {

engine::MotifFile engine::read_motif_file(const std::filesystem::path& path) {
  constexpr std::size_t largest = 1'000'000;
  return {path.string(), read_text_file(path, largest)};
}

std::optional<engine::MotifFile> engine::own_motif_file(const std::filesystem::path& library) {
  const std::filesystem::path path = library / "motifs.txt";
  std::error_code unknown;
  return std::filesystem::exists(path, unknown) ? std::optional(read_motif_file(path)) : std::nullopt;
}

std::shared_ptr<const engine::LibraryMotifs> engine::motifs_in(const std::filesystem::path& library) {
  return std::make_shared<LibraryMotifs>([library] { return own_motif_file(library); });
}

Games Library::with_motifs(Games games) const {
  games.motifs_ = motifs_;
  return games;
}

std::vector<MotifInfo> Library::motifs() const { return engine::motif_infos(motifs_->get()); }

}  // namespace dejaboard
