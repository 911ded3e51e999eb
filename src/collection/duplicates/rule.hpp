// The one rule by which a library and a data set decide what is the same game.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "collection/duplicates/candidates.hpp"
#include "collection/duplicates/group.hpp"
#include "collection/overlaps.hpp"
#include "dejaboard/reports.hpp"
#include "notation/pgn/backup_mark.hpp"

namespace dejaboard::engine {

/// Decides for each record whether it is a copy of a known game, whether the collection keeps it, and which
/// copy is shown from then on. The outcome is as if the record were compared with every stored one.
/// `Records` has the methods of `RecordStore`.
template <typename Records>
class DuplicateRule {
 public:
  /// `records` must outlive it, and must gain records only through it.
  explicit DuplicateRule(Records& records) : records_(records), finder_(records) {}

  /// Gives the copy its game's id, and returns whether it is kept. If so, it sets the edition and enters it
  /// in the records. A new game keeps the id and the edition that it came with, if it can. `record()` returns
  /// its text.
  template <typename GetRecord>
  bool admit(Copy& copy, const Traits& traits, const GetRecord& record) {
    const Groups groups = groups_like(copy, traits);
    const Verdict verdict = groups.empty() ? Verdict{.edition = copy.edition} : judge(groups, copy, record);
    if (verdict.group != nullptr) {
      copy.move_to(verdict.group->id());
    } else if (!groups.empty()) {
      copy.move_to(free_id(copy, [&](GameId id) { return !group_with(id)->members().empty(); }));
    }
    if (verdict.adds_nothing) {
      ++counts_.duplicates;
      return false;
    }
    copy.edition = verdict.edition;
    const CopyPlace place = records_.enter(copy, traits);
    finder_.note(copy, traits);
    if (verdict.group == nullptr) {
      count_as_added(copy);
    } else {
      update_overlaps(place, copy, *verdict.group);
      verdict.group->add(place, copy.digest, copy.edition);
    }
    return true;
  }

  /// Whether any collection has a record with the very same text.
  bool has_identical(const Copy& copy, const Traits& traits) {
    const Groups groups = groups_like(copy, traits);
    return std::any_of(groups.begin(), groups.end(),
                       [&](const auto& group) { return group->identical(copy.digest) != nullptr; });
  }

  const AddedCounts& counts() const { return counts_; }

 private:
  using Group = DuplicateGroup<Records>;
  using Member = typename Group::Member;
  using Groups = std::vector<std::shared_ptr<Group>>;

  struct Verdict {
    /// Null for a new game.
    Group* group = nullptr;
    bool adds_nothing = false;
    std::uint16_t edition = 0;
  };

  /// A game with many copies is likely to get more, so what has been read of it is kept.
  std::shared_ptr<Group> group_with(GameId id) {
    constexpr std::size_t many_copies = 8;
    constexpr std::size_t most_kept = 512;
    if (std::exchange(generation_, records_.generation()) != records_.generation()) large_groups_.clear();
    if (const auto found = large_groups_.find(id.value); found != large_groups_.end()) return found->second;
    auto group = std::make_shared<Group>(records_, id);
    if (group->own_count() < many_copies) return group;
    if (large_groups_.size() == most_kept) large_groups_.clear();
    return large_groups_[id.value] = group;
  }

  /// Returns the games that the copy may belong to: first the one with its id, then the others by id.
  Groups groups_like(const Copy& copy, const Traits& traits) {
    Groups groups;
    const auto add = [&](GameId id) {
      if (!records_.index().may_have(id_key(id))) return;
      if (auto group = group_with(id); !group->members().empty()) groups.push_back(std::move(group));
    };
    add(copy.game.id);
    if (!groups.empty() && groups.front()->identical(copy.digest) != nullptr) return groups;
    for (const GameId id : finder_.games_like(copy, traits)) {
      if (id != copy.game.id) add(id);
    }
    return groups;
  }

  template <typename GetRecord>
  Verdict judge(const Groups& groups, const Copy& copy, const GetRecord& record) {
    for (const auto& group : groups) {
      if (const Member* identical = group->identical(copy.digest))
        return {group.get(), identical->is_own, records_.edition(identical->place)};
    }
    const Game& game = copy.game;
    std::string tidied;
    const auto text = [&]() -> const std::string& {
      if (tidied.empty()) tidied = tidy_pgn(pgn_of(record(), game), game);
      return tidied;
    };
    Verdict verdict{.edition = copy.edition};
    for (const auto& group : groups) {
      const auto [fits, is_linked] = compare(*group, game);
      if (!is_linked) continue;
      // A backup's own account of its games stands, since the order in which they once came is lost.
      const std::optional<BackupMark> mark = backup_mark_in(record().text);
      const std::optional<BackupMark> theirs = mark ? mark_of(*group, mark->backup) : std::nullopt;
      if (theirs && theirs->game != mark->game) continue;
      const auto makes_it_needless = [&](const Member& kept) {
        return kept.is_own && (!theirs || records_.rank(kept.place).preference >= copy.preference());
      };
      if (group->own_count() > 0 && group->covering(game, text, makes_it_needless))
        return {group.get(), true};
      if (!fits || verdict.group != nullptr) continue;
      verdict = {group.get(), false,
                 mark ? restored_edition(*group, copy, text, theirs.has_value()) : group->next_edition()};
    }
    return verdict;
  }

  /// Returns whether the game is compatible with all the group's copies, and whether it is linked to any that
  /// it is compatible with. Having the group's id is a link too.
  static std::pair<bool, bool> compare(Group& group, const Game& game) {
    bool fits = true;
    bool is_linked = false;
    for (const Game& other : group.games()) {
      const bool is_compatible = are_compatible(game, other);
      fits = fits && is_compatible;
      is_linked = is_linked || (is_compatible && (group.id() == game.id || are_linked(game, other)));
    }
    return {fits, is_linked};
  }

  /// Returns the mark of the group's shown copy, if that came from this backup.
  std::optional<BackupMark> mark_of(const Group& group, std::uint32_t backup) {
    const std::optional<BackupMark> mark = backup_mark_in(records_.record(group.shown().value()).text);
    return mark && mark->backup == backup ? mark : std::nullopt;
  }

  /// A record from a backup is older than it seems, unless it has been edited since.
  template <typename GetText>
  std::uint16_t restored_edition(Group& group, const Copy& copy, const GetText& text, bool is_same_backup) {
    const auto is_level = [&](const Member& kept) {
      return records_.rank(kept.place).preference == copy.preference();
    };
    if (is_same_backup && std::none_of(group.members().begin(), group.members().end(), is_level))
      return copy.edition;
    std::uint16_t edition = group.next_edition();
    if (copy.game.notes != Notes::written) return edition;
    const auto is_earlier = [&](const Member& kept) { return records_.edition(kept.place) < edition; };
    while (const Member* original = group.covering(copy.game, text, is_earlier))
      edition = records_.edition(original->place);
    return edition;
  }

  void count_as_added(const Copy& copy) {
    ++counts_.added;
    counts_.truncated += static_cast<std::size_t>(copy.game.truncated);
  }

  void update_overlaps(CopyPlace place, const Copy& copy, const Group& group) {
    const Rank rank(copy.preference(), records_.own_collection(), copy.digest);
    const std::optional<CopyPlace> own_shown = group.own_shown();
    if (own_shown && rank < records_.rank(*own_shown)) {
      records_.change_overlaps(place).replaced.insert(place.slot);
      ++counts_.duplicates;
      ++counts_.copies;
      return;
    }
    count_as_added(copy);
    if (own_shown) {
      ++counts_.updated;
      if (records_.overlaps(*own_shown).shared.contains(own_shown->slot))
        records_.change_overlaps(place).shared.insert(place.slot);
      Overlaps& former = records_.change_overlaps(*own_shown);
      former.replaced.insert(own_shown->slot);
      former.shared.erase(own_shown->slot);
      former.hidden.erase(own_shown->slot);
    }
    const std::optional<CopyPlace> shown = group.shown();
    if (!shown || records_.is_own(*shown)) return;
    for (const CopyPlace sharing : {place, *shown})
      records_.change_overlaps(sharing).shared.insert(sharing.slot);
    const CopyPlace worse = rank < records_.rank(*shown) ? place : *shown;
    records_.change_overlaps(worse).hidden.insert(worse.slot);
  }

  Records& records_;
  CandidateFinder<Records> finder_;
  AddedCounts counts_;
  /// By the value of their ids. They hold places, which are valid for one `Records::generation`.
  std::unordered_map<std::uint64_t, std::shared_ptr<Group>> large_groups_;
  std::size_t generation_ = 0;
};

}  // namespace dejaboard::engine
