#pragma once

#include <chrono>
#include <coroutine>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <string_view>

#include "accounts/download_host.hpp"
#include "accounts/sync_source.hpp"
#include "browser/kept_library.hpp"
#include "dejaboard/options.hpp"

namespace dejaboard::engine {

/// An import or a download in a page's worker. The page does its waiting for it: while the job has a
/// `request` or a `sleep_time`, the page sends that or sleeps, and then resumes it. Any call that runs the
/// job may change the library, which the page must then save.
class BrowserJob : private DownloadHost {
 public:
  /// `job` is one that `BrowserGames` has queued, with the counts of any earlier run. The references must
  /// outlive this.
  BrowserJob(Page& page, KeptLibrary& library, Job job);

  /// Reads the page's file to its end.
  void run_import(std::uint64_t file_size);
  /// `site_pause` is what is left of the last job's `site_pause_left`.
  void start_download(SiteSettings settings, std::chrono::milliseconds site_pause);

  const HttpRequest* request() const { return request_; }
  /// Passes on a part of a 200 answer to a request that has `on_data`. An empty part only says that time
  /// passes.
  void receive(std::string_view bytes);
  void answer(HttpResponse response);

  std::optional<std::chrono::milliseconds> sleep_time() const { return sleep_time_; }
  void wake();

  std::chrono::milliseconds site_pause_left() const override;

  /// Says that the page has saved the library. Only then do the new games count, and can the job end.
  void note_saved();
  /// Ends the job as cancelled, or as failed if there is an `error`, unless it has ended.
  void abandon(const std::string& error);
  const Job& job() const { return job_; }

 private:
  /// Awaiting this suspends the download until `resume`.
  struct Suspension : std::suspend_always {
    void await_suspend(std::coroutine_handle<> handle) const { *place = handle; }
    std::coroutine_handle<>* place;
  };

  Task<HttpResponse> send(const HttpRequest& request) override;
  Task<> sleep(std::chrono::milliseconds time) override;
  void begin_site_pause(std::chrono::milliseconds length) override;
  StoreReader& store() override { return library_.reader(); }
  AddedCounts append(const AddGames& add_games, const SyncState& state, bool is_partial) override;
  void tick() override;

  void resume();
  /// Runs `work`, and ends the job if it throws or if the download has ended.
  void step(const std::function<void()>& work);

  Page& page_;
  KeptLibrary& library_;
  Job job_;
  bool has_ended_ = false;
  bool is_cancelled_ = false;

  SyncSource source_;
  SiteSettings settings_;
  Stop::Clock::time_point site_pause_end_;
  const HttpRequest* request_ = nullptr;
  HttpResponse response_;
  std::optional<std::chrono::milliseconds> sleep_time_;
  std::coroutine_handle<> suspended_;
  const Suspension suspension_{{}, &suspended_};
  std::optional<Task<>> download_;
};

}  // namespace dejaboard::engine
