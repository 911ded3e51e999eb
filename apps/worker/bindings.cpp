// The engine as the JavaScript class `Engine`. web/src/site/worker/engine.ts has the types of its methods.
#include <emscripten/bind.h>

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "browser/browser_call.hpp"
#include "browser/browser_job.hpp"
#include "dejaboard/jobs.hpp"
#include "worker/js_page.hpp"

namespace dejaboard {
namespace {

using emscripten::val;
using Milliseconds = std::chrono::milliseconds;

std::string text(const val& object, const char* name) { return object[name].as<std::string>(); }
std::int64_t whole(const val& object, const char* name) {
  return static_cast<std::int64_t>(object[name].as<double>());
}

template <typename Items, typename Convert>
val array_of(const Items& items, const Convert& convert) {
  val array = val::array();
  for (const auto& item : items) array.call<void>("push", convert(item));
  return array;
}

/// Nothing, or the message of what `work` throws.
template <typename Work>
std::string failure_of(const Work& work) {
  try {
    work();
    return "";
  } catch (const std::exception&) {
    return engine::browser_message_for(std::current_exception());
  }
}

class Engine {
 public:
  explicit Engine(val page) : page_(std::move(page)) {}

  std::string open(const std::string& published) {
    return failure_of([&] { games_ = std::make_unique<BrowserGames>(page_, published); });
  }

  std::string load(const std::string& catalogue, const val& blobs, const val& collections) {
    engine::KeptLibrary::BlobSizes sizes;
    for (const val& blob : emscripten::vecFromJSArray<val>(blobs))
      sizes[text(blob, "name")] = static_cast<std::size_t>(whole(blob, "size"));
    const std::vector<int> ids = emscripten::vecFromJSArray<int>(collections);
    return failure_of([&] { games_->kept().load(catalogue, sizes, {ids.begin(), ids.end()}); });
  }

  val take_changes() {
    const std::optional<engine::KeptLibrary::Changes> changes = games_->kept().take_changes();
    if (!changes) return val::undefined();
    val result = val::object();
    result.set("catalogue", changes->catalogue);
    result.set("collections",
               array_of(changes->collections, [](engine::CollectionId id) { return static_cast<int>(id); }));
    result.set("removed", val::array(changes->removed));
    result.set("added", array_of(changes->added, [](const engine::Blob& blob) {
                 // A File copies the bytes, before anything can move them.
                 return val::global("File").new_(val::array(std::vector{view_of(blob.bytes->view())}),
                                                 blob.label);
               }));
    return result;
  }

  void begin_call(const val& call) {
    ServiceRequest request{.body = text(call, "body")};
    for (const val& pair : emscripten::vecFromJSArray<val>(call["parameters"]))
      request.parameters.emplace_back(pair[0].as<std::string>(), pair[1].as<std::string>());
    std::optional<std::uint64_t> file_size;
    if (!call["file"].isUndefined()) file_size = whole(call["file"], "size");
    call_ = std::make_unique<engine::BrowserCall>(page_, service_, *games_, text(call, "method"),
                                                  text(call, "path"), std::move(request), file_size);
  }

  val run_call() {
    const std::optional<Reply> reply = call_->run();
    if (!reply) return val::undefined();
    call_.reset();
    val headers = val::object();
    headers.set("Content-Type", reply->content_type);
    for (const auto& [name, value] : reply->headers) headers.set(name, value);
    val result = val::object();
    result.set("status", reply->status);
    result.set("headers", headers);
    result.set("body", view_of(reply->body).call<val>("slice"));
    return result;
  }

  val missing(unsigned granule) const {
    return array_of(games_->published().missing(granule), [](const engine::PublishedLibrary::Range& range) {
      return val::array(std::vector{val(range.file), val(static_cast<double>(range.begin)),
                                    val(static_cast<double>(range.end))});
    });
  }

  void supply(const std::string& file, unsigned offset, const std::string& bytes) {
    games_->published().supply(file, offset, bytes);
  }

  void import_file(const val& order) {
    Job job = job_of(order, Job::Kind::import);
    job.file_name = text(order["job"], "file");
    job.strict = order["strict"].as<bool>();
    job.encoding = text(order, "encoding");
    job_ = std::make_unique<engine::BrowserJob>(page_, games_->kept(), std::move(job));
    job_->run_import(static_cast<std::uint64_t>(whole(order["file"], "size")));
  }

  void start_download(const val& order) {
    // The JSON of a job does not tell the two sites apart.
    Job job = job_of(order, Job::Kind::chess_com);
    job.counts.added = static_cast<std::size_t>(whole(order, "added"));
    job_ = std::make_unique<engine::BrowserJob>(page_, games_->kept(), std::move(job));
    const val sites = order["sites"];
    job_->start_download({.chess_com_url = text(sites, "chessCom"),
                          .lichess_url = text(sites, "lichess"),
                          .lichess_token = text(order, "token"),
                          .first_pause = Milliseconds(whole(sites, "retryMs"))},
                         Milliseconds(whole(order, "sitePauseMs")));
  }

  void receive(const std::string& bytes) { job_->receive(bytes); }
  void wake() { job_->wake(); }
  void answer(const val& response) {
    job_->answer({.status = response["status"].as<int>(),
                  .body = text(response, "body"),
                  .last_modified = text(response, "lastModified"),
                  .failure = text(response, "failure"),
                  .timed_out = response["timedOut"].as<bool>(),
                  .is_permanent = response["isPermanent"].as<bool>(),
                  .may_hide_refusal = response["mayHideRefusal"].as<bool>()});
  }

  val note_saved() {
    job_->note_saved();
    val step = val::object();
    step.set("job", json_of(job_->job()));
    step.set("sitePauseMs", static_cast<double>(job_->site_pause_left().count()));
    if (const std::optional<Milliseconds> time = job_->sleep_time())
      step.set("sleepMs", static_cast<double>(time->count()));
    if (const engine::HttpRequest* const request = job_->request()) {
      val sent = val::object();
      sent.set("url", request->url);
      sent.set("headers", val::array(request->headers));
      sent.set("isHead", request->is_head);
      sent.set("isStream", static_cast<bool>(request->on_data));
      if (request->body) sent.set("body", *request->body);
      step.set("request", sent);
    }
    return step;
  }

  std::string abandon(const std::string& error) {
    job_->abandon(error);
    return json_of(job_->job());
  }

 private:
  static Job job_of(const val& order, Job::Kind kind) {
    const val job = order["job"];
    const auto created = val::global("Date").call<double>("parse", job["created"]);
    return {.id = text(job, "id"),
            .kind = kind,
            .collection = text(job, "collection"),
            .created = Job::Time(std::chrono::seconds(static_cast<std::int64_t>(created / 1000)))};
  }

  JsPage page_;
  Service service_;
  std::unique_ptr<BrowserGames> games_;
  std::unique_ptr<engine::BrowserCall> call_;
  std::unique_ptr<engine::BrowserJob> job_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(dejaboard) {
  emscripten::class_<Engine>("Engine")
      .constructor<val>()
      .function("open", &Engine::open)
      .function("load", &Engine::load)
      .function("takeChanges", &Engine::take_changes)
      .function("beginCall", &Engine::begin_call)
      .function("runCall", &Engine::run_call)
      .function("missing", &Engine::missing)
      .function("supply", &Engine::supply)
      .function("importFile", &Engine::import_file)
      .function("startDownload", &Engine::start_download)
      .function("receive", &Engine::receive)
      .function("answer", &Engine::answer)
      .function("wake", &Engine::wake)
      .function("noteSaved", &Engine::note_saved)
      .function("abandon", &Engine::abandon);
}

}  // namespace dejaboard
