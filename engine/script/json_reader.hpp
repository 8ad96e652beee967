#pragma once

#include <sightline/map.hpp>
#include <sightline/result.hpp>

#include <nlohmann/json.hpp>

#include <set>
#include <span>
#include <stdexcept>

namespace sightline {

using Json = nlohmann::ordered_json;

/// Refuses repeated keys and deep nesting as well as bad syntax.
Result<Json> parseJson(std::string_view text);

/// Thrown by JsonValue, so that a reader need not test every field. `catchJsonFault` turns it back into a value.
class JsonFault : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <class Read>
auto catchJsonFault(const Read& read) -> Result<decltype(read())> {
    try {
        return read();
    } catch (const JsonFault& fault) {
        return failure(fault.what());
    }
}

/// A value and where it is in its file, such as `obstacles[2].outline`.
class JsonValue {
public:
    JsonValue(const Json& json, std::string path) : json_(&json), path_(std::move(path)) {}

    [[nodiscard]] const Json& json() const { return *json_; }
    [[nodiscard]] const std::string& path() const { return path_; }

    [[nodiscard]] double number() const;
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::vector<JsonValue> items() const;
    [[nodiscard]] std::vector<std::pair<std::string, JsonValue>> members() const;
    /// A list of exactly this many numbers. `shape` shows it in messages.
    [[nodiscard]] std::vector<double> numbers(std::size_t count, const std::string& shape) const;
    [[nodiscard]] Vec3 point() const;
    [[nodiscard]] NamedValues namedValues() const;

    /// The position of this text among the names.
    [[nodiscard]] std::size_t among(std::span<const std::string_view> names) const;

    [[noreturn]] void fail(const std::string& cause) const;
    [[noreturn]] void failExpecting(const std::string& expected) const;

private:
    const Json* json_;
    std::string path_;
};

/// An object that remembers which keys were asked for, so that it can tell which of its own are unknown.
class JsonObject {
public:
    explicit JsonObject(JsonValue value);

    /// Nothing if the key is missing or null.
    std::optional<JsonValue> find(const std::string& key);
    JsonValue require(const std::string& key);
    /// Like `find`, but if the key is missing and another looks like a misspelling of it, this throws.
    std::optional<JsonValue> findStrictly(const std::string& key);

    /// Leaves the target as it is if the key is missing.
    void read(const std::string& key, double& target);
    void read(const std::string& key, std::optional<double>& target);
    void read(const std::string& key, bool& target);
    void read(const std::string& key, std::string& target);
    void read(const std::string& key, NamedValues& target);
    /// Empty if the key is missing.
    std::vector<JsonValue> itemsOf(const std::string& key);

    [[nodiscard]] const JsonValue& value() const { return value_; }
    /// The members that were never asked for. Adds a warning for each, which suggests a key that is spelt alike.
    Json unknownMembers(std::vector<std::string>& warnings) const;
    /// Throws the first of those warnings.
    void refuseUnknownMembers() const;

private:
    JsonValue value_;
    std::set<std::string> asked_;
};

} // namespace sightline
