#include "live/editor_feed.hpp"

#include "live/protocol.hpp"
#include "script/world_edits.hpp"

namespace sightline::live {
namespace {

constexpr std::size_t mostUnsentBytes = std::size_t{4} << 20U;

} // namespace

void EditorFeed::addEdits(std::span<const Action> edits) {
    if (!stalledAt_) {
        writer_.script().noteEdits(edits);
    }
}

void EditorFeed::add(const GameEvent& event) {
    if (const auto* search = std::get_if<NamedTurn>(&event)) {
        if (stalledAt_) {
            ++missed_;
        } else {
            writer_.write(search->turn, search->name.empty() ? writer_.nameFor(search->turn) : search->name);
        }
    } else if (const auto* report = std::get_if<CrowdReport>(&event)) {
        if (stalledAt_) {
            missed_ += report->turns.size();
        } else {
            writer_.write(*report);
        }
    } else if (const auto* note = std::get_if<op::Note>(&event); note != nullptr && !stalledAt_) {
        writer_.script().writeAside(*note);
    }
}

void EditorFeed::flush(const MapContents& contents) {
    if (stalledAt_ && socket_->unsentBytes() > 0) {
        return;
    }
    RecordingWriter& script = writer_.script();
    if (const auto known = std::exchange(stalledAt_, std::nullopt)) {
        script.noteEdits(editsBetween(*known, contents));
    }
    if (missed_ > 0) {
        script.writeAside(op::Note{"The game left out " + std::to_string(std::exchange(missed_, 0)) +
                                   " searches, because they came too fast to send."});
    }
    writer_.writeDepartedCrowds();
    script.writeEdits();
    std::string text;
    for (const Operation& operation : script.takeOperations()) {
        text += lineOf(operation);
    }
    socket_->write(text);
    if (socket_->unsentBytes() > mostUnsentBytes) {
        stalledAt_ = contents;
    }
}

} // namespace sightline::live
