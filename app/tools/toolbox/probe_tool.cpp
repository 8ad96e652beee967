#include "analysis/point_report.hpp"
#include "geometry/number_text.hpp"
#include "tools/toolbox/toolbox.hpp"

namespace sightline {
namespace {

/// Says why a point of a baked level is or is not walkable, and offers to clean up the island that it is on.
class ProbeTool final : public Tool {
public:
    explicit ProbeTool(ToolContext& shared) : Tool(shared, {"Probe", "\uf002", 'I', ToolInfo::Group::Surface}) {}

    [[nodiscard]] bool isAvailable() const override { return LevelProbe::of(*session().source()).has_value(); }
    [[nodiscard]] std::string hint() const override {
        return "Click any point of the level to see why it is or is not walkable.";
    }

    void click(const Press& press) override {
        const Ray ray = workspace().camera().rayThrough(press.pointer.pixel);
        if (const auto probe = LevelProbe::of(*session().source())) {
            point_ = probe->firstSeen(ray.origin, ray.direction);
            replan_ = nullptr;
            focus().marked.clear();
        }
    }

    Gesture drag(const Press& /*press*/) override { return {}; }

    void putAway() override {
        if (std::exchange(point_, std::nullopt)) {
            focus().marked.clear();
        }
    }

    void showOptions(Form& form) override {
        const auto probe = LevelProbe::of(*session().source());
        if (!point_ || !probe) {
            form.note("click a floor, a wall or a step");
            return;
        }
        const std::shared_ptr<const Replan> replan = session().debugger().replan();
        if (std::pair(std::exchange(replan_, replan), std::exchange(revision_, session().revision())) !=
            std::pair(replan, session().revision())) {
            report_ = reportOnPoint(session().world(), session().map(), *session().source(), *probe,
                                    replan->query.agent.body, *point_);
            focus().marked = {report_.walkability.place};
        }
        form.note("this is " + report_.walkability.words);
        if (!report_.noWayThere.empty()) {
            form.note("a trip to it from the largest floor fails: " + report_.noWayThere);
        }
        if (report_.island) {
            showIslandButtons(form, *report_.island, *point_);
        } else {
            showRestoreButton(form, *point_);
        }
    }

private:
    void editIslands(const std::string& label, const std::function<void(IslandChoice&)>& change) const {
        session().edit(label, [&](MapFile& map) { change(bakeSettingsOf(map)->islands); });
    }

    void showIslandButtons(Form& form, const IslandFacts& island, Vec3 point) const {
        // The middle of a large face is the likeliest point to be on the same floor after another export.
        const Vec3 place = island.place;
        form.note("its island has an area of " + toText(std::round(island.area * 10) / 10));
        if (form.button("Keep what is reachable from here")) {
            editIslands("Keep what is reachable", [&](IslandChoice& islands) { islands.reachableFrom = {point}; });
        }
        form.help("Leaves out every island that is not joined or linked to this one.");
        if (form.button("Delete this island")) {
            editIslands("Delete an island", [&](IslandChoice& islands) { islands.deleted.push_back(place); });
        }
        if (form.checkbox("Ignore this island", island.isIgnored)) {
            session().edit(island.isIgnored ? "Stop ignoring an island" : "Ignore an island", [&](MapFile& map) {
                const auto islandOf = [&](Vec3 mark) { return islandAt(session().world(), map, mark); };
                if (std::erase_if(map.ignoredIslands, [&](Vec3 mark) { return islandOf(mark) == islandOf(place); }) ==
                    0) {
                    map.ignoredIslands.push_back(place);
                }
            });
        }
        form.help("Keeps it, but does not list it as a problem.");
    }

    void showRestoreButton(Form& form, Vec3 point) const {
        using enum Walkability::Cause;
        const Walkability& found = report_.walkability;
        if (found.cause == Deleted && form.button("Restore this island")) {
            const auto probe = LevelProbe::of(*session().source());
            editIslands("Restore an island", [&](IslandChoice& islands) {
                std::erase_if(islands.deleted, [&](Vec3 mark) {
                    return probe && probe->judge(mark, {}).droppedIsland == found.droppedIsland;
                });
            });
        }
        if (found.cause == Unreachable && form.button("Keep this island too")) {
            editIslands("Keep an island", [&](IslandChoice& islands) { islands.reachableFrom.push_back(point); });
        }
    }

    std::optional<Vec3> point_;
    PointReport report_;
    /// What the report was made for.
    std::shared_ptr<const Replan> replan_;
    Revision revision_;
};

} // namespace

std::unique_ptr<Tool> makeProbeTool(ToolContext& context) {
    return std::make_unique<ProbeTool>(context);
}

} // namespace sightline
