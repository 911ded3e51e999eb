#include "library/catalogue.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <cstring>

#include "dejaboard/error.hpp"
#include "library/sql.hpp"
#include "platform/files.hpp"

namespace dejaboard::engine {
namespace {

constexpr int schema_version = 1;
constexpr int application_id = 0x44656a61;  // "Deja"
constexpr int busy_timeout_ms = 30'000;

constexpr const char* schema = R"sql(
CREATE TABLE collections (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE);
CREATE TABLE segments (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  collection INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
  file TEXT NOT NULL,
  games INTEGER NOT NULL,
  bytes INTEGER NOT NULL);
CREATE INDEX segments_by_collection ON segments (collection);
CREATE TABLE overlaps (
  segment INTEGER NOT NULL REFERENCES segments ON DELETE CASCADE,
  collection INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
  shared BLOB,
  hidden BLOB,
  PRIMARY KEY (segment, collection));
CREATE TABLE sync_state (
  collection INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
  key TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (collection, key));
CREATE TABLE jobs (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  kind INTEGER, collection TEXT, file_name TEXT, fingerprint TEXT, strict INTEGER,
  state INTEGER, cancelling INTEGER, attempts INTEGER, created INTEGER, updated INTEGER,
  done INTEGER, failed INTEGER, total INTEGER, games INTEGER, waiting_for TEXT,
  added INTEGER, duplicates INTEGER, truncated INTEGER, skipped INTEGER, unknown_account INTEGER,
  warnings TEXT, errors TEXT);
)sql";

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

std::string uri_of(const std::filesystem::path& path) {
  std::string uri = "file://";
  for (const char c : std::filesystem::absolute(path).string()) {
    uri += c == '/' ? "/" : fmt::format("%{:02x}", static_cast<unsigned char>(c));
  }
  return uri;
}

/// Gives the lock that keeps two processes from creating one catalogue at once.
File prepare_for_writing(const std::filesystem::path& library) {
  create_library_directory(library);
  File turn(library, File::Mode::read);
  turn.lock({});
  return turn;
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

}  // namespace

Catalogue::Catalogue(const std::filesystem::path& library, Access access)
    : path_(path_in(library)), access_(access) {
  const std::optional<File> turn =
      access == Access::write ? std::optional(prepare_for_writing(library)) : std::nullopt;
  // Asked first, since a writer makes the tables before any segment.
  const bool must_have_tables = has_segments(library);
  // Beside a new catalogue the games would seem to be gone, and every segment a leftover.
  const auto refuse = [&](std::string_view state) {
    throw DamagedLibrary(fmt::format("{} is {}, but {} holds games; nothing was changed", path_.string(),
                                     state, segments_in(library).string()));
  };
  if (must_have_tables && !std::filesystem::exists(path_)) refuse("missing");
  try {
    const int version = open();
    if (must_have_tables && version <= 0) refuse("empty or damaged");
    prepare_schema(version);
  } catch (const SQLite::Exception& error) {
    rethrow(error, "open", path_);
  }
}

Catalogue::~Catalogue() = default;

int Catalogue::open() {
  const auto version = [&] { return database_->execAndGet("PRAGMA user_version").getInt(); };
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

/// Readers usually share a file with the writers, which a read-only or full disk has no room for.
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

void Catalogue::prepare_schema(int version) {
  if (version > schema_version) {
    throw LibraryError(
        fmt::format("{} has format {}, from a newer Dejaboard; please upgrade", path_.string(), version));
  }
  if (access_ == Access::write) database_->exec("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL");
  if (version == schema_version) return;

  if (access_ == Access::read) {
    // A writer has yet to create the tables, and a reader does not wait for it.
    database_ = std::make_unique<SQLite::Database>(":memory:", SQLite::OPEN_READWRITE);
    follows_writers_ = false;
  }
  database_->exec(
      fmt::format("PRAGMA journal_mode = WAL; BEGIN IMMEDIATE; {} PRAGMA application_id = {}; "
                  "PRAGMA user_version = {}; COMMIT",
                  schema, application_id, schema_version));
}

void Catalogue::transact(const std::function<void()>& work) {
  try {
    SQLite::Transaction transaction(*database_, access_ == Access::write
                                                    ? SQLite::TransactionBehavior::IMMEDIATE
                                                    : SQLite::TransactionBehavior::DEFERRED);
    work();
    transaction.commit();
  } catch (const SQLite::Exception& error) {
    rethrow(error, access_ == Access::write ? "update" : "read", path_);
  }
}

std::int64_t Catalogue::revision() const { return database_->execAndGet("PRAGMA data_version").getInt64(); }

std::vector<CollectionRow> Catalogue::collections() const {
  std::vector<CollectionRow> rows;
  for (const auto query = prepare(*database_, "SELECT id, name FROM collections ORDER BY name");
       query->executeStep();) {
    rows.push_back({query->getColumn(0).getInt64(), query->getColumn(1).getString()});
  }
  return rows;
}

std::optional<CollectionRow> Catalogue::find_collection(const std::string& name) const {
  const auto query = prepare(*database_, "SELECT id, name FROM collections WHERE name = ?", name);
  if (!query->executeStep()) return std::nullopt;
  return CollectionRow{query->getColumn(0).getInt64(), query->getColumn(1).getString()};
}

std::vector<SegmentRow> Catalogue::segments(CollectionId collection) const {
  std::vector<SegmentRow> rows;
  const auto query = prepare(*database_,
                             "SELECT s.id, s.file, s.games, s.bytes, c.id, c.name, o.shared, o.hidden "
                             "FROM segments s LEFT JOIN overlaps o ON o.segment = s.id "
                             "LEFT JOIN collections c ON c.id = o.collection "
                             "WHERE s.collection = ? ORDER BY s.id",
                             collection);
  while (query->executeStep()) {
    const auto number = [&](int column) { return query->getColumn(column).getInt64(); };
    if (rows.empty() || rows.back().id != number(0)) {
      rows.push_back({number(0),
                      collection,
                      query->getColumn(1).getString(),
                      static_cast<std::size_t>(number(2)),
                      static_cast<std::size_t>(number(3)),
                      {}});
    }
    if (!query->getColumn(4).isNull()) {
      rows.back().overlaps[number(4)] = {query->getColumn(5).getString(), read_slots(query->getColumn(6)),
                                         read_slots(query->getColumn(7))};
    }
  }
  return rows;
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
  prepare(*database_, "INSERT INTO segments (collection, file, games, bytes) VALUES (?, ?, ?, ?)",
          row.collection, row.file, static_cast<std::int64_t>(row.games),
          static_cast<std::int64_t>(row.bytes))
      ->exec();
  return database_->getLastInsertRowid();
}

void Catalogue::remove_segment(SegmentId segment) {
  prepare(*database_, "DELETE FROM segments WHERE id = ?", segment)->exec();
}

void Catalogue::set_overlap(SegmentId segment, CollectionId collection, const Overlap& overlap) {
  const auto insert =
      prepare(*database_, "INSERT OR REPLACE INTO overlaps VALUES (?, ?, ?, ?)", segment, collection);
  bind_slots(*insert, 3, overlap.shared);
  bind_slots(*insert, 4, overlap.hidden);
  insert->exec();
}

void Catalogue::set_sync_state(CollectionId collection, const SyncState& state) {
  for (const auto& [key, value] : state) {
    prepare(*database_, "INSERT OR REPLACE INTO sync_state VALUES (?, ?, ?)", collection, key, value)->exec();
  }
}

}  // namespace dejaboard::engine
