#include "collection/duplicates/index_file.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <span>
#include <string>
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
  std::array<char, 8> magic{'D', 'E', 'J', 'A', 'I', 'D', 'X', '2'};
  /// Of the list of segments, and the rest of the trailer.
  std::uint64_t checksum = 0;
};

/// Hashes what is written, one page at a time.
class PageChecksums {
 public:
  void add(std::string_view bytes) {
    while (!bytes.empty()) {
      const std::string_view part = bytes.substr(0, PageVerifier::page_size - page_.size());
      bytes.remove_prefix(part.size());
      if (part.size() == PageVerifier::page_size) {
        checksums_.push_back(XXH3_64bits(part.data(), part.size()));
      } else if (page_.append(part).size() == PageVerifier::page_size) {
        end_page();
      }
    }
  }

  std::vector<std::uint64_t> finish() && {
    if (!page_.empty()) end_page();
    return std::move(checksums_);
  }

 private:
  void end_page() {
    checksums_.push_back(XXH3_64bits(page_.data(), page_.size()));
    page_.clear();
  }

  std::string page_;
  std::vector<std::uint64_t> checksums_;
};

IndexTrailer trailer_of(std::string_view bytes) {
  IndexTrailer trailer{.magic = {}};
  if (bytes.size() >= sizeof trailer)
    std::memcpy(&trailer, bytes.data() + bytes.size() - sizeof trailer, sizeof trailer);
  return trailer;
}

std::uint64_t checksum_of(const IndexTrailer& trailer, std::span<const IndexFile::Covered> segments) {
  return XXH3_64bits_withSeed(&trailer, offsetof(IndexTrailer, checksum),
                              XXH3_64bits(segments.data(), segments.size_bytes()));
}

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
  const auto append = [&](const auto& elements) {
    const auto bytes = std::as_bytes(std::span(elements));
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    transaction.append(text);
    return text;
  };
  PageChecksums pages;
  const auto put = [&](const auto& elements) { pages.add(append(elements)); };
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
  append(std::move(pages).finish());
  append(segments);
  trailer.checksum = checksum_of(trailer, segments);
  append(std::array{trailer});
}

IndexFile::IndexFile(const Blob& blob) : bytes_(blob.bytes) {
  std::string_view bytes = bytes_->view();
  const IndexTrailer trailer = trailer_of(bytes);
  const std::size_t entries = std::min<std::size_t>(trailer.entries, most_entries);
  const unsigned bits = bucket_bits_for(entries);
  const std::size_t buckets = (std::size_t{1} << bits) + 1;
  const std::size_t paged = entries * sizeof(IndexEntry) + buckets * sizeof(Bucket);
  const std::size_t pages = (paged + PageVerifier::page_size - 1) / PageVerifier::page_size;
  if (trailer.magic != IndexTrailer().magic || trailer.entries > most_entries ||
      trailer.segments > most_segments ||
      bytes.size() !=
          paged + pages * sizeof(std::uint64_t) + trailer.segments * sizeof(Covered) + sizeof trailer) {
    throw DamagedLibrary(blob.label + " is damaged: it has the wrong shape");
  }
  paged_ = bytes.substr(0, paged);
  entries_ = take_elements<IndexEntry>(bytes, entries);
  buckets_ = take_elements<Bucket>(bytes, buckets);
  const auto page_checksums = take_elements<std::uint64_t>(bytes, pages);
  segments_ = take_elements<Covered>(bytes, trailer.segments);
  if (checksum_of(trailer, segments_) != trailer.checksum)
    throw DamagedLibrary(blob.label + " is damaged: its checksum is wrong");
  pages_.emplace(std::span(&paged_, 1), page_checksums);
  shift_ = 32 - bits;
}

bool IndexFile::is_outdated(const Blob& blob) {
  const std::string_view bytes = blob.bytes->view();
  const IndexTrailer trailer = trailer_of(bytes);
  return std::string_view(trailer.magic.data(), trailer.magic.size()) == "DEJAIDX1" &&
         trailer.checksum == XXH3_64bits(bytes.data(), bytes.size() - sizeof trailer.checksum);
}

bool IndexFile::are_valid(std::span<const std::byte> bytes) const {
  const auto offset = static_cast<std::size_t>(reinterpret_cast<const char*>(bytes.data()) - paged_.data());
  return pages_->verify(0, offset, bytes.size());
}

bool IndexFile::is_valid() const {
  constexpr std::size_t portion = std::size_t{16} << 20;
  for (std::size_t at = 0; at < paged_.size(); at += portion) {
    if (at > 0) release_pages();
    const std::string_view part = paged_.substr(at, portion);
    if (!are_valid(std::as_bytes(std::span(part.data(), part.size())))) return false;
  }
  return true;
}

bool IndexFile::is_valid_for(DuplicateKey key) const {
  return pages_->is_finished(0) || (are_valid(std::as_bytes(buckets_.subspan(key >> shift_, 2))) &&
                                    (!may_have(key) || are_valid(std::as_bytes(bucket_of(key)))));
}

std::span<const IndexEntry> IndexFile::bucket_of(DuplicateKey key) const {
  const std::size_t end = std::min<std::size_t>(buckets_[(key >> shift_) + 1].first, entries_.size());
  const std::size_t begin = std::min<std::size_t>(buckets_[key >> shift_].first, end);
  return entries_.subspan(begin, end - begin);
}

std::span<const IndexEntry> IndexFile::with_key(DuplicateKey key) const {
  if (!may_have(key)) return {};
  const auto bucket = bucket_of(key);
  const auto first = std::partition_point(bucket.begin(), bucket.end(),
                                          [&](IndexEntry entry) { return key_in(entry) < key; });
  return {first,
          std::partition_point(first, bucket.end(), [&](IndexEntry entry) { return key_in(entry) == key; })};
}

}  // namespace dejaboard::engine
