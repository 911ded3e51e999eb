// The tables of the catalogue, in every version.
#pragma once

#include <memory>

namespace SQLite {
class Database;
}

namespace dejaboard::engine {

inline constexpr int schema_version = 3;

/// Brings the tables from version `found` to `schema_version`, in one transaction. Version 0 has no tables.
void upgrade_schema(SQLite::Database& database, int found);

/// Returns a database in memory with the same rows, in tables of `schema_version`.
std::unique_ptr<SQLite::Database> upgraded_copy(SQLite::Database& database);

}  // namespace dejaboard::engine
