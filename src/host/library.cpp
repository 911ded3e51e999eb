#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/library.hpp"
#include "host/motif_files.hpp"

#include "library/check.hpp"
#include "library/library_writer.hpp"
#include "library/salvage.hpp"
#include "notation/addresses.hpp"
#include "notation/pgn/writer.hpp"
#include "sites/sync.hpp"

namespace dejaboard {

namespace {

/// The root has no name of its own.
std::string name_for_folder(const std::filesystem::path& name) {
  return name.empty() ? "games" : printable(name.string());
}

}  // namespace

std::vector<Input> Input::of_paths(const std::vector<std::string>& paths) {
  std::vector<Input> inputs;
  inputs.reserve(paths.size());
  for (const std::string& path : paths)
    inputs.push_back({path == "-" ? "standard input" : to_utf8(path), path, {}});
  return inputs;
}

std::string collection_name_for_path(const std::string& path) {
  if (path == "-") return "stdin";
  std::filesystem::path name = std::filesystem::absolute(path).lexically_normal();
  name = name.has_filename() ? name.filename() : name.parent_path().filename();
  std::error_code unreadable;
  // A pattern, as a data set takes one, is named after its folder.
  if (contains(name.string(), '*') && !std::filesystem::exists(path, unreadable))
    return name_for_folder(std::filesystem::absolute(path).parent_path().filename());
  return std::filesystem::is_directory(path, unreadable) ? name_for_folder(name)
                                                         : collection_name_for_file(name.string());
}

std::string collection_name_for_account(std::string_view account) {
  return engine::SyncSource::parse(account).collection();
}

Library::Library(std::filesystem::path directory, ProgressListener on_migration,
                 std::filesystem::path scratch)
    : reader_(std::make_shared<engine::LibraryReader>(std::move(directory), std::move(on_migration),
                                                      std::move(scratch))),
      motifs_(engine::motifs_in(reader_->directory())) {}

const std::filesystem::path& Library::directory() const { return reader_->directory(); }

void Library::refuse_if_unreadable() const { reader_->reject_if_unreadable(); }

std::vector<CollectionSummary> Library::collections(const Stop& stop) const {
  return reader_->collections(stop);
}

Games Library::games(const std::vector<std::string>& collections, const Stop& stop) const {
  return with_motifs(Games(reader_->shared_snapshot(collections, stop)));
}

Games Library::all_copies(const std::vector<std::string>& collections) const {
  return with_motifs(Games(std::make_shared<engine::Snapshot>(reader_->all_copies(collections))));
}

ImportReport Library::import_files(const std::vector<std::string>& paths,
                                   const std::optional<std::string>& collection,
                                   const ImportOptions& options) const {
  if (paths.empty()) throw InputError("there is no file to import").in("paths");
  return import_games(*reader_, collection.value_or(collection_name_for_path(paths.front())),
                      Input::of_paths(paths), options);
}

ImportReport Library::sync(std::string_view account, const SiteSettings& sites,
                           const ImportOptions& options) const {
  return sync_source(*reader_, engine::SyncSource::parse_for(reader_->as_stored(), account), sites, options);
}

std::vector<std::string> Library::accounts() const {
  std::vector<std::string> names;
  for (const CollectionSummary& collection : collections()) {
    if (can_be_synced(collection.name)) names.push_back(collection_name_for_account(collection.name));
  }
  return names;
}

void Library::remove(const std::string& collection, const ProgressListener& on_wait) const {
  remove_collection(*reader_, collection, on_wait);
}

CheckReport Library::check() const { return check_and_recover(*reader_); }

RepairReport Library::repair(const ProgressListener& on_wait) const {
  if (!std::filesystem::exists(engine::Catalogue::path_in(directory()))) return {};
  return engine::LibraryWriter(*reader_, on_wait).repair();
}

Salvaged Library::salvage(const std::vector<std::string>& collections, const Sink& sink) const {
  return engine::salvage(*reader_, collections, [&](const std::string& pgn, const engine::Game& game) {
    sink(tidy_pgn(pgn, game));
  });
}

}  // namespace dejaboard
