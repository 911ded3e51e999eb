#include "jobs/job_store.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cstdint>
#include <string_view>

#include "base/text.hpp"
#include "dejaboard/error.hpp"
#include "library/sql.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::string_view job_columns =
    "id, kind, collection, file_name, fingerprint, strict, state, cancelling, attempts, created, "
    "updated, done, failed, total, games, waiting_for, added, duplicates, truncated, skipped, "
    "unknown_account, warnings, errors, updates, copies, encoding, read_as, sample, removed";

/// Calls `visit` with each field, in the order of `job_columns`.
template <typename SomeJob, typename Visit>
void for_each_field(SomeJob& job, const Visit& visit) {
  [&](auto&... fields) { (visit(fields), ...); }(
      job.id, job.kind, job.collection, job.file_name, job.fingerprint, job.strict, job.state, job.cancelling,
      job.attempts, job.created, job.updated, job.done, job.failed, job.total, job.games, job.waiting_for,
      job.counts.added, job.counts.duplicates, job.counts.truncated, job.skipped, job.unknown_account,
      job.warnings, job.errors, job.counts.updated, job.counts.copies, job.encoding, job.decoding.encoding,
      job.decoding.sample, job.counts.removed);
}

const std::string& stored(const std::string& text) { return text; }
std::string stored(const std::vector<std::string>& lines) {
  return fmt::format("{}", fmt::join(lines, "\n"));
}
std::int64_t stored(Job::Time time) { return time.time_since_epoch().count(); }
template <typename Number>
std::int64_t stored(Number number) {
  return static_cast<std::int64_t>(number);
}

void load(const SQLite::Column& column, std::string& text) { text = column.getString(); }
void load(const SQLite::Column& column, std::vector<std::string>& lines) {
  const std::string text = column.getString();
  for (const std::string_view line : split_words(text, "\n")) lines.emplace_back(line);
}
void load(const SQLite::Column& column, Job::Time& time) {
  time = Job::Time(std::chrono::seconds(column.getInt64()));
}
template <typename Number>
void load(const SQLite::Column& column, Number& number) {
  number = static_cast<Number>(column.getInt64());
}

template <typename... Values>
std::vector<Job> select(const Catalogue& catalogue, std::string_view rest, const Values&... values) {
  std::vector<Job> jobs;
  for (const auto query =
           prepare(catalogue.database(), fmt::format("SELECT {} FROM jobs {}", job_columns, rest), values...);
       query->executeStep();) {
    int column = 0;
    for_each_field(jobs.emplace_back(), [&](auto& field) { load(query->getColumn(column++), field); });
  }
  return jobs;
}

std::vector<Job> select_active(const Catalogue& catalogue) {
  return select(catalogue, "WHERE state <= ? ORDER BY number", stored(Job::State::running));
}

/// `sql` has one `{}` for the columns' names and one for their values.
void write(SQLite::Database& database, fmt::format_string<std::string_view, std::string> sql, Job& job) {
  job.updated = Job::now();
  if (job.created == Job::Time()) job.created = job.updated;
  std::string marks = "?";
  for (std::size_t count = split(job_columns, ',').size(); count > 1; --count) marks += ", ?";
  const auto statement = prepare(database, fmt::format(sql, std::string_view(job_columns), std::move(marks)));
  int position = 0;
  for_each_field(job, [&](const auto& field) { statement->bind(++position, stored(field)); });
  statement->exec();
}

}  // namespace

void JobStore::write_transaction(const std::function<void(Catalogue&)>& work) {
  const std::scoped_lock lock(writer_mutex_);
  if (!writer_) writer_ = std::make_unique<Catalogue>(library_, Catalogue::Access::write);
  writer_->transact([&] { work(*writer_); });
}

Job JobStore::submit(Job job) {
  write_transaction([&](Catalogue& catalogue) {
    SQLite::Database& database = catalogue.database();
    const std::vector<Job> active = select_active(catalogue);
    for (const Job& other : active) {
      if (other.cancelling || other.kind != job.kind || other.collection != job.collection ||
          other.fingerprint != job.fingerprint)
        continue;
      job = other;
      return;
    }
    if (active.size() >= most_active)
      throw Error(ErrorCode::queue_full,
                  fmt::format("{} jobs are waiting already; try again later", most_active));
    write(database, "INSERT INTO jobs ({}) VALUES ({})", job);
    prepare(database, "DELETE FROM jobs WHERE state > ? AND number <= ?", stored(Job::State::running),
            database.getLastInsertRowid() - stored(most_kept))
        ->exec();
  });
  return job;
}

std::optional<Job> JobStore::update_in(Catalogue& catalogue, const std::string& id,
                                       const std::function<void(Job&)>& change) {
  for (Job& job : select(catalogue, "WHERE id = ?", id)) {
    change(job);
    write(catalogue.database(), "UPDATE jobs SET ({}) = ({}) WHERE id = ?1", job);
    return std::move(job);
  }
  return std::nullopt;
}

std::optional<Job> JobStore::update(const std::string& id, const std::function<void(Job&)>& change) {
  std::optional<Job> result;
  write_transaction([&](Catalogue& catalogue) { result = update_in(catalogue, id, change); });
  const std::scoped_lock lock(retrying_mutex_);
  retrying_.erase(id);
  if (result && result->retrying) retrying_.insert(id);
  return result;
}

std::optional<Job> JobStore::find(const std::string& id) {
  std::vector<Job> jobs =
      reader_.read([&](const Catalogue& catalogue) { return select(catalogue, "WHERE id = ?", id); });
  if (jobs.empty()) return std::nullopt;
  const std::scoped_lock lock(retrying_mutex_);
  jobs.front().retrying = retrying_.contains(id);
  return std::move(jobs.front());
}

std::vector<Job> JobStore::active() {
  return reader_.read([](const Catalogue& catalogue) { return select_active(catalogue); });
}

std::vector<Job> JobStore::recent(std::size_t count) {
  return reader_.read([&](const Catalogue& catalogue) {
    return select(catalogue, "ORDER BY number DESC LIMIT ?", stored(count));
  });
}

}  // namespace dejaboard::engine
