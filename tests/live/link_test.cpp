#include "app_support/sessions.hpp"
#include "debugger/recording.hpp"
#include "live/client.hpp"
#include "loopback.hpp"
#include "script/world_edits.hpp"
#include "support/temporary_folder.hpp"
#include "support/turned_scenes.hpp"

#include <sightline/live_link.hpp>
#include <sightline/sightline.h>

#include <future>

namespace sightline::test {
namespace {

using testing::HasSubstr;

/// A game with a live link, and an editor's session that attaches to it.
class Attaching : public testing::Test {
protected:
    Attaching() { setenv("XDG_STATE_HOME", (folder / "state").c_str(), 1); }

    void open(World built, const std::string& token = "", std::uint16_t port = 0) {
        link.reset();
        world.emplace(std::move(built));
        link.emplace(valueOf(LiveLink::open(*world, {.port = port, .token = token})));
    }

    static World yard() { return build(squareFloor(20, 2), withObstacles({rectangle(8, 5, 12, 15)})); }

    void attach(const std::string& token = "") {
        session = valueOf(attachSession({std::to_string(link->port()), token}));
        tickUntil([&] { return link->isAttached(); });
    }

    void tickUntil(const std::function<bool()>& condition) {
        const Deadline deadline(std::chrono::seconds(60));
        while (!condition()) {
            if (deadline.hasPassed()) {
                throw std::runtime_error("the test has waited a minute in vain");
            }
            if (link) {
                link->applyEdits(*world);
            }
            if (!session || !session->tick(0.01)) {
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
            }
        }
    }

    /// Makes one more edit, and waits until the editor shows it. All that came before it has then arrived too.
    void catchUp() {
        const std::string id = "marker " + std::to_string(++markers);
        expectDone(world->setObstacle({id, areaOf(rectangle(0, 0, 1, 1)), false}));
        tickUntil([&] { return findById(session->map().contents.obstacles, id) != nullptr; });
    }

    Search search(const std::string& name = "") {
        Search made = valueOf(Search::begin(*world, {{2, 0, 10}, {18, 0, 10}, {0.3}}));
        made.setName(name);
        made.advance();
        return made;
    }

    const ReplanLog& log() const { return session->player()->log(); }
    Attachment& game() const { return *session->attachment(); }

    TemporaryFolder folder;
    std::optional<World> world;
    std::optional<LiveLink> link;
    std::unique_ptr<Session> session;
    int markers = 0;
};

TEST_F(Attaching, AnEditorThatAttachesLateFindsWhatTheGameFindsOnTurnedLevels) {
    const char* asked = std::getenv("SIGHTLINE_LIVE_SEEDS");
    for (std::uint64_t seed = 0; seed < (asked != nullptr ? std::stoul(asked) : 6); ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        Random random(seed);
        const LatticeScene scene = LatticeScene::atRandom(random);
        const SceneTransform transform = SceneTransform::atRandom(random);
        const auto anyCell = [&] {
            return std::array{random.below(LatticeScene::cells), random.below(LatticeScene::cells)};
        };
        const auto anyPoint = [&] { return transform.place(scene.middleOf(anyCell())); };
        open(build(scene.mesh(transform), scene.contents(transform)));
        Crowd crowd(*world);
        std::vector<Search> searches;
        std::vector<AgentId> agents;
        for (int i = 0; i < 4; ++i) {
            const Query query{anyPoint(), anyPoint(), {scene.step * 0.1 * i}, scene.step * (i % 2)};
            searches.push_back(valueOf(Search::begin(*world, query)));
            agents.push_back(valueOf(crowd.add(query, scene.step)));
        }
        for (int frame = 0; frame < 50; ++frame) {
            if (frame == 10) {
                attach();
            }
            if (const std::array corner = anyCell(); random.chance(0.2)) {
                const Area area = transform.place(scene.outlineOf({corner, {corner[0] + 1, corner[1] + 2}}));
                expectDone(world->setObstacle({"crate " + std::to_string(random.below(3)), area, random.chance(0.7)}));
            }
            const auto chosen = static_cast<std::size_t>(random.below(4));
            (searches[chosen].*(random.chance(0.5) ? &Search::moveStart : &Search::moveGoal))(anyPoint());
            searches[chosen].advance(random.chance(0.8) ? Search::toTheEnd : 3);
            expectDone(crowd.send(agents[chosen], anyPoint()));
            crowd.update(0.06, {40});
        }
        catchUp();
        EXPECT_GT(log().end(), 40U);
        for (const ReplanRow& row : log().rows()) {
            EXPECT_EQ(row.mismatch, "") << row.search << ", " << row.cause;
        }
        EXPECT_EQ(game().notice, "");
        EXPECT_EQ(log().contents(), world->contents());
        const Walker& last = log().crowd().at(log().crowd().end()).walkers.at(3);
        EXPECT_LT(distance(last.position, crowd.agent(agents[3])->position), 1e-3);
    }
}

TEST_F(Attaching, ARepairInTheGameIsARepairInTheEditor) {
    open(yard());
    attach();
    Search guard = search("guard");
    expectDone(world->setObstacle({"cart", areaOf(rectangle(14, 2, 15, 11))}));
    const std::size_t before = guard.effort().expanded + guard.effort().startEdgesPriced;
    guard.advance();
    tickUntil([&] { return session->debugger().replan()->logged == 1; });
    const ReplanRow& row = log().rows().back();
    EXPECT_EQ(std::tie(row.search, row.cause), std::tuple("guard", "cart added"));
    EXPECT_EQ(row.steps, guard.effort().expanded + guard.effort().startEdgesPriced - before);
    EXPECT_NE(session->debugger().replan()->repair, nullptr);
    EXPECT_EQ(session->debugger().replan()->route.points, guard.route().points);
}

TEST_F(Attaching, SteppingHoldsTheViewWhileTheGameRunsOn) {
    open(yard());
    attach();
    Search guard = search();
    tickUntil([&] { return session->debugger().replan()->logged == 0; });
    session->playback().stepBack(session->debugger());
    const Cursor held = session->debugger().cursor();
    guard.moveStart({3, 0, 3});
    guard.advance();
    tickUntil([&] { return log().end() == 2; });
    EXPECT_EQ(session->debugger().cursor(), held);
    session->goLive();
    tickUntil([&] { return session->debugger().replan()->logged == 1; });
    EXPECT_FALSE(session->document().hasUnsavedWork());
}

TEST_F(Attaching, WithTheTokenAnEditGoesToTheGameAndCanBeUndone) {
    open(yard(), "open sesame");
    attach("open sesame");
    addBox(*session, "cart", rectangle(2, 2, 4, 4));
    tickUntil([&] { return session->map().contents.obstacles.size() == 2; });
    EXPECT_EQ(world->contents().obstacles.back().id, "cart");
    session->undo();
    tickUntil([&] { return session->map().contents.obstacles.size() == 1; });
    EXPECT_EQ(world->contents().obstacles.size(), 1U);
}

TEST_F(Attaching, AChangedLinkIsReplacedInOneEditOrNotAtAll) {
    open(yard(), "key");
    expectDone(world->setLink({"jump", {1, 0, 1}, {5, 0, 1}}));
    attach("key");
    session->edit("Move", [](MapFile& file) { file.contents.links[0].to.x = 6; });
    tickUntil([&] { return world->contents().links.at(0).to.x == 6; });
    catchUp();
    session->edit("Move", [](MapFile& file) { file.contents.links[0].to.x = 1e30; });
    tickUntil([&] { return !game().notice.empty(); });
    EXPECT_EQ(world->contents().links.at(0).to.x, 6);
}

TEST_F(Attaching, TheEditorsOwnReplanRepairsItsLastOneAndTakesItsPlace) {
    open(yard());
    attach();
    Search guard = search();
    for (int i = 0; i < 5; ++i) {
        expectDone(world->setObstacle({"cart " + std::to_string(i), areaOf(rectangle(14, 2 + i, 15, 11 + i))}));
        catchUp();
        tickUntil([&] { return session->debugger().replan()->search == "search 1"; });
    }
    const Debugger& debugger = session->debugger();
    EXPECT_EQ(debugger.timeline().size(), 2U);
    EXPECT_LE(debugger.replan()->edits.size(), 2U);
    guard.advance();
    EXPECT_NEAR(debugger.replan()->route.cost, guard.route().cost, 1e-9);
    tickUntil([&] { return debugger.replan()->logged == 1; });
    EXPECT_EQ(debugger.timeline().size(), 2U);
    EXPECT_EQ(debugger.replan()->mismatch, "");
}

TEST_F(Attaching, ManyCrowdsComeAndGoAndTheClockRunsOn) {
    open(yard());
    attach();
    std::deque<Crowd> crowds;
    for (int i = 0; i < 70; ++i) {
        valueOf(crowds.emplace_back(*world).add({{1, 0, 1}, {1, 0, 19}, {0.3}}, 1));
    }
    const auto run = [&](std::size_t paused) {
        for (int frame = 0; frame < 10; ++frame) {
            for (std::size_t i = paused; i < crowds.size(); ++i) {
                crowds[i].update(0.0625, {});
            }
        }
        catchUp();
    };
    const auto latest = [&] { return log().crowd().at(log().crowd().end()); };
    run(0);
    EXPECT_EQ(log().end(), 70U);
    const double before = latest().seconds;
    run(1);
    EXPECT_NEAR(latest().seconds - before, 0.625, 1e-3);
    crowds.pop_front();
    tickUntil([&] { return latest().walkers.size() == 69; });

    // What a second editor needs to be told is no news to the first.
    const auto second = valueOf(attachSession({std::to_string(link->port()), ""}));
    tickUntil([&] {
        run(0);
        second->tick(0.01);
        return second->player()->log().end() == 69;
    });
    EXPECT_EQ(log().end(), 70U);
}

TEST_F(Attaching, WithoutTheTokenNoEditIsTaken) {
    for (const auto& [wanted, given] :
         {std::pair{"key", ""}, {"key", "ke"}, {"key", "keykey"}, {"", ""}, {"", "key"}}) {
        open(yard(), wanted);
        const LoopbackSocket editor(link->port());
        editor.write(live::editorGreetingLine(given));
        EXPECT_FALSE(valueOf(live::readGameGreeting(editor.readLine())).takesEdits);
        editor.write(live::lineOf({0, op::Remove<Obstacle>{world->contents().obstacles[0].id}, {}, {}, {}}));
        const std::string reply = editor.readLine();
        EXPECT_THAT(*given != 0 ? editor.readLine() : reply, HasSubstr("takes no edits without its token"));
        EXPECT_EQ(link->applyEdits(*world), 0U);
    }
}

TEST_F(Attaching, AMalformedMessageIsRefusedAndTheGameCarriesOn) {
    open(yard(), "key");
    for (const char* greeting : {"GET / HTTP/1.1\r\n", R"({"format": "sightline-replay", "version": 1, "live": 2})"
                                                       "\n"}) {
        const LoopbackSocket stranger(link->port());
        stranger.write(greeting);
        EXPECT_THAT(stranger.readLine(), testing::StartsWith(R"({"refused":)"));
        EXPECT_EQ(stranger.readLine(), "");
    }
    const LoopbackSocket editor(link->port());
    editor.write(live::editorGreetingLine("key"));
    EXPECT_TRUE(valueOf(live::readGameGreeting(editor.readLine())).takesEdits);
    for (const auto& [line, cause] : {std::pair{"{\xFF", "refused"},
                                      {R"({"op": "add_obstacle", "id": "a"})", "outline"},
                                      {R"({"op": "rebuild", "map": "other.obj"})", "is not an edit"}}) {
        editor.write(std::string(line) + '\n');
        EXPECT_THAT(editor.readLine(), HasSubstr(cause));
    }
    editor.write(std::string(100'000, 'x'));
    EXPECT_EQ(editor.readLine(), "");
    attach("key");
    catchUp();
    EXPECT_EQ(log().contents(), world->contents());
}

TEST_F(Attaching, AnEditThatTheWorldRefusesIsReported) {
    open(yard(), "key");
    attach("key");
    addBox(*session, "bow tie", {{0, 0}, {2, 2}, {2, 0}, {0, 2}});
    tickUntil([&] { return !game().notice.empty(); });
    EXPECT_THAT(game().notice, HasSubstr("crosses itself"));
}

TEST_F(Attaching, ASlowEditorMissesSearchesButNoEdits) {
    open(yard());
    attach();
    // The editor reads nothing meanwhile, and these names fill every buffer on the way.
    constexpr std::size_t count = 600;
    for (std::size_t i = 0; i < count; ++i) {
        search(std::string(50'000, 'n'));
        if (i % 20 == 0) {
            expectDone(world->setObstacle({"cart", areaOf(rectangle(2, 1, 3, 2 + 0.01 * static_cast<double>(i)))}));
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
    }
    catchUp();
    EXPECT_THAT(game().notice, HasSubstr("The game left out " + std::to_string(count - log().end()) + " searches"));
    EXPECT_EQ(log().contents(), world->contents());
    EXPECT_EQ(log().mismatchCount(), 0U);
}

TEST_F(Attaching, EitherSideMayVanishAndComeBack) {
    open(yard());
    attach();
    session.reset();
    tickUntil([&] { return !link->isAttached(); });
    search();
    attach();
    search();
    catchUp();

    const std::uint16_t port = link->port();
    link.reset();
    tickUntil([&] { return !game().isConnected(); });
    open(yard(), "", port);
    tickUntil([&] { return game().isConnected() && link->isAttached(); });
    search();
    catchUp();
    EXPECT_EQ(log().end(), 2U);
    EXPECT_EQ(log().contents(), world->contents());

    open(build(squareFloor(30, 1), {}), "", port);
    tickUntil([&] { return game().hasOtherMap(); });
    EXPECT_EQ(log().end(), 2U);
}

TEST_F(Attaching, ADivergenceIsReportedAndAPathIsNeverFollowed) {
    LoopbackSocket fake;
    auto attaching = std::async(std::launch::async, [port = fake.port()] {
        return attachSession({std::to_string(port), ""});
    });
    fake.acceptOne();
    fake.write(live::gameGreetingLine(yard().surface(), {}, false));
    session = valueOf(attaching.get());
    fake.write(R"({"op": "plan", "from": [2,0,10], "to": [18,0,10], "expect": {"status": "found", "graph_cost": 17}})"
               "\n");
    tickUntil([&] { return session->debugger().replan()->logged == 0; });
    EXPECT_EQ(log().mismatchCount(), 1U);
    EXPECT_EQ(session->debugger().replan()->mismatch, "expected the graph cost 17, but it is 16");
    fake.write(R"({"op": "rebuild", "map": "other.obj"})"
               "\n");
    tickUntil([&] { return !game().isConnected(); });
    EXPECT_THAT(game().loss(), HasSubstr("line 3: \"rebuild\" names a file"));
}

TEST_F(Attaching, ABugReportOfAGameStandsAlone) {
    open(yard());
    attach();
    const double cost = search().route().cost;
    tickUntil([&] { return session->debugger().replan()->logged == 0; });
    expectDone(saveRecording(session->debugger().timeline(), folder / "bug.jsonl"));
    std::filesystem::remove_all(folder / "state");
    EXPECT_EQ(valueOf(openSessionFile(folder / "bug.jsonl"))->debugger().replan()->route.cost, cost);
}

TEST_F(Attaching, WhatCannotBeOpenedSaysWhy) {
    open(yard());
    const World other = yard();
    EXPECT_EQ(LiveOptions{}.address, "127.0.0.1");
    EXPECT_THAT(errorOf(LiveLink::open(*world, {.port = 0})), HasSubstr("already has a live link"));
    EXPECT_THAT(errorOf(LiveLink::open(other, {.port = link->port()})), HasSubstr("cannot listen on port"));
    EXPECT_THAT(errorOf(LiveLink::open(other, {.address = "my desk"})), HasSubstr("is not an IP address"));
    const std::string port = std::to_string(link->port());
    link.reset();
    EXPECT_THAT(errorOf(attachSession({port, ""})), HasSubstr(port + ": no game is listening"));
    for (const auto& [typed, read] : {std::pair{"", "127.0.0.1:7447"},
                                      {" 80 ", "127.0.0.1:80"},
                                      {"localhost:9", "127.0.0.1:9"},
                                      {"::1", "[::1]:7447"},
                                      {"[::1]:5", "[::1]:5"},
                                      {":5", "127.0.0.1:5"}}) {
        EXPECT_EQ(valueOf(live::Address::parse(typed)).text(), read);
    }
    EXPECT_THAT(errorOf(live::Address::parse("70000")), HasSubstr("not a port"));
    EXPECT_THAT(errorOf(live::Address::parse("my desk")), HasSubstr("not an address"));
}

TEST_F(Attaching, AGameInCCanOpenIt) {
    sightline_map* map = sightline_map_read(SIGHTLINE_TESTS "/../maps/outpost.sightline.json", nullptr);
    sightline_world* own = sightline_world_build(map, nullptr);
    sightline_live_options options = sightline_default_live_options();
    options.port = 0;
    options.token = "key";
    sightline_live* live = sightline_live_open(own, &options, nullptr);
    ASSERT_NE(live, nullptr);
    session = valueOf(attachSession({std::to_string(sightline_live_port(live)), "key"}));
    tickUntil([&] { return sightline_live_is_attached(live); });
    session->edit("Dry the mud", [](MapFile& file) { file.contents.regions.begin()->second.costs["distance"] = 7; });
    tickUntil([&] { return sightline_live_apply_edits(live, nullptr) == 1; });
    tickUntil([&] { return session->map().contents.regions.begin()->second.costs.at("distance") == 7; });
    // They may go in any order.
    sightline_world_destroy(own);
    sightline_live_destroy(live);
    sightline_map_destroy(map);
}

} // namespace
} // namespace sightline::test
