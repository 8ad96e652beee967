#pragma once

// The characters of the icons that the editor draws itself, where Font Awesome has none that looks like the tool.
namespace sightline::drawn_icon {

inline constexpr const char* agent = "\ue000";
inline constexpr const char* zone = "\ue001";
inline constexpr const char* link = "\ue002";
inline constexpr const char* subGraph = "\ue003";
inline constexpr const char* ruler = "\ue004";
inline constexpr const char* send = "\ue005";
inline constexpr const char* floor = "\ue006";
inline constexpr const char* ramp = "\ue007";
inline constexpr const char* wall = "\ue008";
inline constexpr const char* door = "\ue009";
inline constexpr const char* ledge = "\ue00a";

} // namespace sightline::drawn_icon
