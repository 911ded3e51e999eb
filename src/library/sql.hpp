#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include <memory>

namespace dejaboard {

/// A statement with `values` bound to its question marks.
template <typename... Values>
std::unique_ptr<SQLite::Statement> prepare(SQLite::Database& database, const std::string& sql,
                                           const Values&... values) {
  auto statement = std::make_unique<SQLite::Statement>(database, sql);
  [[maybe_unused]] int position = 0;
  (statement->bind(++position, values), ...);
  return statement;
}

}  // namespace dejaboard
