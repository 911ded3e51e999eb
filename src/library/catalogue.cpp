#include "library/catalogue.hpp"

#include <fmt/core.h>
#include <sqlite3.h>
#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <limits>

#include "base/text.hpp"
#include "dejaboard/error.hpp"
#include "library/migration/schema.hpp"
#include "library/sql.hpp"
#include "platform/files.hpp"

namespace dejaboard::engine {
namespace {

constexpr int busy_timeout_ms = 30'000;

CollectionRow read_collection(const SQLite::Statement& query) {
  return {query.getColumn(0).getInt64(), query.getColumn(1).getString(), query.getColumn(2).getInt() != 0};
}

SlotSet read_slots(const SQLite::Column& blob) {
  SlotSet slots;
  const void* bytes = blob.getBlob();
  slots.blocks.resize(static_cast<std::size_t>(blob.getBytes()) / sizeof(LaneMask));
  if (!slots.blocks.empty()) std::memcpy(slots.blocks.data(), bytes, slots.blocks.size() * sizeof(LaneMask));
  return slots;
}

void bind_slots(SQLite::Statement& statement, int position, const SlotSet& slots) {
  statement.bind(position, static_cast<const void*>(slots.blocks.data()),
                 static_cast<int>(slots.blocks.size() * sizeof(LaneMask)));
}

std::int64_t checksum_of(const SegmentRow& row) {
  std::uint64_t hash = XXH3_64bits(row.blob.data(), row.blob.size());
  for (const SlotSet* slots : {&row.overlaps.replaced, &row.overlaps.shared, &row.overlaps.hidden})
    hash = XXH3_64bits_withSeed(slots->blocks.data(), slots->blocks.size() * sizeof(LaneMask), hash);
  return static_cast<std::int64_t>(hash);
}

std::string uri_of(const std::filesystem::path& path) {
  std::string uri = "file://";
  for (const char c : std::filesystem::absolute(path).string()) {
    uri += c == '/' ? "/" : fmt::format("%{:02x}", static_cast<unsigned char>(c));
  }
  return uri;
}

/// Returns the lock that keeps two processes from creating one catalogue at once.
File prepare_for_writing(const std::filesystem::path& library) {
  create_library_directory(library);
  File lock(library, File::Mode::read);
  lock.lock({});
  return lock;
}

bool has_segments(const std::filesystem::path& library) {
  std::error_code absent;
  return !std::filesystem::is_empty(Catalogue::segments_in(library), absent) && !absent;
}

[[noreturn]] void rethrow(const SQLite::Exception& error, std::string_view action,
                          const std::filesystem::path& path) {
  if (error.getErrorCode() == SQLITE_CORRUPT || error.getErrorCode() == SQLITE_NOTADB)
    throw DamagedLibrary(fmt::format("{} is damaged: {}", path.string(), error.what()));
  throw LibraryError(fmt::format("cannot {} {}: {}{}", action, path.string(), error.what(),
                                 error.getErrorCode() == SQLITE_IOERR ? "; is the disk full?" : ""));
}

/// Reads the table itself, and not its index by collection.
std::vector<SegmentId> ids_in_table(SQLite::Database& database, std::optional<CollectionId> collection) {
  const auto query = prepare(database, "SELECT id, collection FROM segments NOT INDEXED ORDER BY id");
  std::vector<SegmentId> ids;
  while (query->executeStep()) {
    if (!collection || query->getColumn(1).getInt64() == collection)
      ids.push_back(query->getColumn(0).getInt64());
  }
  return ids;
}

}  // namespace

Catalogue::Catalogue(const std::filesystem::path& library, Access access)
    : path_(path_in(library)), access_(access) {
  const std::optional<File> lock =
      access == Access::write ? std::optional(prepare_for_writing(library)) : std::nullopt;
  // This is asked first, because a writer creates the tables before any segment.
  const bool must_have_tables = has_segments(library);
  // A new catalogue beside old segments would make the library look empty.
  const auto reject = [&](std::string_view state) {
    throw DamagedLibrary(fmt::format("{} is {}, but {} holds games; nothing was changed", path_.string(),
                                     state, segments_in(library).string()));
  };
  if (must_have_tables && !std::filesystem::exists(path_)) reject("missing");
  try {
    const int found = open();
    if (must_have_tables && found <= 0) reject("empty or damaged");
    prepare_schema(found);
  } catch (const SQLite::Exception& error) {
    rethrow(error, "open", path_);
  }
}

Catalogue::~Catalogue() = default;

int Catalogue::open() {
  follows_writers_ = access_ == Access::write || std::filesystem::exists(path_);
  try {
    const int flags = SQLite::OPEN_READWRITE | (access_ == Access::write ? SQLite::OPEN_CREATE : 0);
    database_ = std::make_unique<SQLite::Database>(follows_writers_ ? path_.string() : ":memory:", flags,
                                                   busy_timeout_ms);
    return version();
  } catch (const SQLite::Exception& error) {
    const int code = error.getErrorCode();
    const bool cannot_write =
        code == SQLITE_CANTOPEN || code == SQLITE_READONLY || code == SQLITE_IOERR || code == SQLITE_FULL;
    if (access_ == Access::write || !cannot_write) throw;
  }
  open_without_writing();
  return version();
}

/// SQLite's readers usually share a file with its writers, which cannot be created on a read-only or full
/// disk.
void Catalogue::open_without_writing() {
  database_.reset();
  std::error_code absent;
  const bool has_log = std::filesystem::file_size(path_.string() + "-wal", absent) > 0 && !absent;
  database_ =
      std::make_unique<SQLite::Database>(uri_of(path_) + (has_log ? "?vfs=unix-none" : "?immutable=1"),
                                         SQLite::OPEN_READONLY | SQLite::OPEN_URI);
  sqlite3_db_config(database_->getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  database_->exec("PRAGMA locking_mode = EXCLUSIVE");
  follows_writers_ = false;
}

void Catalogue::prepare_schema(int found) {
  if (found > schema_version) {
    throw LibraryError(
        fmt::format("{} has format {}, from a newer Dejaboard; please upgrade", path_.string(), found));
  }
  if (access_ == Access::write) database_->exec("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL");
  if (found == schema_version) return;
  if (access_ == Access::write) {
    upgrade_schema(*database_, found);
    checkpoint();
    return;
  }
  database_ = upgraded_copy(*database_);
  follows_writers_ = false;
}

void Catalogue::transact(const std::function<void()>& work) {
  try {
    SQLite::Transaction transaction(*database_, access_ == Access::write
                                                    ? SQLite::TransactionBehavior::IMMEDIATE
                                                    : SQLite::TransactionBehavior::DEFERRED);
    removed_.clear();
    for (const std::filesystem::path& mark : files_in(path_.parent_path(), ".removed"))
      removed_.push_back(parse_number<CollectionId>(mark.stem().string()).value_or(0));
    work();
    transaction.commit();
  } catch (const SQLite::Exception& error) {
    rethrow(error, access_ == Access::write ? "update" : "read", path_);
  }
}

bool Catalogue::checkpoint() {
  // Only another program, such as a backup, reads for long, and a writer should not wait for it.
  constexpr int timeout_ms = 500;
  database_->setBusyTimeout(timeout_ms);
  const int outcome = sqlite3_wal_checkpoint_v2(database_->getHandle(), nullptr, SQLITE_CHECKPOINT_TRUNCATE,
                                                nullptr, nullptr);
  database_->setBusyTimeout(busy_timeout_ms);
  return outcome == SQLITE_OK;
}

std::filesystem::path Catalogue::removal_mark(const std::filesystem::path& library, CollectionId collection) {
  return library / fmt::format("{}.removed", collection);
}

bool Catalogue::is_removed(CollectionId collection) const {
  return std::find(removed_.begin(), removed_.end(), collection) != removed_.end();
}

int Catalogue::version() const { return database_->execAndGet("PRAGMA user_version").getInt(); }

std::int64_t Catalogue::revision() const { return database_->execAndGet("PRAGMA data_version").getInt64(); }

std::vector<CollectionRow> Catalogue::collections() const {
  std::vector<CollectionRow> rows;
  for (const auto query = prepare(*database_, "SELECT id, name, partial FROM collections ORDER BY name");
       query->executeStep();) {
    rows.push_back(read_collection(*query));
  }
  std::erase_if(rows, [&](const CollectionRow& row) { return is_removed(row.id); });
  return rows;
}

std::optional<CollectionRow> Catalogue::find_collection(const std::string& name) const {
  const auto query = prepare(*database_, "SELECT id, name, partial FROM collections WHERE name = ?", name);
  if (!query->executeStep() || is_removed(query->getColumn(0).getInt64())) return std::nullopt;
  return read_collection(*query);
}

std::vector<SegmentRow> Catalogue::segments(std::optional<CollectionId> collection) const {
  const auto query =
      prepare(*database_,
              "SELECT s.id, c.id, c.name, s.file, s.games, s.bytes, s.format, o.replaced, o.shared, "
              "o.hidden, o.checksum FROM collections c JOIN segments s ON s.collection = c.id "
              "LEFT JOIN overlaps o ON o.segment = s.id WHERE c.id BETWEEN ? AND ? ORDER BY c.id, s.id",
              collection.value_or(0), collection.value_or(std::numeric_limits<CollectionId>::max()));
  std::vector<SegmentRow> rows;
  std::vector<SegmentId> ids;
  while (query->executeStep()) {
    const auto number = [&](int column) { return query->getColumn(column).getInt64(); };
    ids.push_back(number(0));
    const auto text = [&](int column) { return query->getColumn(column).getString(); };
    const auto slots = [&](int column) { return read_slots(query->getColumn(column)); };
    if (!collection && is_removed(number(1))) continue;
    SegmentRow& row = rows.emplace_back(SegmentRow{number(0),
                                                   {number(1), text(2)},
                                                   text(3),
                                                   static_cast<std::size_t>(number(4)),
                                                   static_cast<std::size_t>(number(5)),
                                                   static_cast<std::uint32_t>(number(6)),
                                                   {slots(7), slots(8), slots(9)}});
    row.has_valid_overlaps = number(10) == checksum_of(row);
  }
  // SQLite has no checksums, and a flipped bit can drop a row from a table or from its index. A search would
  // then miss games in silence, so the two are compared.
  std::sort(ids.begin(), ids.end());
  if (ids != ids_in_table(*database_, collection))
    throw DamagedLibrary(path_.string() + " is damaged: its lists of segments disagree");
  return rows;
}

std::vector<std::uint32_t> Catalogue::segment_formats() const {
  std::vector<std::uint32_t> formats;
  for (const auto query = prepare(*database_, "SELECT DISTINCT format FROM segments"); query->executeStep();)
    formats.push_back(query->getColumn(0).getUInt());
  return formats;
}

std::vector<std::string> Catalogue::segment_files() const {
  std::vector<std::string> files;
  for (const auto query = prepare(*database_, "SELECT file FROM segments"); query->executeStep();) {
    files.push_back(query->getColumn(0).getString());
  }
  std::sort(files.begin(), files.end());
  return files;
}

SyncState Catalogue::sync_state(CollectionId collection) const {
  SyncState state;
  for (const auto query =
           prepare(*database_, "SELECT key, value FROM sync_state WHERE collection = ?", collection);
       query->executeStep();) {
    state[query->getColumn(0).getString()] = query->getColumn(1).getString();
  }
  return state;
}

std::vector<std::string> Catalogue::faults() const {
  std::vector<std::string> found;
  for (const auto query = prepare(*database_, "PRAGMA integrity_check"); query->executeStep();) {
    const std::string verdict = query->getColumn(0).getString();
    if (verdict != "ok") found.push_back(fmt::format("{} is damaged: {}", path_.string(), verdict));
  }
  if (prepare(*database_, "PRAGMA foreign_key_check")->executeStep())
    found.push_back(path_.string() + " is damaged: a row belongs to no collection");
  return found;
}

CollectionId Catalogue::add_collection(const std::string& name) {
  prepare(*database_, "INSERT INTO collections (name) VALUES (?)", name)->exec();
  return database_->getLastInsertRowid();
}

void Catalogue::remove_collection(CollectionId collection) {
  prepare(*database_, "DELETE FROM collections WHERE id = ?", collection)->exec();
}

SegmentId Catalogue::add_segment(const SegmentRow& row) {
  prepare(*database_, "INSERT INTO segments (collection, file, games, bytes, format) VALUES (?, ?, ?, ?, ?)",
          row.collection.id, row.blob, static_cast<std::int64_t>(row.games),
          static_cast<std::int64_t>(row.bytes), row.format)
      ->exec();
  return database_->getLastInsertRowid();
}

void Catalogue::remove_segment(SegmentId segment) {
  prepare(*database_, "DELETE FROM segments WHERE id = ?", segment)->exec();
}

void Catalogue::set_overlaps(const SegmentRow& row) {
  const auto insert = prepare(*database_,
                              "INSERT OR REPLACE INTO overlaps (segment, checksum, replaced, shared, hidden) "
                              "VALUES (?, ?, ?, ?, ?)",
                              row.id, checksum_of(row));
  bind_slots(*insert, 3, row.overlaps.replaced);
  bind_slots(*insert, 4, row.overlaps.shared);
  bind_slots(*insert, 5, row.overlaps.hidden);
  insert->exec();
}

void Catalogue::set_partial(const std::string& collection, bool is_partial) {
  prepare(*database_, "UPDATE collections SET partial = ? WHERE name = ?", static_cast<int>(is_partial),
          collection)
      ->exec();
}

void Catalogue::set_sync_state(CollectionId collection, const SyncState& state) {
  for (const auto& [key, value] : state) {
    prepare(*database_, "INSERT OR REPLACE INTO sync_state VALUES (?, ?, ?)", collection, key, value)->exec();
  }
}

}  // namespace dejaboard::engine
