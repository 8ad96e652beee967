#pragma once

#include "live/sockets.hpp"

#include <sightline/result.hpp>

#include <functional>
#include <memory>

namespace sightline::live {

/// A TCP connection that carries lines of text. Only the thread of its io_context may use it.
class LineSocket : public std::enable_shared_from_this<LineSocket> {
public:
    /// The line is valid only during the call. After a failure the socket is closed.
    using LineHandler = std::function<void(Result<std::string_view>)>;

    explicit LineSocket(asio::ip::tcp::socket socket);

    void readLine(std::size_t mostBytes, LineHandler handler);
    void write(std::string_view text);
    /// What the other side has yet to take.
    [[nodiscard]] std::size_t unsentBytes() const { return sending_.size() + waiting_.size(); }

    [[nodiscard]] bool isOpen() const { return socket_.is_open(); }
    void close();

private:
    void sendWaiting();

    asio::ip::tcp::socket socket_;
    std::string received_;
    std::string sending_;
    std::string waiting_;
};

} // namespace sightline::live
