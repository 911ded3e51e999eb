#include "collection/game_tree.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <utility>

#include "notation/pgn/lines.hpp"
#include "segment/lines.hpp"

namespace dejaboard::engine {
namespace {

/// Adds the variations of one copy after another. Those of the first stay as they are. A later one begins
/// where it leaves the variations that are there.
class VariationMerger {
 public:
  explicit VariationMerger(std::vector<GameTree::Line>& lines) : lines_(lines) {}

  void add(const std::vector<Variation>& variations) {
    const bool is_first = lines_.size() == 1;
    // For each variation of this copy, the line of the tree that has each of its moves.
    std::vector<std::vector<std::size_t>> holders;
    for (const Variation& variation : variations) {
      LinePlace place{0, variation.first_ply};
      if (variation.parent != 0) {
        const std::size_t in_parent = place.ply - variations[variation.parent - 1].first_ply;
        place.line = holders[variation.parent - 1].at(in_parent - 1);
      }
      holders.push_back(add_line(variation, place, is_first));
    }
  }

 private:
  std::vector<std::size_t> add_line(const Variation& variation, LinePlace place, bool is_first) {
    std::vector<MoveNotes> notes = decode_notes(variation.notes, plies_in(variation.steps));
    std::vector<std::size_t> holders;
    GameTree::Line* own = nullptr;
    for (std::span<const Step> rest = variation.steps; !rest.empty(); ++place.ply) {
      const std::span<const Step> move = first_plies(rest, 1);
      rest = rest.subspan(move.size());
      const Key key(place.line, place.ply, move.front().bits(), move.back().bits());
      const auto known = is_first || own != nullptr ? following_.end() : following_.find(key);
      if (known != following_.end()) {
        holders.push_back(place.line = known->second);
        continue;
      }
      if (own == nullptr) {
        own = &lines_.emplace_back(GameTree::Line{place.line, place.ply});
        own->notes.push_back(holders.empty() ? std::move(notes.front()) : MoveNotes());
      }
      holders.push_back(place.line = lines_.size() - 1);
      following_.emplace(key, place.line);
      own->steps.insert(own->steps.end(), move.begin(), move.end());
      own->notes.push_back(std::move(notes.at(holders.size())));
    }
    return holders;
  }

  /// A position, and the first and last steps of a move from it.
  using Key = std::tuple<std::size_t, std::size_t, std::uint16_t, std::uint16_t>;

  std::vector<GameTree::Line>& lines_;
  /// The variation that has each move.
  std::map<Key, std::size_t> following_;
};

}  // namespace

GameTree::GameTree(GamePlace place) : game(place.game()) {
  lines.push_back({.steps = game.steps, .notes = std::vector<MoveNotes>(game.plies + 1U)});
  VariationMerger merger(lines);
  bool has_written_notes = false;
  for (const GamePlace copy : place.copies()) {
    const Annotations annotations = annotations_of(copy.segment(), copy.slot);
    const bool is_written = notes_of(copy.segment().at(format::qualities, copy.slot)) == Notes::written;
    const bool takes_all = is_written && !std::exchange(has_written_notes, true);
    std::vector<MoveNotes> notes = decode_notes(annotations.notes, game.plies);
    for (std::size_t ply = 0; ply < notes.size(); ++ply) {
      MoveNotes& own = lines.front().notes[ply];
      const Tenths clock = own.clock != no_clock ? own.clock : notes[ply].clock;
      if (takes_all) own = std::move(notes[ply]);
      own.clock = clock;
    }
    merger.add(annotations.variations);
  }
}

Position GameTree::start_of(const Line& line) const {
  std::vector<const Line*> path{&line};
  while (path.back() != lines.data()) path.push_back(&lines[path.back()->parent]);
  Position position = game.start();
  for (; path.size() > 1; path.pop_back()) {
    const std::size_t shared = path[path.size() - 2]->first_ply - path.back()->first_ply;
    for (auto steps = first_plies(path.back()->steps, shared);
         const std::optional<Move> move = take_move(position, steps);)
      position.play(*move);
  }
  return position;
}

}  // namespace dejaboard::engine
