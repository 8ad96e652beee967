#pragma once

#include <sightline/crowd.hpp>

#include <filesystem>

namespace sightline {

/// Writes a game's searches and edits down as a replay script, which the editor opens. Needs Sightline::Formats.
class Recorder {
public:
    /// Begins from the world as it is now. The world must outlive the recorder.
    explicit Recorder(const World& world);

    Recorder(Recorder&&) noexcept;
    Recorder& operator=(Recorder&&) noexcept;
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder();

    /// Call after each `advance` of a search on this world. It works out what has been edited, moved or planned since
    /// the last call, and records nothing if nothing has happened. The name tells several searches apart.
    void note(Search& search, const std::string& name = "");

    /// Call after each `update` of a crowd on this world. It records the agents' searches, and where the agents are
    /// about 20 times a second.
    void note(const Crowd& crowd);

    /// Writes NAME.jsonl, and the map beside it as NAME.recorded.sightline.json and NAME.recorded.obj.
    [[nodiscard]] Result<> save(const std::filesystem::path& script) const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace sightline
