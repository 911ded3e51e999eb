#include "segment/builder.hpp"

#include <bit>

namespace dejaboard::engine {
namespace {

constexpr std::size_t memory_budget = std::size_t{96} << 20;
/// Block and record numbers have 16 bits each.
constexpr std::size_t most_per_half = 60'000;
constexpr std::size_t bucket_count = 2 * std::bit_ceil(format::max_games);

}  // namespace

bool SegmentBuilder::is_full_for(std::size_t count) const {
  return games() + count > format::max_games || bytes_ > memory_budget ||
         compressed_blocks_.size() > most_per_half;
}

std::size_t SegmentBuilder::bucket_of(GameId id) const {
  std::size_t bucket = id.value % bucket_count;
  while (buckets_[bucket].second != 0 && buckets_[bucket].first != id) bucket = (bucket + 1) % bucket_count;
  return bucket;
}

void SegmentBuilder::expect(GameId id) const {
  if (!buckets_.empty()) __builtin_prefetch(&buckets_[id.value % bucket_count]);
}

const Game* SegmentBuilder::find(GameId id) const {
  const std::uint32_t number = buckets_.empty() ? 0 : buckets_[bucket_of(id)].second;
  return number == 0 ? nullptr : &entries_[number - 1].game;
}

void SegmentBuilder::add_entry(Game game, std::size_t block, std::size_t record_number) {
  const GameHeader& header = game.header;
  bytes_ += game.steps.capacity() * sizeof(Step) + header.white.size() + header.black.size() +
            header.event.size() + header.url.size() + game.origin.fen().size();
  if (buckets_.empty()) {
    buckets_.resize(bucket_count);
    entries_.reserve(format::max_games);
  }
  auto& [id, number] = buckets_[bucket_of(game.id)];
  if (number == 0) {
    entries_.emplace_back();
    id = game.id;
    number = static_cast<std::uint32_t>(entries_.size());
  }
  entries_[number - 1] = {std::move(game), static_cast<std::uint32_t>(block << 16U | record_number)};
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

void SegmentBuilder::write(const Sink& sink) {
  close_open_block();
  write_segment(sink, entries_, compressed_blocks_);
}

}  // namespace dejaboard::engine
