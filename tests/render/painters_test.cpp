#include "app_support/sessions.hpp"
#include "render/painters/painters.hpp"

namespace sightline::test {
namespace {

std::size_t markersOf(const DrawList& list, const Symbol& symbol) {
    return static_cast<std::size_t>(
        std::ranges::count(list.vertices(DrawList::Kind::Marker), symbol.colour, &DrawVertex::colour));
}

TEST(Painting, TheMarkersAgreeWithTheQueuesAtEveryStep) {
    Workspace workspace(openSample("tiny"));
    addBox(workspace.session(), "box", rectangle(8, 3, 9, 7));
    Debugger& debugger = workspace.session().debugger();
    for (std::size_t position = 0; position <= debugger.timeline().positionOf(debugger.timeline().end()); ++position) {
        debugger.seek(debugger.timeline().cursorAt(position));
        DrawList list(workspace.camera().stage());
        paintSearch(list, workspace, {}, Palette::dark());
        const std::span<const NodeSlot> u = debugger.rowsOf(0);
        const auto outsideU = [&](NodeSlot slot) { return std::ranges::find(u, slot) == u.end(); };
        EXPECT_EQ(markersOf(list, symbolOf(Ink::Open)) + markersOf(list, symbolOf(Ink::Stale)), u.size());
        EXPECT_EQ(markersOf(list, symbolOf(Ink::Waiting)), std::ranges::count_if(debugger.rowsOf(1), outsideU));
        EXPECT_EQ(markersOf(list, symbolOf(Ink::Waiting)) + markersOf(list, symbolOf(Ink::Closed)) +
                      markersOf(list, symbolOf(Ink::Kept)),
                  std::ranges::count_if(debugger.rowsOf(2), outsideU));
    }
}

TEST(Painting, AWiderAgentMovesTheNodesAndLosesEdges) {
    Workspace workspace(openSample("tiny"));
    const auto usableEdgesAt = [&](double radius) {
        workspace.session().edit("Radius", [&](MapFile& map) { map.trip->radius = radius; });
        workspace.layers().edges = true;
        while (workspace.measureEdges()) {
        }
        for (const PicturedNode& node : workspace.picture().nodes()) {
            EXPECT_NEAR(distance(node.origin, node.position), radius / std::cos(pi / 8), 1e-6);
        }
        return std::ranges::count_if(workspace.picture().edges(),
                                     [&](const PicturedEdge& edge) { return edge.radiusLimit >= radius; });
    };
    EXPECT_EQ(usableEdgesAt(0.5), 8);
    // The crate is 2 from the wall, which shuts the edge along that side and the two round its corners.
    EXPECT_EQ(usableEdgesAt(1.2), 5);
}

} // namespace
} // namespace sightline::test
