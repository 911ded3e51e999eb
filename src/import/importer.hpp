#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "collection/store_writer.hpp"
#include "dejaboard/options.hpp"
#include "dejaboard/reports.hpp"
#include "input/decoding/text_reader.hpp"

namespace dejaboard::engine {

/// Throws `InputError` unless the name is empty or an encoding that the system knows.
void check_encoding(const std::string& encoding);

/// Parses the inputs on all threads, in bounded memory, and passes their games to `sink` in order. Adds what
/// goes wrong to `report`, and returns the number of games read. An input without games is an error, unless
/// it was given as `Input::text`. If the input is only a part of a file, `guess` must be given.
std::size_t read_games(std::vector<Input> inputs, GameSink& sink, const ImportOptions& options,
                       ImportReport& report, const GuessForFile& guess = {});

/// Returns the encoding that an import would guess for a file. It reads only as far as it must.
std::string guess_for_file(Input file);

/// Adds the inputs' games to a collection, in place of any that it has from the same bytes in a wrong
/// encoding. Nothing is visible until all have been read.
ImportReport import_games(StoreReader& store, const std::string& collection, std::vector<Input> inputs,
                          const ImportOptions& options = {});

/// Calls `StoreWriter::append`, or a wrapper of it, with the first argument. The second is the report, which
/// the first fills in.
using AppendGames = std::function<AddedCounts(const AddGames&, const ImportReport&)>;

/// The same import, for a caller that brings its own writer.
ImportReport import_games(const AppendGames& append, const std::string& collection, std::vector<Input> inputs,
                          const ImportOptions& options);

/// Reads the inputs' games into `scratch`, which must be empty, and returns them as the collection
/// `report.collection`. It ignores `options.strict`.
Snapshot load_games(std::vector<Input> inputs, std::shared_ptr<Store> scratch, const ImportOptions& options,
                    ImportReport& report);

}  // namespace dejaboard::engine
