#pragma once

namespace sightline {

/// A browser gives the program one thread, no sockets, and only the files that the user has handed to the page.
#ifdef __EMSCRIPTEN__
inline constexpr bool isInBrowser = true;
#else
inline constexpr bool isInBrowser = false;
#endif

#ifdef _WIN32
inline constexpr bool isOnWindows = true;
#else
inline constexpr bool isOnWindows = false;
#endif

} // namespace sightline
