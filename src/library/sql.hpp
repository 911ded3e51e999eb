#pragma once

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>

#include <memory>

namespace dejaboard::engine {

/// A statement with `values` bound to its question marks.
template <typename... Values>
std::unique_ptr<SQLite::Statement> prepare(SQLite::Database& database, const std::string& sql,
                                           const Values&... values) {
  auto statement = std::make_unique<SQLite::Statement>(database, sql);
  if constexpr (sizeof...(values) > 0) SQLite::bind(*statement, values...);
  return statement;
}

}  // namespace dejaboard::engine
