#include "app_support/command.hpp"
#include "embedded/assets.hpp"
#include "formats/text.hpp"
#include "support/temporary_folder.hpp"
#include "teaching/answers.hpp"
#include "teaching/lesson_files.hpp"

namespace sightline::test {
namespace {

using testing::HasSubstr;

struct Homework : testing::Test {
    Command make(const std::string& students, const std::string& into, std::vector<std::string> flags = {}) {
        flags.insert(flags.begin(), {"homework", folder.write("hall.sightline.json", asset("hall.sightline.json")),
                                     "--from", "1.5,3.5", "--to", "18.5,7.5", "--search", "grid", "--students",
                                     folder.write("class.txt", students), "-o", folder / into, "--json"});
        return Command(flags);
    }
    [[nodiscard]] std::string read(const std::string& file) const { return valueOf(readTextFile(folder / file)); }

    TemporaryFolder folder;
};

TEST_F(Homework, EachStudentHasAVariantOfTheirOwnThatOnlyTheSeedChanges) {
    ASSERT_EQ(make("Student A\r\n\r\n../Étudiant B\r\n", "one").objects().size(), 2U);
    ASSERT_EQ(make("Student C\nStudent A", "two").status, 0);
    ASSERT_EQ(make("Student A", "three", {"--seed", "2"}).status, 0);
    EXPECT_EQ(read("one/keys/student-a.md"), read("two/keys/student-a.md"));
    EXPECT_NE(read("one/keys/student-a.md"), read("three/keys/student-a.md"));
    EXPECT_NE(read("one/students/student-a/student-a.recorded.sightline.json"),
              read("one/students/Étudiant-b/Étudiant-b.recorded.sightline.json"));
}

TEST_F(Homework, NothingIsReplacedAndNoTwoStudentsShareAFile) {
    ASSERT_EQ(make("Student A", "out").status, 0);
    EXPECT_THAT(make("Student B\nStudent A", "out").err, HasSubstr("already there"));
    EXPECT_FALSE(std::filesystem::exists(folder / "out/students/student-b"));
    EXPECT_EQ(make("Student A\n#2", "out", {"--force", "--key", "csv"}).objects().size(), 2U);
    EXPECT_FALSE(std::filesystem::exists(folder / "out/keys/student-a.md"));
    EXPECT_THAT(make("Student A\nstudent, a", "other").err, HasSubstr("would share a file"));
    const std::string builtIn = SIGHTLINE_TESTS "/../assets/lessons/05-admissible.jsonl";
    EXPECT_THAT(Command({"homework", builtIn, "--count", "1", "-o", folder / "x"}).err, HasSubstr("cannot be varied"));
}

TEST_F(Homework, AnAlgorithmThatWouldNotFollowTheStatedRulesIsRefused) {
    EXPECT_THAT(make("A", "out", {"--algorithm", "lpa", "--heuristic", "manhattan"}).err,
                HasSubstr("octile distance is used"));
    EXPECT_THAT(make("A", "out", {"--algorithm", "jps", "--neighbours", "4"}).err, HasSubstr("cannot jump"));
    EXPECT_FALSE(std::filesystem::exists(folder / "out"));
}

TEST_F(Homework, TheKeysAnswersGetFullMarksForEveryAlgorithm) {
    for (const std::string_view name : algorithmNamesFor(SearchSpace::Grid)) {
        const std::string out(name);
        ASSERT_EQ(make("Student A", out, {"--algorithm", out, "--key", "csv", "--steps", "3"}).status, 0) << name;
        const std::string file = folder / (out + "/students/student-a/student-a.jsonl");
        const Lesson lesson = valueOf(requireLesson(file));
        AnswerSheet answers{"student-a.jsonl", lesson.fingerprint()};
        const std::string key = read(out + "/keys/student-a.csv");
        LineReader rows(key);
        rows.next();
        for (const QuizQuestion& question : lesson.questions()) {
            EXPECT_THAT(std::string(rows.next().value()),
                        testing::AllOf(HasSubstr(question.words), HasSubstr(question.answerText())));
            answers.responses[question.place].tries = {question.answerText()};
        }
        expectDone(saveAnswers(answers, folder / "a.answers.json"));
        const Command marked({"check", folder / "a.answers.json", "--lesson", file, "--json"});
        EXPECT_EQ(marked.status, 0) << name << marked.err;
        EXPECT_EQ(marked.objects().back().at("right"), lesson.questions().size());
    }
}

TEST_F(Homework, OnlyAFirstTryCountsAndAnotherStudentsAnswersAreRefused) {
    ASSERT_EQ(make("Student A\nStudent B", "out", {"--steps", "1"}).status, 0);
    const Lesson lesson = valueOf(requireLesson(folder / "out/students/student-a/student-a.jsonl"));
    const std::vector<QuizQuestion> questions = lesson.questions();
    AnswerSheet answers{"student-a.jsonl", lesson.fingerprint()};
    answers.responses[questions[0].place].tries = {questions[0].answerText()};
    answers.responses[questions[1].place].tries = {"99", questions[1].answerText()};
    const std::string file = folder / "out/students/student-a/mine.answers.json";
    expectDone(saveAnswers(answers, file));
    const Command marked({"check", file});
    EXPECT_EQ(marked.status, 1);
    EXPECT_THAT(marked.out, testing::AllOf(HasSubstr("The answer is 0; the student gave \"99\""),
                                           HasSubstr("unanswered"), HasSubstr("Student A: 1 of 4 right")));
    const Command refused({"check", file, "--lesson", folder / "out/students/student-b/student-b.jsonl"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("another lesson, variant or version"));
    answers.responses[{0, 1, "Node"}].tries = {"(1, 1)"};
    expectDone(saveAnswers(answers, file));
    EXPECT_THAT(Command({"check", file}).err, HasSubstr("no question \"Node\" at step 1 of page 1"));
}

TEST_F(Homework, AKeyHasTheQueueAndTheSumOfEachStepAndKeepsItsTextAsText) {
    folder.write("wall.sightline.json", asset("wall.sightline.json"));
    const std::string lesson = folder.write(
        "a.jsonl", R"({"format": "sightline-replay", "version": 1, "title": "A* <b>", "map": "wall.sightline.json"}
{"op": "plan", "from": [1.5, 2.5], "to": [5.5, 2.5], "grid": {"neighbours": 4, "heuristic": "manhattan"}, "steps": 1, "say": "", "quiz": {"steps": 1}, "ask": [{"question": "=A1 | cost?", "answer": "cost"}]})");
    ASSERT_EQ(Command({"key", lesson, "-o", folder / "key.md"}).status, 0);
    ASSERT_EQ(Command({"key", lesson, "-o", folder / "key.csv"}).status, 0);
    EXPECT_THAT(read("key.md"),
                testing::AllOf(HasSubstr("A\\* \\<b\\>"), HasSubstr("Open: (2, 2) 4; (1, 3) 6; (0, 2) 6; (1, 1) 6."),
                               HasSubstr("F = G + H = 1 + 3 = 4"), HasSubstr("=A1 \\| cost? | 8 |")));
    EXPECT_THAT(read("key.csv"), HasSubstr("1,,'=A1 | cost?,8,,"));
}

TEST_F(Homework, AFloorWithObstaclesVariesToo) {
    const std::string map = folder.write("rocks.sightline.json", asset("rocks.sightline.json"));
    const Command made({"homework", map, "--from", "1,3.6", "--to", "13,5", "--radius", "0.35", "--count", "6", "-o",
                        folder / "out", "--json"});
    std::set<double> costs;
    for (const Json& handout : made.objects()) {
        const Lesson lesson = valueOf(requireLesson(handout.at("lesson").get<std::string>()));
        const auto session = valueOf(sessionAtPage(lesson, 0));
        EXPECT_EQ(session->debugger().replan()->status, Status::Found);
        EXPECT_EQ(session->debugger().replan()->query.agent.radius, 0.35);
        costs.insert(session->debugger().replan()->route.cost);
    }
    EXPECT_EQ(costs.size(), 6U) << made.err;
}

} // namespace
} // namespace sightline::test
