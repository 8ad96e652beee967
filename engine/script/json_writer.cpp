#include "script/json_writer.hpp"

#include <cmath>

namespace sightline {
namespace {

std::string scalarText(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <class WriteItem>
void appendItems(const Json& json, const std::string& separator, std::string& text, const WriteItem& writeItem) {
    for (auto item = json.begin(); item != json.end(); ++item) {
        if (item != json.begin()) {
            text += separator;
        }
        if (json.is_object()) {
            text += scalarText(item.key()) + ": ";
        }
        writeItem(*item);
    }
}

void appendOneLine(const Json& json, std::string& text) {
    if (!json.is_structured()) {
        text += scalarText(json);
        return;
    }
    text += json.is_object() ? '{' : '[';
    appendItems(json, ", ", text, [&](const Json& item) { appendOneLine(item, text); });
    text += json.is_object() ? '}' : ']';
}

/// Whether it is, or holds, a list of objects or of many rows of text.
bool holdsLongList(const Json& json) {
    if (json.is_array()) {
        return !json.empty() && (json.front().is_object() || (json.front().is_string() && oneLine(json).size() > 60));
    }
    return json.is_object() && std::ranges::any_of(json, holdsLongList);
}

void appendLaidOut(const Json& json, std::size_t depth, std::string& text) {
    const bool isTable = depth == 1 && json.is_object() && std::ranges::any_of(json, &Json::is_object);
    if (depth > 0 && !isTable && !holdsLongList(json)) {
        appendOneLine(json, text);
        return;
    }
    const std::string indent(2 * depth, ' ');
    text += (json.is_object() ? "{\n  " : "[\n  ") + indent;
    appendItems(json, ",\n  " + indent, text, [&](const Json& item) { appendLaidOut(item, depth + 1, text); });
    text += '\n' + indent + (json.is_object() ? '}' : ']');
}

} // namespace

Json toJson(double number) {
    const bool isWhole = std::abs(number) < 1e15 && number == std::round(number);
    if (isWhole) {
        return static_cast<std::int64_t>(number);
    }
    return number;
}

Json toJson(Vec3 point) {
    return Json::array({toJson(point.x), toJson(point.y), toJson(point.z)});
}

Json toJson(const std::vector<Vec3>& points) {
    Json list = Json::array();
    for (const Vec3 point : points) {
        list.push_back(toJson(point));
    }
    return list;
}

Json toJson(const NamedValues& values) {
    Json object = Json::object();
    for (const auto& [name, value] : values) {
        object[name] = toJson(value);
    }
    return object;
}

void addValues(Json& object, const std::string& key, const NamedValues& values) {
    if (!values.empty()) {
        object[key] = toJson(values);
    }
}

void addNumber(Json& object, const std::string& key, const std::optional<double>& number) {
    if (number) {
        object[key] = toJson(*number);
    }
}

void addFlag(Json& object, const std::string& key, bool flag, bool byDefault) {
    if (flag != byDefault) {
        object[key] = flag;
    }
}

std::string oneLine(const Json& json) {
    std::string text;
    appendOneLine(json, text);
    return text;
}

std::string laidOut(const Json& json) {
    std::string text;
    appendLaidOut(json, 0, text);
    return text + '\n';
}

} // namespace sightline
