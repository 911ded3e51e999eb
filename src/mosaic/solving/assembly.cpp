#include "mosaic/solving/assembly.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "mosaic/solving/centres.hpp"
#include "mosaic/solving/labels.hpp"
#include "mosaic/solving/layout.hpp"
#include "mosaic/solving/ring_vote.hpp"
#include "mosaic/solving/secrets.hpp"
#include "mosaic/solving/unsure.hpp"
#include "notation/symbols.hpp"

namespace dejaboard::engine {
namespace {

Bitboard differences(const Board& a, const Board& b) {
  Bitboard squares;
  for (const Square square : all_squares) {
    if (a[square] != b[square]) squares |= Bitboard(square);
  }
  return squares;
}

/// The witness that the tile's own submissions would choose without its neighbours: the first of those with
/// the most-voted ring.
const Witness& plurality(const std::vector<const Witness*>& nearest_first, StopMeter& meter) {
  std::map<std::array<Edge, 4>, double> votes;
  const auto edges = [&](const Witness* witness) {
    meter.add();
    std::array<Edge, 4> all{};
    for (const Side side : all_sides) all[index(side)] = edge_of(witness->board, side);
    return all;
  };
  for (const Witness* witness : nearest_first) votes[edges(witness)] += witness->weight();
  return **std::max_element(
      nearest_first.begin(), nearest_first.end(),
      [&](const Witness* a, const Witness* b) { return votes[edges(a)] < votes[edges(b)]; });
}

/// Lists the tile's submissions, and says in words how the tile differs from what they typed.
void explain(const Candidate& candidate, const std::vector<Submission>& all, MosaicTile& tile,
             StopMeter& meter) {
  const Board& board = tile.tile.board;
  std::vector<const Witness*> witnesses;
  witnesses.reserve(candidate.witnesses.size());
  for (const Witness& witness : candidate.witnesses) witnesses.push_back(&witness);
  const auto rank = [&](const Witness* witness) {
    meter.add();
    return std::tuple(witness->turn.number != 0, differences(witness->board, board).count(),
                      witness->submission->frequency != tile.frequency,
                      witness->submission->fill != tile.tile.fill, -witness->weight(), witness->submission);
  };
  std::sort(witnesses.begin(), witnesses.end(),
            [&](const Witness* a, const Witness* b) { return rank(a) < rank(b); });
  for (const Witness* witness : witnesses)
    tile.submissions.push_back(static_cast<std::size_t>(witness->submission - all.data()));

  const Witness& typed = plurality(witnesses, meter);
  if (typed.turn.number != 0)
    tile.repairs.emplace_back(typed.turn.number < 4 ? "it was entered turned" : "it was entered mirrored");
  const auto content = [](Piece piece) { return piece == Piece::none ? "empty" : "a " + name_of(piece); };
  for (const Square square : differences(typed.board, board) & ~centre_squares) {
    tile.repairs.push_back(fmt::format("{} is {}, not {}", name_of(square), content(board[square]),
                                       content(typed.board[square])));
  }
  const auto has_centre = [&](const Witness* witness) {
    return (differences(witness->board, board) & centre_squares).empty();
  };
  if (std::none_of(witnesses.begin(), witnesses.end(), has_centre)) {
    tile.repairs.push_back(
        fmt::format("the centre is {} on all four squares", content(board[centre_squares.first()])));
  }
}

void list_holes(const Patch& grid, const RingVote& rings, Mosaic& mosaic) {
  for (std::size_t number = 0; number < mosaic.size.places(); ++number) {
    const Place place = mosaic.size.place_of(number);
    if (grid.at(place)) continue;
    Pattern pattern = rings.decide(0, place).allowed;
    for (const Square square : ~(ring_squares | centre_squares)) pattern[square] = PieceSet(Piece::none);
    mosaic.holes.push_back({place, pattern});
  }
}

void list_leftovers(std::span<const Ballot> ballots, Mosaic& mosaic, StopMeter& meter) {
  std::vector<bool> placed(mosaic.submissions.size());
  std::vector<int> named;
  for (const Ballot& ballot : ballots) {
    for (const std::size_t submission : ballot.tile->submissions) placed[submission] = true;
    if (ballot.tile->frequency) named.push_back(*ballot.tile->frequency);
  }
  std::vector<int> submitted;
  for (std::size_t number = 0; number < placed.size(); ++number) {
    if (!placed[number]) mosaic.unplaced.push_back(number);
    if (const std::optional<int> frequency = mosaic.submissions[number].frequency)
      submitted.push_back(*frequency);
  }
  std::sort(named.begin(), named.end(), meter.counting());
  std::sort(submitted.begin(), submitted.end(), meter.counting());
  submitted.erase(std::unique(submitted.begin(), submitted.end()), submitted.end());
  std::set_difference(submitted.begin(), submitted.end(), named.begin(), named.end(),
                      std::back_inserter(mosaic.unused));
  for (int frequency = 1; !submitted.empty() && frequency <= static_cast<int>(mosaic.size.places());
       ++frequency) {
    if (!std::binary_search(submitted.begin(), submitted.end(), frequency))
      mosaic.missing.push_back(frequency);
  }
}

}  // namespace

Mosaic assemble(std::vector<Submission> submissions, std::optional<GridSize> size, std::size_t most_places,
                const Stop& stop) {
  stop.check();
  StopMeter meter(stop, mosaic_work_between_checks);
  Mosaic mosaic{.submissions = canonical(std::move(submissions), meter)};
  const Candidates candidates = gather_candidates(mosaic.submissions, meter);
  const std::vector<Patch> patches = lay_out(candidates, size, meter);
  mosaic.size = patches.front().size();
  check_places(mosaic.size, most_places);
  mosaic.islands.resize(patches.size() - 1);

  const RingVote rings(patches, candidates.typing, meter);
  std::vector<Ballot> ballots;
  for (std::size_t number = 0; number < patches.size(); ++number) {
    std::vector<MosaicTile>& tiles = number == 0 ? mosaic.tiles : mosaic.islands[number - 1];
    tiles.reserve(patches[number].tiles().size());
    for (const auto& [place, candidate] : patches[number].tiles()) {
      const RingVote::Verdict verdict = rings.decide(number, place);
      MosaicTile& tile = tiles.emplace_back(MosaicTile{.place = place, .tile = {verdict.likeliest}});
      for (const Square square : ring_squares) {
        if (!verdict.allowed[square].single()) tile.doubtful |= Bitboard(square);
      }
      ballots.push_back({&candidate, &tile, number == 0});
    }
    for (const auto& [tile, side] : patches[number].lone_seams) tiles[tile].lone_seams[index(side)] = true;
  }
  decide_centres(ballots, mosaic.size, meter);
  decide_fills(ballots, meter);
  decide_qr_cells(ballots, meter);
  decide_frequencies(ballots, mosaic.size, meter);
  for (const Ballot& ballot : ballots) explain(*ballot.candidate, mosaic.submissions, *ballot.tile, meter);
  list_leftovers(ballots, mosaic, meter);
  list_holes(patches.front(), rings, mosaic);
  std::sort(mosaic.tiles.begin(), mosaic.tiles.end(),
            meter.counting([](const MosaicTile& a, const MosaicTile& b) { return a.place < b.place; }));

  mosaic.qr = decode_qr(qr_picture(mosaic), meter);
  mosaic.centres = centres_of(mosaic.tiles, mosaic.size);
  mosaic.answer = answer_of(mosaic.centres, mosaic.size);
  if (mosaic.answer) mark_unsure(mosaic, meter);
  return mosaic;
}

}  // namespace dejaboard::engine
