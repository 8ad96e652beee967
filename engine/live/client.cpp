#include "live/client.hpp"

#include "live/line_socket.hpp"
#include "script/words.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace sightline::live {

Result<Address> Address::parse(std::string_view text) {
    Address address;
    text = trimmed(text);
    std::string_view host = text;
    std::optional<std::string_view> port;
    // An IPv6 address has colons of its own, and so is put in brackets if a port follows.
    if (const std::size_t colon = text.rfind(':');
        colon != std::string_view::npos && (colon == text.find(':') || text[colon - 1] == ']')) {
        host = text.substr(0, colon);
        port = text.substr(colon + 1);
    } else if (parseInteger(text)) {
        port = std::exchange(host, "");
    }
    if (host.starts_with('[') && host.ends_with(']')) {
        host = host.substr(1, host.size() - 2);
    }
    if (port) {
        const long long number = parseInteger(*port).value_or(0);
        if (number < 1 || number > std::numeric_limits<std::uint16_t>::max()) {
            return failure(quote(*port) + " is not a port from 1 to 65535");
        }
        address.port = static_cast<std::uint16_t>(number);
    }
    if (!host.empty() && lowerCase(host) != "localhost") {
        address.host = host;
    }
    asio::error_code error;
    asio::ip::make_address(address.host, error);
    if (error) {
        return failure(quote(text) +
                       " is not an address; give a port, or an IP address and a port, as in 127.0.0.1:7447");
    }
    return address;
}

std::string Address::text() const {
    return (host.find(':') != std::string::npos ? '[' + host + ']' : host) + ':' + std::to_string(port);
}

class Client::State {
public:
    State(const Address& address, const std::string& token)
        : endpoint_(asio::ip::make_address(address.host), address.port), greeting_(editorGreetingLine(token)),
          thread_([this] { run(); }) {}
    State(const State&) = delete;
    State(State&&) = delete;
    State& operator=(const State&) = delete;
    State& operator=(State&&) = delete;
    ~State() {
        context_.stop();
        thread_.join();
    }

    std::optional<News> next(std::chrono::milliseconds patience) {
        std::unique_lock lock(mutex_);
        if (news_.empty() &&
            (patience.count() == 0 || !arrival_.wait_for(lock, patience, [&] { return !news_.empty(); }))) {
            return std::nullopt;
        }
        auto [first, bytes] = std::move(news_.front());
        news_.pop_front();
        waitingBytes_ -= bytes;
        return std::move(first);
    }

    std::size_t backlog() {
        const std::scoped_lock lock(mutex_);
        return news_.size();
    }

    void send(std::string text) {
        asio::post(context_, [this, text = std::move(text)] {
            if (socket_) {
                socket_->write(text);
            }
        });
    }

private:
    static constexpr std::size_t mostLineBytes = std::size_t{256} << 20U;
    static constexpr std::size_t mostWaitingBytes = std::size_t{4} << 20U;

    void run() {
        try {
            connect();
            context_.run();
        } catch (const std::exception& error) {
            tell(Loss{error.what()}, 0);
        }
    }

    /// Returns whether there is room for more.
    bool tell(News news, std::size_t bytes) {
        const std::scoped_lock lock(mutex_);
        news_.emplace_back(std::move(news), bytes);
        waitingBytes_ += bytes;
        arrival_.notify_one();
        return waitingBytes_ < mostWaitingBytes;
    }

    /// Does it after the pause, and once no news is waiting.
    void later(std::chrono::milliseconds pause, void (State::*action)()) {
        timer_.expires_after(pause);
        timer_.async_wait(std::function<void(asio::error_code)>([this, pause, action](asio::error_code) {
            if (backlog() > 0) {
                later(pause, action);
            } else {
                (this->*action)();
            }
        }));
    }

    void connect() {
        lines_ = 0;
        auto socket = std::make_shared<asio::ip::tcp::socket>(context_);
        socket->async_connect(endpoint_, std::function<void(asio::error_code)>([this, socket](asio::error_code error) {
                                  if (error) {
                                      lose(error == asio::error::connection_refused ? "no game is listening there"
                                                                                    : error.message());
                                      return;
                                  }
                                  socket_ = std::make_shared<LineSocket>(std::move(*socket));
                                  socket_->write(greeting_);
                                  read();
                              }));
    }

    void lose(const std::string& reason) {
        if (const auto socket = std::exchange(socket_, nullptr)) {
            socket->close();
        }
        if (std::exchange(lastLoss_, reason) != reason) {
            tell(Loss{reason}, 0);
        }
        later(std::chrono::milliseconds(500), &State::connect);
    }

    Result<News> parse(std::string_view line) {
        if (++lines_ == 1) {
            return readGameGreeting(line).map([](GameGreeting greeting) -> News { return greeting; });
        }
        return readGameLine(line).map([&](Operation operation) -> News {
            operation.line = lines_;
            return operation;
        });
    }

    void read() {
        socket_->readLine(mostLineBytes, [this](const Result<std::string_view>& line) {
            if (!line) {
                lose(line.error().message);
                return;
            }
            // After a line that makes no sense, the map may be wrong. Connecting again gets it afresh.
            Result<News> news = parse(*line);
            if (!news) {
                lose("line " + std::to_string(lines_) + ": " + news.error().message);
                return;
            }
            lastLoss_.clear();
            if (tell(std::move(*news), line->size())) {
                read();
            } else {
                later(std::chrono::milliseconds(10), &State::read);
            }
        });
    }

    asio::ip::tcp::endpoint endpoint_;
    std::string greeting_;
    asio::io_context context_{1};
    asio::steady_timer timer_{context_};
    std::shared_ptr<LineSocket> socket_;
    std::size_t lines_ = 0;
    std::string lastLoss_;

    /// These are shared with the caller's thread. Each piece of news has the length of its line.
    std::mutex mutex_;
    std::condition_variable arrival_;
    std::deque<std::pair<News, std::size_t>> news_;
    std::size_t waitingBytes_ = 0;
    std::thread thread_;
};

Client::Client(const Address& address, const std::string& token) : state_(std::make_unique<State>(address, token)) {}
Client::~Client() = default;

std::optional<News> Client::next(std::chrono::milliseconds patience) {
    return state_->next(patience);
}

std::size_t Client::backlog() const {
    return state_->backlog();
}

void Client::send(std::span<const Action> edits) {
    std::string text;
    for (const Action& edit : edits) {
        text += lineOf({0, edit, {}, {}, {}});
    }
    state_->send(std::move(text));
}

} // namespace sightline::live
