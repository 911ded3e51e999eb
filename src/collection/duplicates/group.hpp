#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

#include "collection/duplicates/duplicate_index.hpp"
#include "collection/duplicates/same_game.hpp"
#include "notation/pgn/statements.hpp"
#include "notation/pgn/writer.hpp"
#include "notation/record.hpp"

namespace dejaboard::engine {

/// All the known copies of one game. It reads their moves and their text only when they are needed, and only
/// once. `Records` has the methods of `RecordStore`.
template <typename Records>
class DuplicateGroup {
 public:
  struct Member {
    CopyPlace place;
    std::uint64_t digest = 0;
    /// It is in the collection that is being written.
    bool is_own = false;
    /// Its place in `games()`, once that has been called.
    std::size_t game = 0;
  };

  /// `records` must outlive it. The group is empty if no game has that id.
  DuplicateGroup(Records& records, GameId id) : records_(records), id_(id) {
    records_.index().find(id_key(id), [&](CopyPlace place) {
      if (records_.has(place) && records_.id(place) == id)
        add(place, records_.digest(place), records_.edition(place));
      return true;
    });
  }

  /// The copy's overlaps must be up to date.
  void add(CopyPlace place, std::uint64_t digest, std::uint16_t edition) {
    const bool is_own = records_.is_own(place);
    members_.push_back({place, digest, is_own});
    own_count_ += static_cast<std::size_t>(is_own);
    last_edition_ = std::max(last_edition_, edition);
    if (records_.overlaps(place).replaced.contains(place.slot)) return;
    if (is_own) own_shown_ = place;
    if (!records_.overlaps(place).hidden.contains(place.slot)) shown_ = place;
  }

  GameId id() const { return id_; }
  const std::vector<Member>& members() const { return members_; }
  std::size_t own_count() const { return own_count_; }
  /// The best copy in the store, and the best in the collection that is being written.
  std::optional<CopyPlace> shown() const { return shown_; }
  std::optional<CopyPlace> own_shown() const { return own_shown_; }
  std::uint16_t next_edition() const {
    return static_cast<std::uint16_t>(std::min(last_edition_ + 1, 0xffff));
  }

  /// Returns a copy with that digest, if possible one in the collection. Otherwise null.
  const Member* identical(std::uint64_t digest) const {
    const Member* found = nullptr;
    for (const Member& member : members_) {
      if (member.digest == digest && (found == nullptr || member.is_own)) found = &member;
    }
    return found;
  }

  /// The copies' moves and headers. Copies that differ only in their text have one entry between them.
  std::span<const Game> games() {
    for (; games_read_ < members_.size(); ++games_read_) {
      Game game = records_.game(members_[games_read_].place);
      const auto known = std::find(games_.begin(), games_.end(), game);
      members_[games_read_].game = static_cast<std::size_t>(known - games_.begin());
      if (known == games_.end()) games_.push_back(std::move(game));
    }
    return games_;
  }

  /// Returns a copy that passes `counts` and has every tag, move and comment of a new record. Otherwise null.
  /// `text()` returns the new record as `tidy_pgn` writes it.
  template <typename GetText, typename Counts>
  const Member* covering(const Game& game, const GetText& text, const Counts& counts) {
    std::vector<bool> may_cover;
    for (const Game& kept : games())
      may_cover.push_back(!plainly_adds(game, kept) && are_compatible(game, kept));
    const auto is_candidate = [&](const Member& member) { return may_cover[member.game] && counts(member); };
    std::size_t compared = 0;
    for (auto member = members_.rbegin(); member != members_.rend() && texts_read_ == 0; ++member) {
      if (!is_candidate(*member)) continue;
      if (++compared > most_compared_in_turn) break;
      if (says_all_of(text_of(*member), text())) return &*member;
    }
    if (texts_read_ == 0 && compared <= most_compared_in_turn) return nullptr;
    return covering_by_statements(text(), is_candidate);
  }

 private:
  /// With more texts to compare than this, the group indexes what each of them says.
  static constexpr std::size_t most_compared_in_turn = 8;

  /// Whether `game` has moves, a result, a header or a kind of notes that `kept` lacks. If so, the texts need
  /// not be compared.
  static bool plainly_adds(const Game& game, const Game& kept) {
    const GameHeader& a = game.header;
    const GameHeader& b = kept.header;
    const auto adds = [](const auto& value, const auto& known) {
      return value != known && value != std::decay_t<decltype(value)>();
    };
    return game.plies > kept.plies || game.notes > kept.notes || adds(a.result, b.result) ||
           adds(a.white, b.white) || adds(a.black, b.black) || adds(a.event, b.event) ||
           adds(a.round, b.round) || adds(a.white_elo, b.white_elo) || adds(a.black_elo, b.black_elo) ||
           adds(a.time_control, b.time_control);
  }

  std::string text_of(const Member& member) {
    const Game& game = games_[member.game];
    return tidy_pgn(pgn_of(records_.record(member.place), game), game);
  }

  template <typename IsCandidate>
  const Member* covering_by_statements(const std::string& text, const IsCandidate& is_candidate) {
    for (; texts_read_ < members_.size(); ++texts_read_) {
      all_numbers_.push_back(texts_read_);
      for (const std::uint64_t statement : statement_hashes(text_of(members_[texts_read_])))
        stated_by_[statement].push_back(texts_read_);
    }
    std::vector<const Numbers*> lists{&all_numbers_};
    for (const std::uint64_t statement : statement_hashes(text)) {
      const auto found = stated_by_.find(statement);
      if (found == stated_by_.end()) return nullptr;
      lists.push_back(&found->second);
    }
    std::sort(lists.begin(), lists.end(),
              [](const Numbers* a, const Numbers* b) { return a->size() < b->size(); });
    for (const std::uint32_t number : *lists.front()) {
      const auto has_it = [&](const Numbers* list) {
        return std::binary_search(list->begin(), list->end(), number);
      };
      const Member& member = members_[number];
      if (std::all_of(lists.begin(), lists.end(), has_it) && is_candidate(member) &&
          says_all_of(text_of(member), text))
        return &member;
    }
    return nullptr;
  }

  /// Places in `members_`, ascending.
  using Numbers = std::vector<std::uint32_t>;

  Records& records_;
  GameId id_;
  std::vector<Member> members_;
  std::size_t own_count_ = 0;
  std::uint16_t last_edition_ = 0;
  std::optional<CopyPlace> shown_;
  std::optional<CopyPlace> own_shown_;

  std::vector<Game> games_;
  std::size_t games_read_ = 0;
  /// For each of `statement_hashes`, the members that have it.
  std::unordered_map<std::uint64_t, Numbers> stated_by_;
  Numbers all_numbers_;
  std::uint32_t texts_read_ = 0;
};

}  // namespace dejaboard::engine
