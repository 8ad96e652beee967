#include "bindings/c/boundary.hpp"

#include <algorithm>

namespace sightline::c_api {
namespace {

/// A caller allocates its own sightline_error, so that cannot grow. The code is kept in its last byte, after the
/// message.
constexpr std::size_t codeIndex = sizeof(sightline_error::message) - 1;

} // namespace

void report(sightline_error* error, sightline_error_code code, std::string_view message) noexcept {
    if (error == nullptr) {
        return;
    }
    std::size_t length = std::min(message.size(), codeIndex - 1);
    const auto continuesACharacter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
    while (length > 0 && length < message.size() && continuesACharacter(message[length])) {
        --length;
    }
    *std::copy_n(message.begin(), length, std::begin(error->message)) = '\0';
    error->message[codeIndex] = static_cast<char>(code);
}

sightline_error_code codeOf(const Error& error) {
    switch (error.code) {
    case ErrorCode::NotFound:
        return SIGHTLINE_NOT_FOUND;
    case ErrorCode::WrongState:
        return SIGHTLINE_WRONG_STATE;
    case ErrorCode::InvalidInput:
        break;
    }
    return SIGHTLINE_INVALID_INPUT;
}

void checkSize(std::size_t size, std::size_t known, const char* name) {
    if (size != known) {
        throw Refusal(size < known ? SIGHTLINE_INVALID_INPUT : SIGHTLINE_UNSUPPORTED,
                      std::string("the `size` of \"") + name + "\" is " + std::to_string(size) +
                          ", but this library knows it as " + std::to_string(known) +
                          (size < known ? "; set it to the struct's sizeof"
                                        : "; it is unset, or the library is older than its header"));
    }
}

} // namespace sightline::c_api

sightline_error_code sightline_error_code_of(const sightline_error* error) {
    if (error == nullptr) {
        return SIGHTLINE_NULL_ARGUMENT;
    }
    return static_cast<sightline_error_code>(error->message[sightline::c_api::codeIndex]);
}

const char* sightline_version() {
    return SIGHTLINE_VERSION;
}
