#include "cluster/import/judging.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "collection/duplicates/rule.hpp"
#include "collection/stored_copies.hpp"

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
    for_each_key(entry.copy, traits, [&](DuplicateKey key) { places_[key].push_back(place); });
    entries_.push_back(std::move(entry));
    return place;
  }

  /// Says which record will be entered next.
  void expect(CopyNumber number, std::uint32_t collection) {
    next_ = number;
    own_ = collection;
  }

  CopyPlace enter(const Copy& copy, const Traits& traits) { return add({next_, own_, copy}, traits); }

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

  /// Places never change here, but which of them are the collection's own does.
  std::size_t generation() const { return own_; }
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
  const OpenShard& open_;
  std::vector<Entry> entries_;
  std::unordered_map<DuplicateKey, std::vector<CopyPlace>> places_;
  CopyNumber next_;
  std::uint32_t own_ = 0;
  RecordReader records_;
};

using CopiesByShard = std::map<std::uint32_t, std::set<CopyNumber>>;

/// Returns the suspects and all the known copies of their games. A new record must be compatible with every
/// copy of a game, even one with which it shares no key.
CopiesByShard with_known_duplicates(std::span<const Suspect> suspects, std::uint32_t first_new,
                                    const OpenShard& open) {
  CopiesByShard copies;
  CopiesByShard unread;
  const auto add = [&](CopyNumber copy) {
    if (copies[copy.shard()].insert(copy).second && copy.shard() < first_new)
      unread[copy.shard()].insert(copy);
  };
  for (const Suspect& suspect : suspects) add(suspect.copy);
  while (!unread.empty()) {
    const CopiesByShard reading = std::exchange(unread, {});
    for (const auto& [number, own] : reading) {
      const std::shared_ptr<const Shard> shard = open(number);
      for (const CopyNumber copy : own) {
        for (const Finding& finding : shard->findings_about(copy.slot())) {
          if (finding.is_about_a_duplicate()) add({finding.value});
        }
      }
    }
  }
  return copies;
}

class SuspectJudge {
 public:
  explicit SuspectJudge(const OpenShard& open) : records_(open), rule_(records_) {}

  /// Enters a record as an earlier import left it. All of these must come before any new one.
  void restore(SuspectRecords::Entry entry, std::span<const Finding> findings) {
    for (const Finding& finding : findings) {
      if (finding.kind == Finding::Kind::dropped) return;
      if (finding.kind == Finding::Kind::edition)
        entry.copy.edition = static_cast<std::uint16_t>(finding.value);
      if (finding.kind == Finding::Kind::has_better_duplicate)
        (finding.collection == entry.collection ? entry.overlaps.replaced : entry.overlaps.hidden).insert(0);
    }
    const Traits traits = traits_of(entry.copy.game);
    records_.add(std::move(entry), traits);
    note_last_entry();
  }

  void admit(CopyNumber number, std::uint32_t collection, Copy copy) {
    using enum Finding::Kind;
    const GameId stored_id = copy.game.id;
    const std::uint16_t stored_edition = copy.edition;
    const std::size_t duplicates = rule_.counts().duplicates;
    records_.expect(number, collection);
    const bool is_kept = rule_.admit(copy, traits_of(copy.game), [&] { return records_.record_of(number); });
    if (copy.game.truncated) truncated_ += rule_.counts().duplicates - duplicates;
    if (copy.game.id != stored_id) findings_.push_back({number, renamed, 0, copy.game.id.value});
    if (!is_kept) return findings_.push_back({number, dropped, collection});
    if (copy.edition != stored_edition) findings_.push_back({number, edition, 0, copy.edition});
    compare_last_entry();
    note_last_entry();
  }

  Judgement finish() && {
    AddedCounts counts = rule_.counts();
    counts.truncated = truncated_;
    return {std::move(findings_), counts};
  }

 private:
  /// The numbers of the entries that a game's next copy is compared with.
  struct KnownGame {
    std::size_t first = 0;
    std::map<std::uint32_t, std::size_t> best_by_collection{};
  };

  void note_last_entry() {
    const std::size_t last = records_.entries().size() - 1;
    const SuspectRecords::Entry& entry = records_.entries()[last];
    KnownGame& game = games_.try_emplace(entry.copy.game.id.value, KnownGame{last}).first->second;
    if (entry.overlaps.replaced.empty()) game.best_by_collection[entry.collection] = last;
  }

  void compare_last_entry() {
    using enum Finding::Kind;
    const SuspectRecords::Entry& entry = records_.entries().back();
    const auto game = games_.find(entry.copy.game.id.value);
    if (game == games_.end()) return;
    std::set<std::size_t> others{game->second.first};
    for (const auto& [collection, best] : game->second.best_by_collection) others.insert(best);
    for (const std::size_t number : others) {
      const SuspectRecords::Entry& other = records_.entries()[number];
      const bool is_worse = entry.rank() < other.rank();
      findings_.push_back({entry.number, is_worse ? has_better_duplicate : has_worse_duplicate,
                           other.collection, other.number.value});
      findings_.push_back({other.number, is_worse ? has_worse_duplicate : has_better_duplicate,
                           entry.collection, entry.number.value});
    }
  }

  SuspectRecords records_;
  DuplicateRule<SuspectRecords> rule_;
  /// By the value of their ids.
  std::unordered_map<std::uint64_t, KnownGame> games_;
  std::vector<Finding> findings_;
  std::size_t truncated_ = 0;
};

}  // namespace

Judgement judge(std::span<const Suspect> suspects, const Manifest& manifest, std::uint32_t first_new,
                const OpenShard& open, const Stop& stop) {
  SuspectJudge judging(open);
  for (const auto& [number, places] : with_known_duplicates(suspects, first_new, open)) {
    const std::shared_ptr<const Shard> shard = open(number);
    const StoredCopies copies(shard->segment());
    const std::uint32_t collection = manifest.shards.at(number).collection;
    for (const CopyNumber place : places) {
      stop.check();
      if (number < first_new) {
        judging.restore({place, collection, copies.without_annotations(place.slot())},
                        shard->findings_about(place.slot()));
      } else {
        judging.admit(place, collection, copies.without_annotations(place.slot()));
      }
    }
  }
  return std::move(judging).finish();
}

}  // namespace dejaboard::engine
