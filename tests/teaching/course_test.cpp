// The lessons that are built in.
#include "app_support/command.hpp"
#include "app_support/mouse.hpp"
#include "embedded/assets.hpp"
#include "teaching/figures.hpp"
#include "teaching/lesson_files.hpp"
#include "tools/side_by_side.hpp"

#include <regex>

namespace sightline::test {
namespace {

const std::vector<Lesson>& course() {
    static const std::vector<Lesson> all = [] {
        std::vector<Lesson> loaded;
        std::ranges::transform(lessons(), std::back_inserter(loaded),
                               [](const Sample& each) { return valueOf(loadLesson(each)); });
        return loaded;
    }();
    return all;
}

std::vector<PageScript> pagesAsWritten(const Lesson& lesson) {
    std::vector<PageScript> pages;
    for (const Operation& operation : lesson.source.script.operations) {
        if (operation.page) {
            pages.push_back(*operation.page);
        }
    }
    return pages;
}

std::string proseOf(const PageScript& page) {
    std::string prose = page.heading + ". " + page.words + ' ' + page.task;
    for (const AskScript& ask : page.asks) {
        prose += ' ' + ask.words + ' ' + ask.hint;
    }
    return prose;
}

/// Of the page's texts, as they come out on the screen that the student is given.
void expectFiguresHold(const PageScript& written, const PageScript& filled, Workspace& workspace) {
    const FigureSource shown{&workspace.session().debugger(),
                             workspace.versus ? &workspace.versus->other().session().debugger() : nullptr};
    EXPECT_EQ(valueOf(fillInFigures(proseOf(written) + written.formula, shown)), proseOf(filled) + filled.formula);
}

TEST(Course, EveryNumberOnEveryPageIsCheckedAgainstItsScreen) {
    const std::regex checked(R"(\{[^{}=]+=[^{}]+\}|\bn\d+|\(\d+, \d+\)|√2)");
    const std::regex constants(R"(1\.414|\b[12]\b)");
    for (const Lesson& lesson : course()) {
        const std::vector<PageScript> written = pagesAsWritten(lesson);
        ASSERT_EQ(written.size(), lesson.pages.size());
        for (std::size_t page = 0; page < written.size(); ++page) {
            SCOPED_TRACE(lesson.title + ", page " + std::to_string(page + 1));
            const std::string unchecked =
                std::regex_replace(proseOf(written[page]), checked, "") +
                std::regex_replace(std::regex_replace(written[page].formula, checked, ""), constants, "");
            EXPECT_EQ(unchecked.find_first_of("0123456789{"), std::string::npos) << unchecked;
            EXPECT_THAT(written[page].asks, testing::Each(testing::Field(&AskScript::figure, testing::HasSubstr("="))));
            Workspace workspace(valueOf(sessionAtPage(lesson, page)));
            expectDone(workspace.arrangeFor(lesson, page));
            expectFiguresHold(written[page], lesson.pages[page].script, workspace);
            EXPECT_TRUE(!written[page].task.empty() || !lesson.pages[page].questions.empty())
                << "there is nothing to do";
            EXPECT_FALSE(written[page].heading.empty());
        }
    }
}

TEST(Course, EachLessonLeadsToTheNextAndPassesCheckAsAFile) {
    for (std::size_t i = 0; i < lessons().size(); ++i) {
        EXPECT_EQ(course()[i].title, lessons()[i].title);
        EXPECT_EQ(course()[i].source.script.lesson.next, i + 1 < lessons().size() ? lessons()[i + 1].fileName : "");
        const Command check(
            {"check", std::string(SIGHTLINE_TESTS "/../assets/lessons/").append(lessons()[i].fileName)});
        EXPECT_EQ(check.status, 0) << check.err;
    }
}

TEST(Course, NoTermIsUsedBeforeThePageThatTeachesIt) {
    const std::vector<std::pair<std::string, std::string>> taughtUnder{{"parent", "Expanding a cell"},
                                                                       {"Dijkstra", "Dijkstra's algorithm"},
                                                                       {"G", "Dijkstra's algorithm"},
                                                                       {"optimal", "The optimal route"},
                                                                       {"heuristic", "A heuristic"},
                                                                       {"H", "A heuristic"},
                                                                       {"F", "Adding G and H"},
                                                                       {"octile", "The octile distance"},
                                                                       {"admissible", "Admissible"},
                                                                       {"consistent", "Consistent"},
                                                                       {"Euclidean", "A better guess saves work"},
                                                                       {"jump point", "Jumping"},
                                                                       {"line of sight", "Theta*"},
                                                                       {"nodes?", "Nodes and edges"},
                                                                       {"offsets?", "Offset nodes"},
                                                                       {"cost vector", "More than one kind of cost"},
                                                                       {"rhs", "g and rhs"},
                                                                       {"U", "The queue U and its keys"},
                                                                       {"keys?", "The queue U and its keys"},
                                                                       {"underconsistent", "A change"},
                                                                       {"retracted", "Retracting"},
                                                                       {"D\\* Lite", "Searching backwards"},
                                                                       {"km", "The key modifier"},
                                                                       {"V", "CLOSED and V"},
                                                                       {"CLOSED", "CLOSED and V"}};
    for (const auto& [term, heading] : taughtUnder) {
        const std::regex use("\\b" + term + "\\b");
        std::string first;
        for (const Lesson& lesson : course()) {
            for (const LessonPage& page : lesson.pages) {
                if (first.empty() && std::regex_search(proseOf(page.script) + page.script.formula, use)) {
                    first = page.script.heading;
                }
            }
        }
        EXPECT_EQ(first, heading) << term;
    }
}

TEST(Course, TheComparisonsComeOutAsTheirHeadingsSay) {
    const std::map<std::string, std::pair<std::string, bool>> leadIsLower{
        {"The optimal route", {"cost", true}},
        {"Greed is quick", {"expanded", true}},
        {"Greed is not optimal", {"cost", false}},
        {"The best of both", {"expanded", true}},
        {"A better guess saves work", {"expanded", false}},
        {"Weighted A*", {"cost", false}},
        {"The same cost in fewer steps", {"expanded", true}},
        {"Shorter, but not the shortest", {"length", true}},
        {"Graph against grid", {"length", true}},
        {"What a repair saves", {"steps", true}},
        {"Walking into the unknown", {"expanded", true}},
        {"Repair wins", {"steps", true}},
        {"Repair loses", {"expanded", false}}};
    for (const Lesson& lesson : course()) {
        for (std::size_t page = 0; page < lesson.pages.size(); ++page) {
            if (const PageScript& script = lesson.pages[page].script; script.versus) {
                Workspace workspace(valueOf(sessionAtPage(lesson, page)));
                expectDone(workspace.arrangeFor(lesson, page));
                const FigureSource shown{&workspace.session().debugger(),
                                         &workspace.versus->other().session().debugger()};
                const auto& [figure, isLower] = leadIsLower.at(script.heading);
                const double ratio = valueOf(figureFor(figure, shown)) / valueOf(figureFor("other " + figure, shown));
                EXPECT_TRUE(isLower ? ratio < 0.97 : ratio > 1.03) << script.heading << ": " << ratio;
            }
        }
    }
}

} // namespace
} // namespace sightline::test
