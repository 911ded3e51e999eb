// Prints how often --near finds the game meant, for simulated faulty memories of a library's own games.
// The costs were not fitted to these memories. Usage: recall_bench LIBRARY
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>

#include "library/library_reader.hpp"
#include "memories.hpp"
#include "search/search.hpp"

using namespace dejaboard::engine;

int main(int argc, char** argv) {
  LibraryReader library(argc > 1 ? argv[1] : "");
  const Snapshot snapshot = library.snapshot();
  if (snapshot.games() == 0) {
    fmt::print(stderr, "usage: recall_bench LIBRARY, where the library has some games\n");
    return 2;
  }
  std::map<std::string, Score> scores;
  for (const Memory& memory : simulate_memories(snapshot.parts)) {
    const Search search(snapshot.parts, memory.query());
    if (memory.is_story()) {
      scores[memory.move.empty() ? "Stories" : "Stories with their move"].add(memory, search.page());
      continue;
    }
    const auto mistakes = std::ranges::count(memory.errors, '+') + 1;
    scores["All boards"].add(memory, search.page());
    scores[fmt::format("Boards with {} mistake{}", mistakes, mistakes == 1 ? "" : "s")].add(memory,
                                                                                            search.page());
  }
  fmt::print("| Simulated memories | How many | First | In the first ten |\n|---|---|---|---|\n");
  for (const auto& [name, score] : scores) {
    fmt::print("| {} | {} | {:.0f}% | {:.0f}% |\n", name, score.memories, score.percent(score.first),
               score.percent(score.in_ten));
  }
  return 0;
}
