#pragma once

#include "live/protocol.hpp"

#include <span>

namespace sightline::live {

struct Address {
    std::string host = "127.0.0.1";
    std::uint16_t port = 7447;

    /// Reads a port, an IP address, or both with a colon between. An empty text gives the default.
    static Result<Address> parse(std::string_view text);
    [[nodiscard]] std::string text() const;
};

/// The connection has failed or ended.
struct Loss {
    std::string reason;
};

/// A greeting is followed by operations, and then by a loss.
using News = std::variant<GameGreeting, Operation, Loss>;

/// The editor's side of the link. It reads on a thread of its own, and connects again whenever it has no connection.
/// It stops reading while too much news is waiting, so that the game drops searches and the editor's memory is bounded.
class Client {
public:
    Client(const Address& address, const std::string& token);
    Client(const Client&) = delete;
    Client(Client&&) = delete;
    Client& operator=(const Client&) = delete;
    Client& operator=(Client&&) = delete;
    ~Client();

    /// Waits no longer than this for it.
    std::optional<News> next(std::chrono::milliseconds patience = {});
    [[nodiscard]] std::size_t backlog() const;
    /// They are dropped if there is no connection.
    void send(std::span<const Action> edits);

private:
    class State;

    std::unique_ptr<State> state_;
};

} // namespace sightline::live
