#include "live/line_socket.hpp"

namespace sightline::live {

LineSocket::LineSocket(asio::ip::tcp::socket socket) : socket_(std::move(socket)) {
    // Both are only hints. The first keeps edits prompt, and the second finds a machine that has vanished.
    asio::error_code ignored;
    std::ignore = socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
    std::ignore = socket_.set_option(asio::socket_base::keep_alive(true), ignored);
}

void LineSocket::readLine(std::size_t mostBytes, LineHandler handler) {
    const std::function<void(asio::error_code, std::size_t)> onRead =
        [self = shared_from_this(), mostBytes, handler = std::move(handler)](asio::error_code error, std::size_t size) {
            if (!error) {
                const std::string line = self->received_.substr(0, size - 1);
                self->received_.erase(0, size);
                handler(line);
                return;
            }
            self->close();
            if (error == asio::error::not_found) {
                handler(failure("a line is longer than " + std::to_string(mostBytes) + " bytes"));
            } else {
                handler(failure(error == asio::error::eof ? "the other side hung up" : error.message()));
            }
        };
    asio::async_read_until(socket_, asio::dynamic_buffer(received_, mostBytes), '\n', onRead);
}

void LineSocket::write(std::string_view text) {
    if (isOpen()) {
        waiting_ += text;
        sendWaiting();
    }
}

void LineSocket::sendWaiting() {
    if (!sending_.empty() || waiting_.empty()) {
        return;
    }
    sending_ = std::exchange(waiting_, {});
    const std::function<void(asio::error_code, std::size_t)> onSent =
        [self = shared_from_this()](asio::error_code error, std::size_t) {
            self->sending_.clear();
            if (error) {
                self->close();
            } else {
                self->sendWaiting();
            }
        };
    asio::async_write(socket_, asio::buffer(sending_), onSent);
}

void LineSocket::close() {
    asio::error_code ignored;
    std::ignore = socket_.close(ignored);
    waiting_.clear();
}

} // namespace sightline::live
