#pragma once

#include <sightline/vectors.hpp>

#include <string>

// Numbers for messages: at most four decimals, and the same in every locale.
namespace sightline {

std::string toText(double number);
std::string toText(Vec2 point);
std::string toText(Vec3 point);

} // namespace sightline
