#include "search/motif_indexing.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

#include "query/story.hpp"
#include "search/search.hpp"

namespace dejaboard::engine {

void index_motifs(std::span<const Part> parts, const Motifs& motifs, const Stop& stop) {
  std::vector<Part> large;
  std::copy_if(parts.begin(), parts.end(), std::back_inserter(large),
               [](const Part& part) { return part.segment->motifs().are_worth_storing(); });
  if (large.empty()) return;
  for (const Motif& motif : motifs.definitions()) {
    if (!motif.is_built_in || motif.is_word) continue;
    for (const Color color : both_colors) {
      Query query{.limit = 0};
      add_story({.motif = &motif, .by = color}, motifs, query);
      const Search search(large, query, {}, stop);
    }
  }
}

}  // namespace dejaboard::engine
