#include "browser/page_bytes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "dejaboard/error.hpp"

namespace dejaboard::engine {

std::span<char> PageBytes::room() const {
  if (!room_) room_ = std::make_unique_for_overwrite<char[]>(size_);
  return {room_.get(), size_};
}

RangeSet::Range PageBytes::around(RangeSet::Range range, std::size_t granule) const {
  return {range.first / granule * granule, std::min((range.second + granule - 1) / granule * granule, size_)};
}

void PageBytes::fetch(std::size_t offset, std::size_t size) const {
  // A read is a message to another of the browser's processes, which takes as long as copying this much.
  constexpr std::size_t granule = std::size_t{1} << 20U;
  const auto [first, last] = around({offset, offset + size}, granule);
  for (const auto& [begin, end] : present_.gaps_in(first, last)) {
    if (const std::string failure = page_.read_blob(name_, begin, room().subspan(begin, end - begin));
        !failure.empty())
      throw DamagedLibrary(fmt::format("the browser cannot read {}: {}", name_, failure));
    present_.add(begin, end);
  }
}

void PageBytes::supply(std::size_t offset, std::string_view bytes) {
  // What has come before may have been verified, and is not overwritten.
  for (const auto& [begin, end] : present_.gaps_in(offset, std::min(offset + bytes.size(), size_))) {
    bytes.copy(&room()[begin], end - begin, begin - offset);
    present_.add(begin, end);
  }
}

bool PageBytes::write_index(const std::string& name, std::string_view bytes) const {
  page_.write_index(name_, name, bytes);
  return true;
}

}  // namespace dejaboard::engine
