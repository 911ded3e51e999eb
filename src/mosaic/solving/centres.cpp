#include "mosaic/solving/centres.hpp"

#include <algorithm>
#include <map>
#include <vector>

namespace dejaboard::engine {
namespace {

Piece centre_of(const Board& board) {
  Odds<content_count> counts{};
  for (const Square square : centre_squares)
    counts[index(board[square])] += board[square] == Piece::none ? 0.3 : 1;
  return static_cast<Piece>(likeliest(counts));
}

using CentreOdds = Odds<content_count>;

constexpr std::size_t black_king = index(Piece::black_king);
constexpr std::size_t white_king = index(Piece::white_king);

bool are_positions(std::span<const CentreOdds> beliefs) {
  CentreOdds counts{};
  for (const CentreOdds& belief : beliefs) ++counts[likeliest(belief)];
  const double pieces = static_cast<double>(beliefs.size()) - counts[index(Piece::none)];
  return pieces >= 100 && counts[white_king] < 0.02 * pieces && counts[black_king] > 0.01 * pieces &&
         counts[black_king] < 0.07 * pieces;
}

/// Sets the king's probability to zero, and returns whether it had been the likeliest centre.
bool rule_out(std::size_t king, CentreOdds& choice, CentreOdds& chances) {
  const bool was_chosen = likeliest(choice) == king;
  chances[king] = choice[king] = 0;
  chances = normalised(chances);
  if (was_chosen) choice = chances;
  return was_chosen;
}

void keep_one_king_a_block(std::span<const Ballot> ballots, std::span<CentreOdds> choices,
                           std::span<CentreOdds> chances) {
  const auto block_of = [&](std::size_t number) {
    return Place{ballots[number].tile->place.row / 8, ballots[number].tile->place.column / 8};
  };
  std::map<Place, std::size_t> kings;
  for (std::size_t number = 0; number < ballots.size(); ++number) {
    if (!ballots[number].has_place || likeliest(choices[number]) != black_king) continue;
    std::size_t& king = kings.try_emplace(block_of(number), number).first->second;
    if (chances[number][black_king] > chances[king][black_king]) king = number;
  }
  for (std::size_t number = 0; number < ballots.size(); ++number) {
    std::vector<std::string>& repairs = ballots[number].tile->repairs;
    if (rule_out(white_king, choices[number], chances[number]))
      repairs.emplace_back("no centre is a white king");
    const auto king = kings.find(block_of(number));
    if (!ballots[number].has_place || king == kings.end() || king->second == number) continue;
    if (rule_out(black_king, choices[number], chances[number]))
      repairs.emplace_back("the centre is no black king, since its block has a surer one");
  }
}

}  // namespace

void decide_centres(std::span<const Ballot> ballots, GridSize size, StopMeter& meter) {
  constexpr double close = 0.8;
  const Election<content_count> election(
      ballots, meter, [](const Witness& witness) { return index(centre_of(witness.board)); });
  std::vector<CentreOdds> choices;
  std::vector<CentreOdds> chances;
  for (std::size_t number = 0; number < ballots.size(); ++number) {
    meter.add();
    choices.push_back(election.belief(number));
    chances.push_back(election.open_belief(number));
  }
  if (size == GridSize() && are_positions(choices)) keep_one_king_a_block(ballots, choices, chances);
  for (std::size_t number = 0; number < ballots.size(); ++number) {
    meter.add();
    MosaicTile& tile = *ballots[number].tile;
    const std::size_t centre = likeliest(choices[number]);
    for (const Square square : centre_squares) tile.tile.board[square] = static_cast<Piece>(centre);
    std::copy(chances[number].begin(), chances[number].end(), tile.centre_chances.begin());
    if (normalised(choices[number])[centre] < close) tile.doubtful |= centre_squares;
  }
}

}  // namespace dejaboard::engine
