// Fits the costs of misremembered pieces, and compares the result with the costs that Dejaboard ships.
//
// Usage: fit_costs PLAYER_LIBRARY MEMORIES.tsv MASTERS_LIBRARY TRAINING.tsv HELD_OUT.tsv
//
// The training set is MEMORIES.tsv (simulated memories of the player's games) and TRAINING.tsv (recollections
// of master games). The held-out set is HELD_OUT.tsv and the memories of `simulate_memories`.
//
// The fit starts from neutral costs, and minimises the cross-entropy of the game meant against its nearest
// rivals by coordinate descent. It fits the 18 numbers in `parameters_of`. All other costs keep their shipped
// values. The random numbers are seeded, so each run gives the same result.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <fstream>
#include <map>
#include <optional>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "library/library_reader.hpp"
#include "memories.hpp"
#include "notation/addresses.hpp"
#include "notation/diagram.hpp"
#include "notation/piece_list.hpp"
#include "search/near/judge.hpp"
#include "search/search.hpp"

namespace {

using namespace dejaboard;
using namespace dejaboard::engine;

struct MemorySet {
  std::string name;
  std::vector<Part> parts;
  std::vector<Memory> memories;
};

/// Returns each row of a TSV file, by the names in its first line.
std::vector<std::map<std::string, std::string>> read_rows(const char* path) {
  std::ifstream file(path);
  std::string header;
  if (!std::getline(file, header)) throw std::runtime_error(fmt::format("cannot read {}", path));
  const std::vector<std::string_view> names = split(trim(header), '\t');
  std::vector<std::map<std::string, std::string>> rows;
  for (std::string line; std::getline(file, line);) {
    const std::vector<std::string_view> cells = split(trim(line), '\t');
    if (cells.size() != names.size())
      throw std::runtime_error(
          fmt::format("{}:{}: expected {} columns", path, rows.size() + 2, names.size()));
    auto& row = rows.emplace_back();
    for (std::size_t i = 0; i < names.size(); ++i) row.emplace(names[i], cells[i]);
  }
  return rows;
}

/// Reads the columns pattern and url. Each memory is used as a board, and as a piece list in random order.
std::vector<Memory> read_memories(const char* path, std::mt19937_64& random) {
  std::vector<Memory> memories;
  for (auto& row : read_rows(path)) {
    const std::optional<SiteGame> game = recognise_game_url(row["url"]);
    if (!game) throw std::runtime_error(fmt::format("{}: '{}' is no game's address", path, row["url"]));
    const std::string list = to_piece_list(parse_sketch(row["pattern"]));
    std::vector<std::string_view> terms = split_words(list);
    std::shuffle(terms.begin(), terms.end(), random);
    memories.push_back({"", row["pattern"], game->id()});
    memories.push_back({"", fmt::format("{}", fmt::join(terms, " ")), game->id()});
  }
  return memories;
}

/// Reads the columns pattern, move and id. Each recollection is used with its move and without.
std::vector<Memory> read_recollections(const char* path) {
  std::vector<Memory> memories;
  for (auto& row : read_rows(path)) {
    const GameId game{std::stoull(row["id"], nullptr, 16)};
    memories.push_back({"", row["pattern"], game});
    memories.push_back({"", row["pattern"], game, row["move"]});
  }
  return memories;
}

std::vector<Found> nearest_games(const MemorySet& set, const Query& query, const ErrorModels& models) {
  const CorpusStatistics statistics = CorpusStatistics::of(set.parts);
  Plan plan = make_plan(query, statistics);
  plan.sought = readings_of(query, statistics, models);
  const Search search(set.parts, std::move(plan), 0, {}, {});
  return search.page();
}

std::optional<Found> locate(const MemorySet& set, GameId game) {
  for (std::uint32_t part = 0; part < set.parts.size(); ++part) {
    const Segment& segment = *set.parts[part].segment;
    for (Slot slot = 0; slot < segment.games(); ++slot) {
      if (segment.id(slot) == game) return Found::at(segment, part, slot);
    }
  }
  return std::nullopt;
}

/// One memory with the game meant and its rivals. Only each game's few best positions are kept, so that the
/// loss under other costs takes microseconds and not a search.
class Example {
 public:
  Example(const MemorySet& set, const Memory& memory, const ErrorModels& models)
      : query_(memory.query()), statistics_(CorpusStatistics::of(set.parts)) {
    const std::optional<Found> meant = locate(set, memory.game);
    if (!meant) throw std::runtime_error(fmt::format("the library lacks the game of '{}'", memory.pattern));
    const std::vector<Reading> readings = readings_of(query_, statistics_, models);
    add_game(set, *meant, readings);
    for (const Found& rival : nearest_games(set, query_, models)) {
      // An exact match comes first whatever the costs are.
      if (rival.id != memory.game && rival.cost >= cost_of_a_miss) add_game(set, rival, readings);
    }
  }

  /// Returns -ln of the probability of the game meant, if each game's is proportional to exp(-cost).
  double loss(const ErrorModels& models) const {
    const std::vector<Reading> readings = readings_of(query_, statistics_, models);
    const double meant = games_.front().nats(readings);
    double sum = 0;
    for (const Candidate& game : games_) sum += std::exp(meant - game.nats(readings));
    return std::log(sum);
  }

 private:
  /// A position under one reading. Readings are sorted by cost, so one is known by its kind and not its
  /// index.
  struct Placing {
    Transform transform;
    bool is_story = false;
    Prior prior;
    std::size_t ply = 0;
    Cost cost = 0;
  };

  struct Candidate {
    History history;
    std::vector<Placing> placings;

    double nats(const std::vector<Reading>& readings) const {
      Cost least = ~Cost{0};
      for (const Placing& placing : placings) {
        const auto reading = std::ranges::find_if(readings, [&](const Reading& each) {
          return each.transform == placing.transform && each.anchor.has_value() == placing.is_story;
        });
        least = std::min(least, Judge(*reading, history, placing.prior).cost(placing.ply, least));
      }
      return static_cast<double>(least) / cost_of_one_nat;
    }
  };

  void add_game(const MemorySet& set, const Found& found, const std::vector<Reading>& readings) {
    constexpr std::size_t kept_readings = 2;
    const Segment& segment = *set.parts[found.part].segment;
    const SegmentFilter filter({}, segment);
    Candidate& game = games_.emplace_back();
    game.history.replay(segment, found.slot);
    for (const Reading& reading : readings) {
      Placing best{reading.transform, reading.anchor.has_value(), Priors(reading, filter).of(found.slot), 0,
                   ~Cost{0}};
      const Judge judge(reading, game.history, best.prior);
      for (std::size_t ply = 0; ply <= game.history.plies(); ++ply) {
        const Cost cost = judge.cost(ply, best.cost);
        if (cost < best.cost) best.ply = ply;
        best.cost = std::min(best.cost, cost);
      }
      game.placings.push_back(best);
    }
    std::ranges::stable_sort(game.placings, {}, &Placing::cost);
    game.placings.resize(kept_readings);
  }

  Query query_;
  CorpusStatistics statistics_;
  /// The game meant is the first.
  std::vector<Candidate> games_;
};

struct Parameter {
  double* value;
  double step;
  double least;
  double most;
};

/// `left_out` and `turned` are not fitted: no training memory has an empty square or a mirrored board.
std::vector<Parameter> parameters_of(ErrorModels& models) {
  std::vector<Parameter> parameters;
  for (ErrorModel* model : {&models.sketch, &models.story}) {
    for (MistakeCost* cost : {&model->mistimed, &model->slipped, &model->confused, &model->invented}) {
      parameters.push_back({&cost->base, 1, 0, 8});
      parameters.push_back({&cost->by_rarity, 0.2, 0, 1});
    }
    parameters.push_back({&model->flipped, 1, 0.25, 8});
  }
  return parameters;
}

ErrorModels neutral_models() {
  ErrorModels models = default_error_models;
  for (ErrorModel* model : {&models.sketch, &models.story}) {
    model->mistimed = model->slipped = model->confused = {3, 0};
    model->invented = {6, 0};
    model->flipped = 3;
  }
  return models;
}

double mean_loss(const std::vector<Example>& examples, const ErrorModels& models) {
  double sum = 0;
  for (const Example& example : examples) sum += example.loss(models);
  return sum / static_cast<double>(examples.size());
}

/// Moves each parameter in turn, by `scale` of its step, for as long as that lowers the loss.
void descend(const std::vector<Example>& examples, double scale, ErrorModels& models,
             std::mt19937_64& random) {
  constexpr double least_gain = 1e-4;
  std::vector<Parameter> parameters = parameters_of(models);
  std::shuffle(parameters.begin(), parameters.end(), random);
  double best = mean_loss(examples, models);
  for (const Parameter& parameter : parameters) {
    const auto improves = [&](double change) {
      const double before = *parameter.value;
      *parameter.value = std::clamp(before + change, parameter.least, parameter.most);
      const double loss = mean_loss(examples, models);
      const bool is_better = loss < best - least_gain;
      if (is_better) best = loss;
      if (!is_better) *parameter.value = before;
      return is_better;
    };
    const double up = scale * parameter.step;
    const double change = improves(up) ? up : -up;
    while (improves(change)) continue;
  }
}

ErrorModels fit(const std::vector<MemorySet>& training, std::mt19937_64& random) {
  ErrorModels models = neutral_models();
  for (const double scale : {1.0, 0.5, 0.5, 0.25, 0.125}) {
    // The rivals depend on the costs, so each round searches for them again.
    std::vector<Example> examples;
    for (const MemorySet& set : training) {
      for (const Memory& memory : set.memories) examples.emplace_back(set, memory, models);
    }
    for (int sweep = 0; sweep < 2; ++sweep) descend(examples, scale, models, random);
  }
  return models;
}

void print_costs(const ErrorModels& fitted) {
  fmt::print(
      "| Mistake | Sketch, shipped | Sketch, fitted | Story, shipped | Story, fitted "
      "|\n|---|---|---|---|---|\n");
  const std::vector<ErrorModel> columns{default_error_models.sketch, fitted.sketch,
                                        default_error_models.story, fitted.story};
  for (const auto& [name, member] : {std::pair{"At another time", &ErrorModel::mistimed},
                                     {"One square off", &ErrorModel::slipped},
                                     {"A similar piece", &ErrorModel::confused},
                                     {"Not explained", &ErrorModel::invented}}) {
    fmt::print("| {} |", name);
    for (const ErrorModel& model : columns)
      fmt::print(" {:.1f} + {:.2f} r |", (model.*member).base, (model.*member).by_rarity);
    fmt::print("\n");
  }
  fmt::print("| Colours reversed |");
  for (const ErrorModel& model : columns) fmt::print(" {:.1f} |", model.flipped);
  fmt::print("\n");
}

void print_scores(const std::vector<MemorySet>& held_out, const ErrorModels& fitted) {
  fmt::print("\n| Held out: first, and in the first ten | Searches | Neutral costs | Fitted | Shipped |\n");
  fmt::print("|---|---|---|---|---|\n");
  for (const MemorySet& set : held_out) {
    fmt::print("| {} | {} |", set.name, set.memories.size());
    for (const ErrorModels& models : {neutral_models(), fitted, default_error_models}) {
      Score score;
      for (const Memory& memory : set.memories) score.add(memory, nearest_games(set, memory.query(), models));
      fmt::print(" {:.0f}%, {:.0f}% |", score.percent(score.first), score.percent(score.in_ten));
    }
    fmt::print("\n");
  }
}

void run(char** arguments) {
  std::mt19937_64 random(1);
  const std::vector<Part> player = LibraryReader(arguments[0]).snapshot().parts;
  const std::vector<Part> masters = LibraryReader(arguments[2]).snapshot().parts;
  const std::vector<MemorySet> training{{arguments[1], player, read_memories(arguments[1], random)},
                                        {arguments[3], masters, read_recollections(arguments[3])}};
  const std::vector<Memory> recollections = read_recollections(arguments[4]);
  for (const MemorySet& set : training) {
    for (const Memory& memory : recollections) {
      if (std::ranges::count(set.memories, memory.game, &Memory::game) > 0)
        throw std::runtime_error(fmt::format("the held-out '{}' is also in {}", memory.pattern, set.name));
    }
    fmt::print("Training set: {} searches from {}\n", set.memories.size(), set.name);
  }
  fmt::print("\n");
  const ErrorModels fitted = fit(training, random);
  print_costs(fitted);
  std::vector<Memory> boards = simulate_memories(player);
  std::erase_if(boards, [](const Memory& memory) { return memory.is_story(); });
  print_scores({{"Simulated boards", player, boards},
                {"Recollections, with and without the move", masters, recollections}},
               fitted);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 6) {
    fmt::print(stderr,
               "usage: fit_costs PLAYER_LIBRARY MEMORIES.tsv MASTERS_LIBRARY TRAINING.tsv HELD_OUT.tsv\n");
    return 2;
  }
  try {
    run(argv + 1);
  } catch (const std::exception& error) {
    fmt::print(stderr, "fit_costs: {}\n", error.what());
    return 2;
  }
  return 0;
}
