#pragma once

#include "inspect/repair.hpp"
#include "search/planner.hpp"

#include <set>

namespace sightline::incremental {

/// Counts what a search keeps and redoes, without the cost of recording it.
class ReuseMeter final : public SearchObserver {
public:
    void onEvent(const SearchEvent& event) override {
        if (event.kind == SearchEvent::Kind::Settled || event.kind == SearchEvent::Kind::Retracted) {
            expanded_.emplace_back(event.node);
        }
    }

    /// Compares the search with what it was at the last call. It must be current.
    Reuse measure(const Planner& planner) {
        std::ranges::sort(expanded_);
        std::multiset<Place> closed;
        Reuse reuse;
        for (const NodeState& node : planner.state().nodes.values()) {
            const bool isExpanded = std::ranges::binary_search(expanded_, node.node);
            if (!node.isClosed() && !isExpanded) {
                continue;
            }
            const Place place = placeOf(planner.world().graph(), node.node);
            if (closed_.extract(place)) {
                ++(isExpanded ? reuse.redone : reuse.kept);
            }
            if (node.isClosed()) {
                closed.insert(place);
            }
        }
        closed_ = std::move(closed);
        expanded_.clear();
        return reuse;
    }

private:
    /// An edit can give a node another id, and its id to another node. So a node is known by its corner and offset.
    using Place = std::array<double, 5>;

    static Place placeOf(const Graph& graph, NodeId node) {
        if (node == goalNode) {
            return {infinity};
        }
        const auto& position = graph.node(node).position;
        return {position.origin.x, position.origin.z, position.offset.x, position.offset.z,
                static_cast<double>(graph.siteOf(node).view.surfacePoint().face.index)};
    }

    std::multiset<Place> closed_;
    std::vector<NodeId> expanded_;
};

} // namespace sightline::incremental
