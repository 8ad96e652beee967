#include "algorithms/incremental_searcher.hpp"
#include "app_support/sessions.hpp"
#include "script/world_edits.hpp"
#include "search/planner.hpp"

namespace sightline::test {
namespace {

/// What the search says of each node that the search has reached, whatever order it lists them in.
using Values = std::map<NodeNumber, std::tuple<double, double, std::optional<double>, NodeNumber>>;

Values valuesOf(const incremental::Values& search) {
    const auto nameAt = [&](NodeSlot slot) { return slot == noSlot ? noNode : search.nodes[slot].name; };
    Values values{{noNode, {search.startRhs, 0, {}, nameAt(search.next)}}};
    for (const incremental::NodeValues& node : search.nodes) {
        if (node.isClosed() || node.isInU()) {
            values[node.name] = {node.g, node.rhs, node.isClosed() ? node.startEdge : std::nullopt, nameAt(node.via)};
        }
    }
    return values;
}

/// Runs a second search through the same history a step at a time, and notes its state after each.
std::map<Cursor, Values> runForward(const Session& session) {
    const Timeline& timeline = session.debugger().timeline();
    World world = build(session.source()->mesh, mapAt(timeline.at(0)->revision).contents);
    NodeNames names(world);
    Search second = begin(world, timeline.at(0)->query);
    Planner::of(second).makeRepeatable();
    incremental::GraphSearcher search(std::move(second), &names);
    std::map<Cursor, Values> moments;
    for (std::size_t index = 0; index < timeline.size(); ++index) {
        const Replan& replan = *timeline.at(index);
        EXPECT_TRUE(bringUpTo(world, mapAt(replan.revision).contents));
        names.catchUp(world);
        if (replan.isNewPlan) {
            EXPECT_TRUE(search.restart(replan.query));
        } else if (search.query().from != replan.query.from) {
            search.moveStart(replan.query.from);
        }
        for (std::size_t step = 0; step <= replan.stepCount(); ++step) {
            search.advance(step == 0 ? 0 : 1);
            moments[{index, step}] = valuesOf(search.values());
        }
    }
    return moments;
}

TEST(Timelines, SeekingToAnyStepEqualsRunningForwardToIt) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        Random random(seed);
        const auto session = openSample(seed % 2 == 0 ? "outpost" : "tiny");
        for (int i = 0; i < 8; ++i) {
            editAtRandom(*session, random);
        }
        const std::map<Cursor, Values> moments = runForward(*session);
        const Revision document = session->document().revision();
        Debugger& debugger = session->debugger();
        for (int jump = 0; jump < 40; ++jump) {
            const auto& [cursor, expected] =
                *std::next(moments.begin(), random.below(static_cast<int>(moments.size())));
            debugger.seek(cursor);
            ASSERT_EQ(valuesOf(incremental::State::valuesOf(debugger.snapshot())), expected)
                << "seed " << seed << " at " << cursor.replan << ':' << cursor.step;
            ASSERT_EQ(valuesOf(dynamic_cast<incremental::GraphSearcher&>(debugger.searcherAt(cursor.step)).values()),
                      expected);
            ASSERT_TRUE(editsBetween(session->world().contents(), mapAt(debugger.replan()->revision).contents).empty());
            ASSERT_THAT(errorOf(debugger.verify()), "no error");
        }
        EXPECT_EQ(session->document().revision(), document);
    }
}

TEST(Timelines, EditingInThePastDropsLaterStepsUntilItIsUndone) {
    const auto session = openSample("tiny");
    addBox(*session, "first", rectangle(8, 4, 9, 7));
    addBox(*session, "second", rectangle(2, 1, 3, 5));
    const Revision latest = session->document().revision();
    session->debugger().seek({0, 3});
    moveAgent(*session, {1, 0, 1});
    EXPECT_EQ(session->debugger().timeline().size(), 2U);
    EXPECT_EQ(session->debugger().timeline().at(0)->stepCount(), 3U);
    EXPECT_EQ(session->world().contents().obstacles.size(), 1U);
    EXPECT_TRUE(session->debugger().verify());
    session->undo();
    EXPECT_EQ(session->document().revision(), latest);
    EXPECT_EQ(session->debugger().timeline().size(), 3U);
    EXPECT_EQ(session->world().contents().obstacles.size(), 3U);
}

TEST(Timelines, ARebuildIsOneMoreReplanThatCanBeRewoundPast) {
    const auto session = openSample("tiny");
    addBox(*session, "box", rectangle(8, 4, 9, 7));
    session->edit("Widen", [](MapFile& map) { floorsOf(map)->front().points[2].x = 20; });
    finishRebuild(*session);
    Debugger& debugger = session->debugger();
    ASSERT_EQ(debugger.timeline().size(), 3U);
    debugger.seek({0, 2});
    EXPECT_EQ(session->world().summary().area, 96);
    EXPECT_TRUE(debugger.verify());
    session->edit("Textbook off", [](MapFile& map) { map.contents.graph.textbook = false; });
    finishRebuild(*session);
    EXPECT_EQ(debugger.timeline().size(), 2U);
    session->undo();
    EXPECT_EQ(debugger.timeline().size(), 3U);
    EXPECT_EQ(session->world().summary().area, 128);
}

TEST(Timelines, TheOldestReplansGiveWayToTheMemoryBudget) {
    const auto replan = openSample("outpost")->debugger().replan();
    Timeline timeline(10 * replan->memory());
    for (int i = 0; i < 50; ++i) {
        timeline.append(replan);
    }
    EXPECT_EQ(timeline.size(), 10U);
    EXPECT_EQ(timeline.cursorAt(timeline.positionOf({7, 5})), (Cursor{7, 5}));
    EXPECT_EQ(timeline.positionOf({0, 0}), 0U);
}

TEST(Explanations, TheTinyMapReadsAsItWouldByHand) {
    const auto session = openSample("tiny");
    const Replan& replan = *session->debugger().replan();
    // The crate's corner (7, 5) has a node at (7.5, 5.207), which is 3.70 from the goal at (11, 4).
    EXPECT_EQ(replan.explain(3).sentence, "n7 settles: g falls from ∞ to 3.70, with the parent goal.");
    EXPECT_EQ(replan.explain(4).sentence, "n7 is priced: the start has no edge to it.");
    const auto litAt = [&](std::size_t step) {
        std::string lit;
        for (const std::size_t line : replan.explain(step).lines) {
            lit += replan.algorithm().info().pseudoCode.at(line);
        }
        return lit;
    };
    EXPECT_THAT(litAt(4), testing::HasSubstr("price c(start, u)"));
    EXPECT_THAT(litAt(replan.stepCount()), testing::HasSubstr("follow the parents"));
    const NodeNumber subject = replan.first->nameAt(replan.eventsOf(4).front().node);
    EXPECT_EQ(session->debugger().timeline().historyOf(subject, {0, 4}, 9).size(), 3U);
}

TEST(Breakpoints, PlayingStopsAtAKindOfEventOrAtANode) {
    const auto session = openSample("tiny");
    Playback& playback = session->playback();
    Debugger& debugger = session->debugger();
    const auto play = [&] {
        playback.togglePlay(debugger);
        while (playback.isPlaying()) {
            playback.tick(debugger, 1);
        }
    };
    playback.breakpoints.kinds = {&incremental::priced};
    play();
    EXPECT_EQ(debugger.cursor().step, 2U);
    playback.breakpoints = {{debugger.snapshot().nameAt(debugger.replan()->eventsOf(5).front().node)}, {}, true};
    play();
    EXPECT_EQ(debugger.cursor().step, 5U);
    EXPECT_EQ(playback.stopReason(), "Breakpoint on n8");
}

TEST(Breakpoints, ACorruptedSearchBreaksAnInvariant) {
    const auto session = openSample("tiny");
    Debugger& debugger = session->debugger();
    Replan corrupted = *debugger.replan();
    std::ranges::find(corrupted.events, &incremental::rhsChanged, &TraceEvent::kind)->after += 1;
    Timeline timeline;
    timeline.append(std::make_shared<const Replan>(corrupted));
    debugger.replaceTimeline(timeline, {0, 0});
    session->playback().breakpoints.onBrokenInvariant = true;
    debugger.seek({0, 1});
    EXPECT_THAT(errorOf(debugger.verify()), testing::HasSubstr("breaks an invariant"));
    session->playback().togglePlay(debugger);
    session->playback().tick(debugger, 0.2);
    EXPECT_THAT(session->playback().stopReason(), testing::HasSubstr("breaks an invariant"));
}

} // namespace
} // namespace sightline::test
