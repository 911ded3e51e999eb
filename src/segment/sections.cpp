#include "segment/sections.hpp"

#include <xxhash.h>

#include <cstring>
#include <numeric>
#include <string>
#include <string_view>

#include "base/parallel.hpp"
#include "segment/page_verifier.hpp"

namespace dejaboard::engine {

void Sections::drop_zero_columns() {
  for (const format::OptionalColumn column : format::optional_columns) {
    std::vector<char>& bytes = bytes_[column.id];
    if (std::any_of(bytes.begin(), bytes.end(), [](char byte) { return byte != 0; })) continue;
    bytes.clear();
    sizes_[column.id] = 0;
  }
}

std::array<std::uint64_t, format::section_count> Sections::checksums() {
  std::array<std::uint64_t, format::section_count> of_sections{};
  const auto hash = [&](std::size_t id) {
    of_sections[id] = XXH3_64bits(bytes_[id].data(), bytes_[id].size());
  };
  std::array<std::vector<std::uint64_t>, format::section_count> of_pages;
  parallel_for(of_pages.size(), [&](std::size_t id) {
    hash(id);
    const std::array bytes{std::string_view(bytes_[id].data(), sizes_[id])};
    if (format::has_page_checksums(id)) of_pages[id] = PageVerifier::checksums_of(bytes);
  });
  std::vector<std::uint64_t> all;
  for (const auto& pages : of_pages) all.insert(all.end(), pages.begin(), pages.end());
  set(format::page_checksums, all);
  hash(format::page_checksums.id);
  return of_sections;
}

void Sections::write(const Sink& sink, std::size_t games, std::size_t plies) && {
  drop_zero_columns();
  const auto section_checksums = checksums();
  std::vector<std::size_t> order(format::section_count);
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](std::size_t id) { return id > format::page_checksums.id && sizes_[id] == 0; });
  // The records go last, so that a truncated file loses only the last of them.
  std::stable_partition(order.begin(), order.end(),
                        [](std::size_t id) { return id != format::record_bytes.id; });
  std::string padded(format::aligned(sizeof(format::Header) + order.size() * sizeof(format::SectionEntry)),
                     '\0');
  std::uint64_t offset = padded.size();
  for (std::size_t place = 0; place < order.size(); ++place) {
    const std::size_t id = order[place];
    const format::SectionEntry entry{id, offset, sizes_[id], section_checksums[id]};
    std::memcpy(&padded[sizeof(format::Header) + place * sizeof entry], &entry, sizeof entry);
    offset += bytes_[id].size();
  }
  format::Header header{
      format::magic, 0, format::version, static_cast<std::uint32_t>(order.size()), offset, games, plies};
  std::memcpy(padded.data(), &header, sizeof header);
  header.checksum =
      XXH3_64bits(&padded[format::checked_header_start], padded.size() - format::checked_header_start);
  std::memcpy(padded.data(), &header, sizeof header);

  sink(padded);
  for (const std::size_t id : order) sink({bytes_[id].data(), bytes_[id].size()});
}

}  // namespace dejaboard::engine
