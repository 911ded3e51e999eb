#include "library/collection_writer.hpp"

#include <algorithm>
#include <utility>

namespace dejaboard::engine {

/// Whether the collection may have some of the records, which a block that is stored whole would hold in
/// vain.
bool CollectionWriter::has_known_ids(const GameBatch& batch) {
  constexpr std::size_t games_per_tolerated = 32;
  std::size_t known = 0;
  return std::any_of(batch.copies.begin(), batch.copies.end(), [&](const Copy& copy) {
    for (const TwinKey key : {id_key(copy.own_id), alias_key(copy.own_id)}) {
      std::size_t seen = 0;
      holdings_.index().find(key, [&](CopyPlace place) {
        known += static_cast<std::size_t>(holdings_.is_own(place));
        return !holdings_.is_own(place) && ++seen < most_places_per_key;
      });
    }
    return known * games_per_tolerated > batch.copies.size();
  });
}

void CollectionWriter::add(GameBatch batch) {
  constexpr std::size_t look_ahead = 8;
  const TwinIndex& index = holdings_.index();
  const std::size_t count = batch.copies.size();
  holdings_.make_room(batch.compressed.empty() ? 1 : count);
  for (const Copy& copy : batch.copies) index.expect(id_key(copy.own_id));
  const bool as_one_block = !batch.compressed.empty() && !has_known_ids(batch);
  if (as_one_block) holdings_.builder().add_block(std::move(batch.compressed));
  for (std::size_t number = 0; number < count; ++number) {
    for (const WideKey trait : batch.traits[std::min(number + look_ahead, count - 1)])
      index.expect(trait_key(trait));
    if (!as_one_block) holdings_.make_room(1);
    Copy& copy = batch.copies[number];
    if (!rule_.admit(copy, batch.traits[number], [&] { return batch.records[number]; })) continue;
    if (as_one_block) {
      holdings_.builder().add_from_block(std::move(copy), number);
    } else {
      holdings_.builder().add(std::move(copy), batch.records[number]);
    }
  }
}

void CollectionWriter::add_unless_held_elsewhere(GameBatch batch) {
  for (std::size_t number = 0; number < batch.copies.size(); ++number) {
    holdings_.make_room(1);
    Copy& copy = batch.copies[number];
    if (!rule_.is_held(copy, batch.traits[number]) &&
        rule_.admit(copy, batch.traits[number], [&] { return batch.records[number]; }))
      holdings_.builder().add(std::move(copy), batch.records[number]);
  }
}

}  // namespace dejaboard::engine
