#include <fmt/core.h>
#include <microhttpd.h>

#include <cstdint>
#include <exception>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "server/connections.hpp"
#include "server/http.hpp"

namespace dejaboard {
namespace {

/// This leaves room for the connections that `Connections` has ended, and whose threads have yet to notice.
constexpr unsigned most_connections = Connections::most + 64;

/// A client that is still sending may not see an answer, so this much of a rejected body is read and dropped.
constexpr std::uint64_t most_dropped = 64 << 20;

/// One request on its way in.
struct Exchange {
  Exchange(const char* method, const char* path) : request{method, path} {}

  Request request;
  std::uint64_t received = 0;
  std::uint64_t limit = 0;
  std::exception_ptr error;

  void check_size(std::uint64_t size) const {
    if (size <= limit) return;
    throw ServiceError(413, "too_large",
                       fmt::format("the body of this request can have up to {}", counted(limit, "byte")));
  }
};

int socket_of(MHD_Connection* connection) {
  return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

Connection* tracked(MHD_Connection* connection) {
  return static_cast<Connection*>(
      MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context);
}

using Pairs = std::vector<std::pair<std::string, std::string>>;

Pairs pairs_of(MHD_Connection* connection, MHD_ValueKind kind) {
  Pairs pairs;
  const auto add = [](void* target, MHD_ValueKind of, const char* key, std::size_t key_size,
                      const char* value, std::size_t value_size) {
    const std::string name(key, key_size);
    static_cast<Pairs*>(target)->emplace_back(of == MHD_HEADER_KIND ? to_lower(name) : name,
                                              std::string_view(value, value_size));
    return MHD_YES;
  };
  MHD_get_connection_values_n(connection, kind, add, &pairs);
  return pairs;
}

Request::Fields fields_of(const Pairs& pairs) {
  Request::Fields fields;
  for (const auto& [name, value] : pairs) {
    const auto [field, is_new] = fields.try_emplace(name);
    field->second.append(is_new ? "" : ", ").append(value);
  }
  return fields;
}

MHD_Response* streamed(Connection& connection, std::function<std::string()> next) {
  struct Source {
    Connection& connection;
    std::function<std::string()> next;
    std::string chunk{};
    std::size_t sent = 0;
  };
  const auto read = [](void* state, std::uint64_t /*position*/, char* buffer, std::size_t room) -> ssize_t {
    auto& source = *static_cast<Source*>(state);
    try {
      if (source.sent == source.chunk.size()) {
        source.connection.begin_work();
        source.chunk = source.next();
        source.sent = 0;
        source.connection.begin_sending(source.chunk.size());
      }
    } catch (...) {
      return MHD_CONTENT_READER_END_WITH_ERROR;
    }
    const std::size_t size = source.chunk.copy(buffer, room, source.sent);
    source.sent += size;
    return size > 0 ? static_cast<ssize_t>(size) : MHD_CONTENT_READER_END_OF_STREAM;
  };
  return MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, std::size_t{64} << 10U, read,
                                           new Source{connection, std::move(next)},
                                           [](void* state) { delete static_cast<Source*>(state); });
}

MHD_Result send(MHD_Connection* connection, Response response) {
  const bool is_constant = !response.constant_body.empty();
  const std::string_view body = is_constant ? response.constant_body : response.body;
  tracked(connection)->begin_sending(body.size());
  MHD_Response* out = response.stream ? streamed(*tracked(connection), std::move(response.stream))
                                      : MHD_create_response_from_buffer(
                                            body.size(), const_cast<char*>(body.data()),
                                            is_constant ? MHD_RESPMEM_PERSISTENT : MHD_RESPMEM_MUST_COPY);
  if (out == nullptr) return MHD_NO;
  if (!response.content_type.empty())
    MHD_add_response_header(out, "Content-Type", response.content_type.c_str());
  for (const auto& [name, value] : response.headers)
    MHD_add_response_header(out, name.c_str(), value.c_str());
  const MHD_Result result = MHD_queue_response(connection, response.status, out);
  MHD_destroy_response(out);
  return result;
}

MHD_Result begin(HttpApplication& application, MHD_Connection* connection, Exchange& exchange) {
  Request& request = exchange.request;
  request.content.parameters = pairs_of(connection, MHD_GET_ARGUMENT_KIND);
  request.headers = fields_of(pairs_of(connection, MHD_HEADER_KIND));
  request.socket = socket_of(connection);
  request.connection = tracked(connection);
  const auto announced =
      parse_number<std::uint64_t>(request.header("content-length").value_or("")).value_or(0);
  try {
    exchange.limit = application.admit(request);
    exchange.check_size(announced);
  } catch (const TooManyRequests&) {
    return send(connection, application.reject(request, std::current_exception()));
  } catch (...) {
    exchange.error = std::current_exception();
    if (announced > most_dropped || request.header("expect"))
      return send(connection, application.reject(request, exchange.error));
  }
  return MHD_YES;
}

MHD_Result receive(HttpApplication& application, Exchange& exchange, std::string_view bytes) {
  exchange.received += bytes.size();
  Connection& connection = *exchange.request.connection;
  connection.note_received(bytes.size());
  if (exchange.error) return exchange.received <= exchange.limit + most_dropped ? MHD_YES : MHD_NO;
  try {
    exchange.check_size(exchange.received);
    connection.hold(exchange.received);
    application.receive(exchange.request, bytes);
  } catch (...) {
    exchange.error = std::current_exception();
    exchange.request.drop_file();
    connection.hold(0);
  }
  return MHD_YES;
}

Response finish(HttpApplication& application, Exchange& exchange) {
  if (exchange.error) return application.reject(exchange.request, exchange.error);
  try {
    return application.answer(exchange.request);
  } catch (...) {
    return application.reject(exchange.request, std::current_exception());
  }
}

/// Called once for the head, once for each chunk of the body, and once at its end.
MHD_Result on_request(void* context, MHD_Connection* connection, const char* path, const char* method,
                      const char* /*version*/, const char* data, std::size_t* size, void** state) try {
  auto& application = *static_cast<HttpApplication*>(context);
  if (tracked(connection) == nullptr) return MHD_NO;
  if (*state == nullptr) {
    *state = new Exchange(method, path);
    return begin(application, connection, *static_cast<Exchange*>(*state));
  }
  auto& exchange = *static_cast<Exchange*>(*state);
  if (*size > 0) return receive(application, exchange, {data, std::exchange(*size, 0)});
  exchange.request.connection->begin_work();
  Response response = finish(application, exchange);
  exchange.request.drop_file();
  return send(connection, std::move(response));
} catch (...) {
  return MHD_NO;
}

void on_completed(void* /*context*/, MHD_Connection* connection, void** state,
                  MHD_RequestTerminationCode /*why*/) {
  delete static_cast<Exchange*>(std::exchange(*state, nullptr));
  if (Connection* own = tracked(connection)) own->end_request();
}

void on_connection(void* context, MHD_Connection* connection, void** state,
                   MHD_ConnectionNotificationCode event) {
  delete static_cast<Connection*>(std::exchange(*state, nullptr));
  if (event != MHD_CONNECTION_NOTIFY_STARTED) return;
  try {
    *state = static_cast<HttpApplication*>(context)->connect(socket_of(connection)).release();
  } catch (const std::bad_alloc&) {
    // `on_request` closes a connection that is not tracked.
  }
}

class Microhttpd : public HttpServer {
 public:
  Microhttpd(Listener& listener, HttpApplication& application)
      : daemon_(MHD_start_daemon(MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC,
                                 0, nullptr, nullptr, on_request, &application, MHD_OPTION_LISTEN_SOCKET,
                                 listener.release(), MHD_OPTION_NOTIFY_COMPLETED, on_completed, nullptr,
                                 MHD_OPTION_NOTIFY_CONNECTION, on_connection, &application,
                                 MHD_OPTION_CONNECTION_LIMIT, most_connections, MHD_OPTION_CONNECTION_TIMEOUT,
                                 static_cast<unsigned>(application.longest_silence().count()),
                                 MHD_OPTION_CONNECTION_MEMORY_LIMIT, std::size_t{64} << 10U,
                                 MHD_OPTION_THREAD_STACK_SIZE, std::size_t{1} << 20U, MHD_OPTION_END),
                MHD_stop_daemon) {
    if (!daemon_) throw std::runtime_error("cannot start the HTTP server");
  }

 private:
  std::unique_ptr<MHD_Daemon, void (*)(MHD_Daemon*)> daemon_;
};

}  // namespace

DEJABOARD_MODULE_ENTRY HttpServer* dejaboard_new_http_server(Listener& listener,
                                                             HttpApplication& application) {
  return new Microhttpd(listener, application);
}

}  // namespace dejaboard
