#pragma once

#include <array>

namespace dejaboard::engine {

/// The SQL that brings a catalogue from each version to the next, beginning with none at all.
inline constexpr std::array schema_steps{R"sql(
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
)sql"};

inline constexpr int schema_version = schema_steps.size();

}  // namespace dejaboard::engine
