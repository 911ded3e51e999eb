#include "segment/sections.hpp"

#include <xxhash.h>

#include <cstring>
#include <numeric>
#include <string>
#include <string_view>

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

void Sections::set_page_checksums() {
  std::array<std::string_view, format::page_checksums.id> paged;
  for (std::size_t id = 0; id < paged.size(); ++id) {
    if (id != format::record_bytes.id) paged[id] = {bytes_[id].data(), sizes_[id]};
  }
  set(format::page_checksums, PageVerifier::checksums_of(paged));
}

void Sections::write(const Sink& sink, std::size_t games, std::size_t plies) && {
  drop_zero_columns();
  set_page_checksums();
  struct Front {
    format::Header header;
    std::array<format::SectionEntry, format::section_count> entries;
  } front{};
  std::uint64_t offset = format::aligned(sizeof front);
  std::array<std::size_t, format::section_count> order{};
  std::iota(order.begin(), order.end(), 0);
  // The records go last, so that a truncated file loses only the last of them.
  std::stable_partition(order.begin(), order.end(),
                        [](std::size_t id) { return id != format::record_bytes.id; });
  format::SectionEntry* entry = front.entries.data();
  for (const std::size_t id : order) {
    *entry++ = {id, offset, sizes_[id], XXH3_64bits(bytes_[id].data(), bytes_[id].size())};
    offset += bytes_[id].size();
  }
  front.header = {format::magic, 0, format::version, format::section_count, offset, games, plies};
  std::string padded(format::aligned(sizeof front), '\0');
  std::memcpy(padded.data(), &front, sizeof front);
  front.header.checksum =
      XXH3_64bits(&padded[format::checked_header_start], padded.size() - format::checked_header_start);
  std::memcpy(padded.data(), &front.header, sizeof front.header);

  sink(padded);
  for (const std::size_t id : order) sink({bytes_[id].data(), bytes_[id].size()});
}

}  // namespace dejaboard::engine
