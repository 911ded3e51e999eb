#include "collection/collection_writer.hpp"

#include <algorithm>
#include <utility>

namespace dejaboard::engine {

/// Whether the collection seems to have more than a few of the batch's records. Storing the batch's
/// compressed block whole would then waste room on records that are dropped.
bool CollectionWriter::has_known_ids(const GameBatch& batch) {
  constexpr std::size_t games_per_tolerated = 32;
  std::size_t known = 0;
  return std::any_of(batch.copies.begin(), batch.copies.end(), [&](const Copy& copy) {
    const auto count_if_own = [&](CopyPlace place) {
      known += static_cast<std::size_t>(records_.is_own(place));
      return !records_.is_own(place);
    };
    if (records_.index().may_have(id_key(copy.own_id))) {
      records_.index().find(id_key(copy.own_id), count_if_own);
      records_.index().find(alias_key(copy.own_id), count_if_own);
    }
    return known * games_per_tolerated > batch.copies.size();
  });
}

void CollectionWriter::add(GameBatch batch) {
  constexpr std::size_t look_ahead = 8;
  const DuplicateIndex& index = records_.index();
  const std::size_t count = batch.copies.size();
  records_.make_room(batch.compressed.empty() ? 1 : count);
  for (const Copy& copy : batch.copies) index.prefetch(id_key(copy.own_id));
  const bool as_one_block = !batch.compressed.empty() && !has_known_ids(batch);
  if (as_one_block) records_.builder().add_block(std::move(batch.compressed));
  for (std::size_t number = 0; number < count; ++number) {
    const Copy& later = batch.copies[std::min(number + look_ahead, count - 1)];
    if (later.game.header.site != Site::none) index.prefetch(alias_key(later.own_id));
    for (const WideKey trait : batch.traits[std::min(number + look_ahead, count - 1)]) {
      if (trait != 0) index.prefetch(trait_key(trait));
    }
    if (!as_one_block) records_.make_room(1);
    Copy& copy = batch.copies[number];
    if (!rule_.admit(copy, batch.traits[number], [&] { return batch.records[number]; })) continue;
    if (as_one_block) {
      records_.builder().add_from_block(std::move(copy), number);
    } else {
      records_.builder().add(std::move(copy), batch.records[number]);
    }
  }
}

void CollectionWriter::add_one(GameBatch& batch, std::size_t number) {
  records_.make_room(1);
  Copy& copy = batch.copies[number];
  if (rule_.admit(copy, batch.traits[number], [&] { return batch.records[number]; }))
    records_.builder().add(std::move(copy), batch.records[number]);
}

void CollectionWriter::count_as_updated(const AddedCounts& before) {
  const AddedCounts after = rule_.counts();
  replacing_as_new_ += (after.added - after.updated) - (before.added - before.updated);
  replacing_as_copies_ += after.copies - before.copies;
}

void CollectionWriter::replace(GameBatch batch, const std::vector<Replacement>& replacements) {
  const AddedCounts before = rule_.counts();
  add(std::move(batch));
  count_as_updated(before);
  replacements_.insert(replacements_.end(), replacements.begin(), replacements.end());
}

void CollectionWriter::revise(Revision revision) {
  records_.withdraw(revision.outdated);
  withdrawn_.merge(revision.outdated);
  removed_games_ += revision.removed_games;
  // The successors go first, so that no new game can take one's id.
  const AddedCounts before = rule_.counts();
  std::vector<std::pair<GameBatch*, std::size_t>> others;
  for (GameBatch& batch : revision.batches) {
    for (std::size_t number = 0; number < batch.copies.size(); ++number) {
      if (revision.successors.contains(batch.copies[number].digest)) {
        add_one(batch, number);
      } else {
        others.emplace_back(&batch, number);
      }
    }
  }
  count_as_updated(before);
  for (const auto& [batch, number] : others) add_one(*batch, number);
}

AddedCounts CollectionWriter::counts() const {
  AddedCounts counts = rule_.counts();
  counts.added += replacing_as_copies_;
  counts.updated += replacing_as_new_ + replacing_as_copies_;
  counts.duplicates -= replacing_as_copies_;
  counts.copies -= replacing_as_copies_;
  counts.removed = removed_games_;
  return counts;
}

void CollectionWriter::add_unless_stored_elsewhere(GameBatch batch) {
  for (std::size_t number = 0; number < batch.copies.size(); ++number) {
    if (!rule_.has_identical(batch.copies[number], batch.traits[number])) add_one(batch, number);
  }
}

}  // namespace dejaboard::engine
