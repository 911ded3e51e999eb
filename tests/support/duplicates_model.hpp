// A plain model of which records a library keeps and shows, and records that try it hard.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

#include "api/forms/listing.hpp"
#include "collection/duplicates/same_game.hpp"
#include "notation/pgn/statements.hpp"
#include "notation/pgn/writer.hpp"
#include "support/support.hpp"

namespace dejaboard::engine {

/// A record of one of a few games by a few players, so that many share each key and many are ambiguous.
inline std::string crowded_record(Random& random) {
  std::string line = "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O O-O Re1 a6 Bb3 Ba7 h3 h6 Nbd2 Be6 ";
  for (int times = random.pick({0, 6, 6, 8}); times > 0; --times) line += "Kh1 Kh8 Kg1 Kg8 ";
  line += random.pick({"a4", "a4", "a3", "g3 g6", "Ke5"});
  if (random.one_in(5)) line = "e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7#";
  const bool is_live = random.one_in(4);
  std::string moves;
  std::istringstream words(line);
  int plies = is_live || random.one_in(8) ? random.pick({0, 2, 9, 32, 42, 44}) : 99;
  for (std::string word; plies > 0 && words >> word; --plies) moves += word + " ";
  moves += random.pick({"", "", "", "", "{one} ", "{two} ", "{one} {two} ", "{[%clk 0:01:00]} "});

  std::string text;
  const auto tag = [&](const char* name, const std::string& value) {
    if (!value.empty()) text += fmt::format("[{} \"{}\"]\n", name, value);
  };
  const auto seldom = [&](int times, const std::string& value) { return random.one_in(times) ? value : ""; };
  tag("Event", random.pick({"Open", "Open", "Open", "Open, spring", "Match", "?", "Spring Masters",
                            "9th Spring", "8th Spring"}));
  tag("Date",
      random.pick({"2024.03.09", "2024.03.09", "2024.03.09", "2024.03.10", "2024.??.??", "2019.03.09", ""}));
  tag("Round", random.pick({"1", "01", "2", "3", "1.1", "1.2", "", ""}));
  tag("White", random.pick({"Alder, Ana", "Alder, Ana", "Alder, Ana", "Ana Alder", "Allder A", "Alder, Eve",
                            "ana7", "", "Alder,An3", "Alder,An1"}));
  tag("Black", random.pick({"Birch, Ben", "Birch, Ben", "Birch, Ben", "Birch, Ben", "Cedar, Cy"}));
  tag("WhiteElo", seldom(3, random.pick({"1500", "1510"})));
  tag("TimeControl", seldom(3, random.pick({"60", "600", "10+0"})));
  tag(random.pick({"Time", "EndTime"}), seldom(5, random.pick({"10:00:00", "10:20:00"})));
  tag("Site", seldom(6, random.pick({"https://lichess.org/aaaaBBBB", "https://lichess.org/ccccDDDD",
                                     "https://lichess.org/broadcast/open/round-1/aaaaaaaa"})));
  tag("ChapterName", seldom(12, random.pick({"First", "Second"})));
  const std::string result = is_live ? "*" : random.pick({"1-0", "1-0", "1/2-1/2", "*"});
  tag("Result", result);
  return text + "\n" + moves + result;
}

inline std::string file_of(const std::vector<std::string>& records) {
  std::string text;
  for (const std::string& record : records) text += record + "\n\n";
  return text;
}

/// The PGN of each game that is shown, by its id. Two games with one id would both be there.
using ShownGames = std::multimap<std::uint64_t, std::string>;

inline void add_shown_games(const Part& part, ShownGames& shown) {
  RecordReader records;
  for (const Slot slot : part.segment->slots_in_record_order(part.hidden)) {
    const Game game = part.segment->game(slot);
    shown.emplace(game.id.value, tidy_pgn(pgn_of(records.read(*part.segment, slot), game), game));
  }
}

inline ShownGames shown_in(const Snapshot& snapshot) {
  ShownGames shown;
  for (const Part& part : snapshot.parts) add_shown_games(part, shown);
  return shown;
}

inline std::string backup_of(StoreReader& store) {
  std::string text;
  export_games(store.all_copies({}), Format::pgn, [&](std::string_view more) { text += more; }, {});
  return text;
}

/// Compares each new record with every stored one. It has no keys, no index and no limits.
class DuplicatesModel {
 public:
  void add(const std::string& collection, const std::string& record) {
    ages_.try_emplace(collection, next_age_++);
    Stored added{collection, {game_of(record), {}, digest_of(record)}, ""};
    Game& game = added.copy.game;
    added.text = tidy_pgn(record, game);
    for (const bool is_own : {true, false}) {
      for (const Stored& kept : all()) {
        if (kept.copy.digest != added.copy.digest || (kept.collection == collection) != is_own) continue;
        if (!is_own) games_[kept.copy.game.id].push_back({collection, kept.copy, kept.text});
        return;
      }
    }
    std::optional<GameId> home;
    for (const auto& [id, copies] : games_) {
      const auto is_compatible = [&](const Stored& kept) { return are_compatible(kept.copy.game, game); };
      const auto is_linked = [&](const Stored& kept) {
        return (kept.copy.game.id == game.id || are_linked(kept.copy.game, game)) && is_compatible(kept);
      };
      const auto says_it_all = [&](const Stored& kept) {
        const Game& known = kept.copy.game;
        return kept.collection == collection && known.plies >= game.plies &&
               (game.header.result == Result::unknown || game.header.result == known.header.result) &&
               is_compatible(kept) && says_all_of(kept.text, added.text);
      };
      if (std::none_of(copies.begin(), copies.end(), is_linked)) continue;
      if (std::any_of(copies.begin(), copies.end(), says_it_all)) return;
      if ((!home || id == game.id) && std::all_of(copies.begin(), copies.end(), is_compatible)) home = id;
    }
    while (!home && games_.contains(game.id)) game.id = spare_id(game.id, added.copy.digest);
    game.id = home.value_or(game.id);
    for (const Stored& kept : games_[game.id])
      added.copy.edition = std::max<std::uint16_t>(added.copy.edition, kept.copy.edition + 1);
    games_[game.id].push_back(added);
  }

  void remove(const std::string& collection) {
    ages_.erase(collection);
    for (auto& [id, copies] : games_)
      std::erase_if(copies, [&](const Stored& kept) { return kept.collection == collection; });
    std::erase_if(games_, [](const auto& game) { return game.second.empty(); });
  }

  /// Starts again from what a store has.
  void take_over(const Snapshot& all_copies) {
    *this = {};
    RecordReader records;
    for (const Part& part : all_copies.parts) {
      ages_.try_emplace(part.collection, next_age_++);
      const Segment& segment = *part.segment;
      for (const Slot slot : segment.slots_in_record_order({})) {
        const Game game = segment.game(slot);
        games_[game.id].push_back({part.collection,
                                   {game, {}, segment.digest(slot), segment.edition(slot)},
                                   tidy_pgn(pgn_of(records.read(segment, slot), game), game)});
      }
    }
  }

  bool has(const std::string& collection) const { return ages_.contains(collection); }
  std::size_t records() const { return all().size(); }

  /// In one collection, or in all if the name is empty.
  ShownGames shown(const std::string& collection = "") const {
    ShownGames games;
    for (const auto& [id, copies] : games_) {
      std::map<std::tuple<std::uint64_t, int, std::uint64_t>, std::string> ranked;
      for (const Stored& kept : copies) {
        if (collection.empty() || kept.collection == collection)
          ranked[{kept.copy.preference(), -ages_.at(kept.collection), kept.copy.digest}] = kept.text;
      }
      if (!ranked.empty()) games.emplace(id.value, ranked.rbegin()->second);
    }
    return games;
  }

  /// Counts the games that should be split, and the pairs that should be merged.
  std::size_t faults() const {
    std::size_t count = 0;
    std::vector<std::vector<Game>> earlier;
    for (const auto& [id, copies] : games_) {
      std::vector<Game> games;
      for (const Stored& kept : copies) games.push_back(kept.copy.game);
      count += static_cast<std::size_t>(!are_one_game(games, games));
      for (const std::vector<Game>& other : earlier)
        count += static_cast<std::size_t>(are_one_game(games, other));
      earlier.push_back(games);
    }
    return count;
  }

 private:
  struct Stored {
    std::string collection;
    Copy copy;
    std::string text;
  };

  std::vector<std::reference_wrapper<const Stored>> all() const {
    std::vector<std::reference_wrapper<const Stored>> records;
    for (const auto& [id, copies] : games_) records.insert(records.end(), copies.begin(), copies.end());
    return records;
  }

  std::map<GameId, std::vector<Stored>> games_;
  std::map<std::string, int> ages_;
  int next_age_ = 0;
};

}  // namespace dejaboard::engine
