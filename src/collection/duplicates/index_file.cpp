#include "collection/duplicates/index_file.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "dejaboard/error.hpp"

namespace dejaboard::engine {
namespace {

struct IndexTrailer {
  std::uint64_t entries = 0;
  std::uint64_t segments = 0;
  /// Changes whenever the layout or a key does, so that older files are rebuilt.
  std::array<char, 8> magic{'D', 'E', 'J', 'A', 'I', 'D', 'X', '1'};
  /// Of all the bytes before it.
  std::uint64_t checksum = 0;
};

/// Two to four entries share a bucket.
unsigned bucket_bits_for(std::size_t entries) {
  return static_cast<unsigned>(std::bit_width(entries / 4 | 1U));
}

template <typename Element>
std::span<const Element> take_elements(std::string_view& bytes, std::size_t count) {
  const std::span elements(reinterpret_cast<const Element*>(bytes.data()), count);
  bytes.remove_prefix(elements.size_bytes());
  return elements;
}

}  // namespace

void IndexFile::write(Transaction& transaction, std::span<const Covered> segments, const Entries& next) {
  XXH3_state_t checksum;
  XXH3_64bits_reset(&checksum);
  const auto put = [&](const auto& elements) {
    const auto bytes = std::as_bytes(std::span(elements));
    XXH3_64bits_update(&checksum, bytes.data(), bytes.size());
    transaction.append({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  };
  IndexTrailer trailer{.segments = segments.size()};
  for (auto entries = next(); !entries.empty(); entries = next()) {
    put(entries);
    trailer.entries += entries.size();
  }

  // The entries are read back, since the buckets of a large file would not fit in memory.
  const std::shared_ptr<const Bytes> written = transaction.read_back().bytes;
  std::string_view bytes = written->view();
  const auto entries = take_elements<IndexEntry>(bytes, trailer.entries);
  const unsigned bits = bucket_bits_for(entries.size());
  const std::size_t count = (std::size_t{1} << bits) + 1;
  constexpr std::size_t portion = std::size_t{1} << 17U;
  std::vector<Bucket> buckets;
  for (std::size_t begin = 0, at = 0; begin < count; begin += portion) {
    buckets.assign(std::min(portion, count - begin), {});
    auto first = static_cast<std::uint32_t>(at);
    for (; at < entries.size() && (entries[at] >> (64 - bits)) - begin < buckets.size(); ++at) {
      Bucket& bucket = buckets[(entries[at] >> (64 - bits)) - begin];
      ++bucket.first;
      bucket.filter |= filter_bits(key_in(entries[at]));
    }
    for (Bucket& bucket : buckets) first += std::exchange(bucket.first, first);
    put(buckets);
    written->release_pages();
  }
  put(segments);
  XXH3_64bits_update(&checksum, &trailer, offsetof(IndexTrailer, checksum));
  trailer.checksum = XXH3_64bits_digest(&checksum);
  put(std::array{trailer});
}

IndexFile::IndexFile(const Blob& blob) : bytes_(blob.bytes) {
  std::string_view bytes = bytes_->view();
  IndexTrailer trailer{.magic = {}};
  if (bytes.size() >= sizeof trailer)
    std::memcpy(&trailer, bytes.data() + bytes.size() - sizeof trailer, sizeof trailer);
  const unsigned bits = bucket_bits_for(std::min(trailer.entries, most_entries));
  const std::size_t buckets = (std::size_t{1} << bits) + 1;
  if (trailer.magic != IndexTrailer().magic || trailer.entries > most_entries ||
      trailer.segments > most_segments ||
      bytes.size() != trailer.entries * sizeof(IndexEntry) + buckets * sizeof(Bucket) +
                          trailer.segments * sizeof(Covered) + sizeof trailer) {
    throw DamagedLibrary(blob.label + " is damaged: it has the wrong shape");
  }
  entries_ = take_elements<IndexEntry>(bytes, trailer.entries);
  buckets_ = take_elements<Bucket>(bytes, buckets);
  segments_ = take_elements<Covered>(bytes, trailer.segments);
  shift_ = 32 - bits;
}

bool IndexFile::is_valid() const {
  constexpr std::size_t portion = std::size_t{16} << 20;
  std::string_view bytes = bytes_->view();
  std::uint64_t stated = 0;
  bytes.remove_suffix(sizeof stated);
  std::memcpy(&stated, bytes.data() + bytes.size(), sizeof stated);
  XXH3_state_t checksum;
  XXH3_64bits_reset(&checksum);
  for (std::size_t at = 0; at < bytes.size(); at += portion) {
    if (at > 0) release_pages();
    XXH3_64bits_update(&checksum, bytes.data() + at, std::min(portion, bytes.size() - at));
  }
  return XXH3_64bits_digest(&checksum) == stated;
}

std::span<const IndexEntry> IndexFile::with_key(DuplicateKey key) const {
  if (!may_have(key)) return {};
  const std::size_t end = std::min<std::size_t>(buckets_[(key >> shift_) + 1].first, entries_.size());
  const std::size_t begin = std::min<std::size_t>(buckets_[key >> shift_].first, end);
  const auto bucket = entries_.subspan(begin, end - begin);
  const auto first = std::partition_point(bucket.begin(), bucket.end(),
                                          [&](IndexEntry entry) { return key_in(entry) < key; });
  return {first,
          std::partition_point(first, bucket.end(), [&](IndexEntry entry) { return key_in(entry) == key; })};
}

}  // namespace dejaboard::engine
