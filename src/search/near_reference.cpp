#include "search/near_reference.hpp"

#include <fmt/core.h>

#include "notation/symbols.hpp"
#include "notation/text.hpp"
#include "search/reference.hpp"

namespace dejaboard::reference {
namespace {

struct Finding {
  const Clue* clue;
  Mistake mistake;
  std::optional<Square> neighbour;
  std::size_t age;
};

std::vector<Finding> wrong_clues(const Reading& reading, const std::vector<Position>& positions,
                                 std::size_t ply) {
  const Board& board = positions[ply].board();
  Bitboard spoken_for;
  for (const Clue& clue : reading.clues) {
    if (clue.neighbours.any() && clue.allowed.contains(board[clue.square]))
      spoken_for |= Bitboard(clue.square);
  }
  std::vector<Finding> findings;
  for (const Clue& clue : reading.clues) {
    if (clue.allowed.contains(board[clue.square])) continue;
    std::optional<Square> neighbour;
    for (const Square square : clue.neighbours & ~spoken_for) {
      if (clue.allowed.contains(board[square])) neighbour = square;
    }
    std::size_t age = Clue::memory + 1;
    for (std::size_t ago = std::min(ply, Clue::memory); ago > 0; --ago) {
      if (clue.allowed.contains(positions[ply - ago].board()[clue.square])) age = ago;
    }
    findings.push_back(
        {&clue, cheapest_mistake(clue, board[clue.square], neighbour.has_value(), age), neighbour, age});
  }
  return findings;
}

/// "white knight", "black piece", "white rook or white queen".
std::string name_of_set(PieceSet pieces) {
  if (pieces == PieceSet::any_piece()) return "piece";
  for (const Color color : both_colors) {
    if (pieces == PieceSet::of(color)) return fmt::format("{} piece", name_of(color));
  }
  std::string names;
  for (const Piece piece : all_pieces) {
    if (pieces.contains(piece)) names += (names.empty() ? "" : " or ") + name_of(piece);
  }
  return names;
}

Difference describe(const Finding& finding, const Board& board) {
  const Clue& clue = *finding.clue;
  const Piece found = board[clue.square];
  const std::string square = name_of(clue.square);
  const std::string wanted = name_of_set(clue.allowed);
  Difference difference{clue.square, clue.allowed, found, {}, {}};
  if (finding.mistake.kind == Mistake::Kind::slipped && finding.neighbour) {
    difference.found_on = finding.neighbour;
    difference.text = fmt::format("the {} was on {}, not {}", name_of(board[*finding.neighbour]),
                                  name_of(*finding.neighbour), square);
  } else if (finding.mistake.kind == Mistake::Kind::stale) {
    difference.text =
        fmt::format("the {} was on {} {} earlier", wanted, square, counted((finding.age + 1) / 2, "move"));
  } else if (found == Piece::none) {
    difference.text = fmt::format("there was no {} on {}", wanted, square);
  } else if (clue.allowed.contains(Piece::none)) {
    difference.text = fmt::format("there was a {} on {}", name_of(found), square);
  } else {
    difference.text = fmt::format("{} had a {}, not a {}", square, name_of(found), wanted);
  }
  return difference;
}

std::vector<Difference> describe(const std::vector<Finding>& findings, const Board& board) {
  std::vector<Difference> differences;
  Bitboard explained;
  for (const Finding& finding : findings) {
    const Difference& difference = differences.emplace_back(describe(finding, board));
    if (difference.found_on) explained |= Bitboard(*difference.found_on);
  }
  // On a whole board a slip also fills a square drawn empty, which is no second difference.
  std::erase_if(differences, [&](const Difference& each) {
    return each.expected.contains(Piece::none) && explained.contains(each.square);
  });
  return differences;
}

}  // namespace

std::optional<Closest> closest(const Game& game, const std::vector<Reading>& readings) {
  const std::vector<Position> positions = positions_of(game);
  std::optional<Closest> best;
  for (std::size_t ply = 0; ply < positions.size(); ++ply) {
    for (const Reading& reading : readings) {
      if (!meets(reading.conditions, positions, ply)) continue;
      const std::vector<Finding> findings = wrong_clues(reading, positions, ply);
      Cost cost = reading.price;
      for (const Finding& finding : findings) cost += finding.mistake.cost;
      if (cost > 0) cost += crowding_cost(static_cast<std::size_t>(positions[ply].occupied().count()));
      if (!best || cost < best->cost)
        best = Closest{cost, ply, &reading, describe(findings, positions[ply].board())};
    }
  }
  return best;
}

}  // namespace dejaboard::reference
