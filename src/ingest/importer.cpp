#include "ingest/importer.hpp"

#include <fmt/core.h>
#include <tbb/info.h>
#include <tbb/parallel_pipeline.h>

#include <algorithm>

#include "ingest/chunk_reader.hpp"
#include "library/library_writer.hpp"
#include "notation/text.hpp"
#include "notation/unicode.hpp"

namespace dejaboard {
namespace {

struct LocatedProblem {
  RecordProblem::Kind kind;
  bool skipped;
  std::string message;
};

struct Work {
  Chunk chunk;
  GameBatch batch;
  std::vector<LocatedProblem> problems;
};
using WorkPtr = std::shared_ptr<Work>;

const char* summary_of(RecordProblem::Kind kind) {
  switch (kind) {
    case RecordProblem::Kind::illegal_move: return "games with an illegal move";
    case RecordProblem::Kind::ambiguous_move: return "games with an ambiguous move";
    case RecordProblem::Kind::unreadable_move: return "games with an unreadable move";
    case RecordProblem::Kind::foreign_letters: return "games in another language's letters";
    case RecordProblem::Kind::unclosed_bracket: return "games with an unclosed comment or variation";
    case RecordProblem::Kind::bad_header: return "games with a wrong FEN or an unknown variant";
    case RecordProblem::Kind::not_a_game: return "records that are not finished games";
    case RecordProblem::Kind::too_large: return "games that are too large";
    case RecordProblem::Kind::cut_off: break;
  }
  return "games or files that are cut off";
}

std::string outcome_of(const std::optional<Game>& game) {
  if (!game) return "skipped";
  const GameHeader& header = game->header;
  const std::string players = header.white.empty() && header.black.empty()
                                  ? "the game"
                                  : fmt::format("{} – {}", excerpt(header.white), excerpt(header.black));
  return fmt::format("kept {} of {}", counted(game->plies, "half-move"), players);
}

void parse(Work& work) {
  const Chunk& chunk = work.chunk;
  const std::string_view text = chunk.text;
  work.batch.games.reserve(chunk.records.size());
  work.batch.records.reserve(text.size() + 4 * chunk.records.size());
  std::size_t line = chunk.first_line;
  std::size_t counted_to = 0;
  std::string folded;
  for (const RecordSpan& span : chunk.records) {
    const Record record{chunk.kind, text.substr(span.begin, span.end - span.begin)};
    ReadGame read = read_record(record);
    if (read.problem) {
      const std::string_view passed = text.substr(counted_to, span.begin + read.problem->offset - counted_to);
      line += static_cast<std::size_t>(std::count(passed.begin(), passed.end(), '\n'));
      counted_to += passed.size();
      work.problems.push_back(
          {read.problem->kind, !read.game,
           fmt::format("{}:{}: {} ({})", chunk.name, line, read.problem->message, outcome_of(read.game))});
    }
    if (read.game) {
      work.batch.games.push_back(std::move(*read.game));
      if (read.fold.spellings.empty()) {
        work.batch.records.add(record);
      } else {
        fold_pgn(record.text, read.fold, folded);
        work.batch.records.add({RecordKind::folded_pgn, folded});
      }
    }
  }
  // Small batches are packed together later, and a block numbers its records in 16 bits.
  if (work.batch.records.size() >= RecordBlock::target_size / 8 &&
      work.batch.games.size() <= format::max_games / 2) {
    work.batch.compressed = work.batch.records.compress();
  }
  work.chunk.text = {};
}

/// Keeps the account of what each input gave and what went wrong.
class Ledger {
 public:
  Ledger(const std::vector<Input>& inputs, ImportReport& report)
      : inputs_(inputs), report_(report), games_(inputs.size()), explained_(inputs.size()) {}

  void enter(const Work& work) {
    games_[work.chunk.input] += work.batch.games.size();
    for (const LocatedProblem& problem : work.problems) {
      report_.warnings.add(summary_of(problem.kind), problem.message);
      report_.skipped += static_cast<std::size_t>(problem.skipped);
      ++report_.flaws;
    }
    if (work.chunk.notice) enter(*work.chunk.notice, work.chunk);
  }

  void close() {
    for (std::size_t input = 0; input < inputs_.size(); ++input) {
      if (games_[input] == 0 && !explained_[input] && !inputs_[input].text) {
        report_.errors.push_back(inputs_[input].name + " holds no game");
      }
    }
  }

 private:
  void enter(const DocumentNotice& notice, const Chunk& chunk) {
    const std::string place = notice.line == 0 ? chunk.name : fmt::format("{}:{}", chunk.name, notice.line);
    const std::string message = place + ": " + notice.message;
    switch (notice.kind) {
      case DocumentNotice::Kind::unreadable:
        report_.errors.push_back("cannot read " + message);
        explained_[chunk.input] = true;
        break;
      case DocumentNotice::Kind::no_games:
        if (inputs_[chunk.input].text) break;
        if (chunk.name != inputs_[chunk.input].name) {
          report_.warnings.add("files without games",
                               fmt::format("{} holds no game: {}", place, notice.message));
          break;
        }
        report_.errors.push_back(fmt::format("{} holds no game: {}", place, notice.message));
        explained_[chunk.input] = true;
        break;
      case DocumentNotice::Kind::oversized_game:
        report_.warnings.add(summary_of(RecordProblem::Kind::too_large), message + " (skipped)");
        ++report_.skipped;
        ++report_.flaws;
        break;
      case DocumentNotice::Kind::cut_off: ++report_.flaws; [[fallthrough]];
      case DocumentNotice::Kind::maybe_cut_off:
        report_.warnings.add(summary_of(RecordProblem::Kind::cut_off), message);
    }
  }

  const std::vector<Input>& inputs_;
  ImportReport& report_;
  std::vector<std::size_t> games_;
  std::vector<bool> explained_;
};

}  // namespace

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

  const auto cut = [&](tbb::flow_control& flow) -> WorkPtr {
    while (true) {
      if (std::optional<Chunk> chunk = reader ? reader->next() : std::nullopt) {
        return std::make_shared<Work>(Work{std::move(*chunk), {}, {}});
      }
      reader.reset();
      std::optional<Document> document = documents.next();
      if (!document) break;
      reader.emplace(std::move(*document), options.chunk_size);
    }
    flow.stop();
    return nullptr;
  };
  const auto parse_chunk = [](WorkPtr work) {
    parse(*work);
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
  tbb::parallel_pipeline(chunks_in_flight,
                         tbb::make_filter<void, WorkPtr>(tbb::filter_mode::serial_in_order, cut) &
                             tbb::make_filter<WorkPtr, WorkPtr>(tbb::filter_mode::parallel, parse_chunk) &
                             tbb::make_filter<WorkPtr, void>(tbb::filter_mode::serial_in_order, store));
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

std::string collection_name_for(const std::string& path) {
  if (path == "-") return "stdin";
  std::filesystem::path name = std::filesystem::absolute(path).lexically_normal();
  name = name.has_filename() ? name.filename() : name.parent_path().filename();
  std::error_code unreadable;
  if (!std::filesystem::is_directory(path, unreadable)) {
    const std::string packing = to_lower(name.extension().string());
    name = name.stem();
    const bool packed = !packing.empty() && contains(".gz .bz2 .xz .zst .zstd .zip ", packing + " ");
    const std::string inner = to_lower(name.extension().string());
    if (packed && !inner.empty() && contains(".pgn .json .ndjson .jsonl .txt .tar ", inner + " "))
      name = name.stem();
  }
  return name.empty() ? "games" : printable(name.string());
}

}  // namespace dejaboard
