#pragma once

#include "script/operations.hpp"

// The lines of the live link. Each side begins with a greeting, and then sends operations of the replay script.
// docs/live.md describes them.
namespace sightline::live {

inline constexpr int protocolVersion = 1;

struct GameGreeting {
    Mesh mesh;
    MapContents contents;
    bool takesEdits = false;
};

/// Each of these ends its text with a line feed.
std::string editorGreetingLine(const std::string& token);
std::string gameGreetingLine(const Mesh& mesh, const MapContents& contents, bool takesEdits);
/// What a game sends instead of its greeting, before it hangs up.
std::string refusalLine(const std::string& reason);
std::string lineOf(const Operation& operation);

/// Returns the token.
Result<std::string> readEditorGreeting(std::string_view line);
Result<GameGreeting> readGameGreeting(std::string_view line);
/// Refuses all but edits.
Result<Action> readEditorLine(std::string_view line);
/// Refuses an operation that names a file.
Result<Operation> readGameLine(std::string_view line);

} // namespace sightline::live
