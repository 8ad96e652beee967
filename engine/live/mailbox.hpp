#pragma once

#include "agents/crowd_report.hpp"
#include "graph/world_watcher.hpp"
#include "script/operations.hpp"
#include "search/planner.hpp"

#include <atomic>
#include <mutex>
#include <utility>

namespace sightline::live {

struct NamedTurn {
    SearchTurn turn;
    std::string name;
};

using GameEvent = std::variant<WorldEdit, NamedTurn, CrowdReport, op::Note>;

/// All that passes between the game's threads and the link's. Its lock is held only to add an item or swap a list.
class Mailbox {
public:
    struct Batch {
        std::vector<GameEvent> events;
        /// The searches that there was no room for.
        std::size_t missed = 0;
    };

    /// `weight` is roughly its size, in searches. Edits are never dropped, because each later search rests on them.
    void post(GameEvent event, std::size_t weight = 1) {
        const std::scoped_lock lock(mutex_);
        if (isClosed_) {
            return;
        }
        if (weight_ < mostWeight || std::holds_alternative<WorldEdit>(event)) {
            weight_ += weight;
            batch_.events.push_back(std::move(event));
        } else if (const auto* report = std::get_if<CrowdReport>(&event)) {
            batch_.missed += report->turns.size();
        } else if (std::holds_alternative<NamedTurn>(event)) {
            ++batch_.missed;
        }
    }

    /// Swaps its events for those of an emptied batch, so that the game seldom has to allocate.
    void collect(Batch& into) {
        into.events.clear();
        into.missed = 0;
        const std::scoped_lock lock(mutex_);
        std::swap(into, batch_);
        weight_ = 0;
    }

    /// Returns false if too many are waiting for the game already.
    bool postEdit(Action edit) {
        const std::scoped_lock lock(mutex_);
        if (edits_.size() == mostEdits) {
            return false;
        }
        edits_.push_back(std::move(edit));
        return true;
    }

    std::vector<Action> collectEdits() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(edits_, {});
    }

    void noteNewEditor() {
        audience = nextSerial();
        isAttached = true;
    }

    /// Drops all that is posted from now on.
    void close() {
        const std::scoped_lock lock(mutex_);
        isClosed_ = true;
        isAttached = false;
    }

    std::atomic<bool> isAttached = false;
    /// It changes whenever an editor attaches.
    std::atomic<std::uint64_t> audience = 0;

private:
    static constexpr std::size_t mostWeight = 20'000;
    static constexpr std::size_t mostEdits = 1000;

    std::mutex mutex_;
    Batch batch_;
    std::size_t weight_ = 0;
    bool isClosed_ = false;
    std::vector<Action> edits_;
};

} // namespace sightline::live
