#pragma once

#include <tl/expected.hpp>

#include <cstdint>
#include <string>
#include <utility>

namespace sightline {

enum class ErrorCode : std::uint8_t {
    InvalidInput,
    /// Nothing has that id or name.
    NotFound,
    /// The call is not allowed just now.
    WrongState
};

/// Why some input was refused, in words for the person who wrote it.
struct Error {
    std::string message;
    ErrorCode code = ErrorCode::InvalidInput;
};

template <class Value = void>
using Result = tl::expected<Value, Error>;

// The two helpers below are Sightline's own, and no part of the API.

[[nodiscard]] inline tl::unexpected<Error> failure(std::string message, ErrorCode code = ErrorCode::InvalidInput) {
    return tl::unexpected<Error>(Error{std::move(message), code});
}

/// Passes an error on, with the file or object that it concerns in front.
[[nodiscard]] inline tl::unexpected<Error> failure(const std::string& context, const Error& cause) {
    return failure(context + ": " + cause.message, cause.code);
}

} // namespace sightline
