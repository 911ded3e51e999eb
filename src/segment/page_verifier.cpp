#include "segment/page_verifier.hpp"

#include <xxhash.h>

namespace dejaboard::engine {
namespace {

std::size_t pages_in(std::string_view section) {
  return (section.size() + PageVerifier::page_size - 1) / PageVerifier::page_size;
}

std::uint64_t page_checksum(std::string_view section, std::size_t page) {
  const std::string_view bytes = section.substr(page * PageVerifier::page_size, PageVerifier::page_size);
  return XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace

std::vector<std::uint64_t> PageVerifier::checksums_of(std::span<const std::string_view> sections) {
  std::vector<std::uint64_t> checksums;
  for (const std::string_view section : sections) {
    for (std::size_t page = 0; page < pages_in(section); ++page)
      checksums.push_back(page_checksum(section, page));
  }
  return checksums;
}

PageVerifier::PageVerifier(std::span<const std::string_view> sections,
                           std::span<const std::uint64_t> checksums)
    : sections_(sections.size()), checksums_(checksums) {
  std::size_t pages = 0;
  for (std::size_t number = 0; number < sections.size(); ++number) {
    sections_[number].bytes = sections[number];
    sections_[number].first_page = pages;
    sections_[number].pages_left = pages_in(sections[number]);
    pages += pages_in(sections[number]);
  }
  verified_ = std::vector<std::atomic<bool>>(pages);
}

bool PageVerifier::verify_page(std::size_t section, std::size_t page) const {
  const std::size_t number = sections_[section].first_page + page;
  if (number >= checksums_.size() || page_checksum(sections_[section].bytes, page) != checksums_[number])
    return false;
  if (!verified_[number].exchange(true)) --sections_[section].pages_left;
  return true;
}

}  // namespace dejaboard::engine
