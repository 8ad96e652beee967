// The course and a lecturer's work, through real clicks and keys.
#include "app_support/command.hpp"
#include "embedded/assets.hpp"
#include "gui_support/driven_window.hpp"
#include "teaching/lesson_files.hpp"

namespace sightline::test {
namespace {

using testing::HasSubstr;
using testing::Not;

// NOLINTNEXTLINE(misc-multiple-inheritance): the benchmarks drive the same window without GoogleTest.
struct Teaching : testing::Test, DrivenWindow {
    Teaching() {
        openCopyOf("tiny");
        setRasterising(false);
    }

    void waitForPage(std::string_view title, std::size_t page) {
        waitUntil([&] {
            const ui::OpenMap& map = editor().map();
            return map.lesson && map.lesson->title == title && map.page == page && !editor().hasDialog();
        });
        drawFrame();
        drawFrame();
    }

    void openLesson(std::string_view title) {
        press("F4");
        clickOn(std::string(title));
        waitForPage(title, 0);
    }

    void openGrid() {
        press("ctrl+shift+n");
        waitUntil([&] { return editor().workspace().isGridShown() && !editor().hasDialog(); });
        press("s");
    }

    void answer(const QuizQuestion& question) {
        if (question.value) {
            clickOn("answer: ");
            type(question.answerText());
            press("Return");
        } else {
            const Snapshot& snapshot = debugger().snapshot();
            click(editor().workspace().drawnPlaceOf(snapshot.spotAt(snapshot.find(question.nodes.front()))));
        }
        waitUntil([&] { return editor().map().answers->verdictOn(question) != Verdict::Unanswered; });
        drawFrame();
    }

    void expectWholePageInView() {
        const std::vector<ui::ShownWords> screen = readScreen();
        for (const ui::ShownWords& shown : screen) {
            EXPECT_TRUE(shown.isWhole) << shown.words;
        }
        const LessonPage& page = editor().map().lesson->pages[editor().map().page];
        const std::string last = page.questions.empty() ? page.script.task : page.questions.front().words;
        std::string text = screenText();
        std::ranges::replace(text, '\n', ' ');
        EXPECT_THAT(text, HasSubstr(last));
    }
};

TEST_F(Teaching, AStudentTakesTheWholeCourseAndCanAnswerEveryQuestion) {
    openLesson(lessons().front().title);
    for (const Sample& sample : lessons()) {
        waitForPage(sample.title, 0);
        const std::shared_ptr<const Lesson> lesson = editor().map().lesson;
        for (std::size_t page = 0; page < lesson->pages.size() && !HasFailure(); ++page) {
            SCOPED_TRACE(lesson->title + ", page " + std::to_string(page + 1));
            waitForPage(sample.title, page);
            expectWholePageInView();
            std::ranges::for_each(lesson->pages[page].questions, [&](const QuizQuestion& each) { answer(each); });
            const Score score = editor().map().answers->scoreOn(lesson->questions());
            EXPECT_TRUE(page + 1 < lesson->pages.size() || score.right == score.questions);
            press("Page_Down");
        }
        ASSERT_FALSE(HasFailure());
    }
}

TEST_F(Teaching, ARowAnswersAndTheScoreOutlivesThePageAndTheLesson) {
    openLesson("Breadth-first search");
    for (std::size_t page = 1; page <= 3; ++page) {
        press("Page_Down");
        waitForPage("Breadth-first search", page);
    }
    clickOn("(1, 1)");
    waitForWords("1 of 3 answered, 1 right");
    press("Page_Down");
    waitForPage("Breadth-first search", 4);
    EXPECT_THAT(screenText(), Not(HasSubstr("\nQueue\n")));
    press("Page_Up");
    waitForWords("1 of 3 answered, 1 right");
    clickOn("Go to the next question");
    waitUntil([&] { return debugger().cursor().step == 2; });
    press("F3");
    openLesson("Breadth-first search");
    EXPECT_EQ(editor().map().answers->responses.size(), 1U);
    clickOn("Lessons");
    clickOn("Save my answers...");
    type(folder / "mine");
    press("Return");
    waitForWords("Saved");
    EXPECT_THAT(Command({"check", folder / "mine.answers.json"}).out, HasSubstr("1 of 6 right"));
}

TEST_F(Teaching, AWrongValueCanBeTypedAgainAtOnceAndNoDigitHidesAPagesPanes) {
    openLesson("Costs and Dijkstra's algorithm");
    clickOn("answer: ");
    type("6");
    press("Return");
    waitForWords("It is not 6");
    drawFrame();
    type("12");
    press("Return");
    waitForWords("Right: 12");
    press("2 3 Page_Down");
    waitForWords("S := the lowest G");
    waitForWords("Closed");
}

TEST_F(Teaching, PresentingMakesTheMapLargerInEveryWorkspaceAndInALesson) {
    const auto expectLarger = [&] {
        drawFrame();
        const double before = editor().workspace().camera().pixelSize();
        press("F5");
        waitUntil([&] { return editor().workspace().camera().pixelSize() < before / 1.05; });
        press("F5");
        waitUntil([&] { return std::abs(editor().workspace().camera().pixelSize() / before - 1) < 0.01; });
    };
    for (const char* key : {"F2", "F3", "F4"}) {
        press(key);
        expectLarger();
    }
    openLesson("A*");
    expectLarger();
}

TEST_F(Teaching, TwoAlgorithmsPlayInStep) {
    openGrid();
    clickOn("Search");
    clickOn("Side by side with");
    clickOn("Dijkstra");
    waitForWords("Excess over the best on cells");
    const Debugger& other = editor().workspace().versus->other().session().debugger();
    press("shift+Left Right Right");
    waitUntil([&] { return debugger().cursor().step == 2 && other.cursor().step == 2; });
    session().playback().stepsPerSecond = 2000;
    press("space");
    waitUntil([&] { return other.isAtResult(); });
    EXPECT_GT(other.cursor().step, 5 * debugger().cursor().step);
    EXPECT_TRUE(debugger().isAtResult());
}

TEST_F(Teaching, ALecturerWritesALessonAndSetsHomework) {
    openGrid();
    press("shift+Left Right Right F7");
    waitForWords("Save");
    type(folder / "mine");
    press("Return");
    clickOn("text: ");
    type("F is {F nxet}.");
    clickOn("Add the page");
    waitForWords("F nxet");
    clickOn("text: ");
    press("ctrl+a");
    type("{open} are open.");
    clickOn("Quiz: click what comes next");
    clickOn("Add the page");
    waitUntil([&] { return !editor().hasDialog(); });
    clickOn("Try it");
    waitForPage("mine", 0);
    waitForWords("12 are open.");
    clickOn("Lessons");
    clickOn("Make homework...");
    clickOn("students: ");
    type("Student A");
    clickOn("Make...");
    waitForWords("Save");
    type(folder / "week");
    press("Return");
    waitForWords("Wrote 1 variant");
    EXPECT_EQ(valueOf(requireLesson(folder / "week-homework/students/student-a/student-a.jsonl")).questions().size(),
              3U);
}

} // namespace
} // namespace sightline::test
