#pragma once

#include "script/json_reader.hpp"

namespace sightline {

/// Whole numbers are written without a fraction.
Json toJson(double number);
Json toJson(Vec3 point);
Json toJson(const std::vector<Vec3>& points);
Json toJson(const NamedValues& values);

/// Each of these leaves out what is at its default.
void addValues(Json& object, const std::string& key, const NamedValues& values);
void addNumber(Json& object, const std::string& key, const std::optional<double>& number);
void addFlag(Json& object, const std::string& key, bool flag, bool byDefault);

/// On one line, with a space after each comma and colon. Bytes that are not UTF-8 are replaced.
std::string oneLine(const Json& json);

/// Writes each item of a list or table of objects on a line of its own, so that an edit shows as a small diff.
std::string laidOut(const Json& json);

} // namespace sightline
