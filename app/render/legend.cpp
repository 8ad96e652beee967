#include "render/legend.hpp"

#include "analysis/wording.hpp"
#include "render/painters/painters.hpp"
#include "tools/side_by_side.hpp"

namespace sightline {
namespace {

struct Legend {
    std::vector<LegendItem> items;

    void add(const Symbol& mark, std::string label) { addOnce(mark, std::move(label)); }
    void addOnce(const std::optional<Symbol>& mark, std::string label) {
        // Two algorithms side by side share most of their entries.
        if (std::ranges::count(items, label, &LegendItem::label) == 0) {
            items.push_back({mark, std::move(label), {}, ""});
        }
    }
    void addWords(std::string label) { addOnce(std::nullopt, std::move(label)); }
    void addRamp(std::string before, Colour (*ramp)(double), std::string after) {
        items.push_back({std::nullopt, std::move(before), ramp, std::move(after)});
    }
};

void addSearchEntries(Legend& legend, const Workspace& workspace, bool explainsScores) {
    const AlgorithmInfo& algorithm = workspace.algorithm();
    for (const LegendEntry& entry : algorithm.legend) {
        Symbol mark = symbolOf(entry.ink);
        if (workspace.isGridShown()) {
            mark.glyph = Glyph::Square;
        }
        legend.add(mark, std::string(entry.label));
    }
    if (const SearchRepair* repair = workspace.shownRepair()) {
        legend.add(symbolOf(Ink::Kept), "kept");
        legend.add(symbolOf(Ink::Redone), "redone");
        if (!repair->changedEdges().empty() && !workspace.isGridShown()) {
            legend.add(symbolOf(Ink::Changed), "edge changed (dashed if lost)");
        }
    }
    const double pixels = 1 / workspace.camera().pixelSize();
    if (explainsScores && !algorithm.scoresKey.empty()) {
        legend.addWords(pixels < 24   ? "Zoom in for the numbers"
                        : pixels < 40 ? algorithm.scoresKeyFromAfar
                                      : algorithm.scoresKey);
    }
}

void addEdgeEntries(Legend& legend, const Workspace& workspace, const Palette& palette) {
    const GraphPicture& picture = workspace.picture();
    const std::vector<EdgeClass> classes = edgeClassesOf(workspace, palette);
    if (workspace.layers().edgeColouring == EdgeColouring::Rate) {
        const auto [least, greatest] = picture.rateRange();
        legend.addRamp(
            "Cost per unit  " + shortNumber(std::min(least, greatest)),
            [](double share) { return rampColour(1 - share); }, shortNumber(greatest));
    } else {
        for (std::size_t i = classes.size(); i-- > 1;) {
            legend.add({classes[i].colour}, (i + 1 == classes.size() ? "edge fits " : "") + classes[i].words);
        }
    }
    legend.add({palette.unusable}, classes.front().words);
    if (picture.omitsEdges()) {
        legend.addWords("Zoom for all");
    }
}

void addAnswerEntries(Legend& legend, const Scene& scene, const Palette& palette) {
    const Answers& answers = scene.answers();
    const Session& session = scene.workspace.session();
    const std::string agent = session.trip().agent;
    const Colour own = agentColour(palette, session.map(), agent);
    if (answers.heat) {
        legend.addRamp("Cost to the goal  0", heatColour, shortNumber(answers.heat->highestCost()));
    }
    if (answers.sharedReach) {
        const std::string& rival = scene.workspace.answerer().options.rival;
        legend.add({palette.openGround, Glyph::Square}, "both reach");
        legend.add({own, Glyph::Square}, "only " + agentWords(agent));
        legend.add({agentColour(palette, session.map(), rival), Glyph::Square}, "only " + rival);
    } else if (answers.reach) {
        legend.add({own, Glyph::Square}, agentWords(agent) + " reaches");
        if (scene.workspace.question == Question::Reach) {
            legend.add({palette.island, Glyph::Square}, "cut off");
        }
    }
    if (answers.gaps) {
        legend.add({palette.measure}, "gap");
        legend.add({palette.warning}, "gap that cuts ground off");
    }
    if (answers.traffic) {
        legend.add({palette.traffic}, "routes: brighter where there are more");
        legend.add({palette.measure}, "choke point");
    }
    if (scene.detour != nullptr) {
        legend.add({palette.selection}, "your way");
    }
    if (scene.oldRoute != nullptr || !scene.breakages.empty()) {
        legend.addWords("- - -  old route");
    }
}

void addMapEntries(Legend& legend, const Workspace& workspace, const Palette& palette) {
    const MapFile& map = workspace.session().map();
    legend.add({palette.goal, Glyph::Ring}, "goal");
    if (!map.contents.links.empty()) {
        legend.add({palette.link, Glyph::Ring}, "link");
    }
    if (!map.looks.doors.empty()) {
        legend.add({palette.door, Glyph::Square}, "door");
    }
    if (workspace.session().source()->baked) {
        legend.add({palette.bakedGround, Glyph::Square}, "walkable");
        legend.add({palette.scenery, Glyph::Square}, "scenery");
    }
    if (workspace.session().source()->tiles && workspace.layers().regions) {
        legend.addWords("dark tiles are walls");
    }
    if (workspace.world().surface().islandCount() > 1 &&
        std::ranges::count(workspace.world().islandsLinkedTo(0), false) > 0) {
        legend.add({palette.island, Glyph::Square}, "island");
    }
    if (std::ranges::any_of(map.contents.regions,
                            [](const auto& entry) { return !entry.second.requirements.empty(); })) {
        legend.addWords("hatched ground needs access");
    }
    if (workspace.storeys().heights().size() > 1) {
        legend.addWords("paler is higher");
    }
}

/// The ground that the agent finds dearer or cheaper than plain ground, in the colours that show through the search.
void addTerrainEntries(Legend& legend, const Workspace& workspace, const Palette& palette) {
    // This is done in every frame, so a large map goes without.
    constexpr std::size_t mostFaces = 5000;
    constexpr std::size_t mostNamed = 4;
    const WorldView world = workspace.world();
    std::set<RegionId> used;
    for (std::size_t face = 0; world.surface().faceCount() <= mostFaces && face < world.surface().faceCount(); ++face) {
        used.insert(world.surface().region(FaceId(face)));
    }
    for (const Zone& zone : world.contents().zones) {
        used.insert(world.regionNamed(zone.region));
    }
    std::erase_if(used, [&](RegionId region) { return !world.region(region).isDefined; });
    for (const RegionId region : used.size() <= mostNamed ? used : std::set<RegionId>{}) {
        legend.add({colourOfRegion(workspace, palette, region), Glyph::Square}, std::string(world.region(region).name));
    }
}

} // namespace

std::vector<LegendItem> legendOf(const Scene& scene, const Palette& palette) {
    const Workspace& workspace = scene.workspace;
    const Layers& layers = workspace.layers();
    Legend legend;
    if (workspace.isSearchShown()) {
        addSearchEntries(legend, workspace, !workspace.versus);
    }
    if (workspace.isSearchShown() && workspace.versus) {
        addSearchEntries(legend, workspace.versus->other(), false);
    }
    if (layers.search && layers.regions && workspace.isGridShown()) {
        addTerrainEntries(legend, workspace, palette);
    }
    if (layers.edges && workspace.isGraphShown() && !scene.repair) {
        addEdgeEntries(legend, workspace, palette);
    }
    addAnswerEntries(legend, scene, palette);
    if (!layers.search && workspace.question == Question::None) {
        addMapEntries(legend, workspace, palette);
    }
    return std::move(legend.items);
}

} // namespace sightline
