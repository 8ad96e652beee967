#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <stdexcept>
#include <string>

namespace sightline::test {

/// A bare TCP socket on this machine, to play an editor or a game that does not keep to the protocol.
class LoopbackSocket {
public:
    LoopbackSocket(const LoopbackSocket&) = delete;
    LoopbackSocket(LoopbackSocket&&) = delete;
    LoopbackSocket& operator=(const LoopbackSocket&) = delete;
    LoopbackSocket& operator=(LoopbackSocket&&) = delete;
    ~LoopbackSocket() { close(file_); }

    /// With a port, it connects to that. Without one, it listens on a free one.
    explicit LoopbackSocket(std::uint16_t port = 0) : file_(socket(AF_INET, SOCK_STREAM, 0)) {
        const timeval patience{30, 0};
        setsockopt(file_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
        address_.sin_family = AF_INET;
        address_.sin_port = htons(port);
        address_.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        auto* address = reinterpret_cast<sockaddr*>(&address_);
        socklen_t size = sizeof address_;
        const bool hasFailed = port != 0 ? connect(file_, address, size) != 0
                                         : bind(file_, address, size) != 0 || listen(file_, 1) != 0 ||
                                               getsockname(file_, address, &size) != 0;
        if (hasFailed) {
            throw std::runtime_error("the test's socket could not be opened");
        }
    }

    [[nodiscard]] std::uint16_t port() const { return ntohs(address_.sin_port); }

    /// Stops listening, and becomes the first connection that is made to it.
    void acceptOne() { close(std::exchange(file_, accept(file_, nullptr, nullptr))); }

    void write(const std::string& text) const { send(file_, text.data(), text.size(), MSG_NOSIGNAL); }

    /// Empty once the other side has hung up.
    [[nodiscard]] std::string readLine() const {
        std::string line;
        for (char letter = 0; recv(file_, &letter, 1, 0) == 1 && letter != '\n';) {
            line += letter;
        }
        return line;
    }

private:
    int file_;
    sockaddr_in address_{};
};

} // namespace sightline::test
