#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dejaboard/options.hpp"
#include "query/story.hpp"

namespace dejaboard::engine {

/// A query whose options are being read.
struct QueryDraft : Query {
  const Motifs* motifs = nullptr;
  Story story{};
  bool whole_words = false;
};

/// One definition of each search option serves the command line, its help and any other front end.
struct QueryOption {
  /// As in JSON: `min_elo`.
  std::string_view name;
  OptionKind kind;
  std::string_view group;
  std::string_view value_name;
  std::string_view help;
  void (*apply)(QueryDraft& query, std::string_view value);
  /// The usual values, between spaces, for a shell to offer.
  std::string_view choices{};

  /// `choices`, or the names that another table holds.
  std::vector<std::string> usual_values(const Motifs& motifs) const;
};

std::span<const QueryOption> query_options();

/// Throws `InputError`, with the option as its field, for a bad value.
Query parse_query(std::string_view pattern, const OptionValues& values,
                  const Motifs& motifs = Motifs::built_in());

/// The query for the total alone. Throws `InputError` for one that ranks.
Query only_counting(Query query);

}  // namespace dejaboard::engine
