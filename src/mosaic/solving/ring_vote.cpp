#include "mosaic/solving/ring_vote.hpp"

namespace dejaboard::engine {
namespace {

constexpr double still_likely = 0.25;

/// Calls `visit` with each witness of each tile that has this square of the middle tile on its own ring.
template <typename Near, typename Visit>
void for_each_opinion(const Near& near, Square square, const Visit& visit) {
  const int up = square.rank() == 7 ? 0 : 1;
  const int down = square.rank() == 0 ? 2 : 1;
  const int left = square.file() == 0 ? 0 : 1;
  const int right = square.file() == 7 ? 2 : 1;
  for (int row = up; row <= down; ++row) {
    for (int column = left; column <= right; ++column) {
      const Candidate* tile = near[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)];
      if (tile == nullptr) continue;
      const Square own(column == 1 ? square.file() : 7 - square.file(),
                       row == 1 ? square.rank() : 7 - square.rank());
      for (const Witness& witness : tile->witnesses) {
        if (witness.board[own] != Piece::none) visit(witness, own);
      }
    }
  }
}

bool is_on_border(const Patch& patch, Place place, Square square) {
  return (square.rank() == 7 && patch.is_border(place, Side::top)) ||
         (square.rank() == 0 && patch.is_border(place, Side::bottom)) ||
         (square.file() == 0 && patch.is_border(place, Side::left)) ||
         (square.file() == 7 && patch.is_border(place, Side::right));
}

}  // namespace

RingVote::RingVote(const std::vector<Patch>& patches, const PieceConfusion& typing, StopMeter& meter)
    : patches_(patches), meter_(meter), typing_(typing) {
  constexpr int rounds = 3;
  for (int round = 0; round < rounds; ++round) learn();
}

RingVote::Neighbourhood RingVote::around(const Patch& patch, Place place) {
  Neighbourhood near{};
  for (std::size_t number = 0; number < 9; ++number) {
    const Place step{static_cast<int>(number / 3) - 1, static_cast<int>(number % 3) - 1};
    if (const std::optional<std::size_t> tile = patch.at(place + step))
      near[number / 3][number % 3] = &patch.tiles()[*tile].candidate;
  }
  return near;
}

double RingVote::log_sloppiness(const Witness& witness, Square disputed) const {
  // Mistakes come in clusters: the smaller this is, the more one says about the next.
  constexpr double evenness = 0.3;
  double others = 0;
  if (const auto found = mistakes_.find(witness.submission); found != mistakes_.end()) {
    for (const Square square : ring_squares.without(disputed)) others += found->second[index(square)];
  }
  return std::log((evenness + others) / (evenness + (ring_squares.count() - 1) * typing_.error_rate()));
}

std::optional<PieceConfusion::Odds> RingVote::weigh(const Patch& patch, Place place,
                                                    const Neighbourhood& near, Square square) const {
  PieceSet typed;
  for_each_opinion(near, square, [&](const Witness& witness, Square own) {
    meter_.add();
    typed = typed | PieceSet(witness.board[own]);
  });
  if (is_on_border(patch, place, square)) typed = PieceSet(border_piece);
  if (typed.empty()) return std::nullopt;
  PieceConfusion::Odds belief{};
  if (typed.single()) {
    belief[index(*typed.single())] = 1;
    return belief;
  }
  belief = typing_.log_prior();
  for_each_opinion(near, square, [&](const Witness& witness, Square own) {
    meter_.add();
    typing_.observe(index(witness.board[own]), witness.weight(), belief, log_sloppiness(witness, own));
  });
  for (std::size_t piece = 0; piece < content_count; ++piece) {
    if (!typed.contains(static_cast<Piece>(piece))) belief[piece] = -HUGE_VAL;
  }
  return probabilities_of(belief);
}

void RingVote::learn() {
  PieceConfusion::Counts counts{};
  decltype(mistakes_) mistakes;
  for (const Patch& patch : patches_) {
    for (const auto& [place, candidate] : patch.tiles()) {
      const Neighbourhood near = around(patch, place);
      for (const Square square : ring_squares) {
        const std::optional<PieceConfusion::Odds> truth = weigh(patch, place, near, square);
        if (!truth) continue;
        for (const Witness& witness : candidate.witnesses) {
          meter_.add();
          const std::size_t typed = index(witness.board[square]);
          if ((*truth)[typed] == 1) {
            ++counts[typed][typed];
            continue;
          }
          for (std::size_t piece = 0; piece < content_count; ++piece) counts[piece][typed] += (*truth)[piece];
          mistakes[witness.submission][index(square)] = static_cast<float>(1 - (*truth)[typed]);
        }
      }
    }
  }
  typing_ = PieceConfusion(counts);
  mistakes_ = std::move(mistakes);
}

RingVote::Verdict RingVote::decide(std::size_t patch, Place place) const {
  meter_.add();
  Verdict verdict;
  const Neighbourhood near = around(patches_[patch], place);
  for (const Square square : ring_squares) {
    const std::optional<PieceConfusion::Odds> odds = weigh(patches_[patch], place, near, square);
    if (!odds) continue;
    verdict.likeliest[square] = static_cast<Piece>(likeliest(*odds));
    verdict.allowed[square] = PieceSet(verdict.likeliest[square]);
    for (const Piece piece : all_pieces) {
      if ((*odds)[index(piece)] >= still_likely)
        verdict.allowed[square] = verdict.allowed[square] | PieceSet(piece);
    }
  }
  return verdict;
}

}  // namespace dejaboard::engine
