#pragma once

#include "live/line_socket.hpp"
#include "live/mailbox.hpp"
#include "script/game_writer.hpp"

namespace sightline::live {

/// What the game sends to one editor.
///
/// If the editor falls behind, the feed stops until it has caught up. It then says how many searches were left out, and
/// sends the difference that the edits have made meanwhile. So a slow editor costs a bounded amount of memory.
class EditorFeed {
public:
    explicit EditorFeed(std::shared_ptr<LineSocket> socket) : socket_(std::move(socket)) {}

    void addEdits(std::span<const Action> edits);
    /// For all but edits.
    void add(const GameEvent& event);
    void noteMissed(std::size_t searches) { missed_ += searches; }
    /// Sends what has been added. `contents` is the map after all the edits so far.
    void flush(const MapContents& contents);

private:
    std::shared_ptr<LineSocket> socket_;
    GameWriter writer_;
    /// While the editor is behind, the map as it knows it.
    std::optional<MapContents> stalledAt_;
    std::size_t missed_ = 0;
};

} // namespace sightline::live
