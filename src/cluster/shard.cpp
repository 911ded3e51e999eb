#include "cluster/shard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <utility>

#include "platform/files.hpp"
#include "platform/mapped_file.hpp"

namespace dejaboard::engine {
namespace {

/// A mapped file in the cache, which is deleted with this object.
class CachedBytes : public Bytes {
 public:
  /// The file is sparse, and is filled in as its ranges are asked for.
  CachedBytes(std::string name, std::size_t size, ReadRange read, const std::filesystem::path& directory)
      : name_(std::move(name)),
        read_(std::move(read)),
        path_(directory / (random_name() + ".part")),
        mapped_(made_empty(path_, size)) {}
  /// The file is complete from the start.
  CachedBytes(std::string_view bytes, const std::filesystem::path& directory)
      : CachedBytes("", bytes.size(), nullptr, directory) {
    write(0, bytes);
  }
  ~CachedBytes() override { remove_if_possible(path_); }

  std::string_view view() const override { return mapped_.view(); }
  bool is_truncated() const override { return mapped_.is_truncated(); }
  void release_pages() const override { mapped_.release_pages(); }
  Fetching fetching() const override { return read_ ? Fetching::by_section : Fetching::never; }

  void fetch(std::size_t offset, std::size_t size) const override {
    if (size == 0) return;
    const std::string bytes = read_(offset, size);
    if (bytes.size() != size)
      throw DamagedLibrary(fmt::format("{} is damaged: it has {} bytes at offset {} instead of {}", name_,
                                       bytes.size(), offset, size));
    write(offset, bytes);
  }

 private:
  void write(std::size_t offset, std::string_view bytes) const {
    std::fstream file(path_, std::ios::in | std::ios::out | std::ios::binary);
    file.seekp(static_cast<std::streamoff>(offset))
        .write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    if (!file.flush()) throw LibraryError(fmt::format("cannot write {}; is its disk full?", path_.string()));
  }

  static const std::filesystem::path& made_empty(const std::filesystem::path& path, std::size_t size) {
    const File created(path, File::Mode::create);
    std::filesystem::resize_file(path, size);
    return path;
  }

  std::string name_;
  ReadRange read_;
  std::filesystem::path path_;
  MappedFile mapped_;
};

bool has_lower_slot(const Finding& a, const Finding& b) { return a.copy.slot() < b.copy.slot(); }

}  // namespace

Shard::Shard(const std::string& name, std::size_t size, ReadRange read, std::vector<Finding> findings,
             const std::filesystem::path& cache_directory)
    : Shard(name, std::make_shared<CachedBytes>(name, size, std::move(read), cache_directory),
            std::move(findings)) {}

Shard::Shard(const std::string& name, std::string_view segment, std::vector<Finding> findings,
             const std::filesystem::path& cache_directory)
    : Shard(name, std::make_shared<CachedBytes>(segment, cache_directory), std::move(findings)) {}

Shard::Shard(const std::string& name, std::shared_ptr<const Bytes> bytes, std::vector<Finding> findings)
    : segment_(std::make_shared<Segment>(name, std::move(bytes))), findings_(std::move(findings)) {
  std::sort(findings_.begin(), findings_.end(), has_lower_slot);
  std::vector<std::pair<Slot, GameId>> renamed;
  for (const Finding& finding : findings_) {
    if (finding.hides()) hidden_by_[finding.collection].insert(finding.copy.slot());
    if (finding.kind == Finding::Kind::renamed)
      renamed.emplace_back(finding.copy.slot(), GameId{finding.value});
  }
  if (!renamed.empty()) segment_->rename(renamed);
}

std::span<const Finding> Shard::findings_about(Slot slot) const {
  const auto [first, end] =
      std::equal_range(findings_.begin(), findings_.end(), Finding{{slot}}, has_lower_slot);
  return {first, end};
}

Part Shard::part(const Manifest& manifest, std::uint32_t collection, const Selection& selection) const {
  Part part{segment_, manifest.collections.at(collection)};
  if (!std::binary_search(selection.begin(), selection.end(), collection))
    part.hidden = SlotSet::first(segment_->games());
  for (const auto& [collection_number, slots] : hidden_by_) {
    if (std::binary_search(selection.begin(), selection.end(), collection_number)) part.hidden.insert(slots);
  }
  return part;
}

Selection Shard::collections_sharing(Slot slot) const {
  Selection collections;
  for (const Finding& finding : findings_about(slot)) {
    if (finding.is_about_a_duplicate()) collections.push_back(finding.collection);
  }
  return collections;
}

}  // namespace dejaboard::engine
