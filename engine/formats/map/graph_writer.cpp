#include "formats/map/graph_writer.hpp"

#include "graph/edge_costs.hpp"
#include "graph/radius_limit.hpp"
#include "script/json_writer.hpp"
#include "script/map_fields.hpp"

namespace sightline {
namespace {

Json describeEdge(const WorldState& world, const Edge& edge, const std::map<NodeId, std::size_t>& numbers,
                  GroundTracer& tracer) {
    const std::vector<GroundSection> sections = sectionsOf(world, edge, tracer);
    Json json{{"from", numbers.at(edge.from)}, {"to", numbers.at(edge.to)}};
    const auto costsBy = [&](Ground GroundSection::*side) {
        return costVectorOf(world.costs(), sections,
                            [&](const GroundSection& section) -> const Ground& { return section.*side; });
    };
    json["costs"] = costsBy(&GroundSection::left);
    if (const CostVector other = costsBy(&GroundSection::right); json["costs"] != other) {
        json["other_side_costs"] = other;
    }
    AccessMask required = 0;
    for (const GroundSection& section : sections) {
        required |= section.left.requiredAccess & section.right.requiredAccess & ~solidBit;
    }
    if (required != 0) {
        addValues(json, "requires", world.costs().levelsFor(required));
    }
    return json;
}

} // namespace

std::string graphText(const World& built, double radiusCap) {
    const WorldState& world = internalsOf(built);
    constexpr std::array kinds{"corner", "border", "gateway", "relay", "interior", "link_end"};
    const Graph& graph = world.graph();
    std::map<NodeId, std::size_t> numbers;
    Json nodes = Json::array();
    graph.nodes().forEach([&](NodeId id, const Node& node) {
        numbers.emplace(id, numbers.size());
        nodes.push_back({{"kind", kinds[static_cast<std::size_t>(graph.siteOf(id).kind)]},
                         {"position", toJson(world.surface().position({node.face, node.position.origin}))},
                         {"offset", toJson(atHeight(node.position.offset, 0))}});
    });
    Json edges = Json::array();
    ClearanceMeter meter;
    GroundTracer tracer;
    graph.edges().forEach([&](EdgeId, const Edge& edge) {
        Json& json = edges.emplace_back(describeEdge(world, edge, numbers, tracer));
        if (graph.siteOf(edge.from).kind != SiteKind::LinkEnd && graph.siteOf(edge.to).kind != SiteKind::LinkEnd) {
            // The file promises that every narrower agent fits too, so the limit is measured from a radius of 0.
            json["max_radius"] = toJson(firstContactAlong(world.terrain(), graph, edge, 0, radiusCap, meter) +
                                        world.contents().erodedBy);
        }
    });
    Json links = Json::array();
    for (const Link& link : world.contents().links) {
        addMapObject(links.emplace_back(), link);
    }
    return laidOut({{"format", "sightline-graph"},
                    {"version", 1},
                    {"costs", world.costs().components()},
                    {"radius_cap", toJson(radiusCap + world.contents().erodedBy)},
                    {"nodes", std::move(nodes)},
                    {"edges", std::move(edges)},
                    {"links", std::move(links)}});
}

} // namespace sightline
