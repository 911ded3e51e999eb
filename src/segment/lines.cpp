#include "segment/lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace dejaboard::engine {
namespace {

/// A range of other bytes, which must outlive it.
class NestedBytes : public Bytes {
 public:
  NestedBytes(const Bytes& outer, std::string_view range, std::size_t number)
      : outer_(outer),
        range_(range),
        offset_(static_cast<std::size_t>(range.data() - outer.view().data())),
        suffix_(fmt::format("-{}", number)) {}

  std::string_view view() const override { return range_; }
  bool is_truncated() const override { return outer_.is_truncated(); }
  Fetching fetching() const override { return outer_.fetching(); }
  void fetch(std::size_t offset, std::size_t size) const override { outer_.fetch(offset_ + offset, size); }
  void expect(std::size_t offset, std::size_t size) const override { outer_.expect(offset_ + offset, size); }
  std::string read_index(const std::string& name) const override { return outer_.read_index(name + suffix_); }
  bool write_index(const std::string& name, std::string_view bytes) const override {
    return outer_.write_index(name + suffix_, bytes);
  }

 private:
  const Bytes& outer_;
  std::string_view range_;
  std::size_t offset_;
  std::string suffix_;
};

struct OpenLines {
  explicit OpenLines(const Segment& segment) : segments(segment.open_lines()) {}

  std::vector<std::unique_ptr<const Segment>> segments;
};

StoredVariation variation_at(const Segment& owner, std::size_t place) {
  if (place >= owner.size_of(format::variations)) owner.damaged("a variation is missing");
  const StoredVariation variation = owner.at(format::variations, place);
  if (variation.slot >= owner.games() || variation.parent >= variation.number || variation.number > place + 1)
    owner.damaged("a variation lies out of place");
  return variation;
}

/// The place of a game's first variation in `format::variations`, or of where it would be.
std::size_t first_variation_of(const Segment& owner, Slot slot) {
  std::size_t low = 0;
  for (std::size_t high = owner.size_of(format::variations); low < high;) {
    const std::size_t middle = low + (high - low) / 2;
    owner.at(format::variations, middle).slot < slot ? low = middle + 1 : high = middle;
  }
  return low;
}

Lane lane_of(const Segment& owner, StoredVariation variation) {
  const auto segments = line_segments(owner);
  const std::size_t number = variation.lane >> 16U;
  const Slot slot = variation.lane & 0xffffU;
  if (number >= segments.size() || slot >= segments[number]->games())
    owner.damaged("a variation's line is missing");
  return {segments[number].get(), slot};
}

}  // namespace

std::vector<std::unique_ptr<const Segment>> Segment::open_lines() const {
  const std::size_t count = std::max<std::size_t>(size_of(format::line_offsets), 1) - 1;
  std::vector<std::unique_ptr<const Segment>> segments(count);
  fetching_together(count, [&](std::size_t number) {
    const std::string_view range = unverified_item(format::line_offsets, format::line_bytes, number);
    if (offset_of(range) % format::alignment != 0) damaged("its lines lie out of place");
    auto lines = std::make_unique<Segment>(name_, std::make_shared<NestedBytes>(*bytes_, range, number));
    if (lines->size_of(format::line_variations) != lines->games() || !has_annotations())
      damaged("its lines do not add up");
    lines->owner_ = this;
    segments[number] = std::move(lines);
  });
  return segments;
}

std::span<const std::unique_ptr<const Segment>> line_segments(const Segment& segment) {
  if (segment.size_of(format::variations) == 0) return {};
  return segment.derived<OpenLines>().segments;
}

GameLine line_in(const Segment& segment, Slot slot) {
  if (!segment.is_of_lines()) return {slot};
  const StoredVariation variation = variation_at(segment.owner(), segment.at(format::line_variations, slot));
  return {variation.slot, variation.number};
}

Lane lane_of(const Segment& owner, GameLine line) {
  if (line.number == 0) return {&owner, line.slot};
  return lane_of(owner, variation_at(owner, first_variation_of(owner, line.slot) + line.number - 1));
}

Annotations annotations_of(const Segment& owner, Slot slot) {
  if (!owner.has_annotations()) return {};
  Annotations annotations{std::string(owner.notes(slot))};
  if ((owner.at(format::flags, slot) & format::variations_flag) == 0) return annotations;
  std::vector<Variation>& variations = annotations.variations;
  for (std::size_t place = first_variation_of(owner, slot); place < owner.size_of(format::variations);
       ++place) {
    const StoredVariation stored = variation_at(owner, place);
    if (stored.slot != slot) break;
    if (stored.number != variations.size() + 1) owner.damaged("a variation lies out of place");
    const auto [lines, lane] = lane_of(owner, stored);
    const std::vector<Step> steps = lines->steps(lane);
    const auto own = std::span(steps).subspan(first_plies(steps, stored.first_ply).size());
    variations.push_back({stored.parent,
                          stored.first_ply,
                          {own.begin(), own.end()},
                          lines->at(format::endings, lane),
                          std::string(owner.notes(owner.games() + place))});
  }
  return annotations;
}

LineWalk::LineWalk(const Segment& segment, Slot slot)
    : owner_(segment.owner()), last_ply_(segment.at(format::plies, slot)) {
  const GameLine line = line_in(segment, slot);
  game_ = line.slot;
  number_ = line.number;
  if (line.number != 0) first_variation_ = segment.at(format::line_variations, slot) - (line.number - 1U);
}

std::optional<LineSection> LineWalk::next() {
  if (!number_) return std::nullopt;
  const LineNumber number = *number_;
  if (number == 0) {
    number_.reset();
    return LineSection{0, 0, last_ply_, owner_.has_annotations() ? owner_.notes(game_) : ""};
  }
  const std::size_t place = first_variation_ + number - 1;
  const StoredVariation variation = variation_at(owner_, place);
  if (variation.number != number || variation.first_ply > last_ply_)
    owner_.damaged("a variation lies out of place");
  number_ = variation.parent;
  return LineSection{number, variation.first_ply, std::exchange(last_ply_, variation.first_ply),
                     owner_.notes(owner_.games() + place)};
}

}  // namespace dejaboard::engine
