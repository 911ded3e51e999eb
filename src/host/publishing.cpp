// A library as static files.
#include <fmt/core.h>

#include <algorithm>

#include "api/forms/catalogue.hpp"
#include "dejaboard/library.hpp"
#include "host/motif_files.hpp"
#include "library/library_reader.hpp"

namespace dejaboard {

std::vector<CollectionSummary> Library::publish(const std::filesystem::path& directory,
                                                const std::vector<std::string>& collections) const {
  const Games chosen = games(collections);
  if (chosen.size() == 0)
    throw InputError(fmt::format("{} has no games to publish", this->directory().string()));
  if (std::filesystem::exists(directory))
    throw InputError(fmt::format("{} exists already; name a new directory", directory.string()));

  const std::shared_ptr<engine::StoreReader> reader = reader_->migrated();
  engine::CatalogueFile file{.catalogue = {reader->contents(collections)}, .examples = chosen.examples()};
  engine::Contents& contents = file.catalogue.contents;
  if (const auto motifs = engine::own_motif_file(this->directory())) file.motifs = motifs->text;
  const std::vector<engine::Overlaps> overlaps = reader->overlaps_among(contents.segments);
  contents.has_stale_overlaps = false;
  // No download will add to these files.
  for (engine::CollectionRow& row : contents.collections) row.is_partial = false;

  create_library_directory(directory);
  for (std::size_t number = 0; number < overlaps.size(); ++number) {
    engine::SegmentRow& row = contents.segments[number];
    row.overlaps = overlaps[number];
    reader->open_segment(row)->verify();
    const engine::Blob blob = reader->store().open(engine::BlobKind::segment, row.blob);
    // A browser keeps what it has fetched by the file's name, so two libraries must never share one.
    row.blob = fmt::format("{:016x}.seg", reader->open_segment(row)->checksum());
    if (!std::filesystem::exists(directory / row.blob))
      File(directory / row.blob, File::Mode::create).write(blob.bytes->view());
  }
  File(directory / "catalogue.json", File::Mode::create).write(engine::catalogue_json(file));

  std::vector<CollectionSummary> published = reader->collections();
  std::erase_if(published, [&](const CollectionSummary& each) {
    return std::ranges::find(contents.collections, each.name, &engine::CollectionRow::name) ==
           contents.collections.end();
  });
  return published;
}

}  // namespace dejaboard
