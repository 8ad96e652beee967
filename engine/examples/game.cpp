// A small game with no window. Guards patrol a yard and chase the player. The player opens a gate for a squad, and the
// bridge falls before the squad gets to it. A sentry paces through the yard gate, which only the editor shuts.
//
// With `--live PORT TOKEN`, it runs in real time until it is stopped, and `sightline attach PORT --token TOKEN` watches
// it.
//
//   z = 0  +--------+----------------+      +-------+
//          | squad  |                +bridge+       |
//          |       gate      ####    +------+ camp  |
//          |        |        ####gate| river|       |
//          +--------+  guards        +------+       |
//          | player                   causeway      |
//   z = 30 +-------------------------+------+-------+
#include <sightline/crowd.hpp>
#include <sightline/spatial_query.hpp>
#ifdef GAME_HAS_LIVE_LINK
#include <sightline/live_link.hpp>
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <set>
#include <stdexcept>
#include <thread>

using namespace sightline;

namespace {

constexpr double frameSeconds = 1.0 / 60;
constexpr double personRadius = 0.4;
constexpr Vec3 camp{52, 0, 8};

/// A real game would show the message, or carry on without the thing that failed.
template <class Value>
Value must(Result<Value> result) {
    if (!result) {
        throw std::runtime_error(result.error().message);
    }
    if constexpr (!std::is_void_v<Value>) {
        return std::move(*result);
    }
}

double gapBetween(Vec3 a, Vec3 b) {
    return std::hypot(a.x - b.x, a.z - b.z);
}

Area box(double x0, double z0, double x1, double z1) {
    return {.outline = {{x0, z0}, {x1, z0}, {x1, z1}, {x0, z1}}};
}

World buildLevel() {
    Mesh mesh;
    for (const Area& floor : {box(0, 0, 38, 30), box(38, 4, 44, 7), box(38, 25, 44, 28), box(44, 0, 60, 30)}) {
        MeshFace& face = mesh.faces.emplace_back();
        for (const Vec2 corner : floor.outline) {
            face.vertices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back({corner.x, 0, corner.z});
        }
    }
    MapContents contents;
    contents.obstacles = {{"north wall", box(11.7, 0, 12.3, 8)},
                          {"gate", box(11.7, 8, 12.3, 10)},
                          {"south wall", box(11.7, 10, 12.3, 18)},
                          {"back wall", box(0, 17.4, 11.7, 18)},
                          {"barn", box(22, 9, 29, 16)},
                          {.id = "yard gate", .area = box(29, 15, 38, 16), .enabled = false},
                          {.id = "fallen bridge", .area = box(38.5, 3.5, 43.5, 7.5), .enabled = false, .isHole = true}};
    return must(World::build(mesh, contents));
}

class Game {
public:
    Game() {
        must(world_.prepare(person_));
        player_ = add({"player", 0xFFFFFF}, {2, 0, 26}, {2, 0, 26}, {});
        for (const Vec3 post : {Vec3{32, 0, 12}, Vec3{33, 0, 20}, Vec3{26, 0, 4}}) {
            guards_.push_back(add({"guard", 0xE69F00}, post, post, patrolling));
        }
        for (int row = 0; row < 4; ++row) {
            for (int file = 0; file < 3; ++file) {
                squad_.push_back(add({"soldier", 0x56B4E9}, {2.0 + file, 0, 3.0 + row}, camp,
                                     {.speed = 3, .acceleration = 12, .takesPartialRoutes = true}));
            }
        }
        sentry_ = add({"sentry", 0xCC79A7}, beat[0], beat[0], {.speed = 4, .acceleration = 12});
    }

    /// Returns whether the game goes on.
    bool playFrame() {
        movePlayer();
        thinkForGuards();
        thinkForSentry();
        watchSquad();
        // A budget in steps makes every run the same. A game would rather give one in time.
        crowd_.update(frameSeconds, {.steps = 200});
        watchSpacing();
        return !told_.contains("the squad has gathered at the camp");
    }

    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] double leastSpacing() const { return leastSpacing_; }

private:
    static constexpr Motion patrolling{.speed = 1.5, .acceleration = 6};
    static constexpr Motion chasing{.speed = 3.5, .acceleration = 12, .stoppingDistance = 1.2};

    static constexpr std::array beat{Vec3{36, 0, 10}, Vec3{36, 0, 22}};

    AgentId add(const AgentLabel& label, Vec3 from, Vec3 to, const Motion& motion) {
        const AgentId id = must(crowd_.add({.from = from, .to = to, .agent = person_, .snap = 2}, motion.speed));
        must(crowd_.setMotion(id, motion));
        must(crowd_.setLabel(id, label));
        return everyone_.emplace_back(id);
    }

    [[nodiscard]] CrowdAgent agent(AgentId id) const { return must(crowd_.agent(id)); }

    /// Prints each piece of news once.
    void tell(const std::string& news) {
        if (told_.insert(news).second) {
            std::puts(news.c_str());
            std::fflush(stdout);
        }
    }

    /// The player waits, runs to the gate's lever, and then flees along the wall and away to the south.
    void movePlayer() {
        constexpr double speed = 2.5;
        constexpr Vec3 lever{13.5, 0, 14};
        constexpr Vec3 hideout{18, 0, 28};
        const Vec3 here = agent(player_).position;
        if (gapBetween(here, lever) < 0.5 && !isGateOpen_) {
            isGateOpen_ = true;
            must(world_.switchObstacle("gate", false));
            tell("the player opens the gate");
        }
        const Vec3 aim = isGateOpen_ ? hideout : lever;
        const bool waits = patrolsDone_ < 6 || !told_.contains("the squad waits: it is sealed in by the gate");
        const double share = waits ? 0 : std::min(1.0, speed * frameSeconds / gapBetween(here, aim));
        const Vec3 wanted{std::lerp(here.x, aim.x, share), here.y, std::lerp(here.z, aim.z, share)};
        const Vec3 there = ground_.moveAlongSurface(here, wanted).value_or(here);
        must(crowd_.drive(player_, there, {(there.x - here.x) / frameSeconds, (there.z - here.z) / frameSeconds}));
    }

    void thinkForGuards() {
        const Vec3 player = agent(player_).position;
        for (const AgentId guard : guards_) {
            const CrowdAgent state = agent(guard);
            const std::optional<Raycast> look = sight_.raycast(state.position, player);
            // The creak of the gate makes them look farther.
            if (!isAlarmRaised_ && look && !look->contact &&
                gapBetween(state.position, player) < (isGateOpen_ ? 30 : 6)) {
                isAlarmRaised_ = true;
                tell("a guard sees the player");
            }
            if (isAlarmRaised_) {
                must(crowd_.setMotion(guard, chasing));
                must(crowd_.send(guard, player));
            } else if (state.progress == Progress::Arrived) {
                must(crowd_.send(guard,
                                 ground_.randomPoint(state.position, ++patrolsDone_, 5).value_or(state.position)));
            }
        }
        if (patrolsDone_ >= 6) {
            tell("the guards are on patrol");
        }
        if (std::ranges::all_of(guards_,
                                [&](AgentId guard) { return gapBetween(agent(guard).position, player) < 2.5; })) {
            tell("the guards have caught the player");
        }
    }

    void thinkForSentry() {
        const CrowdAgent sentry = agent(sentry_);
        if (sentry.progress == Progress::Arrived) {
            must(crowd_.send(sentry_, beat[sentry.position.z < 16 ? 1 : 0]));
        }
        if (sentry.distanceLeft > 25) {
            tell("the sentry has to go round the barn");
        }
    }

    void watchSquad() {
        const auto all = [&](Progress progress) {
            return std::ranges::all_of(squad_, [&](AgentId id) { return agent(id).progress == progress; });
        };
        if (!isGateOpen_ && all(Progress::Failed) && !told_.contains("the squad waits: it is sealed in by the gate")) {
            for (const NoRouteCause& cause : must(crowd_.causes(squad_.front()))) {
                if (cause.kind == NoRouteCause::Kind::SealedByObstacle && cause.way == 0) {
                    tell("the squad waits: it is sealed in by the " + cause.ids.at(0));
                }
            }
        }
        for (const AgentId id : squad_) {
            const Vec3 position = agent(id).position;
            if (position.x > 33 && position.z < 8 && ground_.groundAt({41, 0, 5.5})) {
                must(world_.switchObstacle("fallen bridge", true));
                tell("the bridge falls in front of the squad");
            }
            if (position.x > 39 && position.x < 43) {
                tell(position.z < 10 ? "the squad takes the bridge" : "the squad takes the causeway");
            }
        }
        if (all(Progress::Arrived) &&
            std::ranges::all_of(squad_, [&](AgentId id) { return gapBetween(agent(id).position, camp) < 3; })) {
            tell("the squad has gathered at the camp");
        }
    }

    /// The player is left out, since the crowd does not decide where that goes.
    void watchSpacing() {
        for (std::size_t i = 1; i < everyone_.size(); ++i) {
            for (std::size_t j = 1; j < i; ++j) {
                const double gap = gapBetween(agent(everyone_[i]).position, agent(everyone_[j]).position);
                leastSpacing_ = std::min(leastSpacing_, gap / (2 * personRadius));
            }
        }
    }

    AgentProfile person_{.radius = personRadius};
    World world_ = buildLevel();
    SpatialQuery ground_ = must(SpatialQuery::create(world_, person_));
    /// A line of sight is a ray of no width.
    SpatialQuery sight_ = must(SpatialQuery::create(world_, {}));
    Crowd crowd_{world_};
    AgentId player_{};
    AgentId sentry_{};
    std::vector<AgentId> guards_;
    std::vector<AgentId> squad_;
    std::vector<AgentId> everyone_;
    std::set<std::string> told_;
    std::uint64_t patrolsDone_ = 0;
    double leastSpacing_ = 1;
    bool isGateOpen_ = false;
    bool isAlarmRaised_ = false;
};

#ifdef GAME_HAS_LIVE_LINK
[[noreturn]] void playLive(Game& game, const LiveOptions& options) {
    LiveLink link = must(LiveLink::open(game.world(), options));
    std::printf("listening on port %d\n", link.port());
    std::fflush(stdout);
    for (auto next = std::chrono::steady_clock::now();; std::this_thread::sleep_until(next)) {
        link.applyEdits(game.world());
        game.playFrame();
        next += std::chrono::microseconds(static_cast<int>(frameSeconds * 1e6));
    }
}
#endif

} // namespace

int main([[maybe_unused]] int count, [[maybe_unused]] char** arguments) try {
    Game game;
#ifdef GAME_HAS_LIVE_LINK
    if (const std::vector<std::string> words(arguments + 1, arguments + count);
        words.size() == 3 && words[0] == "--live") {
        playLive(game, {.port = static_cast<std::uint16_t>(std::stoul(words[1])), .token = words[2]});
    }
#endif
    int frames = 0;
    while (game.playFrame() && frames < 120 * 60) {
        ++frames;
    }
    std::puts(game.leastSpacing() >= 0.7 ? "nobody walked through anybody" : "two agents overlapped");
    return 0;
} catch (const std::exception& error) {
    std::printf("error: %s\n", error.what());
    return 1;
}
