// Holds each kernel to scalar loops, on rows of any steps. It needs no library but GoogleTest, so that
// scripts/test-kernels can build it for other processors.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <set>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "notation/pgn/byte_window.hpp"
#include "search/kernels/kernel.hpp"
#include "segment/format.hpp"
#include "support/random.hpp"

namespace dejaboard::engine {
namespace {

/// Random steps, many on the squares that are watched, and the board after each.
struct KernelCase {
  KernelCase(Random& random, std::size_t probe_count)
      : probes(probe_count), seeds(probe_count), rows(static_cast<std::size_t>(random.below(70))) {
    for (Probe& probe : probes) {
      for (int count = 1 + random.below(8); count > 0; --count) {
        const Square square(random.below(64));
        const PieceSet allowed = ~(PieceSet(random.pick(all_contents)) | PieceSet(random.pick(all_contents)));
        probe.add(square, allowed);
        wanted.emplace_back(square, allowed);
      }
    }
    boards.resize(rows.size() + 1);
    for (std::size_t lane = 0; lane < block_lanes; ++lane) {
      for (const Square square : all_squares) boards[0][lane][square] = random.pick(all_contents);
      for (std::size_t i = 0; i < probes.size(); ++i) seeds[i][lane] = probes[i].state_of(boards[0][lane]);
      for (std::size_t row = 0; row < rows.size(); ++row) {
        const Step step(static_cast<std::uint16_t>(random.below(1 << 16)));
        rows[row].low[lane] = static_cast<std::uint8_t>(step.bits());
        rows[row].high[lane] = static_cast<std::uint8_t>(step.bits() >> 8U);
        step.apply(boards[row + 1][lane] = boards[row][lane]);
      }
    }
  }

  bool is_position(std::size_t moment, std::size_t lane) const {
    return moment == 0 || rows[moment - 1][lane].completes();
  }
  bool is_wrong(std::size_t clue, std::size_t moment, std::size_t lane) const {
    return !wanted[clue].second.contains(boards[moment][lane][wanted[clue].first]);
  }
  unsigned wrong_count(std::size_t moment, std::size_t lane) const {
    unsigned count = 0;
    for (std::size_t clue = 0; clue < wanted.size(); ++clue) count += is_wrong(clue, moment, lane) ? 1 : 0;
    return count;
  }

  std::vector<Probe> probes;
  std::vector<LaneBytes> seeds;
  std::vector<std::pair<Square, PieceSet>> wanted;
  std::vector<StepRow> rows;
  std::vector<std::array<Board, block_lanes>> boards;
};

TEST(Kernels, ThisProcessorHasAVectorKernel) {
  std::set<std::string_view> names;
  for (const Kernel& kernel : available_kernels())
    EXPECT_TRUE(names.insert(kernel.name).second) << kernel.name;
#ifdef __aarch64__
  EXPECT_EQ(fastest_kernel().name, "NEON");
#elif defined(__x86_64__)
  EXPECT_NE(fastest_kernel().name, "portable");
#endif
}

TEST(Kernels, TraceMarksWhereEverySquareIsRight) {
  Random random(21);
  int marked = 0;
  for (std::size_t round = 0; round < 30; ++round) {
    const KernelCase given(random, 1 + round % Kernel::most_probes);
    std::vector<LaneMask> expected(given.boards.size());
    LaneMask ever = 0;
    for (std::size_t moment = 0; moment < expected.size(); ++moment) {
      for (std::size_t lane = 0; lane < block_lanes; ++lane) {
        if (given.is_position(moment, lane) && given.wrong_count(moment, lane) == 0)
          expected[moment] |= lane_bit(lane);
      }
      ever |= expected[moment];
    }
    marked += std::popcount(ever);
    for (const Kernel& kernel : available_kernels()) {
      std::vector<LaneMask> trace(expected.size());
      Pass pass{given.rows, given.rows.data()};
      EXPECT_EQ(kernel.trace(pass, given.probes, given.seeds.data(), trace.data()), ever) << kernel.name;
      EXPECT_EQ(trace, expected) << kernel.name;
    }
  }
  EXPECT_GT(marked, 500);
}

TEST(Kernels, PrefilterReturnsTheLanesInWhichEachHalfEverHolds) {
  Random random(27);
  int found = 0;
  for (std::size_t round = 0; round < 20; ++round) {
    const KernelCase given(random, 0);
    std::array<Probe, Kernel::most_probes> probes;
    std::array<LaneMask, 2 * Kernel::most_probes> expected{};
    for (std::size_t number = 0; number < expected.size(); ++number) {
      Probe half;
      for (int count = 1 + random.below(Probe::half); count > 0; --count)
        half.add(Square(random.below(64)), PieceSet::of(random.pick(both_colors)));
      for (std::size_t moment = 0; moment < given.boards.size(); ++moment)
        expected[number] |= lanes_that(~LaneMask{0}, [&](std::size_t lane) {
          return given.is_position(moment, lane) && half.state_of(given.boards[moment][lane]) == 0;
        });
      found += std::popcount(expected[number]);
      if (number % 2 == 0) probes[number / 2] = half;
      if (number % 2 == 1) probes[number / 2].add_upper_half(half);
    }
    std::array<LaneBytes, Kernel::most_probes> seeds;
    for (std::size_t i = 0; i < probes.size(); ++i) {
      for (std::size_t lane = 0; lane < block_lanes; ++lane)
        seeds[i][lane] = probes[i].state_of(given.boards[0][lane]);
    }
    for (const Kernel& kernel : available_kernels()) {
      decltype(expected) ever{};
      kernel.prefilter(given.rows, probes.data(), seeds.data(), ever.data());
      EXPECT_EQ(ever, expected) << kernel.name;
    }
  }
  EXPECT_GT(found, 1000);
}

TEST(Kernels, TraceStopsOnceEveryGameHasMovedAPawnThatMustBeAtHome) {
  Probe probe;
  probe.add(Square(4, 1), PieceSet(Piece::white_pawn));
  std::vector<StepRow> rows(40);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t lane = 0; lane < block_lanes; ++lane) {
      const Step step =
          Step::completing(Square(4, row == lane % 12 ? 1 : 2), Square(4, 3), Piece::white_pawn);
      rows[row].low[lane] = static_cast<std::uint8_t>(step.bits());
      rows[row].high[lane] = static_cast<std::uint8_t>(step.bits() >> 8U);
    }
  }
  for (const Kernel& kernel : available_kernels()) {
    const LaneBytes at_home{};
    std::vector<LaneMask> trace(rows.size() + 1);
    Pass pass{rows, rows.data(), ~LaneMask{0}};
    EXPECT_EQ(kernel.trace(pass, {&probe, 1}, &at_home, trace.data()), ~LaneMask{0}) << kernel.name;
    EXPECT_EQ(pass.rows.size(), 16) << kernel.name;
    EXPECT_EQ(trace[11], lane_bit(11) | lane_bit(23) | lane_bit(35) | lane_bit(47) | lane_bit(59))
        << kernel.name;
  }
}

TEST(Kernels, WeighAddsUpTheWrongSquares) {
  Random random(22);
  for (std::size_t round = 0; round < 20; ++round) {
    const KernelCase given(random, 1 + round % Kernel::most_weighed_probes);
    std::vector<ProbeWeights> weights(given.probes.size());
    std::vector<unsigned> by_clue;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      for (std::size_t bit = 0; bit < given.probes[i].size; ++bit)
        weights[i].set(bit, by_clue.emplace_back(random.below(64)));
    }
    for (const Kernel& kernel : available_kernels()) {
      std::vector<LaneBytes> costs(given.boards.size());
      LaneBytes least;
      for (const bool add : {false, true})
        kernel.weigh(given.rows, given.probes, weights.data(), given.seeds.data(), add, costs.data(), least);
      for (std::size_t lane = 0; lane < block_lanes; ++lane) {
        unsigned lowest = 255;
        for (std::size_t moment = 0; moment < costs.size(); ++moment) {
          unsigned cost = given.is_position(moment, lane) ? 0 : 255;
          for (std::size_t clue = 0; clue < by_clue.size(); ++clue)
            cost += given.is_wrong(clue, moment, lane) ? 2 * by_clue[clue] : 0;
          lowest = std::min(lowest, cost);
          ASSERT_EQ(costs[moment][lane], std::min(cost, 255U)) << kernel.name;
        }
        ASSERT_EQ(least[lane], lowest) << kernel.name;
      }
    }
  }
}

TEST(Kernels, SurchargeAddsTheLeastOfItsThreeAmounts) {
  Random random(23);
  for (int round = 0; round < 6; ++round) {
    const KernelCase given(random, 1);
    const Square square(random.below(64));
    Surcharge tables{{given.probes[0], Probe::of_content(square)}};
    for (Probe::Table* table : {&tables.always, &tables.beside, &tables.renewal}) {
      for (std::uint8_t& amount : *table) amount = static_cast<std::uint8_t>(random.below(256));
    }
    tables.aging = static_cast<std::uint8_t>(random.below(9));
    const int scale = round % 4;
    const auto limit = static_cast<std::uint8_t>(random.below(20));
    std::array<LaneBytes, 2> seeds{given.seeds[0]};
    for (std::size_t lane = 0; lane < block_lanes; ++lane)
      seeds[1][lane] = tables.probes[1].state_of(given.boards[0][lane]);

    for (const Kernel& kernel : available_kernels()) {
      std::vector<LaneBytes> costs(given.boards.size());
      LaneBytes least;
      std::vector<LaneBytes> spare(2 * costs.size());
      LaneBytes limits;
      limits.fill(limit);
      const LaneMask within = kernel.surcharge(given.rows, tables, seeds.data(), scale, ~LaneMask{0}, limits,
                                               costs.data(), spare.data(), least);
      LaneMask expected_within = 0;
      for (std::size_t lane = 0; lane < block_lanes; ++lane) {
        std::vector<int> plies{0};
        for (std::size_t moment = 1; moment < costs.size(); ++moment)
          plies.push_back(plies.back() + int{given.is_position(moment, lane)});
        const auto content = [&](std::size_t moment) { return index(given.boards[moment][lane][square]); };
        for (std::size_t moment = 0; moment < costs.size(); ++moment) {
          const bool has_neighbour = given.wrong_count(moment, lane) < given.wanted.size();
          int amount = std::min<int>(tables.always[content(moment)],
                                     has_neighbour ? tables.beside[content(moment)] : 255);
          for (std::size_t other = 0; other < costs.size(); ++other)
            amount = std::min(amount, tables.renewal[content(other)] +
                                          tables.aging * std::abs(plies[other] - plies[moment]));
          ASSERT_EQ(costs[moment][lane], amount >> scale) << kernel.name;
          if (amount >> scale <= limit) expected_within |= lane_bit(lane);
        }
      }
      EXPECT_EQ(within, expected_within) << kernel.name;
    }
  }
}

TEST(Kernels, WeightsAreAddedToTheLanesOfTheirMasks) {
  const std::array<LaneMask, 3> masks{0xf000'0000'0000'00ffU, 0x8000'0001'0000'000fU, 3};
  const std::array<std::uint8_t, 3> weights{10, 200, 100};
  for (const Kernel& kernel : available_kernels()) {
    LaneBytes sums{};
    EXPECT_EQ(kernel.add_weights(masks, weights.data(), 10, sums), ~masks[1]) << kernel.name;
    EXPECT_EQ((std::array{sums[0], sums[2], sums[7], sums[8], sums[32], sums[63]}),
              (std::array<std::uint8_t, 6>{255, 210, 10, 0, 200, 210}));
  }
}

/// One placement's stays in a few blocks, made up at random, both as a segment stores them and plainly.
struct RandomStays {
  static constexpr std::size_t blocks = 3;
  static constexpr int last_moment = 40;

  RandomStays(Random& random, bool is_at_home) {
    const int odds_of_absence = random.pick({2, 5, 50});
    for (Slot slot = 0; slot < moments.size(); ++slot) {
      if (random.one_in(odds_of_absence)) continue;
      visits[slot / block_lanes] |= lane_bit(slot % block_lanes);
      int from = is_at_home ? 0 : random.below(12);
      if (!is_at_home) arrivals.push_back(static_cast<std::uint8_t>(from));
      for (;;) {
        const int to = from + 1 + random.below(12);
        moments[slot] |= lane_bit(static_cast<std::size_t>(to)) - lane_bit(static_cast<std::size_t>(from));
        if (to > last_moment || random.one_in(3)) {
          departures.push_back(static_cast<std::uint8_t>(to));
          break;
        }
        from = to + 1 + random.below(6);
        gaps.push_back({static_cast<std::uint8_t>(slot / block_lanes),
                        static_cast<std::uint8_t>(slot % block_lanes), static_cast<std::uint8_t>(to),
                        static_cast<std::uint8_t>(from)});
      }
    }
    games = departures.size();
    departures.resize(games + format::stay_padding);
    if (!is_at_home) arrivals.resize(departures.size());
  }

  Stays stored() const {
    return {visits.data(), games, arrivals.empty() ? nullptr : arrivals.data(), departures.data(), gaps};
  }

  /// For each game, a bit for each moment at which the piece is there.
  std::array<std::uint64_t, blocks * block_lanes> moments{};
  std::array<LaneMask, blocks> visits{};
  std::size_t games = 0;
  std::vector<std::uint8_t> arrivals, departures;
  std::vector<StayGap> gaps;
};

TEST(Kernels, MeetKeepsTheGamesInWhichAllThePiecesAreThereAtOnce) {
  Random random(28);
  int kept = 0;
  for (int round = 0; round < 60; ++round) {
    std::vector<RandomStays> pieces;
    for (int count = 2 + random.below(3); count > 0; --count) pieces.emplace_back(random, random.one_in(3));
    std::vector<Stays> stored(pieces.size());
    std::transform(pieces.begin(), pieces.end(), stored.begin(),
                   [](const RandomStays& piece) { return piece.stored(); });
    std::array<LaneMask, RandomStays::blocks> asked{}, expected{};
    for (std::size_t block = 0; block < asked.size(); ++block) {
      asked[block] = random.pick<LaneMask>({0, ~LaneMask{0}, 0x8000'0000'00f1'0000});
      for (const RandomStays& piece : pieces) asked[block] &= piece.visits[block];
      expected[block] = lanes_that(asked[block], [&](std::size_t lane) {
        std::uint64_t shared = ~std::uint64_t{0};
        for (const RandomStays& piece : pieces) shared &= piece.moments[slot_of(block, lane)];
        return shared != 0;
      });
      kept += std::popcount(expected[block]);
    }
    for (const Kernel& kernel : available_kernels()) {
      auto lanes = asked;
      kernel.meet(stored, lanes);
      EXPECT_EQ(lanes, expected) << kernel.name << " " << round;
    }
  }
  EXPECT_GT(kept, 500);
}

TEST(Kernels, BoardsAndStepsAreThoseOfAPlainReplay) {
  Random random(4);
  for (int round = 0; round < 10; ++round) {
    const KernelCase given(random, 1);
    const std::size_t moments = given.boards.size();
    const auto group = static_cast<std::size_t>(random.below(8));
    const auto plane_at = [&](std::size_t plane, std::size_t at) {
      std::uint64_t bits = 0;
      for (const Square square : all_squares) {
        const Piece piece = given.boards[at / group_lanes][group * group_lanes + at % group_lanes][square];
        bits |= std::uint64_t{planes_of(piece) >> plane & 1U} << index(square);
      }
      return bits;
    };
    const Bitboard from = ~Bitboard::file(random.below(8));
    const Bitboard to = ~Bitboard::rank(random.below(8));
    for (const Kernel& kernel : available_kernels()) {
      std::vector<UnpackedRow> unpacked(given.rows.size());
      std::vector<Batch::Values> room(plane_count * 5);
      Planes planes{room[0].data(), room[5].data(), room[10].data(), room[15].data()};
      for (std::size_t i = 0; i < plane_count * group_lanes; ++i)
        planes[i % plane_count][i / plane_count] = plane_at(i % plane_count, i / plane_count);
      kernel.boards.unpack(given.rows, 0, unpacked.data());
      kernel.boards.build(unpacked, 0, group, planes);
      for (std::size_t i = 0; i < plane_count * group_lanes * moments; ++i)
        ASSERT_EQ(planes[i % plane_count][i / plane_count], plane_at(i % plane_count, i / plane_count))
            << kernel.name;

      std::vector<LaneMask> trace(moments);
      kernel.match_steps({given.rows, given.rows.data(), {}}, StepTest(from, to, 0x0ff0, 0x7fff),
                         trace.data());
      for (std::size_t i = 0; i < given.rows.size() * block_lanes; ++i) {
        const auto [row, lane] = std::pair(i / block_lanes, i % block_lanes);
        const Step step = given.rows[row][lane];
        ASSERT_EQ((trace[row + 1] & lane_bit(lane)) != 0,
                  from.contains(step.from()) && to.contains(step.to()) && step.code() >= 4 &&
                      step.code() < 12 && (row == 0 || given.rows[row - 1][lane].code() != 15))
            << kernel.name;
      }
    }
  }
}

TEST(Kernels, RaysAndCountsAreThoseOfAPlainWalk) {
  using Code = Instruction::Code;
  const std::vector<Instruction> program{{Code::input, {}, 0},
                                         {Code::input, {}, 1},
                                         {Code::straight_rays, {0, 1}, 0},
                                         {Code::diagonal_rays, {0, 1}, 0},
                                         {Code::either, {2, 3}, 0},
                                         {Code::count, {4}, 3},
                                         {Code::constant, {}, 60},
                                         {Code::less, {5, 6}, 0}};
  Random random(5);
  std::array<Batch::Values, 2> inputs{};
  std::array<Bitboard, Batch::capacity> expected;
  for (std::size_t i = 0; i < Batch::capacity; ++i) {
    for (const Square square : all_squares) {
      if (!random.one_in(3))
        inputs[1][i] |= Bitboard(square).bits();
      else if (random.one_in(6))
        inputs[0][i] |= Bitboard(square).bits();
    }
    for (int way = 0; way < 64 * 9; ++way) {
      const Square from(way / 9);
      for (int far = 1; way % 9 != 4 && Bitboard(inputs[0][i]).contains(from); ++far) {
        const auto [file, rank] =
            std::pair(from.file() + far * (way % 3 - 1), from.rank() + far * (way % 9 / 3 - 1));
        if (!Square::exists(file, rank)) break;
        expected[i] |= Bitboard(Square(file, rank));
        if (!Bitboard(inputs[1][i]).contains(Square(file, rank))) break;
      }
    }
  }
  for (const Kernel& kernel : available_kernels()) {
    const std::array<const std::uint64_t*, 2> given{inputs[0].data(), inputs[1].data()};
    std::vector<Batch::Values> room(program.size());
    std::vector<const std::uint64_t*> results(program.size());
    std::array<std::uint8_t, Batch::capacity / 8> holds{};
    kernel.boards.run(program, {Batch::capacity, given.data(), room.data(), results.data()}, holds.data());
    for (std::size_t i = 0; i < Batch::capacity; ++i) {
      ASSERT_EQ(results[4][i], expected[i].bits()) << kernel.name;
      ASSERT_EQ((holds[i / 8] >> (i % 8) & 1) != 0, expected[i].count() < 20) << kernel.name;
    }
  }
}

TEST(Kernels, AByteWindowMarksTheBytesAskedFor) {
  const ByteWindow window("[White \"Tal\"]\n1. e4 {\xe9} Z@a`z 0-1 ");
  EXPECT_EQ((window.any_of<'"', '\xe9'>()), 1U << 7U | 1U << 11U | 1U << 21U);
  EXPECT_EQ(window.letters(), 0b0001'0101'0000'0010'0000'0111'0011'1110U);
}

}  // namespace

}  // namespace dejaboard::engine
