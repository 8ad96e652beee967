#include "render/painters/painters.hpp"
#include "ui/panels/panels.hpp"

#include <set>

namespace sightline::ui {
namespace {

/// Puts tags over points of the map, and leaves out any that would cover another.
class Tagger {
public:
    explicit Tagger(const Editor& editor) : editor_(editor) {}

    /// The tag goes above the point or, if that is taken, beside or below it. With a direction, it tries that first.
    void tag(Vec3 point, float gap, const std::string& words, Colour colour, Vec2 towards = {}) {
        const auto pixel = editor_.workspace().camera().project(point);
        const Pixel size = editor_.workspace().camera().size();
        if (!pixel || pixel->x < 0 || pixel->y < 0 || pixel->x > size.x || pixel->y > size.y || taken_.size() > 200) {
            return;
        }
        const Vec2 half{ImGui::CalcTextSize(words.c_str()).x / 2 + em(0.25F), em(0.55F)};
        const Vec2 away{half.x + gap, half.z + gap};
        std::array shifts{Vec2{0, -away.z}, Vec2{0, away.z}, Vec2{away.x, 0}, Vec2{-away.x, 0}};
        std::ranges::stable_sort(shifts, std::greater{}, [&](Vec2 shift) { return dot(normalized(shift), towards); });
        for (const Vec2 shift : shifts) {
            const Vec2 centre = Vec2{pixel->x, pixel->y} + shift;
            const Box box{centre - half, centre + half};
            if (std::ranges::none_of(taken_, [&](const Box& other) { return other.overlaps(box); })) {
                taken_.push_back(box);
                const ImVec2 corner = editor_.frame.viewportCorner;
                drawTag(*ImGui::GetWindowDrawList(),
                        {corner.x + static_cast<float>(centre.x), corner.y + static_cast<float>(centre.z) + em(0.5F)},
                        words, colour);
                return;
            }
        }
    }

    void keepClear(Vec3 point, float radius) {
        if (const auto pixel = editor_.workspace().camera().project(point)) {
            taken_.push_back(Box{{pixel->x, pixel->y}, {pixel->x, pixel->y}}.grown(radius));
        }
    }

private:
    const Editor& editor_;
    std::vector<Box> taken_;
};

void tagResult(const Scene& scene, Tagger& tagger, const Palette& palette) {
    const Session& session = scene.workspace.session();
    if (scene.failure != nullptr && scene.failure->cause.place) {
        tagger.tag(*scene.failure->cause.place, em(1.2F), "no way through", palette.warning);
    }
    if (const std::optional<Gap>& gap = scene.tightestGap) {
        tagger.tag(gap->middle(), em(1.1F),
                   "tightest gap " + shortNumber(gap->width()) + ", so r ≤ " + shortNumber(gap->width() / 2),
                   palette.measure);
    }
    for (const AgentRoute& other : scene.otherAgents) {
        if (other.agent != session.trip().agent && !other.route.points.empty()) {
            RouteFollower along(other.route);
            along.advance(0.68 * other.route.length);
            tagger.tag(along.position(), em(0.4F), other.agent, agentColour(palette, session.map(), other.agent));
        }
    }
}

void tagGaps(std::span<const GapRow> gaps, Tagger& tagger, const Palette& palette) {
    for (const GapRow& row : gaps) {
        // Among many, the labels of those that stop nobody would bury the map.
        if (gaps.size() <= 30 || row.stoppedCount() > 0 || !row.door.empty()) {
            tagger.tag(row.gap.middle(), em(0.5F),
                       shortNumber(row.gap.width()) + (row.stoppedCount() > 0 ? "  " + row.whoPasses() : ""),
                       row.cutOff() > 0 ? palette.warning : palette.measure);
        }
    }
}

void tagAnswers(const Scene& scene, Tagger& tagger, const Palette& palette) {
    if (scene.detour != nullptr) {
        for (const Detour::Cause& cause : scene.detour->causes) {
            tagger.tag(cause.place, em(1.2F), cause.label, scene.detour->isOpen ? palette.measure : palette.warning);
        }
    }
    if (const auto& gaps = scene.answers().gaps) {
        tagGaps(*gaps, tagger, palette);
    }
    if (const auto& traffic = scene.answers().traffic) {
        for (const ChokePoint& point : traffic->chokePoints()) {
            tagger.tag(point.gap.middle(), em(0.5F), std::to_string(100 * point.trips / traffic->routes().size()) + '%',
                       palette.measure);
        }
    }
    for (const Breakage& breakage : scene.breakages) {
        const Route& route = breakage.before.route.points.empty() ? breakage.after.route : breakage.before.route;
        if (!route.points.empty()) {
            RouteFollower along(route);
            along.advance(0.5 * route.length);
            tagger.tag(along.position(), em(0.5F), breakage.after.id, palette.ink);
        }
    }
}

/// Writes the radius limits that shut some agent out, each on the shortest edge in view that has it. That edge lies in
/// the gap that sets the limit.
void tagLimits(const Workspace& workspace, Tagger& tagger, const Palette& palette) {
    constexpr std::size_t mostTags = 8;
    const GraphPicture& picture = workspace.picture();
    const std::vector<EdgeClass> classes = edgeClassesOf(workspace, palette);
    std::multimap<double, const PicturedEdge*> byLength;
    for (const PicturedEdge& edge : picture.edges()) {
        const double limit = edge.radiusLimit.value_or(infinity);
        if (edge.joinsCorners && limit < classes.back().radius && limit > classes[1].radius / 2 &&
            limit < picture.radiusCap()) {
            byLength.emplace(distance(picture.pointsOf(edge).front(), picture.pointsOf(edge).back()), &edge);
        }
    }
    std::set<long> tagged;
    std::vector<Vec3> places;
    for (const auto& [length, edge] : byLength) {
        const double limit = edge->radiusLimit.value_or(0);
        const Vec3 middle = lerp(picture.pointsOf(*edge).front(), picture.pointsOf(*edge).back(), 0.5);
        const auto isNear = [&](Vec3 other) {
            return distance(other, middle) < em(4) * workspace.camera().pixelSize();
        };
        if (places.size() < mostTags && std::ranges::none_of(places, isNear) &&
            tagged.insert(std::lround(20 * limit / classes.back().radius)).second) {
            places.push_back(middle);
            const Colour colour = std::prev(std::ranges::upper_bound(classes, limit, {}, &EdgeClass::radius))->colour;
            tagger.tag(middle, em(0.4F), "r ≤ " + shortNumber(limit + workspace.world().contents().erodedBy),
                       {colour.red, colour.green, colour.blue});
        }
    }
}

/// What a drag is making of the selection, beside the pointer.
void drawSizeAtPointer(const Editor& editor, const Palette& palette) {
    const Session& session = editor.session();
    const auto object = editor.focus().onlySelected();
    if (!object || !session.isPreviewing() || !editor.map().interaction.isPressed()) {
        return;
    }
    const std::vector<Vec3> corners = cornersOf(session.map(), *object);
    const std::vector<Vec3> before = cornersOf(session.document().map(), *object);
    if (corners.size() < 2 || corners == before) {
        return;
    }
    const Vec2 size = OrientedBox::around(outlineOf(corners)).size;
    std::string words = shortNumber(size.x) + (corners.size() > 2 ? " × " + shortNumber(size.z) : "");
    if (riseOf(corners) > 0) {
        words += ", rise " + shortNumber(riseOf(corners));
    }
    if (corners.size() > 2 && angleOf(corners) != 0) {
        words += ", " + shortNumber(angleOf(corners)) + "°";
    }
    const ImVec2 pointer = ImGui::GetMousePos();
    drawTag(*ImGui::GetWindowDrawList(),
            {pointer.x + em(1.2F) + ImGui::CalcTextSize(words.c_str()).x / 2, pointer.y + em(2)}, words, palette.ink);
}

void tagNodes(const Editor& editor, Tagger& tagger, const Palette& palette) {
    const Debugger& debugger = editor.session().debugger();
    const GraphPicture& picture = editor.workspace().picture();

    const std::set<NodeNumber>& breakpoints = editor.session().playback().breakpoints.nodes;
    std::set<NodeNumber> names = breakpoints;
    if (!editor.workspace().layers().search) {
        names.insert({debugger.shownSubject(), editor.focus().selectedNode});
    }
    if (namesAllNodes(editor.workspace())) {
        for (const PicturedNode& node : picture.nodes()) {
            tagger.keepClear(editor.workspace().drawnPlaceOf(node), em(0.45F));
            names.insert(debugger.names().nameOf(node.id));
        }
    }
    for (const NodeNumber name : names) {
        if (const PicturedNode* node = picture.findNode(debugger.names().idOf(name))) {
            // A name goes outwards from its corner, away from that of the corner's other node.
            tagger.tag(editor.workspace().drawnPlaceOf(*node), em(0.6F), labelOf(name),
                       breakpoints.contains(name) ? palette.warning : palette.ink, node->offset);
        }
    }
}

void tagValues(const Editor& editor, Tagger& tagger) {
    // They would give the answer away.
    const std::optional<Quiz>& quiz = editor.workspace().quiz;
    const QuizQuestion* asked = quiz ? quiz->asked(editor.session().debugger()) : nullptr;
    if (!editor.workspace().isSearchShown() || editor.workspace().hides(Part::Numbers) ||
        (asked != nullptr && asked->place.step > 0)) {
        return;
    }
    const Moment moment = editor.workspace().shownMoment(editor.focus().selectedNode);
    for (const PlaceTag& tag : editor.session().debugger().snapshot().tagsAt(moment)) {
        tagger.tag(editor.workspace().drawnPlaceOf(tag.node), em(1.3F), tag.words, symbolOf(tag.ink).colour);
    }
}

/// In a small crowd, every agent has its name. In a large one, only the chosen agent does.
void tagWalkers(const Editor& editor, Tagger& tagger, const Palette& palette) {
    constexpr std::size_t mostNamed = 8;
    const CrowdControl& crowd = editor.workspace().crowd();
    const Pick& hover = editor.focus().hover;
    for (std::size_t i = 0; i < crowd.walkers().size(); ++i) {
        const Walker& walker = crowd.walkers()[i];
        if (crowd.walkers().size() <= mostNamed || (crowd.chosen() && crowd.chosen()->key == walker.who->key) ||
            (hover.kind == Pick::Kind::Walker && hover.walker == i)) {
            tagger.tag(walker.position, em(0.9F), walker.who->name,
                       colourOf(*walker.who, editor.session().map(), palette));
        }
    }
}

void drawMeasures(const Editor& editor, Tagger& tagger, const Palette& palette) {
    const Focus& focus = editor.focus();
    if (focus.ruler) {
        const auto [from, to] = *focus.ruler;
        const double rise = std::abs(to.y - from.y);
        std::string words = shortNumber(distance(from, to));
        if (rise > 0.005) {
            const double degrees = std::atan2(rise, distance(xz(from), xz(to))) * 180 / pi;
            words += ", rise " + shortNumber(rise) + ", " + shortNumber(std::round(degrees)) + "°";
        }
        tagger.tag(lerp(from, to, 0.5), em(0.5F), words, palette.ink);
    }
    if (focus.marquee) {
        const auto onScreen = [&](Pixel pixel) {
            return ImVec2{editor.frame.viewportCorner.x + static_cast<float>(pixel.x),
                          editor.frame.viewportCorner.y + static_cast<float>(pixel.y)};
        };
        const auto [from, to] = *focus.marquee;
        ImGui::GetWindowDrawList()->AddRectFilled(onScreen(from), onScreen(to), packed(palette.selection.faded(0.15)));
        ImGui::GetWindowDrawList()->AddRect(onScreen(from), onScreen(to), packed(palette.selection));
    }
}

} // namespace

void drawViewportLabels(const Editor& editor, const Scene& scene) {
    const Palette palette = Palette::dark();
    const Session& session = editor.session();
    Tagger tagger(editor);
    drawMeasures(editor, tagger, palette);
    tagAnswers(scene, tagger, palette);
    const std::string agent = session.trip().agent;
    tagger.keepClear(session.debugger().replan()->goal, em());
    const std::string& search = session.debugger().replan()->search;
    if (!editor.workspace().isGridShown()) {
        const std::string name = agent.empty() ? "agent" : agent;
        tagger.tag(editor.workspace().agentPosition(), em(1.3F), search.empty() ? name : "start of " + search,
                   agentColour(palette, session.map(), agent));
    }
    // Where every node is named, the names must not be crowded out, since the tables and the lessons go by them.
    const bool namesAll = namesAllNodes(editor.workspace()) && !editor.isIn(WorkspaceKind::Design);
    if (namesAll) {
        tagNodes(editor, tagger, palette);
    }
    tagValues(editor, tagger);
    tagWalkers(editor, tagger, palette);
    if (!editor.isIn(WorkspaceKind::Design) && !namesAll) {
        tagNodes(editor, tagger, palette);
    }
    tagResult(scene, tagger, palette);
    const Layers& layers = editor.workspace().layers();
    if (layers.edges && layers.edgeColouring == EdgeColouring::WhoFits && editor.isIn(WorkspaceKind::Debug) &&
        editor.workspace().isGraphShown() && !scene.repair && editor.workspace().crowd().walkers().empty()) {
        tagLimits(editor.workspace(), tagger, palette);
    }
    drawSizeAtPointer(editor, palette);
}

} // namespace sightline::ui
