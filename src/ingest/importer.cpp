#include "ingest/importer.hpp"

#include <tbb/info.h>
#include <tbb/parallel_pipeline.h>

#include <algorithm>
#include <utility>

#include "ingest/ledger.hpp"
#include "library/library_writer.hpp"

namespace dejaboard {

std::function<void()> waiting_notice(ProgressListener listener) {
  return [listener = std::move(listener)] {
    if (listener) listener({0, 0, 0, "waiting for another import or sync to finish"});
  };
}

std::size_t read_games(std::vector<Input> inputs, CollectionWriter& writer, const ImportOptions& options,
                       ImportReport& report) {
  Documents documents(std::move(inputs));
  Ledger ledger(documents.inputs(), report);
  std::optional<ChunkReader> reader;
  std::size_t games = 0;

  // Chunks in flight are limited only by number, so after a few huge ones the pipeline is run dry.
  constexpr std::size_t most_excess = std::size_t{32} << 20;
  std::size_t excess = 0;

  using WorkPtr = std::shared_ptr<ParsedChunk>;
  const auto cut = [&](tbb::flow_control& flow) -> WorkPtr {
    while (excess <= most_excess) {
      if (std::optional<Chunk> chunk = reader ? reader->next() : std::nullopt) {
        if (chunk->text.size() > 4 * RecordBlock::target_size) excess += chunk->text.size();
        return std::make_shared<ParsedChunk>(ParsedChunk{std::move(*chunk), {}, {}});
      }
      reader.reset();
      std::optional<Document> document = documents.next();
      if (!document) break;
      reader.emplace(std::move(*document), options.chunk_size);
    }
    flow.stop();
    return nullptr;
  };
  const auto parse = [](WorkPtr work) {
    parse_chunk(*work);
    return work;
  };
  const auto store = [&](const WorkPtr& work) {
    ledger.enter(*work);
    games += work->batch.games.size();
    writer.add(std::move(work->batch));
    if (options.on_progress)
      options.on_progress({documents.bytes_read(), documents.total_bytes(), games, ""});
  };
  // Enough chunks in flight to keep the other threads parsing while one writes a segment.
  const auto chunks_in_flight =
      static_cast<std::size_t>(32 + std::min(2 * tbb::info::default_concurrency(), 64));
  do {
    tbb::parallel_pipeline(chunks_in_flight,
                           tbb::make_filter<void, WorkPtr>(tbb::filter_mode::serial_in_order, cut) &
                               tbb::make_filter<WorkPtr, WorkPtr>(tbb::filter_mode::parallel, parse) &
                               tbb::make_filter<WorkPtr, void>(tbb::filter_mode::serial_in_order, store));
  } while (std::exchange(excess, 0) > most_excess);
  ledger.close();
  return games;
}

ImportReport import_games(Library& library, const std::string& collection, std::vector<Input> inputs,
                          const ImportOptions& options) {
  check_collection_name(collection);
  ImportReport report{collection, {}, 0, 0, Warnings(options.warnings_per_kind), {}};
  LibraryWriter library_writer(library, waiting_notice(options.on_progress));
  report.counts = library_writer.append(collection, [&](CollectionWriter& writer) {
    const std::size_t games = read_games(std::move(inputs), writer, options, report);
    if (options.strict && (report.flaws > 0 || !report.errors.empty())) {
      report.errors.emplace_back("nothing was added, because --strict allows no faulty game or file");
      return false;
    }
    return games > 0;
  });
  return report;
}

Snapshot load_games(std::vector<Input> inputs, const ImportOptions& options, ImportReport& report) {
  CollectionWriter writer({}, {});
  read_games(std::move(inputs), writer, options, report);
  report.counts = writer.counts();
  Snapshot snapshot;
  for (const CollectionSegment& entry : writer.finish()) {
    snapshot.parts.push_back({entry.segment, report.collection, entry.superseded, {}});
  }
  return snapshot;
}

}  // namespace dejaboard
