#pragma once

#include <string>
#include <vector>

#include "import/chunk_reader.hpp"
#include "library/collection_writer.hpp"

namespace dejaboard::engine {

struct LocatedProblem {
  RecordProblem::Kind kind;
  bool skipped;
  std::string message;
};

struct ParsedChunk {
  Chunk chunk;
  GameBatch batch;
  std::vector<LocatedProblem> problems;
};

/// Turns the chunk's text into the batch and the problems. Any thread may do it.
void parse_chunk(ParsedChunk& work);

}  // namespace dejaboard::engine
