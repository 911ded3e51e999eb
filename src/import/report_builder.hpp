#pragma once

#include <vector>

#include "dejaboard/reports.hpp"
#include "import/chunks.hpp"

namespace dejaboard::engine {

/// Fills in an import's report from its parsed chunks.
class ReportBuilder {
 public:
  /// Both must outlive it.
  ReportBuilder(const std::vector<Input>& inputs, ImportReport& report)
      : inputs_(inputs), report_(report), games_(inputs.size()), explained_(inputs.size()) {}

  void add(const ParsedChunk& work);
  /// Reports the inputs that held no game.
  void finish();

 private:
  void add(const DocumentNotice& notice, const Chunk& chunk);
  void add(const DecodingNotice& decoding, const Chunk& chunk);

  const std::vector<Input>& inputs_;
  ImportReport& report_;
  std::vector<std::size_t> games_;
  std::vector<bool> explained_;
  /// See `ParsedChunk::left_out`. It counts those of the current document.
  std::size_t left_out_ = 0;
};

}  // namespace dejaboard::engine
