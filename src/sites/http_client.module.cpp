#include <curl/curl.h>
#include <fmt/core.h>

#include <chrono>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "sites/http_client.hpp"

namespace dejaboard::engine {
namespace {

/// Room for some 60,000 games in one month.
constexpr std::size_t largest_body = std::size_t{256} << 20;

template <typename Value>
void set(CURL* handle, CURLoption option, Value value) {
  curl_easy_setopt(handle, option, value);
}

template <typename Value>
Value info(CURL* handle, CURLINFO which) {
  Value value{};
  curl_easy_getinfo(handle, which, &value);
  return value;
}

/// Returns an empty string if the answer has no such header.
std::string response_header(CURL* handle, const char* name) {
  curl_header* header = nullptr;
  return curl_easy_header(handle, name, 0, CURLH_HEADER, -1, &header) == CURLHE_OK ? header->value : "";
}

/// What libcurl's callbacks need. No exception may pass through its C frames.
struct Transfer {
  CURL* handle;
  const HttpRequest& request;
  const std::function<void()>& on_tick;
  HttpResponse response;
  std::exception_ptr thrown;

  template <typename Work>
  bool guarded(Work work) {
    try {
      work();
    } catch (...) {
      thrown = std::current_exception();
    }
    return !thrown;
  }

  static std::size_t receive(char* data, std::size_t /*one*/, std::size_t size, void* context) {
    auto& self = *static_cast<Transfer*>(context);
    const bool received = self.guarded([&] {
      if (self.request.on_data && info<long>(self.handle, CURLINFO_RESPONSE_CODE) == 200) {
        self.request.on_data({data, size});
      } else {
        self.response.body.append(data, size);
      }
    });
    return received && self.response.body.size() <= largest_body ? size : 0;
  }

  static int tick(void* context, curl_off_t /*unused*/, curl_off_t /*unused*/, curl_off_t /*unused*/,
                  curl_off_t /*unused*/) {
    auto& self = *static_cast<Transfer*>(context);
    return self.thrown || !self.guarded(self.on_tick) ? 1 : 0;
  }
};

void describe_failure(CURLcode code, const HttpClient::Settings& settings, HttpResponse& response) {
  switch (code) {
    case CURLE_OK: return;
    case CURLE_OPERATION_TIMEDOUT:
      response.failure = fmt::format("timed out after {} s without an answer", settings.timeout.count());
      response.timed_out = true;
      return;
    case CURLE_PARTIAL_FILE:
    case CURLE_RECV_ERROR:
    case CURLE_SEND_ERROR:
    case CURLE_GOT_NOTHING:
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM:
    case CURLE_SSL_CONNECT_ERROR:
    case CURLE_BAD_CONTENT_ENCODING: response.failure = "the connection broke off"; return;
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_CONNECT: response.failure = "cannot connect; is the network up?"; break;
    case CURLE_PEER_FAILED_VERIFICATION:
      response.failure = "its certificate is not trusted, or is for another host";
      break;
    case CURLE_SSL_CACERT_BADFILE:
      response.failure =
          fmt::format("cannot read the trusted certificates in {}",
                      settings.certificate_file.empty() ? "the system's file" : settings.certificate_file);
      break;
    case CURLE_TOO_MANY_REDIRECTS: response.failure = "it redirects in a circle"; break;
    case CURLE_WRITE_ERROR:
      response.failure = fmt::format("the answer is larger than {} MB", largest_body >> 20);
      break;
    default: response.failure = curl_easy_strerror(code);
  }
  response.is_permanent = true;
}

class CurlClient : public HttpClient {
 public:
  explicit CurlClient(Settings settings) : settings_(std::move(settings)) {
    [[maybe_unused]] static const CURLcode once = curl_global_init(CURL_GLOBAL_DEFAULT);
    handle_.reset(curl_easy_init());
    if (!handle_) throw std::bad_alloc();
  }

  HttpResponse send(const HttpRequest& request) override;

 private:
  Settings settings_;
  std::unique_ptr<CURL, void (*)(CURL*)> handle_{nullptr, curl_easy_cleanup};
};

HttpResponse CurlClient::send(const HttpRequest& request) {
  CURL* handle = handle_.get();
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(nullptr, curl_slist_free_all);
  for (const std::string& header : request.headers)
    headers.reset(curl_slist_append(headers.release(), header.c_str()));
  Transfer transfer{handle, request, settings_.on_tick, {}, {}};

  curl_easy_reset(handle);
  set(handle, CURLOPT_URL, request.url.c_str());
  set(handle, CURLOPT_PROTOCOLS_STR, "http,https");
  set(handle, CURLOPT_HTTPHEADER, headers.get());
  set(handle, CURLOPT_USERAGENT, settings_.user_agent.c_str());
  set(handle, CURLOPT_ACCEPT_ENCODING, "gzip");
  set(handle, CURLOPT_FOLLOWLOCATION, 1L);
  set(handle, CURLOPT_MAXREDIRS, 5L);
  set(handle, CURLOPT_NOSIGNAL, 1L);
  set(handle, CURLOPT_CONNECTTIMEOUT, static_cast<long>(settings_.timeout.count()));
  set(handle, CURLOPT_LOW_SPEED_TIME, static_cast<long>(settings_.timeout.count()));
  set(handle, CURLOPT_LOW_SPEED_LIMIT, 1L);
  set(handle, CURLOPT_WRITEFUNCTION, &Transfer::receive);
  set(handle, CURLOPT_WRITEDATA, &transfer);
  set(handle, CURLOPT_XFERINFOFUNCTION, &Transfer::tick);
  set(handle, CURLOPT_XFERINFODATA, &transfer);
  set(handle, CURLOPT_NOPROGRESS, 0L);
  if (!settings_.use_proxy_variables) set(handle, CURLOPT_PROXY, "");
  if (!settings_.certificate_file.empty()) {
    for (const CURLoption option : {CURLOPT_CAINFO, CURLOPT_PROXY_CAINFO})
      set(handle, option, settings_.certificate_file.c_str());
  }
  if (!settings_.certificate_directories.empty()) {
    for (const CURLoption option : {CURLOPT_CAPATH, CURLOPT_PROXY_CAPATH})
      set(handle, option, settings_.certificate_directories.c_str());
  }
  if (request.body) set(handle, CURLOPT_POSTFIELDS, request.body->c_str());
  if (request.is_head) set(handle, CURLOPT_NOBODY, 1L);

  const CURLcode code = curl_easy_perform(handle);
  HttpResponse& response = transfer.response;
  describe_failure(code, settings_, response);
  response.status = info<long>(handle, CURLINFO_RESPONSE_CODE);
  if (const auto seconds = info<curl_off_t>(handle, CURLINFO_RETRY_AFTER); seconds > 0) {
    response.retry_after = std::chrono::seconds(seconds);
  }
  response.etag = response_header(handle, "ETag");
  response.last_modified = response_header(handle, "Last-Modified");
  if (request.on_end) request.on_end(response);
  if (transfer.thrown) std::rethrow_exception(transfer.thrown);
  return std::move(response);
}

}  // namespace

DEJABOARD_MODULE_ENTRY HttpClient* dejaboard_new_http_client(const HttpClient::Settings& settings) {
  return new CurlClient(settings);
}

}  // namespace dejaboard::engine
