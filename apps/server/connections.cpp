#include "server/connections.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "platform/sockets.hpp"

namespace dejaboard {
namespace {

/// A body or a reply gets one more timeout for each of these. By default that is 3.2 kB a second.
constexpr double bytes_per_timeout = 64'000;
/// How long a client may take to read a reply, or to begin its next request. By default that is 120 seconds,
/// which is longer than nginx keeps an idle connection.
constexpr double timeouts_after_reply = 6;
/// The watchdog's interval, as a share of the timeout.
constexpr double timeouts_per_look = 0.05;

/// Anything this small is never refused, so that a client can go on searching during its downloads.
constexpr std::uint64_t small_bytes = 256'000;
/// A larger reply counts as this much, so that a client can have one of any size, but not two.
constexpr std::uint64_t largest_charge = Connections::most_bytes_per_client / 4 * 3;
/// The system would otherwise buffer megabytes for each client that does not read.
constexpr int most_unsent_bytes = 128'000;

}  // namespace

class Connections::Tracked final : public Connection {
 public:
  enum class Phase : std::uint8_t { idle, receiving, working, sending };

  Tracked(Connections& table, int socket)
      : table_(table),
        socket_(socket),
        peer_(table.settings_.has_proxy ? "" : client_subnet(peer_address(socket))),
        client_(peer_),
        is_trusted_(table.settings_.trusts_everyone) {
    const std::scoped_lock lock(table_.mutex_);
    table_.make_room();
    place_ = table_.open_.insert(table_.open_.end(), this);
    enter(Phase::idle, 1);
  }
  Tracked(const Tracked&) = delete;
  Tracked& operator=(const Tracked&) = delete;
  ~Tracked() override {
    const std::scoped_lock lock(table_.mutex_);
    if (place_) table_.open_.erase(*place_);
  }

  void begin_request(const std::string& client, bool holds_token) override {
    const std::scoped_lock lock(table_.mutex_);
    client_ = client;
    is_trusted_ = holds_token;
    enter(Phase::receiving, 1);
    if (is_trusted_) return;
    const auto requests = std::count_if(table_.open_.begin(), table_.open_.end(), [&](const Tracked* each) {
      return each->phase_ != Phase::idle && !each->is_trusted_ && each->client_ == client_;
    });
    if (static_cast<std::size_t>(requests) > most_requests_per_client) {
      throw TooManyRequests(fmt::format("{} of your requests are waiting already", most_requests_per_client));
    }
  }

  void hold(std::uint64_t bytes) override {
    const std::scoped_lock lock(table_.mutex_);
    held_ = 0;
    if (is_trusted_) return;
    const std::uint64_t charge = std::min(bytes, largest_charge);
    if (charge > small_bytes) check_room_for(charge);
    held_ = charge;
  }

  void note_received(std::size_t bytes) override {
    const std::scoped_lock lock(table_.mutex_);
    deadline_ += time_of(static_cast<double>(bytes) / bytes_per_timeout);
  }

  void begin_work() override {
    const std::scoped_lock lock(table_.mutex_);
    enter(Phase::working, 0);
  }

  void begin_sending(std::size_t bytes) override {
    const std::scoped_lock lock(table_.mutex_);
    enter(Phase::sending, timeouts_after_reply + static_cast<double>(bytes) / bytes_per_timeout);
  }

  void end_request() override {
    const std::scoped_lock lock(table_.mutex_);
    client_ = peer_;
    held_ = 0;
    enter(Phase::idle, timeouts_after_reply);
  }

 private:
  friend Connections;

  // The caller of these holds the mutex.
  Stop::Clock::duration time_of(double timeouts) const {
    return std::chrono::duration_cast<Stop::Clock::duration>(table_.settings_.timeout * timeouts);
  }

  void enter(Phase phase, double timeouts) {
    phase_ = phase;
    since_ = Stop::Clock::now();
    deadline_ = since_ + time_of(timeouts);
    if (place_) table_.open_.splice(table_.open_.end(), table_.open_, *place_);
  }

  void check_room_for(std::uint64_t charge) const {
    std::uint64_t own = charge;
    std::uint64_t all = charge;
    for (const Tracked* each : table_.open_) {
      all += each->held_;
      if (each->client_ == client_) own += each->held_;
    }
    if (own <= most_bytes_per_client && all <= most_bytes) return;
    throw ServiceError(429, "too_many_requests",
                       own > most_bytes_per_client
                           ? "your other downloads or uploads are still under way; try again when they end"
                           : "this site is busy with other downloads; try again later",
                       std::chrono::seconds(5));
  }

  /// The connection's own thread then finds that it has ended, and destroys this object.
  void close() {
    // The end of the last reply may still be on its way to an idle client.
    end_connection(socket_, phase_ == Phase::sending ? Unsent::dropped : Unsent::sent);
    table_.open_.erase(*place_);
    place_.reset();
  }

  Connections& table_;
  int socket_;
  /// Empty for a proxy.
  std::string peer_;
  std::string client_;
  /// Its last request had the token.
  bool is_trusted_;
  Phase phase_ = Phase::idle;
  Stop::Clock::time_point since_;
  Stop::Clock::time_point deadline_;
  std::uint64_t held_ = 0;
  /// Absent once it has been closed.
  std::optional<std::list<Tracked*>::iterator> place_;
};

Connections::Connections(const Settings& settings) : settings_(settings) {
  if (settings_.trusts_everyone) return;
  watchdog_ = std::thread([this] {
    std::unique_lock lock(mutex_);
    while (!wake_.wait_for(lock, settings_.timeout * timeouts_per_look, [&] { return stopping_; }))
      close_stalled();
  });
}

Connections::~Connections() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_all();
  if (watchdog_.joinable()) watchdog_.join();
}

std::unique_ptr<Connection> Connections::add(int socket) {
  if (!settings_.trusts_everyone) limit_unsent_bytes(socket, most_unsent_bytes);
  return std::make_unique<Tracked>(*this, socket);
}

std::chrono::seconds Connections::longest_silence() const {
  // A short timeout is not meant for the owner. The upper bound keeps the milliseconds within an int.
  return std::chrono::ceil<std::chrono::seconds>(std::clamp<Seconds>(
      settings_.timeout * timeouts_after_reply, std::chrono::minutes(2), std::chrono::days(24)));
}

void Connections::make_room() {
  if (open_.size() < most) return;
  std::vector<Tracked*> candidates;
  std::unordered_map<std::string_view, std::size_t> counts;
  for (Tracked* each : open_) {
    if (each->is_trusted_ && each->phase_ != Tracked::Phase::idle) continue;
    candidates.push_back(each);
    ++counts[each->client_];
  }
  const auto rank = [&](const Tracked* each) {
    return std::pair(counts[each->client_], each->phase_ == Tracked::Phase::idle);
  };
  // Of equals, this finds the first, which has waited the longest.
  const auto victim = std::max_element(candidates.begin(), candidates.end(),
                                       [&](const Tracked* a, const Tracked* b) { return rank(a) < rank(b); });
  if (victim != candidates.end()) (*victim)->close();
}

void Connections::close_stalled() {
  const Stop::Clock::time_point now = Stop::Clock::now();
  std::unordered_map<std::string_view, std::size_t> idle;
  // Newest first, so that a client keeps its newest connections.
  for (Tracked* each : std::vector(open_.rbegin(), open_.rend())) {
    const bool is_idle = each->phase_ == Tracked::Phase::idle;
    // The next request on a proxy's connection may be anyone's.
    const bool is_proxys = is_idle && settings_.has_proxy;
    if (each->phase_ == Tracked::Phase::working || (each->is_trusted_ && !is_proxys)) continue;
    // A connection that has just been opened is spared, since its request may be about to be read.
    const bool is_one_too_many = is_idle && !is_proxys && ++idle[each->client_] > most_idle_per_client &&
                                 now > each->since_ + each->time_of(timeouts_per_look);
    if (is_one_too_many || now > each->deadline_) each->close();
  }
}

}  // namespace dejaboard
