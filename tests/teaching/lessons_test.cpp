// Lessons that people write, and their quizzes.
#include "app_support/command.hpp"
#include "app_support/mouse.hpp"
#include "document/grid_edits.hpp"
#include "embedded/assets.hpp"
#include "support/temporary_folder.hpp"
#include "teaching/figures.hpp"
#include "teaching/lesson_draft.hpp"
#include "teaching/lesson_files.hpp"

namespace sightline::test {
namespace {

using testing::HasSubstr;

struct Lessons : testing::Test {
    /// A* round the wall, with these further keys on its one line.
    std::string lessonWith(const std::string& keys) {
        folder.write("wall.sightline.json", asset("wall.sightline.json"));
        return folder.write("a.jsonl", R"({"format": "sightline-replay", "version": 1, "map": "wall.sightline.json"}
{"op": "plan", "from": [1.5, 2.5], "to": [5.5, 2.5], "grid": {"neighbours": 4, "heuristic": "manhattan"}, "steps": 2, )" +
                                           keys + '}');
    }

    TemporaryFolder folder;
};

TEST_F(Lessons, AFigureThatIsWrongOrUnknownIsRefusedWithItsLine) {
    EXPECT_EQ(valueOf(requireLesson(lessonWith(R"("say": "{cost} {cost=8.0} {F next} {G (2, 2)} {{%s}")")))
                  .pages.at(0)
                  .script.words,
              "8 8.0 6 1 {%s}");
    for (const auto& [keys, cause] :
         {std::pair{R"("say": "{cost=6}")", "it is 8"},
          {R"("say": "", "formula": "{g n99}")", "n99"},
          {R"("say": "{other cost}")", "other cost"},
          {R"("say": "", "highlight": ["40,1"])", "40,1"},
          {R"("say": "", "hide": ["tabels"])", "tabels"},
          {R"("say": "", "quiz": {"values": ["Z"]})", "\"Z\""},
          {R"("say": "", "ask": [{"question": "?", "answer": "F goal=9", "after": 99}])", "it is 8"}}) {
        EXPECT_THAT(errorOf(loadLesson(lessonWith(keys))),
                    testing::AllOf(HasSubstr("a.jsonl: line 2"), HasSubstr(cause)));
    }
}

TEST_F(Lessons, AMisspeltKeyFailsTheCheckAtAnyDepth) {
    for (const char* keys :
         {R"("say": "", "quizz": true)", R"("say": "", "quiz": {"step": 2})", R"("say": "", "versus": {"gird": {}})",
          R"("say": "", "ask": [{"question": "?", "answer": "cost", "hnit": ""}])"}) {
        const Command check({"check", lessonWith(keys)});
        EXPECT_NE(check.status, 0) << keys;
        EXPECT_THAT(check.err, testing::AllOf(HasSubstr("line 2"), HasSubstr("is not known")));
    }
}

TEST_F(Lessons, KeysOfTheWritersOwnAreOnlyWarnedOfAsInTheFirstRelease) {
    const std::string lesson = lessonWith(R"("say": "", "remark": "mine", "show": true)");
    const Command check({"check", lesson});
    EXPECT_EQ(check.status, 0);
    EXPECT_THAT(check.err, testing::AllOf(HasSubstr("\"remark\""), HasSubstr("\"show\" is not a list")));
    EXPECT_EQ(Command({"check", lesson, "--strict"}).status, 1);
}

TEST_F(Lessons, StepsAddUpAcrossANoteAndARivalRepairsAfterTheGoalMoves) {
    const Lesson lesson = valueOf(requireLesson(lessonWith(R"("say": ""}
{"op": "note", "text": "aside"}
{"op": "step", "steps": 3, "say": "{closed}"}
{"op": "plan", "from": [1.5, 2.5], "to": [5.5, 2.5], "grid": {"algorithm": "lpa"}}
{"op": "move_goal", "to": [5.5, 1.5], "say": "{expanded}", "formula": "{other expanded}", "versus": {"grid": {"algorithm": "lpa"}})")));
    EXPECT_EQ(lesson.pages.at(1).script.words, "5");
    EXPECT_EQ(lesson.pages.at(2).script.words, lesson.pages.at(2).script.formula);
}

TEST_F(Lessons, AQuizMovesOnOnlyWhenTheCellAndItsValuesAreRightAndCountsFirstTries) {
    const Lesson lesson = valueOf(requireLesson(lessonWith(R"("say": "", "quiz": {"steps": 2, "values": ["F"]})")));
    Mouse mouse(valueOf(sessionAtPage(lesson, 0)));
    Debugger& debugger = mouse.session().debugger();
    const auto answers = std::make_shared<AnswerSheet>();
    Quiz& quiz = mouse.workspace.quiz.emplace(debugger, lesson.pages[0].questions, answers);
    EXPECT_TRUE(mouse.workspace.hides(Part::Tables) && mouse.workspace.hides(Part::Numbers));
    mouse.click({6.5, 0, 0.5});
    EXPECT_EQ(quiz.feedback(), "That cell is not open.");
    mouse.click({1.5, 0, 1.5});
    EXPECT_THAT(quiz.feedback(), HasSubstr("loses the tie"));
    mouse.click({2.5, 0, 3.5});
    quiz.answerValue(debugger, "six");
    EXPECT_EQ(debugger.cursor().step, 2U);
    quiz.answerValue(debugger, " 6,0 ");
    EXPECT_EQ(debugger.cursor().step, 3U);
    mouse.click({2.5, 0, 1.5});
    quiz.answerValue(debugger, "7");
    quiz.tell(debugger);
    EXPECT_EQ(debugger.cursor().step, 4U);
    EXPECT_FALSE(mouse.workspace.hides(Part::Tables));
    const Score score = Quiz(debugger, lesson.pages[0].questions, answers).score();
    EXPECT_EQ(std::tuple(score.right, score.answered, score.questions), std::tuple(2U, 4U, 4U));
}

TEST(Quizzes, EachOfACornersTwoNodesCanBeClickedAtRadiusZero) {
    const Lesson lesson = valueOf(loadLesson(*builtInLesson("08-visibility.jsonl")));
    Mouse mouse(valueOf(sessionAtPage(lesson, 2)));
    expectDone(mouse.workspace.arrangeFor(lesson, 2));
    mouse.workspace.updatePicture();
    ASSERT_EQ(mouse.workspace.picture().radius(), 0);
    for (const PicturedNode& node : std::vector(mouse.workspace.picture().nodes())) {
        mouse.click(mouse.workspace.drawnPlaceOf(node));
        EXPECT_EQ(mouse.interaction.focus().selectedNode, mouse.session().debugger().names().nameOf(node.id));
    }
}

/// Something that a lecturer might do between two pages.
void teachAtRandom(Session& session, Random& random, int round) {
    const Cell cell{10 + random.below(10), random.below(10)};
    const std::vector<const Algorithm*>& algorithms =
        algorithmsFor(random.chance(0.7) ? SearchSpace::Grid : SearchSpace::Graph);
    switch (random.below(6)) {
    case 0:
        session.edit("Paint", [&](MapFile& map) { paintCell(map, cell, {true, ""}); });
        finishRebuild(session);
        break;
    case 1:
        addBox(session, std::to_string(round), rectangle(cell.column, cell.row, cell.column + 1, cell.row + 1));
        break;
    case 2:
        moveAgent(session, {cell.column - 9.5, 0, cell.row + 0.5});
        break;
    case 3:
        session.edit("Choose", [&](MapFile& map) {
            map.trip->search = {random.chance(0.5) ? algorithms.back()
                                                   : algorithms[static_cast<std::size_t>(random.below(2))]};
        });
        break;
    default:
        break;
    }
    const Timeline& timeline = session.debugger().timeline();
    const std::size_t replan = timeline.size() - 1 - (timeline.size() > 1 && random.chance(0.2) ? 1 : 0);
    session.debugger().seek(
        {replan, static_cast<std::size_t>(random.below(static_cast<int>(timeline.at(replan)->stepCount()) + 1))});
}

TEST_F(Lessons, OneThatIsWrittenInTheEditorShowsWhatItsAuthorSawOnEveryPage) {
    const std::string words = "{expanded} {open} {closed} {area}";
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Random random(seed);
        const auto session = valueOf(openSession(valueOf(blankGrid()), std::nullopt));
        LessonDraft draft{folder / "mine.jsonl", "Mine"};
        std::vector<std::string> seen;
        for (int round = 0; round < 10; ++round) {
            teachAtRandom(*session, random, round);
            draft.pages.push_back(DraftPage::at(session->debugger()));
            draft.pages.back().script.words = words;
            seen.push_back(valueOf(fillInFigures(words, {&session->debugger()})));
        }
        expectDone(draft.save());
        const Lesson lesson = valueOf(requireLesson(draft.path));
        ASSERT_EQ(lesson.pages.size(), seen.size());
        for (std::size_t page = 0; page < seen.size(); ++page) {
            ASSERT_EQ(lesson.pages[page].script.words, seen[page]) << "seed " << seed << ", page " << page;
        }
        EXPECT_THAT(lesson.source.warnings, testing::IsEmpty());
    }
}

} // namespace
} // namespace sightline::test
