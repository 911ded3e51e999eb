#include "import/importer.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "base/parallel.hpp"
#include "import/ledger.hpp"
#include "platform/transcoder.hpp"

namespace dejaboard::engine {

std::string reason_for(Delay delay) {
  return delay == Delay::upgrade ? "bringing the library up to this version's format, once"
                                 : "waiting for another import or sync to finish";
}

DelayListener waiting_notice(ProgressListener listener) {
  return [listener = std::move(listener)](Delay delay) {
    if (listener) listener({0, 0, 0, reason_for(delay)});
  };
}

void check_encoding(const std::string& encoding) {
  try {
    if (!encoding.empty()) const Transcoder known(encoding);
  } catch (const InputError& error) {
    throw error.under("encoding");
  }
}

std::size_t read_games(std::vector<Input> inputs, GameTaker& writer, const ImportOptions& options,
                       ImportReport& report) {
  check_encoding(options.encoding);
  Documents documents(std::move(inputs));
  Ledger ledger(documents.inputs(), report);
  std::optional<ChunkReader> reader;
  std::size_t games = 0;

  // Chunks in flight are limited only by number, so after a few huge ones the pipeline is run dry.
  constexpr std::size_t most_excess = std::size_t{32} << 20;
  std::size_t excess = 0;

  const auto store = [&](ParsedChunk& work) {
    ledger.enter(work);
    games += work.batch.copies.size();
    writer.add(std::move(work.batch));
    if (options.on_progress)
      options.on_progress({documents.bytes_read(), documents.total_bytes(), games, ""});
  };
  const auto next_chunk = [&]() -> ParallelStep {
    while (excess <= most_excess) {
      if (std::optional<Chunk> chunk = reader ? reader->next() : std::nullopt) {
        if (chunk->text.size() > 4 * RecordBlock::target_size) excess += chunk->text.size();
        return
            [&store, &options, work = std::make_shared<ParsedChunk>(ParsedChunk{std::move(*chunk), {}, {}})] {
              parse_chunk(*work, options.lean);
              return SerialStep([&store, work] { store(*work); });
            };
      }
      reader.reset();
      std::optional<Document> document = documents.next();
      if (!document) break;
      reader.emplace(std::move(*document), options);
    }
    return nullptr;
  };

  // Enough chunks in flight to keep the other threads parsing while one writes a segment.
  const std::size_t chunks_in_flight = 32 + std::min<std::size_t>(2 * thread_count(), 64);
  do {
    run_pipeline(chunks_in_flight, next_chunk);
  } while (std::exchange(excess, 0) > most_excess);
  ledger.close();
  return games;
}

PublishHook reporting_to(const StoredListener& on_stored, const ImportReport& before) {
  return [&](Catalogue& catalogue, const AddedCounts& counts) {
    if (!on_stored) return;
    ImportReport after = before;
    after.count(counts);
    on_stored(catalogue, after);
  };
}

ImportReport import_games(LibraryReader& library, const std::string& collection, std::vector<Input> inputs,
                          const ImportOptions& options, const StoredListener& on_stored) {
  check_collection_name(collection);
  check_encoding(options.encoding);
  ImportReport report{.collection = collection, .warnings = Warnings(options.warnings_per_kind)};
  LibraryWriter library_writer(library, waiting_notice(options.on_progress));
  const auto fill = [&](CollectionWriter& writer) {
    const std::size_t games = read_games(std::move(inputs), writer, options, report);
    if (options.strict && (report.flaws > 0 || !report.errors.empty())) {
      report.errors.emplace_back("nothing was added, because a strict import allows no faulty game or file");
      return false;
    }
    return games > 0;
  };
  report.count(library_writer.append(collection, fill, {}, reporting_to(on_stored, report)));
  return report;
}

Snapshot load_games(std::vector<Input> inputs, const std::filesystem::path& scratch,
                    const ImportOptions& options, ImportReport& report) {
  Holdings holdings(scratch, {0, report.collection});
  CollectionWriter writer(holdings);
  read_games(std::move(inputs), writer, options, report);
  report.count(writer.counts());
  Snapshot snapshot;
  for (const Holdings::Shelf& shelf : holdings.finish())
    snapshot.add({shelf.segment, report.collection, shelf.row.overlaps.replaced});
  return snapshot;
}

}  // namespace dejaboard::engine
