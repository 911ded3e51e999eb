#include "cluster/import/judging.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "collection/duplicates/rule.hpp"

namespace dejaboard::engine {
namespace {

/// A few records of a data set, with the methods of `RecordStore` that `DuplicateRule` needs. Each record
/// counts as a segment of its own, so a place's `segment` is the record's number here.
class SuspectRecords {
 public:
  struct Entry {
    CopyNumber number;
    std::uint32_t collection = 0;
    Copy copy;
    Overlaps overlaps{};

    Rank rank() const { return {copy.preference(), collection, copy.digest}; }
  };

  explicit SuspectRecords(const OpenShard& open) : open_(open) {}

  const std::vector<Entry>& entries() const { return entries_; }

  CopyPlace add(Entry entry, const Traits& traits) {
    const CopyPlace place{static_cast<std::uint32_t>(entries_.size()), 0};
    for_each_key(entry.copy.game.id, entry.copy.own_id, traits,
                 [&](DuplicateKey key) { places_[key].push_back(place); });
    entries_.push_back(std::move(entry));
    return place;
  }

  /// Says which record will be entered next, and under which id its segment has it.
  void expect(CopyNumber number, std::uint32_t collection, GameId stored_id) {
    next_ = number;
    own_ = collection;
    stored_id_ = stored_id;
  }

  /// A new game takes the id that its record is stored under, unless another game has it. That differs from
  /// the record's own id only after a migration, which keeps the ids of games in this way.
  CopyPlace enter(Copy copy, const Traits& traits) {
    if (copy.game.id != stored_id_ && !has_game(copy.game.id) && !has_game(stored_id_))
      copy.game.id = stored_id_;
    return add({next_, own_, std::move(copy)}, traits);
  }

  Record record_of(CopyNumber number) {
    return records_.read(open_(number.shard())->segment(), number.slot());
  }

  const SuspectRecords& index() const { return *this; }
  bool may_have(DuplicateKey key) const { return places_.contains(key & ~1U) || places_.contains(key | 1U); }
  void find(DuplicateKey key, const auto& visit) const {
    if (const auto found = places_.find(key); found != places_.end()) {
      for (auto place = found->second.rbegin(); place != found->second.rend() && visit(*place);) ++place;
    }
  }

  CollectionId own_collection() const { return own_; }
  bool has(CopyPlace place) const { return place.segment < entries_.size(); }
  bool is_own(CopyPlace place) const { return entries_[place.segment].collection == own_; }
  const Overlaps& overlaps(CopyPlace place) const { return entries_[place.segment].overlaps; }
  Overlaps& change_overlaps(CopyPlace place) { return entries_[place.segment].overlaps; }
  const Game& game(CopyPlace place) const { return entries_[place.segment].copy.game; }
  GameId id(CopyPlace place) const { return game(place).id; }
  std::uint64_t digest(CopyPlace place) const { return entries_[place.segment].copy.digest; }
  std::uint16_t edition(CopyPlace place) const { return entries_[place.segment].copy.edition; }
  Rank rank(CopyPlace place) const { return entries_[place.segment].rank(); }
  bool may_share_moves(CopyPlace place, const Game& other) const {
    return engine::may_share_moves(game(place), other);
  }
  Record record(CopyPlace place) { return record_of(entries_[place.segment].number); }

 private:
  bool has_game(GameId wanted) const {
    bool is_found = false;
    find(id_key(wanted), [&](CopyPlace place) {
      is_found = id(place) == wanted;
      return !is_found;
    });
    return is_found;
  }

  const OpenShard& open_;
  std::vector<Entry> entries_;
  std::unordered_map<DuplicateKey, std::vector<CopyPlace>> places_;
  CopyNumber next_;
  std::uint32_t own_ = 0;
  GameId stored_id_{};
  RecordReader records_;
};

using CopiesByShard = std::map<std::uint32_t, std::set<CopyNumber>>;

/// Returns the suspects and the known duplicates of the old ones. A new record must match every copy of a
/// game, even a copy with which it shares no key.
CopiesByShard with_known_duplicates(std::span<const Suspect> suspects, std::uint32_t first_new,
                                    const OpenShard& open) {
  CopiesByShard copies;
  for (const Suspect& suspect : suspects) copies[suspect.copy.shard()].insert(suspect.copy);
  std::vector<CopyNumber> duplicates;
  for (const auto& [number, own] : copies) {
    if (number >= first_new) break;
    const std::shared_ptr<const Shard> shard = open(number);
    for (const CopyNumber copy : own) {
      for (const Finding& finding : shard->findings_about(copy.slot())) {
        if (finding.is_about_a_duplicate()) duplicates.push_back({finding.value});
      }
    }
  }
  for (const CopyNumber duplicate : duplicates) copies[duplicate.shard()].insert(duplicate);
  return copies;
}

/// Enters a record as an earlier import left it.
void restore(SuspectRecords::Entry entry, std::span<const Finding> findings, SuspectRecords& records) {
  for (const Finding& finding : findings) {
    if (finding.kind == Finding::Kind::dropped) return;
    if (finding.kind == Finding::Kind::edition)
      entry.copy.edition = static_cast<std::uint16_t>(finding.value);
    if (finding.kind == Finding::Kind::has_better_duplicate)
      (finding.collection == entry.collection ? entry.overlaps.replaced : entry.overlaps.hidden).insert(0);
  }
  const Traits traits = traits_of(entry.copy.game);
  records.add(std::move(entry), traits);
}

/// Adds the findings about the record that was entered last, and about its duplicates.
void note_findings(const SuspectRecords& records, GameId stored_id, std::vector<Finding>& findings) {
  using enum Finding::Kind;
  const SuspectRecords::Entry& entry = records.entries().back();
  const Copy& copy = entry.copy;
  if (copy.game.id != stored_id) findings.push_back({entry.number, renamed, 0, copy.game.id.value});
  if (copy.edition != 0) findings.push_back({entry.number, edition, 0, copy.edition});
  records.find(id_key(copy.game.id), [&](CopyPlace place) {
    const SuspectRecords::Entry& duplicate = records.entries()[place.segment];
    if (duplicate.number == entry.number || duplicate.copy.game.id != copy.game.id) return true;
    const bool is_worse = entry.rank() < duplicate.rank();
    findings.push_back({entry.number, is_worse ? has_better_duplicate : has_worse_duplicate,
                        duplicate.collection, duplicate.number.value});
    findings.push_back({duplicate.number, is_worse ? has_worse_duplicate : has_better_duplicate,
                        entry.collection, entry.number.value});
    return true;
  });
}

}  // namespace

Judgement judge(std::span<const Suspect> suspects, const Manifest& manifest, std::uint32_t first_new,
                const OpenShard& open, const Stop& stop) {
  std::set<std::uint64_t> judged_shards;
  for (const Suspect& suspect : suspects) judged_shards.insert(suspect.shard);
  SuspectRecords records(open);
  Judgement judgement;
  for (const auto& [number, copies] : with_known_duplicates(suspects, first_new, open)) {
    const std::shared_ptr<const Shard> shard = open(number);
    const Segment& segment = shard->segment();
    const std::uint32_t collection = manifest.shards.at(number).collection;
    const std::vector<GameId> own_ids = segment.own_ids();
    for (const CopyNumber place : copies) {
      stop.check();
      Copy copy{segment.game(place.slot()), own_ids[place.slot()], segment.digest(place.slot())};
      if (number < first_new) {
        restore({place, collection, std::move(copy)}, shard->findings_about(place.slot()), records);
        continue;
      }
      DuplicateRule rule(records);
      const GameId stored_id = copy.game.id;
      records.expect(place, collection, stored_id);
      const bool is_kept = rule.admit(copy, traits_of(copy.game), [&] { return records.record_of(place); });
      if (!judged_shards.contains(number)) continue;
      AddedCounts counts = rule.counts();
      counts.truncated = copy.game.truncated ? counts.duplicates : 0;
      judgement.counts.count(counts);
      if (is_kept) {
        note_findings(records, stored_id, judgement.findings);
      } else {
        judgement.findings.push_back({place, Finding::Kind::dropped, collection});
      }
    }
  }
  return judgement;
}

}  // namespace dejaboard::engine
