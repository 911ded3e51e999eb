// Moves a hit to another position of its game, in the main line or in a variation.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "api/forms/game_forms.hpp"
#include "query/spec/search_spec.hpp"

namespace dejaboard::engine {

/// The hit whose `ply`, `line` and `next_move` a search has reported. Throws `InputError` if the game has no
/// such position.
Hit hit_in_variation(GamePlace place, std::size_t ply, std::span<const std::string> line,
                     std::string_view next_move);

/// The same hit, one half-move earlier and with no marked squares. At the game's start it stays there.
Hit before_its_move(Hit hit);

/// Up to `count` half-moves that follow the hit in its line, as `12...Kxh7 13.Ng5+`.
std::string moves_after(const Hit& hit, std::size_t count);

/// Makes the hits of a search's games, at the positions that its options ask for.
class HitReader {
 public:
  HitReader(const Search& search, const SearchSpec& spec);

  const Search& search() const { return search_; }
  /// What a window needs for `found` and `shown`.
  Corpus::Text text() const { return reads_marks_ ? Corpus::Text::wanted : Corpus::Text::unwanted; }

  /// At the match, or at the position that was saved with the game.
  Hit found(GamePlace place, const Stop& stop) const;
  /// The same, but with the option `before` it is one half-move earlier.
  Hit shown(GamePlace place, const Stop& stop) const;
  std::string pgn(GamePlace place, RecordReader& records, const Stop& stop) const {
    return hit_pgn(found(place, stop), records, start_);
  }

 private:
  const Search& search_;
  bool reads_marks_;
  bool is_before_;
  PgnStart start_;
};

}  // namespace dejaboard::engine
