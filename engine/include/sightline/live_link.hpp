#pragma once

#include <sightline/world.hpp>

namespace sightline {

struct LiveOptions {
    /// With 0, the system chooses a free one.
    std::uint16_t port = 7447;
    /// An editor that gives this token may edit the world. If it is empty, none may.
    std::string token{};
    /// The IP address to listen on. Anyone who can reach it can watch, and nothing is encrypted.
    std::string address = "127.0.0.1";
};

/// Lets the editor attach to a running game, and watch a world's edits, searches and crowds. Needs Sightline::Live.
///
/// It never makes the game wait for an editor. If an editor falls behind, it misses searches but no edits.
class LiveLink {
public:
    /// A world can have one link, and must outlive it. Like an edit, opening or destroying the link must not overlap
    /// the world's searches. Fails if the port is taken.
    [[nodiscard]] static Result<LiveLink> open(const World& world, const LiveOptions& options = {});

    LiveLink(LiveLink&&) noexcept;
    LiveLink& operator=(LiveLink&&) noexcept;
    LiveLink(const LiveLink&) = delete;
    LiveLink& operator=(const LiveLink&) = delete;
    ~LiveLink();

    /// Makes the edits that editors have sent to the link's world. Call it once a frame, where an edit is safe.
    /// Returns how many it made. An editor is told of any that the world refuses.
    std::size_t applyEdits(World& world);

    [[nodiscard]] std::uint16_t port() const;
    [[nodiscard]] bool isAttached() const;

private:
    class State;

    explicit LiveLink(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace sightline
