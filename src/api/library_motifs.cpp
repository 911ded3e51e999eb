#include "api/library_motifs.hpp"

#include "api/process_settings.hpp"
#include "query/language/parser.hpp"
#include "query/spec/english.hpp"

namespace dejaboard::engine {

const Motifs& LibraryMotifs::get() const {
  const Motifs& common = process_motifs();
  const std::scoped_lock lock(mutex_);
  auto set = sets_.find(&common);
  if (set == sets_.end()) {
    const std::optional<MotifFile> file = read_();
    set = sets_.emplace(&common, file ? std::optional(extended(common, *file)) : std::nullopt).first;
  }
  return set->second ? *set->second : common;
}

std::vector<MotifInfo> motif_infos(const Motifs& motifs) {
  std::vector<MotifInfo> all;
  for (const Motif& motif : motifs.definitions()) {
    if (!motif.is_word)
      all.push_back(
          {motif.name, motif.description, {motif.definition()}, motif.group, motif_label(motif.name)});
  }
  return all;
}

}  // namespace dejaboard::engine
