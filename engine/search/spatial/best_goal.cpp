#include "search/spatial/best_goal.hpp"

#include <deque>
#include <queue>
#include <unordered_map>

namespace sightline {
namespace {

/// Legs are priced, and goals are joined to the graph, only when their lower bounds come to the front of the queue.
class ManyGoalSearch {
public:
    ManyGoalSearch(AgentGraph& graph, std::span<const Vec3> goals, double snap)
        : graph_(graph), goals_(goals), snap_(snap), rate_(graph.filter().scaled(graph.filter().cheapestRate())) {
        const WorldState& world = graph.world();
        const double mostMoved =
            std::max(snap, world.contents().weldDistance) + snapOvershootEpsilons * world.surface().epsilon();
        for (std::size_t i = 0; i < goals.size(); ++i) {
            if (const Box near = Box{xz(goals[i]), xz(goals[i])}.grown(mostMoved);
                std::isfinite(length(goals[i])) && near.overlaps(world.surface().bounds())) {
                box_.include(near.low);
                box_.include(near.high);
                queue_.push({boundBetween(graph.start().view.point, near), Task::PlaceGoal, i, {}});
            }
        }
        for (std::size_t i = 0; !queue_.empty() && i < graph.start().legs.size(); ++i) {
            if (const Cost bound = graph.start().legs[i].lowerBound; bound < infiniteCost) {
                const NodeId node = graph.start().candidates.all()[i];
                queue_.push({bound + heuristic(node), Task::PriceStartLeg, 0, node});
            }
        }
    }

    std::optional<BestGoal> run() {
        while (!queue_.empty()) {
            const Entry entry = queue_.top();
            queue_.pop();
            switch (entry.task) {
            case Task::Arrive:
                return BestGoal{placed_[entry.goal].index, graph_.toNumber(entry.key)};
            case Task::PlaceGoal:
                placeGoal(entry.goal);
                break;
            case Task::PriceStartLeg:
                relax(entry.node, graph_.priceLeg(graph_.start(), entry.node));
                break;
            case Task::PriceGoalLeg:
                arrive(entry.goal, labels_[entry.node.index].g, graph_.priceLeg(placed_[entry.goal].end, entry.node));
                break;
            case Task::Expand:
                expand(entry.node);
                break;
            }
        }
        return std::nullopt;
    }

private:
    enum class Task : std::uint8_t { Arrive, PlaceGoal, PriceGoalLeg, PriceStartLeg, Expand };

    struct Entry {
        Cost key = 0;
        Task task = Task::Expand;
        /// An index into `goals_` for a goal that is yet to be placed, and otherwise into `placed_`.
        std::size_t goal = 0;
        NodeId node;

        friend auto operator<=>(const Entry&, const Entry&) = default;
    };
    struct Label {
        Cost g = infiniteCost;
        bool isClosed = false;
        /// The placed goals that may have a leg from the node.
        std::vector<std::size_t> goals;
    };
    struct PlacedGoal {
        std::size_t index = 0;
        TripEnd end;
    };

    [[nodiscard]] Cost boundBetween(Vec2 point, const Box& box) const {
        const Vec2 nearest{std::clamp(point.x, box.low.x, box.high.x), std::clamp(point.z, box.low.z, box.high.z)};
        return static_cast<Cost>(rate_ * distance(point, nearest));
    }

    Cost heuristic(NodeId node) { return boundBetween(graph_.pointOf(node), box_); }

    void arrive(std::size_t goal, Cost before, Cost lastLeg) {
        if (lastLeg < infiniteCost) {
            queue_.push({before + lastLeg, Task::Arrive, goal, {}});
        }
    }

    void offerGoalLeg(std::size_t goal, NodeId node) {
        const Vec2 end = placed_[goal].end.view.point;
        queue_.push(
            {labels_[node.index].g + boundBetween(graph_.pointOf(node), {end, end}), Task::PriceGoalLeg, goal, node});
    }

    void placeGoal(std::size_t index) {
        const std::size_t goal = placed_.size();
        TripEnd& end = placed_.emplace_back(PlacedGoal{index, {}}).end;
        placeEnd(end, goals_[index], snap_, graph_.pricer());
        findCandidates(end, EndRole::Goal, graph_.pricer(), scanner_);
        arrive(goal, 0, graph_.priceLeg(graph_.start(), end));
        for (const NodeId node : end.candidates.all()) {
            Label& label = labels_[node.index];
            if (label.isClosed) {
                offerGoalLeg(goal, node);
            } else {
                label.goals.push_back(goal);
            }
        }
    }

    void relax(NodeId node, Cost g) {
        if (Label& label = labels_[node.index]; g < label.g && !label.isClosed) {
            label.g = g;
            queue_.push({g + heuristic(node), Task::Expand, 0, node});
        }
    }

    void expand(NodeId node) {
        Label& label = labels_[node.index];
        if (std::exchange(label.isClosed, true)) {
            return;
        }
        for (const std::size_t goal : label.goals) {
            offerGoalLeg(goal, node);
        }
        graph_.forEachSuccessor(node, [&](NodeId other, Cost bound, const auto& price) {
            if (label.g + bound < labels_[other.index].g) {
                relax(other, label.g + price());
            }
        });
    }

    AgentGraph& graph_;
    std::span<const Vec3> goals_;
    double snap_;
    /// The cheapest rate, in the search's units.
    double rate_;
    /// Round all the goals.
    Box box_;
    std::deque<PlacedGoal> placed_;
    std::unordered_map<std::uint32_t, Label> labels_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
    SiteScanner scanner_;
};

} // namespace

std::optional<BestGoal> findBestGoal(AgentGraph& graph, std::span<const Vec3> goals, double snap) {
    return ManyGoalSearch(graph, goals, snap).run();
}

} // namespace sightline
