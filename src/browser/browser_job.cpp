#include "browser/browser_job.hpp"

#include <algorithm>
#include <utility>

#include "accounts/sync.hpp"
#include "browser/browser_call.hpp"
#include "browser/page_file.hpp"
#include "dejaboard/jobs.hpp"
#include "import/importer.hpp"
#include "import/job_outcome.hpp"

namespace dejaboard::engine {

BrowserJob::BrowserJob(Page& page, KeptLibrary& library, Job job)
    : page_(page), library_(library), job_(std::move(job)) {
  job_.state = Job::State::running;
  report.warnings = Warnings(warnings_per_kind_of_a_job);
  report.count(job_.counts);
  progress.games = report.added;
}

void BrowserJob::step(const std::function<void()>& work) {
  try {
    work();
    if (download_ && !download_->has_ended()) return;
    if (download_) download_->result();
  } catch (const Error& error) {
    is_cancelled_ = error.code() == ErrorCode::cancelled;
    if (!is_cancelled_) report.errors.push_back(browser_message_for(std::current_exception()));
  } catch (const std::exception&) {
    report.errors.push_back(browser_message_for(std::current_exception()));
  }
  has_ended_ = true;
  request_ = nullptr;
  download_.reset();
}

void BrowserJob::run_import(std::uint64_t file_size) {
  const Stop stop{.is_abandoned = [this] { return page_.is_stopped(); }};
  PageFile file(page_, file_size);
  const auto on_progress = [&](const Progress& read) {
    stop.check();
    progress = {.done = file.bytes_read(), .total = file_size, .games = read.games};
    tick();
    page_.show_progress(json_of(job_));
  };
  step([&] {
    report = import_games(store(), job_.collection, {file.as_input(job_.file_name)},
                          {.strict = job_.strict,
                           .warnings_per_kind = warnings_per_kind_of_a_job,
                           .on_progress = on_progress,
                           .encoding = job_.encoding});
  });
}

void BrowserJob::start_download(SiteSettings settings, std::chrono::milliseconds site_pause) {
  settings_ = std::move(settings);
  begin_site_pause(site_pause);
  step([&] {
    source_ = SyncSource::parse(job_.collection);
    download_.emplace(download_source(*this, source_, settings_));
  });
}

void BrowserJob::resume() {
  request_ = nullptr;
  sleep_time_.reset();
  step([&] { std::exchange(suspended_, nullptr).resume(); });
}

Task<HttpResponse> BrowserJob::send(const HttpRequest& request) {
  request_ = &request;
  co_await suspension_;
  if (request.on_end) request.on_end(response_);
  co_return std::move(response_);
}

void BrowserJob::receive(std::string_view bytes) {
  step([&] { request_->on_data(bytes); });
}

void BrowserJob::answer(HttpResponse response) {
  response_ = std::move(response);
  resume();
}

Task<> BrowserJob::sleep(std::chrono::milliseconds time) {
  sleep_time_ = time;
  co_await suspension_;
}

void BrowserJob::wake() { resume(); }

void BrowserJob::begin_site_pause(std::chrono::milliseconds length) {
  site_pause_end_ = Stop::Clock::now() + length;
}

std::chrono::milliseconds BrowserJob::site_pause_left() const {
  return std::max(std::chrono::floor<std::chrono::milliseconds>(site_pause_end_ - Stop::Clock::now()), {});
}

AddedCounts BrowserJob::append(const AddGames& add_games, const SyncState& state, bool is_partial) {
  const AddedCounts counts = StoreWriter(store()).append(job_.collection, add_games, state);
  library_.store().set_partial(job_.collection, is_partial);
  return counts;
}

void BrowserJob::tick() {
  job_.done = progress.done;
  job_.total = progress.total;
  job_.games = progress.games;
  job_.waiting_for = printable(progress.waiting_for);
  job_.updated = Job::now();
}

void BrowserJob::note_saved() {
  tick();
  job_.counts = report;
  job_.skipped = report.skipped;
  if (is_cancelled_) {
    abandon("");
  } else if (has_ended_) {
    record_outcome(report, job_);
  }
}

void BrowserJob::abandon(const std::string& error) {
  if (!job_.is_active()) return;
  job_.state = error.empty() ? Job::State::cancelled : Job::State::failed;
  job_.waiting_for.clear();
  if (!error.empty()) job_.errors.push_back(error);
}

}  // namespace dejaboard::engine
