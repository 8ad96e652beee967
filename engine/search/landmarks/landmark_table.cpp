#include "search/landmarks/landmark_table.hpp"

#include "geometry/portable_order.hpp"

namespace sightline {
namespace {

/// The most that one repair spends on old nodes, in arcs read. It takes about a millisecond.
constexpr std::size_t repairBudget = 100'000;
constexpr std::size_t workOfMeasuring = 200;

} // namespace

LandmarkTable::Columns LandmarkTable::excessOf(NodeId node, NodeId neighbour, float steps) const {
    const LandmarkSteps& own = rowOf(node).steps;
    const LandmarkSteps& other = rowOf(neighbour).steps;
    // Counting is quick, because the compiler vectorises it, and there is seldom anything to count.
    int count = 0;
    for (std::size_t i = 0; i < landmarkCount; ++i) {
        count += static_cast<int>(other[i] + steps < own[i]);
    }
    Columns columns = 0;
    for (std::size_t i = 0; count > 0 && i < landmarkCount; ++i) {
        columns |= static_cast<Columns>(other[i] + steps < own[i]) << i;
    }
    return columns;
}

void LandmarkTable::lower(const LandmarkMetric& metric, NodeId node, NodeId neighbour, float steps) {
    const Columns columns = excessOf(node, neighbour, steps);
    if (columns == 0) {
        return;
    }
    LandmarkSteps& own = rows_[node.index].steps;
    for (std::size_t i = 0; i < landmarkCount; ++i) {
        own[i] = std::min(own[i], rowOf(neighbour).steps[i] + steps);
    }
    if (metric.isForPoints()) {
        rows_[metric.graph().node(node).reverse.index].steps = own;
    }
    if (loweredColumns_[node.index] == 0) {
        lowered_.push_back(node);
    }
    loweredColumns_[node.index] |= columns;
}

std::size_t LandmarkTable::lowerAlong(LandmarkMetric& metric, NodeId node, NodeId neighbour, const LandmarkLeg& leg) {
    if (!leg.unmeasured.valid()) {
        lower(metric, node, neighbour, stepsIn(leg.length));
    } else if (excessOf(node, neighbour, stepsIn(leg.length)) != 0) {
        lower(metric, node, neighbour, stepsIn(metric.lengthOf(leg.unmeasured)));
        return workOfMeasuring;
    }
    return 0;
}

void LandmarkTable::repair(LandmarkMetric& metric, const EditedParts& edited) {
    const Graph& graph = metric.graph();
    rows_.resize(graph.nodes().slotCount());
    loweredColumns_.resize(rows_.size());
    for (const NodeId node : edited.newNodes) {
        rows_[node.index].steps.fill(farthest);
        rows_[node.index].position = graph.node(node).position;
    }
    std::vector<LandmarkLeg> legs;
    std::size_t budget = repairBudget;
    for (const NodeId node : edited.newNodes) {
        if (metric.representativeOf(node) == node) {
            legs.clear();
            budget += 4 * metric.listLegsRoughly(node, legs);
            // The shortest legs give most of the answer, and then few of the others need measuring.
            portable::sort(legs, {}, &LandmarkLeg::length);
            for (const LandmarkLeg& leg : legs) {
                budget += lowerAlong(metric, node, leg.to, leg);
            }
        }
    }
    for (const EdgeId id : edited.edges) {
        const Edge& edge = graph.edge(id);
        const NodeId a = metric.representativeOf(edge.from);
        const NodeId b = metric.representativeOf(edge.to);
        if (const float least = stepsIn(metric.lowerBoundOf(edge));
            (excessOf(a, b, least) | excessOf(b, a, least)) != 0) {
            const float steps = stepsIn(metric.lengthOf(id));
            lower(metric, a, b, steps);
            lower(metric, b, a, steps);
        }
    }
    spreadLowering(metric, budget);
}

void LandmarkTable::spreadLowering(LandmarkMetric& metric, std::size_t budget) {
    std::vector<LandmarkLeg> legs;
    std::size_t next = 0;
    for (std::size_t work = 0; next != lowered_.size() && work < budget; ++next) {
        const NodeId node = lowered_[next];
        loweredColumns_[node.index] = 0;
        legs.clear();
        work += metric.listLegsRoughly(node, legs);
        for (const LandmarkLeg& leg : legs) {
            work += lowerAlong(metric, leg.to, node, leg);
        }
    }
    if (next != lowered_.size()) {
        capColumns(std::span(lowered_).subspan(next));
    }
    lowered_.clear();
    // Repairs only ever lower rows, so the bounds get weaker with each edit.
    loweredEver_ += next;
    isWorn_ = isWorn_ || loweredEver_ > landmarkCount * rows_.size();
}

/// A leg can break the invariant only if one of its nodes is unfinished, and the other is farther from the landmark. So
/// it holds again once no distance is greater than that of the nearest unfinished node.
void LandmarkTable::capColumns(std::span<const NodeId> unfinished) {
    LandmarkSteps caps;
    caps.fill(farthest);
    for (const NodeId node : unfinished) {
        const Columns columns = std::exchange(loweredColumns_[node.index], 0);
        for (std::size_t i = 0; i < landmarkCount; ++i) {
            if ((columns >> i & 1U) != 0) {
                caps[i] = std::min(caps[i], rowOf(node).steps[i]);
            }
        }
    }
    for (LandmarkRow& row : rows_) {
        std::ranges::transform(row.steps, caps, row.steps.begin(),
                               [](float own, float cap) { return std::min(own, cap); });
    }
    isWorn_ = true;
}

} // namespace sightline
