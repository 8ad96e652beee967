// A page cannot open a TCP connection, so in a browser this stands in for the client, and says so.
#include "live/client.hpp"

namespace sightline::live {
namespace {

constexpr const char* noSockets = "a browser cannot connect to a game; use the editor for Windows or Linux";

} // namespace

Result<Address> Address::parse(std::string_view /*text*/) {
    return failure(noSockets);
}

std::string Address::text() const {
    return host + ':' + std::to_string(port);
}

class Client::State {};

Client::Client(const Address& /*address*/, const std::string& /*token*/) {}
Client::~Client() = default;

std::optional<News> Client::next(std::chrono::milliseconds /*patience*/) {
    return Loss{noSockets};
}

std::size_t Client::backlog() const {
    return 0;
}

void Client::send(std::span<const Action> /*edits*/) {}

} // namespace sightline::live
