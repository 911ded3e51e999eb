#include "segment/builder.hpp"

#include <utility>

#include "segment/line_layout.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::size_t memory_budget = std::size_t{96} << 20;
/// Block and record numbers have 16 bits each.
constexpr std::size_t most_per_half = 60'000;

}  // namespace

bool SegmentBuilder::is_full_for(std::size_t count) const {
  return games() + count > format::max_games || bytes_ > memory_budget ||
         compressed_blocks_.size() > most_per_half;
}

void SegmentBuilder::add_entry(Copy&& copy, std::size_t block, std::size_t record_number) {
  const Game& game = copy.game;
  const GameHeader& header = game.header;
  bytes_ += game.steps.capacity() * sizeof(Step) + header.white.size() + header.black.size() +
            header.event.size() + header.place.size() + header.round.size() + header.url.size() +
            game.origin.fen().size() + memory_to_lay_out(copy.annotations);
  if (entries_.empty()) entries_.reserve(format::max_games);
  entries_.emplace_back(std::move(copy), static_cast<std::uint32_t>(block << 16U | record_number));
}

void SegmentBuilder::add(Copy copy, Record record) {
  add_entry(std::move(copy), compressed_blocks_.size(), open_block_.count());
  open_block_.add(record);
  if (open_block_.size() >= RecordBlock::target_size || open_block_.count() >= most_per_half)
    close_open_block();
}

void SegmentBuilder::close_open_block() {
  if (open_block_.count() == 0) return;
  bytes_ += compressed_blocks_.emplace_back(open_block_.compress()).size();
  open_block_ = {};
}

void SegmentBuilder::add_block(std::string compressed) {
  close_open_block();
  bytes_ += compressed.size();
  compressed_blocks_.push_back(std::move(compressed));
}

void SegmentBuilder::add_from_block(Copy&& copy, std::size_t record_number) {
  add_entry(std::move(copy), compressed_blocks_.size() - 1, record_number);
}

Record SegmentBuilder::record(std::size_t number) {
  const std::uint32_t place = entries_[number].record_place;
  const std::size_t block = place >> 16U;
  if (block == compressed_blocks_.size()) return open_block_[place & 0xffffU];
  if (std::exchange(unpacked_number_, block) != block) unpacked_ = RecordBlock(compressed_blocks_[block]);
  return unpacked_[place & 0xffffU];
}

std::vector<Slot> SegmentBuilder::write(const Sink& sink, std::string_view collection) {
  close_open_block();
  Layout layout = lay_out_games(entries_, compressed_blocks_);
  layout.sections.set(format::collection_name, collection);
  lay_out_annotations(layout, entries_);
  layout.write(sink);
  return std::move(layout.slots);
}

}  // namespace dejaboard::engine
