#include "script/json_reader.hpp"

#include "script/words.hpp"

#include <numeric>

#include <fmt/format.h>

namespace sightline {
namespace {

constexpr int maxDepth = 64;

/// The Levenshtein distance, by the Wagner-Fischer algorithm with one row of its table.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0U);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

bool isSpeltLike(const std::string& given, const std::string& known) {
    return editDistance(lowerCase(given), known) <= (known.size() > 4 ? 2U : known.size() / 3);
}

/// Puts a value's path before a message about it. The root's path is empty.
std::string withPath(const std::string& path, const std::string& message) {
    if (path.empty()) {
        return message;
    }
    return path + ": " + message;
}

/// Drops the library's own tag, such as "[json.exception.parse_error.101] parse error at ".
std::string withoutTag(std::string_view message) {
    message.remove_prefix(message.find("] ") + 2);
    constexpr std::string_view lead = "parse error at ";
    if (message.starts_with(lead)) {
        message.remove_prefix(lead.size());
    }
    return std::string(message.substr(0, 300));
}

} // namespace

Result<Json> parseJson(std::string_view text) {
    std::vector<std::set<std::string>> keysOfOpenObjects;
    const auto inspect = [&](int depth, Json::parse_event_t event, const Json& parsed) {
        if (depth > maxDepth) {
            throw JsonFault("lists and objects are nested more than " + std::to_string(maxDepth) + " deep");
        }
        if (event == Json::parse_event_t::object_start) {
            keysOfOpenObjects.emplace_back();
        } else if (event == Json::parse_event_t::object_end) {
            keysOfOpenObjects.pop_back();
        } else if (event == Json::parse_event_t::key && !keysOfOpenObjects.back().insert(parsed).second) {
            throw JsonFault("the key " + quote(parsed.get<std::string>()) + " appears twice in one object");
        }
        return event == Json::parse_event_t::object_start || event == Json::parse_event_t::array_start ||
               event == Json::parse_event_t::key;
    };
    try {
        // The text is parsed twice. With a callback that keeps values, the library takes quadratic time in a list's
        // length. So the first pass only checks and keeps nothing, and the second has no callback.
        return catchJsonFault([&] {
            std::ignore = Json::parse(text, inspect);
            return Json::parse(text);
        });
    } catch (const Json::exception& error) {
        return failure(withoutTag(error.what()));
    }
}

std::size_t JsonValue::among(std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, text());
    if (found == names.end()) {
        failExpecting(fmt::format("one of {}", fmt::join(names, ", ")));
    }
    return static_cast<std::size_t>(found - names.begin());
}

void JsonValue::fail(const std::string& cause) const {
    throw JsonFault(withPath(path_, cause));
}

void JsonValue::failExpecting(const std::string& expected) const {
    std::string found = json_->is_string() ? quote(json_->get<std::string>()) : json_->dump(-1, ' ', true);
    if (found.size() > 70) {
        found = found.substr(0, 66) + " ...";
    }
    fail("expected " + expected + ", but found " + found);
}

double JsonValue::number() const {
    if (!json_->is_number()) {
        failExpecting("a number");
    }
    return json_->get<double>();
}

bool JsonValue::boolean() const {
    if (!json_->is_boolean()) {
        failExpecting("true or false");
    }
    return json_->get<bool>();
}

std::string JsonValue::text() const {
    if (!json_->is_string()) {
        failExpecting("text in quotes");
    }
    return json_->get<std::string>();
}

std::vector<JsonValue> JsonValue::items() const {
    if (!json_->is_array()) {
        failExpecting("a list");
    }
    std::vector<JsonValue> all;
    for (const Json& item : *json_) {
        all.emplace_back(item, path_ + '[' + std::to_string(all.size()) + ']');
    }
    return all;
}

std::vector<std::pair<std::string, JsonValue>> JsonValue::members() const {
    if (!json_->is_object()) {
        failExpecting("an object");
    }
    std::vector<std::pair<std::string, JsonValue>> all;
    for (const auto& member : json_->items()) {
        all.emplace_back(member.key(), JsonValue(member.value(), path_ + '.' + member.key()));
    }
    return all;
}

std::vector<double> JsonValue::numbers(std::size_t count, const std::string& shape) const {
    if (!json_->is_array() || json_->size() != count || !std::ranges::all_of(*json_, &Json::is_number)) {
        failExpecting(shape);
    }
    return json_->get<std::vector<double>>();
}

Vec3 JsonValue::point() const {
    const std::vector<double> xyz = numbers(3, "[x, y, z]");
    return {xyz[0], xyz[1], xyz[2]};
}

NamedValues JsonValue::namedValues() const {
    NamedValues values;
    for (const auto& [name, value] : members()) {
        values[name] = value.number();
    }
    return values;
}

JsonObject::JsonObject(JsonValue value) : value_(std::move(value)) {
    if (!value_.json().is_object()) {
        value_.failExpecting("an object");
    }
}

std::optional<JsonValue> JsonObject::find(const std::string& key) {
    asked_.insert(key);
    const auto member = value_.json().find(key);
    if (member == value_.json().end() || member->is_null()) {
        return std::nullopt;
    }
    return JsonValue(*member, value_.path().empty() ? key : value_.path() + '.' + key);
}

std::optional<JsonValue> JsonObject::findStrictly(const std::string& key) {
    if (auto found = find(key)) {
        return found;
    }
    for (const auto& member : value_.json().items()) {
        if (member.key() != key && isSpeltLike(member.key(), key)) {
            value_.fail("the key " + quote(key) + " is missing; is " + quote(member.key()) + " a misspelling of it?");
        }
    }
    return std::nullopt;
}

JsonValue JsonObject::require(const std::string& key) {
    if (auto found = findStrictly(key)) {
        return *found;
    }
    value_.fail("the key " + quote(key) + " is missing");
}

void JsonObject::read(const std::string& key, double& target) {
    if (const auto found = find(key)) {
        target = found->number();
    }
}

void JsonObject::read(const std::string& key, std::optional<double>& target) {
    if (const auto found = find(key)) {
        target = found->number();
    }
}

void JsonObject::read(const std::string& key, bool& target) {
    if (const auto found = find(key)) {
        target = found->boolean();
    }
}

void JsonObject::read(const std::string& key, std::string& target) {
    if (const auto found = find(key)) {
        target = found->text();
    }
}

void JsonObject::read(const std::string& key, NamedValues& target) {
    if (const auto found = find(key)) {
        target = found->namedValues();
    }
}

std::vector<JsonValue> JsonObject::itemsOf(const std::string& key) {
    if (const auto found = find(key)) {
        return found->items();
    }
    return {};
}

void JsonObject::refuseUnknownMembers() const {
    if (std::vector<std::string> warnings; !unknownMembers(warnings).empty()) {
        throw JsonFault(warnings.front());
    }
}

Json JsonObject::unknownMembers(std::vector<std::string>& warnings) const {
    Json unknown = Json::object();
    for (const auto& member : value_.json().items()) {
        if (asked_.contains(member.key())) {
            continue;
        }
        unknown[member.key()] = member.value();
        const auto alike =
            std::ranges::find_if(asked_, [&](const std::string& known) { return isSpeltLike(member.key(), known); });
        std::string warning = "the key " + quote(member.key()) + " is not known, and has no effect";
        if (alike != asked_.end()) {
            warning += "; did you mean " + quote(*alike) + '?';
        }
        warnings.push_back(withPath(value_.path(), warning));
    }
    return unknown;
}

} // namespace sightline
