
#include "render/painters/painters.hpp"
#include "ui/panels/panels.hpp"

namespace sightline::ui {
namespace {

/// Entries on a dark plate at the viewport's bottom. They wrap onto as many rows as they need.
class Legend {
public:
    using Ramp = std::function<Colour(double)>;

    void add(const Symbol& mark, std::string label) { entries_.push_back({mark, std::move(label), {}, ""}); }
    void addWords(std::string label) { entries_.push_back({std::nullopt, std::move(label), {}, ""}); }
    void addRamp(std::string before, Ramp ramp, std::string after) {
        entries_.push_back({std::nullopt, std::move(before), std::move(ramp), std::move(after)});
    }

    void draw() const {
        const float most = ImGui::GetWindowWidth() - em(1.2F);
        std::vector<ImVec2> places;
        ImVec2 next;
        float widest = 0;
        for (const Entry& entry : entries_) {
            if (next.x > 0 && next.x + entry.width() > most) {
                next = {0, next.y + em(1.25F)};
            }
            places.push_back(next);
            widest = std::max(widest, next.x + entry.width());
            next.x += std::round(entry.width() + em(0.9F));
        }
        if (places.empty()) {
            return;
        }
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        const ImVec2 start{std::round(ImGui::GetWindowPos().x + em(0.8F)),
                           std::round(ImGui::GetWindowPos().y + ImGui::GetWindowHeight() - em(1.7F) - next.y)};
        canvas.AddRectFilled({start.x - em(0.4F), start.y - em(0.3F)},
                             {start.x + widest + em(0.4F), start.y + next.y + em(1.3F)}, IM_COL32(14, 17, 21, 205),
                             em(0.3F));
        for (std::size_t i = 0; i < entries_.size(); ++i) {
            entries_[i].draw(canvas, {start.x + places[i].x, start.y + places[i].y});
        }
    }

private:
    struct Entry {
        std::optional<Symbol> mark;
        std::string label;
        Ramp ramp;
        std::string after;

        [[nodiscard]] float width() const {
            return (mark ? em() : 0) + ImGui::CalcTextSize((label + after).c_str()).x + (ramp ? em(4.8F) : 0);
        }

        void draw(ImDrawList& canvas, ImVec2 at) const {
            const auto write = [&](const std::string& words) {
                canvas.AddText(at, IM_COL32(220, 225, 232, 255), forDisplay(words).c_str());
                at.x += std::round(ImGui::CalcTextSize(words.c_str()).x + em(0.4F));
            };
            if (mark) {
                drawSymbol(canvas, {at.x + em(0.35F), at.y + em(0.5F)}, em(0.7F), *mark);
                at.x += em();
            }
            write(label);
            constexpr int bands = 16;
            for (int band = 0; ramp && band < bands; ++band) {
                canvas.AddRectFilled({at.x, at.y + em(0.3F)}, {at.x + em(0.25F), at.y + em(0.7F)},
                                     packed(ramp((band + 0.5) / bands)));
                at.x += em(0.25F);
            }
            at.x += em(0.4F);
            write(after);
        }
    };

    std::vector<Entry> entries_;
};

void addSearchEntries(Legend& legend, const Workspace& workspace) {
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
        if (!repair->changedEdges().empty()) {
            legend.add(symbolOf(Ink::Changed), "edge changed (dashed if lost)");
        }
    }
    const bool areCellsSmall = 1 / workspace.camera().pixelSize() < 40;
    if (const std::string_view key = areCellsSmall ? algorithm.scoresKeyFromAfar : algorithm.scoresKey; !key.empty()) {
        legend.addWords(std::string(key));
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

} // namespace

void drawLegend(const Scene& scene) {
    const Palette palette = Palette::dark();
    const Workspace& workspace = scene.workspace;
    const Layers& layers = workspace.layers();
    Legend legend;
    if (layers.search) {
        addSearchEntries(legend, workspace);
    }
    if (layers.edges && workspace.isGraphShown() && !scene.repair) {
        addEdgeEntries(legend, workspace, palette);
    }
    addAnswerEntries(legend, scene, palette);
    if (!layers.search && workspace.question == Question::None) {
        addMapEntries(legend, workspace, palette);
    }
    legend.draw();
}

} // namespace sightline::ui
