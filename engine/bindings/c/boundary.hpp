#pragma once

#include <sightline/result.hpp>
#include <sightline/sightline.h>

#include <cstring>
#include <memory>
#include <span>
#include <stdexcept>

// No exception may reach a C caller. The code behind the C API throws when it fails, and each function wraps its body
// in `guarded`, which catches the exception and writes it to the caller's sightline_error.
namespace sightline::c_api {

struct Refusal : std::runtime_error {
    Refusal(sightline_error_code kind, const std::string& message) : std::runtime_error(message), code(kind) {}

    sightline_error_code code;
};

/// Does nothing if `error` is null. A message that is too long is cut between UTF-8 characters.
void report(sightline_error* error, sightline_error_code code, std::string_view message) noexcept;

template <class Value, class Work>
Value guarded(sightline_error* error, Value onFailure, const Work& work) noexcept {
    try {
        report(error, SIGHTLINE_OK, "");
        return work();
    } catch (const Refusal& refusal) {
        report(error, refusal.code, refusal.what());
    } catch (const std::bad_alloc&) {
        report(error, SIGHTLINE_OUT_OF_MEMORY, "there is not enough memory");
    } catch (const std::exception& cause) {
        report(error, SIGHTLINE_INTERNAL_ERROR, cause.what());
    } catch (...) {
        report(error, SIGHTLINE_INTERNAL_ERROR, "internal error");
    }
    return onFailure;
}

template <class Work>
bool succeeds(sightline_error* error, const Work& work) noexcept {
    return guarded(error, false, [&] {
        work();
        return true;
    });
}

template <class Work>
sightline_answer answered(sightline_error* error, const Work& work) noexcept {
    return guarded(error, SIGHTLINE_REFUSED, [&] { return work() ? SIGHTLINE_YES : SIGHTLINE_NO; });
}

template <class Handle, class Make>
Handle* created(sightline_error* error, const Make& make) noexcept {
    return guarded<Handle*>(error, nullptr, [&] { return std::make_unique<Handle>(make()).release(); });
}

sightline_error_code codeOf(const Error& error);

template <class Value>
Value orThrow(Result<Value> result, sightline_error_code code = SIGHTLINE_OK) {
    if (!result) {
        throw Refusal(code != SIGHTLINE_OK ? code : codeOf(result.error()), result.error().message);
    }
    if constexpr (!std::is_void_v<Value>) {
        return std::move(*result);
    }
}

/// Returns an argument of the C API, or throws if it is null.
template <class Value>
Value* given(Value* pointer, const char* name) {
    if (pointer == nullptr) {
        throw Refusal(SIGHTLINE_NULL_ARGUMENT, std::string("the argument \"") + name + "\" is NULL");
    }
    return pointer;
}

/// The same for an array, which may be null if it is empty.
template <class Item>
std::span<Item> given(Item* items, std::size_t count, const char* name) {
    if (count == 0) {
        return {};
    }
    return {given(items, name), count};
}

/// Throws unless the caller's struct has a size that this library can serve. Every struct still has the size that it
/// was first released with. When one gains a field, its older sizes must be let through here, and `definition` must
/// fill in the rest from the defaults.
void checkSize(std::size_t size, std::size_t known, const char* name);

/// A struct that the caller has filled in.
template <class Struct>
const Struct& definition(const Struct* pointer, const char* name) {
    checkSize(given(pointer, name)->size, sizeof(Struct), name);
    return *pointer;
}

/// Fills in a caller's struct.
template <class Struct>
void fill(Struct* pointer, const char* name, Struct value) {
    value.size = definition(pointer, name).size;
    *pointer = value;
}

inline constexpr const char* withoutFormats = "this library was built without SIGHTLINE_BUILD_FORMATS";

} // namespace sightline::c_api
