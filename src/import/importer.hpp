#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "dejaboard/reports.hpp"
#include "input/unpacking/documents.hpp"
#include "library/library_writer.hpp"

namespace dejaboard::engine {

std::string reason_for(Delay delay);
/// For `LibraryWriter`: tells the listener, if there is one, why it must wait.
DelayListener waiting_notice(ProgressListener listener);

/// Is told all that the work has stored so far, inside each transaction that stores more. It may throw to
/// prevent that.
using StoredListener = std::function<void(Catalogue&, const ImportReport&)>;
/// Both must outlive the hook.
PublishHook reporting_to(const StoredListener& on_stored, const ImportReport& before);

/// Throws `InputError` unless the name is empty or one that the system knows.
void check_encoding(const std::string& encoding);

/// Parses the inputs on all threads, in bounded memory, and gives `writer` their games in order.
/// Adds what goes wrong to `report`, and gives the number of games read. Text at hand may hold none.
std::size_t read_games(std::vector<Input> inputs, GameTaker& writer, const ImportOptions& options,
                       ImportReport& report);

/// Adds the inputs' games to a collection. Nothing is visible until all have been read.
ImportReport import_games(LibraryReader& library, const std::string& collection, std::vector<Input> inputs,
                          const ImportOptions& options = {}, const StoredListener& on_stored = {});

/// Makes the inputs' games searchable without keeping them. They appear as `report.collection`.
/// Their segments are nameless files in `scratch`.
Snapshot load_games(std::vector<Input> inputs, const std::filesystem::path& scratch,
                    const ImportOptions& options, ImportReport& report);

}  // namespace dejaboard::engine
