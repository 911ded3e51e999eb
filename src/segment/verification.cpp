// The methods of `Segment` that fetch its bytes and test their checksums.
#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>

#include "segment/segment.hpp"

namespace dejaboard::engine {
namespace {

bool has_right_checksum(std::string_view file, const format::SectionEntry& entry) {
  const std::string_view bytes = file.substr(entry.offset, format::aligned(entry.size));
  return XXH3_64bits(bytes.data(), bytes.size()) == entry.checksum;
}

/// These have a part for each block, and a search that reads many of the parts does so in order.
bool is_read_in_order(std::size_t section) {
  return section == format::steps.id || section == format::marks.id;
}

/// A search reads only its own pieces' parts of these, and knows where each ends.
bool is_index_of_placements(std::size_t section) {
  return section == format::visits.id || section == format::stay_times.id || section == format::stay_gaps.id;
}

/// These are large, and a search that the indexes answer reads little of them.
bool comes_in_chunks(std::size_t section) {
  return is_read_in_order(section) || is_index_of_placements(section);
}

/// Returns the whole pages that hold a range of a section, as far as the section goes.
std::string_view pages_around(std::string_view section, std::size_t offset, std::size_t size) {
  constexpr std::size_t page = PageVerifier::page_size;
  const std::size_t begin = std::min(offset / page * page, section.size());
  return section.substr(begin, (offset + size + page - 1) / page * page - begin);
}

}  // namespace

void Segment::fetch(std::size_t offset, std::size_t size) const {
  if (fetching_ != Bytes::Fetching::never) bytes_->fetch(offset, size);
}

void Segment::begin_verifying() {
  unverified_ = ~section_bits(format::record_bytes, format::line_bytes);
  if (size_of(format::page_checksums) == 0) return;
  verifies_whole_ = fetching_ == Bytes::Fetching::by_section;
  if (is_fetched_by_page()) {
    // Opening reads these three.
    expect(format::block_rows, 0, size_of(format::block_rows));
    expect(format::start_positions, 0, size_of(format::start_positions));
    expect(format::visit_counts, 0, placement_count);
    const std::string_view checksums = sections_[format::page_checksums.id];
    fetch(offset_of(checksums), checksums.size());
  }
  auto paged = sections_;
  for (std::size_t id = 0; id < paged.size(); ++id) {
    if (!format::has_page_checksums(id)) paged[id] = {};
  }
  // A damaged checksum fails its page, so the checksums need none of their own here.
  pages_.emplace(paged, unverified(format::page_checksums));
}

void Segment::verify_range(std::size_t section, std::size_t offset, std::size_t size) const {
  if (!pages_ || (verifies_whole_ && !comes_in_chunks(section))) return verify_whole(section_bit(section));
  if (verifies_whole_) {
    if (size > 0 && !pages_->has_verified(section, offset, size)) fetch_chunks(section, offset, size);
  } else {
    if (is_fetched_by_page() && !pages_->has_verified(section, offset, size))
      fetch_pages(section, offset, size);
    if (!pages_->verify(section, offset, size)) wrong_checksum(section);
  }
  if (pages_->is_finished(section)) unverified_ &= ~section_bit(section);
}

/// A page that has been verified is never fetched again, since another thread may be reading it.
void Segment::fetch_chunks(std::size_t section, std::size_t offset, std::size_t size) const {
  constexpr std::size_t page = PageVerifier::page_size, chunk = 32 * page;
  verify_whole(section_bit(format::page_checksums.id));
  const std::scoped_lock lock(fetch_mutex_);
  const std::string_view bytes = sections_[section];
  const auto has_page = [&](std::size_t at) { return pages_->has_verified(section, at, 1); };
  for (std::size_t begin = offset / chunk * chunk; begin < offset + size; begin += page) {
    if (has_page(begin)) continue;
    // A scan's reads double in size, so that it makes few requests.
    std::size_t behind = 0;
    while (is_read_in_order(section) && behind < begin && has_page(begin - behind - page)) behind += page;
    const std::size_t wanted = (std::max(offset + size, begin + behind) + chunk - 1) / chunk * chunk;
    std::size_t end = begin;
    while (end < std::min(wanted, bytes.size()) && !has_page(end)) end += page;
    const std::string_view missing = bytes.substr(begin, end - begin);
    fetch(offset_of(missing), missing.size());
    if (!pages_->verify(section, begin, missing.size())) wrong_checksum(section);
  }
}

void Segment::fetch_pages(std::size_t section, std::size_t offset, std::size_t size) const {
  constexpr std::size_t page = PageVerifier::page_size;
  const std::size_t most_ahead = is_index_of_placements(section) ? 0 : 512;
  // A scan that has read a third of the pages behind it will probably go on as far again.
  std::size_t ahead = 0;
  for (std::size_t behind = 1, read = 0; behind <= std::min(most_ahead, offset / page); ++behind) {
    read += pages_->has_verified(section, offset - behind * page, 1) ? 1 : 0;
    if (3 * read >= behind) ahead = behind;
  }
  expect_range(section, offset, size + ahead * page);
  const std::string_view pages = pages_around(sections_[section], offset, size);
  fetch(offset_of(pages), pages.size());
}

void Segment::expect_range(std::size_t section, std::size_t offset, std::size_t size) const {
  // A column that is not stored counts as verified.
  if (size == 0 || (unverified_ & section_bit(section)) == 0) return;
  const std::string_view pages = pages_around(sections_[section], offset, size);
  if (!pages.empty()) bytes_->expect(offset_of(pages), pages.size());
}

void Segment::expect_game(Slot slot) const {
  using namespace format;
  [&](auto... columns) { (expect(columns, slot), ...); }(
      times, id_ranks, whites, blacks, events, urls, white_elos, black_elos, ecos, format::plies, results,
      speeds, variants, sites, flags, starts, format::rounds, chapters, qualities, format::endings,
      time_controls, format::openings, places);
  expect(format::steps, block_rows_[slot / block_lanes], row_count(slot / block_lanes));

  const auto for_each_text = [&](const auto& visit) {
    for (const auto column : {whites, blacks, events, places, format::openings})
      visit(name_offsets, name_bytes, at(column, slot));
    for (const auto column : {urls, format::rounds, time_controls})
      visit(text_offsets, text_bytes, at(column, slot));
  };
  expect(sorted_ids, at(id_ranks, slot));
  for_each_text([&](auto offsets, auto /*bytes*/, std::uint32_t number) { expect(offsets, number, 2); });
  for_each_text([&](auto offsets, auto bytes, std::uint32_t number) {
    const std::string_view text = unverified_item(offsets, bytes, number);
    expect(bytes, static_cast<std::size_t>(text.data() - unverified(bytes).data()), text.size());
  });
}

/// Adjacent sections are fetched in one read.
void Segment::verify_whole(std::uint64_t sections) const {
  const std::scoped_lock lock(fetch_mutex_);
  const auto is_wanted = [wanted = sections & unverified_](const format::SectionEntry& entry) {
    return entry.id < format::section_count && (wanted & section_bit(entry.id)) != 0;
  };
  for (auto first = entries_.begin();
       (first = std::find_if(first, entries_.end(), is_wanted)) != entries_.end();) {
    const auto end = std::find_if_not(first, entries_.end(), is_wanted);
    fetch(first->offset, (end == entries_.end() ? header_.file_size : end->offset) - first->offset);
    for (; first != end; ++first) {
      if (!is_valid(first->id)) wrong_checksum(first->id);
    }
  }
  unverified_ &= ~sections;
}

void Segment::wrong_checksum(std::size_t section) const {
  throw_if_truncated();
  damaged(fmt::format("the checksum of section {} is wrong", section));
}

bool Segment::is_valid(std::size_t section) const {
  return std::all_of(entries_.begin(), entries_.end(), [&](const format::SectionEntry& entry) {
    return entry.id != section || has_right_checksum(bytes_->view(), entry);
  });
}

bool Segment::is_valid() const {
  return header_.file_size == file_size() &&
         std::all_of(entries_.begin(), entries_.end(),
                     [&](const format::SectionEntry& entry) { return is_valid(entry.id); });
}

void Segment::verify() const {
  fetch(0, file_size());
  for (const format::SectionEntry& entry : entries_) {
    if (!is_valid(entry.id)) wrong_checksum(entry.id);
  }
  unverified_ = 0;
}

}  // namespace dejaboard::engine
