#pragma once

// Font Awesome 4's characters.
namespace sightline::ui::icon {

inline constexpr const char* box = "\uf1b2";
inline constexpr const char* tuning = "\uf1de";
inline constexpr const char* copy = "\uf24d";
inline constexpr const char* idea = "\uf0eb";
inline constexpr const char* note = "\uf05a";
inline constexpr const char* back = "\uf060";
inline constexpr const char* next = "\uf061";
inline constexpr const char* undo = "\uf0e2";
inline constexpr const char* redo = "\uf01e";
inline constexpr const char* fit = "\uf0b2";
inline constexpr const char* topView = "\uf279";
inline constexpr const char* walk = "\uf183";
inline constexpr const char* play = "\uf04b";
inline constexpr const char* pause = "\uf04c";
inline constexpr const char* stepBack = "\uf048";
inline constexpr const char* stepForward = "\uf051";
inline constexpr const char* previousReplan = "\uf049";
inline constexpr const char* nextReplan = "\uf050";
inline constexpr const char* restart = "\uf021";
inline constexpr const char* breakpoint = "\uf111";
inline constexpr const char* check = "\uf00c";
inline constexpr const char* warning = "\uf071";
inline constexpr const char* close = "\uf00d";
inline constexpr const char* add = "\uf067";
inline constexpr const char* trash = "\uf014";
inline constexpr const char* target = "\uf05b";
inline constexpr const char* folder = "\uf07b";
inline constexpr const char* file = "\uf016";
inline constexpr const char* shown = "\uf06e";
inline constexpr const char* hidden = "\uf070";
inline constexpr const char* locked = "\uf023";
inline constexpr const char* unlocked = "\uf13e";
inline constexpr const char* unfolded = "\uf107";
inline constexpr const char* folded = "\uf105";
inline constexpr const char* up = "\uf148";

} // namespace sightline::ui::icon
