#include "collection/backup_marks.hpp"

#include <algorithm>
#include <span>

namespace dejaboard::engine {

BackupMarks::BackupMarks(const Snapshot& all_copies) {
  std::vector<CandidateSegment> candidates;
  CollectionId collection = 0;
  for (std::size_t number = 0; number < all_copies.parts.size(); ++number) {
    const Part& part = all_copies.parts[number];
    if (number > 0 && part.collection != all_copies.parts[number - 1].collection) ++collection;
    candidates.push_back({part.segment, collection});
    editions_.emplace_back(part.segment->games());
    for (const GameId id : (*part.segment)[format::sorted_ids])
      backup_ += static_cast<std::uint32_t>(id.value);
  }
  // Stored editions may tie, and then the collections decide. A backup has none, so it numbers the copies
  // afresh in a way that gives the same order: see `preference_of`.
  for_each_duplicate_group(candidates, [&](std::span<const RankedCopy> copies) {
    const auto is_annotated = [&](const RankedCopy& copy) {
      return notes_of((*candidates[copy.candidate].segment)[format::qualities][copy.slot]) == Notes::written;
    };
    std::size_t next = 0;
    const auto number = [&](const RankedCopy& copy) {
      editions_[copy.candidate][copy.slot] =
          static_cast<std::uint16_t>(std::min<std::size_t>(next++, 0xffff));
    };
    for (const RankedCopy& copy : copies) {
      if (!is_annotated(copy)) number(copy);
    }
    for (auto copy = copies.rbegin(); copy != copies.rend(); ++copy) {
      if (is_annotated(*copy)) number(*copy);
    }
  });
}

BackupMark BackupMarks::of(GamePlace place) const {
  return {place.segment().id(place.slot), editions_[place.part][place.slot], backup_};
}

}  // namespace dejaboard::engine
