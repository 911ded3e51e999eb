#include "library/segment_builder.hpp"

namespace dejaboard {
namespace {

constexpr std::size_t memory_budget = std::size_t{96} << 20;
/// Block and record numbers have 16 bits each.
constexpr std::size_t most_per_half = 60'000;

}  // namespace

bool SegmentBuilder::is_full_for(std::size_t count) const {
  return games() + count > format::max_games || bytes_ > memory_budget ||
         compressed_blocks_.size() > most_per_half;
}

const Game* SegmentBuilder::find(GameId id) const {
  const auto found = entry_of_id_.find(id.value);
  return found == entry_of_id_.end() ? nullptr : &entries_[found->second].game;
}

void SegmentBuilder::add_entry(Game game, std::size_t block, std::size_t record_number) {
  const GameHeader& header = game.header;
  bytes_ += game.steps.capacity() * sizeof(Step) + header.white.size() + header.black.size() +
            header.event.size() + header.url.size() + game.start_fen.size();
  const auto [known, is_new] = entry_of_id_.try_emplace(game.id.value, entries_.size());
  if (is_new) entries_.emplace_back();
  entries_[known->second] = {std::move(game), static_cast<std::uint32_t>(block << 16U | record_number)};
}

void SegmentBuilder::add(Game game, Record record) {
  add_entry(std::move(game), compressed_blocks_.size(), open_block_.count());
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

void SegmentBuilder::add_from_block(Game game, std::size_t record_number) {
  add_entry(std::move(game), compressed_blocks_.size() - 1, record_number);
}

void SegmentBuilder::write(const File& file) {
  close_open_block();
  write_segment(file, entries_, compressed_blocks_);
}

}  // namespace dejaboard
