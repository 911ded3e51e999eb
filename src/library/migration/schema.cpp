#include "library/migration/schema.hpp"

#include <SQLiteCpp/Backup.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <array>
#include <span>

#include "library/sql.hpp"

namespace dejaboard::engine {
namespace {

constexpr int application_id = 0x44656a61;  // "Deja"

/// The SQL that brings a catalogue from each version to the next, starting from an empty database.
constexpr std::array schema_steps{R"sql(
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
)sql",
                                  R"sql(
ALTER TABLE segments ADD COLUMN format INTEGER NOT NULL DEFAULT 1;
DROP TABLE overlaps;
CREATE TABLE overlaps (
  segment INTEGER PRIMARY KEY REFERENCES segments ON DELETE CASCADE,
  replaced BLOB,
  shared BLOB,
  hidden BLOB,
  checksum INTEGER);
ALTER TABLE jobs ADD COLUMN updates INTEGER;
ALTER TABLE jobs ADD COLUMN copies INTEGER;
ALTER TABLE jobs ADD COLUMN encoding TEXT;
)sql",
                                  R"sql(
ALTER TABLE collections ADD COLUMN partial INTEGER NOT NULL DEFAULT 0;
-- An account is partial if its Lichess stream left a gap, or if its last job to download it (kind 1 or 2) is
-- not done (state 2).
UPDATE collections SET partial = 1
WHERE id IN (SELECT collection FROM sync_state WHERE key = 'missing' AND value <> '')
  OR (SELECT state FROM jobs WHERE kind > 0 AND collections.name = jobs.collection
      ORDER BY number DESC LIMIT 1) <> 2;
-- Earlier releases took any clean end of a Lichess stream for the last game, so their gaps can be anywhere.
-- The next sync goes through the whole account once.
INSERT OR REPLACE INTO sync_state
SELECT collection, 'missing', '0:' || value FROM sync_state
WHERE key = 'since' AND value <> '0' AND collection IN (SELECT collection FROM segments);
ALTER TABLE jobs ADD COLUMN read_as TEXT;
ALTER TABLE jobs ADD COLUMN sample TEXT;
ALTER TABLE jobs ADD COLUMN removed INTEGER;
)sql"};

static_assert(schema_steps.size() == schema_version);

int version_of(SQLite::Database& database) { return database.execAndGet("PRAGMA user_version").getInt(); }

}  // namespace

void upgrade_schema(SQLite::Database& database, int found) {
  database.exec("PRAGMA journal_mode = WAL; BEGIN IMMEDIATE");
  for (const char* step : std::span(schema_steps).subspan(static_cast<std::size_t>(std::max(found, 0))))
    database.exec(step);
  database.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT", application_id,
                            schema_version));
}

std::unique_ptr<SQLite::Database> upgraded_copy(SQLite::Database& database) {
  auto copy = std::make_unique<SQLite::Database>(":memory:", SQLite::OPEN_READWRITE);
  if (version_of(database) > 0) {
    if (SQLite::Backup(*copy, database).executeStep() != SQLITE_DONE)
      throw SQLite::Exception("database is locked", SQLITE_BUSY);
  }
  // A writer may have upgraded the original since the caller read its version.
  if (const int found = version_of(*copy); found < schema_version) upgrade_schema(*copy, found);
  return copy;
}

}  // namespace dejaboard::engine
