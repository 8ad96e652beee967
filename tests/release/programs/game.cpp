// Uses all of version 1.0.0's C++ API. Usage: game MAP RECORDING, where MAP is saved/keep.sightline.json.
// Structs are filled by position and read by name, so a field that moves or is renamed fails here.
#include <sightline/crowd.hpp>
#include <sightline/read_map.hpp>
#include <sightline/recorder.hpp>

#include <cmath>
#include <iostream>
#include <set>

using namespace sightline;

namespace {

void expectAt(int line, bool holds) {
    if (!holds) {
        throw std::runtime_error("game.cpp:" + std::to_string(line) + ": failed");
    }
}
#define EXPECT(...) expectAt(__LINE__, static_cast<bool>(__VA_ARGS__))

bool isNear(double a, double b) {
    return std::abs(a - b) < 1e-6;
}

bool costs(Search& search, double cost) {
    return search.advance() == Status::Found && isNear(search.route().cost, cost);
}

/// Whether these have the numbers 0, 1, 2 and so on.
template <class... Enumerators>
constexpr bool countUp(Enumerators... enumerators) {
    int number = 0;
    return ((static_cast<int>(enumerators) == number++) && ...);
}

using Kind = SearchEvent::Kind;
static_assert(countUp(Status::Pending, Status::Found, Status::NoPath, Status::StartBlocked, Status::GoalBlocked));
static_assert(countUp(Replanner::ScratchAll, Replanner::ScratchLazy, Replanner::IncrementalAll,
                      Replanner::Incremental));
static_assert(countUp(Progress::Travelling, Progress::Arrived, Progress::Failed));
static_assert(countUp(Kind::Settled, Kind::Retracted, Kind::Priced, Kind::RuledOut, Kind::RhsChanged,
                      Kind::StartChanged));
static_assert(noNode == NodeNumber{0xFFFFFFFF} && goalNumber == noNode - 1 && Search::toTheEnd == SIZE_MAX);
static_assert(std::is_same_v<Result<int>, tl::expected<int, Error>>);

void checkMapStructs() {
    const Area area{{Vec2{1, 2}}, 3, 4, HeightRange{5, 6}};
    EXPECT(area.outline[0].x == 1 && area.outline[0].z == 2 && area.y == 3 && area.reach == 4);
    EXPECT(area.yRange->low == 5 && area.yRange->high == 6);
    const Region region{{{"a", 1}}, {{"b", 2}}};
    EXPECT(region.costs == NamedValues{{"a", 1}} && region.requirements.at("b") == 2);
    const Obstacle obstacle{"o", area, false};
    EXPECT(obstacle.id == "o" && obstacle.area == area && !obstacle.enabled);
    const Zone zone{"z", "r", area};
    EXPECT(zone.id == "z" && zone.region == "r" && zone.area == area);
    const Link link{"l", {1, 2, 3}, {4, 5, 6}, {{"a", 1}}, {{"b", 2}}, 7, true, false};
    EXPECT(link.id == "l" && link.from.x == 1 && link.from.y == 2 && link.from.z == 3 && link.to == Vec3{4, 5, 6});
    EXPECT(link.costs.at("a") == 1 && link.requirements.at("b") == 2 && link.maxRadius == 7);
    EXPECT(link.oneWay && !link.enabled);
    const SubGraph part{"s", area};
    EXPECT(part.id == "s" && part.area == area);
    const GraphSettings graph{true, 1, 2};
    EXPECT(graph.textbook && graph.borderSpacing == 1 && graph.interiorSpacing == 2);
    const MapContents map{1, 2, 3, {"a"}, {{"r", region}}, {zone}, {obstacle}, {link}, {part}, graph};
    EXPECT(map.maxSlope == 1 && map.weldDistance == 2 && map.erodedBy == 3 && map.costComponents[0] == "a");
    EXPECT(map.regions.at("r") == region && map.zones[0] == zone && map.obstacles[0] == obstacle);
    EXPECT(map.links[0] == link && map.subGraphs[0] == part && map.graph == graph);
    const MapData data{Mesh{{Vec3{}}, {MeshFace{{7}, 8}}, {"r"}}, map, {{"a", {}}}, {"w"}};
    EXPECT(data.mesh.vertices.size() == 1 && data.mesh.faces[0].vertices[0] == 7 && data.mesh.faces[0].region == 8U);
    EXPECT(data.mesh.regionNames[0] == "r" && data.contents == map && data.agents.contains("a"));
    EXPECT(data.warnings[0] == "w");
}

void checkSearchStructs() {
    const Query query{{1, 0, 0}, {2, 0, 0}, AgentProfile{3, {{"a", 4}}, {{"b", 5}}}, 6, Replanner::ScratchLazy};
    EXPECT(query.from.x == 1 && query.to.x == 2 && query.agent.radius == 3 && query.agent.weights.at("a") == 4);
    EXPECT(query.agent.access.at("b") == 5 && query.snap == 6 && query.replanner == Replanner::ScratchLazy);
    const Route route{{Vec3{}}, {LinkUse{"l", 1}}, 2, 3, 4, {{"a", 5}}};
    EXPECT(route.points.size() == 1 && route.links[0].id == "l" && route.links[0].point == 1 && route.length == 2);
    EXPECT(route.cost == 3 && route.graphCost == 4 && route.costByComponent.at("a") == 5);
    const Effort effort{1, 2};
    EXPECT(effort.expanded == 1 && effort.startEdgesPriced == 2);
    const SearchEvent event{Kind::Priced, 1, 2, 3, 4};
    EXPECT(event.kind == Kind::Priced && event.node == 1 && event.via == 2 && event.before == 3 && event.after == 4);
    const WorldSummary summary{1, 2, 3, 4, 5};
    EXPECT(summary.faces == 1 && summary.area == 2 && summary.islands == 3 && summary.nodes == 4 && summary.edges == 5);
    const PlanningBudget budget{1, std::chrono::nanoseconds(2)};
    EXPECT(budget.steps == 1 && budget.time.count() == 2);
    const CrowdFrame frame{1, std::chrono::nanoseconds(2), 3};
    EXPECT(frame.work == 1 && frame.time.count() == 2 && frame.waiting == 3);
    const CrowdAgent agent{{1, 0, 0}, {2, 0}, Progress::Failed, true, false};
    EXPECT(agent.position.x == 1 && agent.velocity.x == 2 && agent.progress == Progress::Failed);
    EXPECT(agent.isWaiting && !agent.isOnLink && Error{"e"}.message == "e");
}

void checkDefaults() {
    EXPECT(Area{} == Area{{}, 0, 1, std::nullopt} && Obstacle{}.enabled);
    EXPECT(Link{} == Link{"", {}, {}, {}, {}, std::nullopt, false, true} && AgentProfile{} == AgentProfile{0, {}, {}});
    EXPECT(MapContents{} == MapContents{89, 0.001, 0, {"distance"}, {}, {}, {}, {}, {}, {false, {}, {}}});
    EXPECT(Query{}.snap == 0 && Query{}.replanner == Replanner::Incremental);
    EXPECT(PlanningBudget{}.steps == Search::toTheEnd && PlanningBudget{}.time == std::chrono::hours(1));
}

class EventLog final : public SearchObserver {
public:
    void onEvent(const SearchEvent& event) override { kinds.insert(event.kind); }

    std::set<Kind> kinds;
};

/// Two squares of 10. The east one is a bog.
World buildField() {
    const Mesh mesh{{{0, 0, 0}, {10, 0, 0}, {20, 0, 0}, {0, 0, 10}, {10, 0, 10}, {20, 0, 10}},
                    {{{0, 1, 4, 3}, {}}, {{1, 2, 5, 4}, 0}},
                    {"bog"}};
    MapContents contents;
    contents.regions["bog"].costs["distance"] = 3;
    EXPECT(!World::build({}, {}).error().message.empty());
    return World::build(mesh, contents, 1).value();
}

void editAndRepair(World& world, Search& search) {
    const Area band{{{4, -1}, {6, -1}, {6, 11}, {4, 11}}};
    EXPECT(world.setZone({"spill", "bog", band}) && costs(search, 7 + 11 * 3));
    EXPECT(world.removeZone("spill") && world.setObstacle({"door", band}) && world.contents().obstacles.size() == 1);
    EXPECT(search.advance() == Status::NoPath && !search.reason().empty());
    EXPECT(std::abs(search.partialRoute().points.back().x - 4) < 0.1);
    EXPECT(world.setLink({"jump", {3, 0, 5}, {7, 0, 5}, {{"distance", 10}}}) && costs(search, 42));
    Route route;
    search.readRoute(route);
    EXPECT(route.links.at(0).id == "jump" && route.points.at(route.links[0].point) == Vec3{3, 0, 5});
    EXPECT(world.removeLink("jump") && world.removeObstacle("door") && !world.removeObstacle("door"));
    search.moveStart({2, 0, 5});
    EXPECT(costs(search, 35));
}

void playOnAField() {
    World world = buildField();
    EXPECT(world.summary().area == 200 && world.summary().islands == 1);
    EXPECT(world.floorHeights({5, 5}) == std::vector<double>{0});
    Search search = Search::begin(world, {{1, 0, 5}, {19, 0, 5}}).value();
    EventLog log;
    EXPECT(search.advance(0) == Status::Pending && search.advance(Search::toTheEnd, &log) == Status::Found);
    EXPECT(log.kinds.contains(Kind::Settled) && search.effort().expanded > 0 && costs(search, 36));
    editAndRepair(world, search);

    const World moved = std::move(world);
    Search copy = search;
    EXPECT(copy.restart({{1, 0, 1}, {4, 0, 5}, {0.5}}) && costs(copy, 5) && costs(search, 35));
    search = copy;
    EXPECT(costs(search, 5) && !search.restart({{}, {}, {-1}}));
}

void walkACrowd() {
    const World world = buildField();
    Crowd first(world);
    const AgentId id = first.add({{1, 0, 5}, {9, 0, 5}, {0.3}, 1}, 2).value();
    Crowd crowd = std::move(first);
    EXPECT(crowd.agent(id)->progress == Progress::Travelling && crowd.send(id, {6, 0, 5}));
    for (int frame = 0; frame < 100; ++frame) {
        crowd.update(0.05, {});
    }
    EXPECT(crowd.agent(id)->progress == Progress::Arrived && std::abs(crowd.agent(id)->position.x - 6) < 0.5);
    EXPECT(crowd.send(id, {90, 0, 5}) && crowd.update(0.05, {}).waiting == 0);
    EXPECT(crowd.agent(id)->progress == Progress::Failed && !crowd.reason(id)->empty());
    EXPECT(crowd.remove(id) && !crowd.agent(id));
}

void recordOnAMapFile(const std::filesystem::path& path, const std::filesystem::path& recording) {
    const MapData map = readMap(path).value();
    const World world = World::build(map.mesh, map.contents).value();
    Search search = Search::begin(world, {{18, 0, 10}, {18, 0, 18}, map.agents.at("guard")}).value();
    Recorder first(world);
    Recorder recorder = std::move(first);
    EXPECT(costs(search, 8));
    recorder.note(search);
    recorder.note(search, "guard");
    std::filesystem::remove(recording);
    EXPECT(recorder.save(recording) && std::filesystem::remove(recording));
}

} // namespace

int main(int count, char** arguments) {
    try {
        EXPECT(count == 3);
        checkMapStructs();
        checkSearchStructs();
        checkDefaults();
        playOnAField();
        walkACrowd();
        recordOnAMapFile(arguments[1], arguments[2]);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
