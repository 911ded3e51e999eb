#include "library/collection_writer.hpp"

#include <algorithm>
#include <bit>
#include <memory>
#include <string_view>
#include <system_error>
#include <utility>

#include "platform/files.hpp"
#include "platform/mapped_file.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::size_t games_per_word = 4;
constexpr std::size_t most_words = std::size_t{1} << 25;  // 256 MB, roomy up to 130 million games
/// Marking this many ids costs about as much as one search of one segment.
constexpr std::size_t marks_per_search = 16;

/// Ids are hashes already: the high bits choose four bits of the word that the low bits choose.
std::uint64_t bits_of(GameId id) {
  std::uint64_t bits = 0;
  for (unsigned shift = 40; shift < 64; shift += 6) bits |= std::uint64_t{1} << ((id.value >> shift) & 63U);
  return bits;
}

bool continues(const std::vector<Step>& longer, const std::vector<Step>& stored) {
  return longer.size() > stored.size() && std::equal(stored.begin(), stored.end(), longer.begin());
}

std::filesystem::path final_name(std::filesystem::path temporary) {
  return temporary.replace_extension(".seg");
}

}  // namespace

void IdIndex::add(SegmentPtr segment) {
  games_ += segment->games();
  segments_.push_back(std::move(segment));
  if (filter_.empty()) return;
  if (games_ > filter_.size() * games_per_word && filter_.size() < most_words) {
    build_filter();
  } else {
    mark(*segments_.back());
  }
}

void IdIndex::mark(const Segment& segment) {
  for (const GameId id : segment[format::sorted_ids]) filter_[id.value & (filter_.size() - 1)] |= bits_of(id);
  segment.release_pages();
}

void IdIndex::build_filter() {
  filter_ = {};
  filter_.resize(std::min(most_words, std::bit_ceil(2 * games_ / games_per_word + 1)));
  for (const SegmentPtr& segment : segments_) mark(*segment);
}

std::optional<IdIndex::Place> IdIndex::find(GameId id) {
  if (filter_.empty() && searches_ * marks_per_search > games_) build_filter();
  if (!filter_.empty() && (~filter_[id.value & (filter_.size() - 1)] & bits_of(id)) != 0) return std::nullopt;
  for (std::size_t number = segments_.size(); number-- > 0;) {
    ++searches_;
    if (const std::optional<Slot> slot = segments_[number]->find(id)) return Place{number, *slot};
  }
  return std::nullopt;
}

CollectionWriter::CollectionWriter(std::filesystem::path directory, std::vector<CollectionSegment> existing,
                                   Files files)
    : directory_(std::move(directory)), files_(files), segments_(std::move(existing)) {
  for (const CollectionSegment& entry : segments_) index_.add(entry.segment);
}

CollectionWriter::~CollectionWriter() {
  std::error_code ignored;
  for (const std::filesystem::path& path : temporary_files_) std::filesystem::remove(path, ignored);
}

bool CollectionWriter::admit(const Game& game) {
  bool wanted = true;
  if (const Game* pending = builder_.find(game.id)) {
    wanted = continues(game.steps, pending->steps);
  } else if (const std::optional<IdIndex::Place> place = index_.find(game.id)) {
    CollectionSegment& holder = segments_[place->segment];
    wanted = game.plies > (*holder.segment)[format::plies][place->slot] &&
             continues(game.steps, holder.segment->steps(place->slot));
    if (wanted) holder.superseded.insert(place->slot);
  }
  ++(wanted ? counts_.added : counts_.duplicates);
  counts_.truncated += static_cast<std::size_t>(wanted && game.truncated);
  return wanted;
}

void CollectionWriter::add(Game game, Record record) {
  if (builder_.is_full_for(1)) write_segment();
  if (admit(game)) builder_.add(std::move(game), record);
}

bool CollectionWriter::has_only_new_games(const GameBatch& batch) {
  return std::none_of(batch.games.begin(), batch.games.end(), [&](const Game& game) {
    return builder_.find(game.id) != nullptr || index_.find(game.id);
  });
}

void CollectionWriter::add(GameBatch batch) {
  for (const Game& game : batch.games) builder_.expect(game.id);
  const bool as_one_block = !batch.compressed.empty() && has_only_new_games(batch);
  if (as_one_block) {
    if (builder_.is_full_for(batch.games.size())) write_segment();
    builder_.add_block(std::move(batch.compressed));
  }
  for (std::size_t number = 0; number < batch.games.size(); ++number) {
    Game& game = batch.games[number];
    if (!as_one_block) {
      add(std::move(game), batch.records[number]);
    } else if (admit(game)) {
      builder_.add_from_block(std::move(game), number);
    }
  }
}

void CollectionWriter::write_segment() {
  if (builder_.games() == 0) return;
  const std::filesystem::path path = directory_ / (random_name() + ".tmp");
  const File file(path, File::Mode::create);
  temporary_files_.push_back(path);
  builder_.write([&](std::string_view bytes) { file.write(bytes); });
  builder_ = {};
  segments_.push_back({std::make_shared<Segment>(final_name(path), std::make_shared<MappedFile>(path)), {}});
  index_.add(segments_.back().segment);
  if (files_ == Files::nameless) {
    std::filesystem::remove(path);
    temporary_files_.pop_back();
  } else {
    file.start_sync();
  }
}

const std::vector<CollectionSegment>& CollectionWriter::finish() {
  write_segment();
  return segments_;
}

void CollectionWriter::keep_files() {
  if (temporary_files_.empty()) return;
  for (const std::filesystem::path& path : temporary_files_) {
    File(path, File::Mode::read).sync();
    std::filesystem::rename(path, final_name(path));
  }
  temporary_files_.clear();
  File(directory_, File::Mode::read).sync();
}

}  // namespace dejaboard::engine
