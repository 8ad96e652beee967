#include "inspect/figure_text.hpp"

#include "script/world_edits.hpp"

#include "ui/panels/panels.hpp"

namespace sightline::ui {
namespace {

void drawCostVector(WorldView world, std::span<const double> costs) {
    for (std::size_t i = 0; i < costs.size(); ++i) {
        valueRow(world.contents().costComponents[i], shortNumber(costs[i]));
    }
}

void drawGround(WorldView world, const GroundFacts& ground) {
    const RegionFacts region = world.region(ground.region);
    boldText(region.name.empty() ? "Open ground" : region.name);
    if (ground.zone) {
        valueRow("zone", *ground.zone);
    }
    drawCostVector(world, region.costs);
    if (!ground.needs.empty()) {
        valueRow("needs", ground.needs);
    }
    valueRow("this agent pays", ground.rate < infinity ? shortNumber(ground.rate) + " a unit" : "may not enter");
    if (!ground.barrier.empty()) {
        paragraph(sentence(ground.barrier), warningColour());
    }
}

void drawEdge(const Editor& editor, const EdgeFacts& edge) {
    const WorldView world = editor.workspace().world();
    const NodeNames& names = editor.session().debugger().names();
    boldText("Edge " + labelOf(names.nameOf(edge.from)) + " – " + labelOf(names.nameOf(edge.to)));
    valueRow("length", shortNumber(edge.length));
    drawCostVector(world, edge.costs);
    valueRow("at this agent's weights", edge.cost < infinity ? shortNumber(edge.cost) : "may not enter");
    if (edge.radiusLimit) {
        std::string limit = shortNumber(*edge.radiusLimit + world.contents().erodedBy);
        if (*edge.radiusLimit == editor.workspace().picture().radiusCap()) {
            limit += " or more";
        }
        valueRow("radius limit", "r ≤ " + limit);
    }
    if (edge.isTooNarrow) {
        text("Too narrow for this agent", warningColour());
    }
}

void drawObject(const Editor& editor, const ObjectRef& object) {
    const MapContents& contents = editor.session().map().contents;
    boldText(object.id);
    dimText(kindNameOf(editor.session().map(), object));
    if (const Link* link = findById(contents.links, object.id); link != nullptr && object.kind == ObjectKind::Link) {
        for (const auto& [component, cost] : link->costs) {
            valueRow(component, shortNumber(cost));
        }
        valueRow("widest radius", link->maxRadius ? shortNumber(*link->maxRadius) : "any");
        valueRow("runs", link->oneWay ? "one way" : "both ways");
    }
}

} // namespace

void drawHoverCard(Editor& editor) {
    using Kind = Pick::Kind;
    const Pick pick = editor.focus().hover;
    const WorldView world = editor.workspace().world();
    const AgentProfile& agent = editor.session().debugger().replan()->query.agent;
    std::optional<EdgeFacts> edge;
    if (pick.kind == Kind::Edge) {
        edge = world.edge(pick.edge, agent, editor.workspace().picture().radiusCap());
    }
    // On a map that is all open ground there is nothing to say, and a card that never left the pointer would annoy.
    const bool hasRegions = world.regions().count > 1 && editor.workspace().layers().regions;
    std::optional<GroundFacts> ground;
    if ((pick.kind == Kind::Ground || edge) && hasRegions && pick.ground) {
        ground = world.groundAt(*pick.ground, agent);
    }
    if (!ground && !edge && pick.kind != Kind::Node && pick.kind != Kind::Object) {
        return;
    }
    // A large cell shows its own scores, and the card would hide its neighbours'.
    if (cellNamed(pick.node) && editor.workspace().camera().pixelSize() < 1.0 / 45) {
        return;
    }
    ImGui::SetNextWindowSize({em(13.5F), 0});
    ImGui::BeginTooltip();
    if (pick.kind == Kind::Node) {
        boldText(labelOf(pick.node));
        drawNodeValues(editor, pick.node);
    } else if (pick.kind == Kind::Object) {
        drawObject(editor, pick.object);
    } else if (edge) {
        drawEdge(editor, *edge);
    }
    if (ground && edge) {
        ImGui::Separator();
    }
    if (ground) {
        drawGround(world, *ground);
    }
    ImGui::EndTooltip();
}

} // namespace sightline::ui
